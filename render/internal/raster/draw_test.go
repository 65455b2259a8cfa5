package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tallow/core/scene"
)

func TestOverRoundsToTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200_000 {
		source, under := random.Uint32()|1<<24, random.Uint32()
		if i%2 == 0 {
			under |= black
		}
		front := float64(source>>24) / 255
		back := float64(under>>24) / 255 * (1 - front)
		got := over(source, under)
		for shift := 0; shift <= 24; shift += 8 {
			want := (float64(source>>shift&255)*front + float64(under>>shift&255)*back) / (front + back)
			if shift == 24 {
				want = (front + back) * 255
			}
			if math.Abs(float64(got>>shift&255)-want) > 0.501 {
				t.Fatalf("%08x over %08x is %08x; bits %d and up should be %v", source, under, got, shift, want)
			}
		}
	}
}

func drawn(size image.Point, list scene.List) *Picture {
	var c canvas
	c.compose(&scene.Frame{Width: size.X, Height: size.Y, World: list}, nil, 0)
	return c.Picture
}

func TestImagesAreClippedStretchedAndTinted(t *testing.T) {
	img := image.NewNRGBA(image.Rect(5, 5, 7, 6))
	img.SetNRGBA(5, 5, color.NRGBA{R: 200, A: 255})
	img.SetNRGBA(6, 5, color.NRGBA{G: 100, A: 255})
	const red, green = 0xffc80000, 0xff006400
	nan := float32(math.NaN())
	for name, c := range map[string]struct {
		op   scene.Op
		want []uint32
	}{
		"off the left":   {scene.Op{X: -1, W: 2, Source: img.Rect, Color: scene.White}, []uint32{green, 0, 0, 0}},
		"off the right":  {scene.Op{X: 3, W: 2, Source: img.Rect, Color: scene.White}, []uint32{0, 0, 0, red}},
		"stretched":      {scene.Op{X: -1, W: 6, Source: img.Rect, Color: scene.White}, []uint32{red, red, green, green}},
		"tinted":         {scene.Op{W: 2, Source: img.Rect, Color: color.NRGBA{R: 128, G: 255, A: 3}}, []uint32{0x03640000, 0x03006400, 0, 0}},
		"outside itself": {scene.Op{W: 2, Source: image.Rect(0, 0, 2, 1), Color: scene.White}, []uint32{0, 0, 0, 0}},
		"nowhere":        {scene.Op{X: nan, W: 2, Source: img.Rect, Color: scene.White}, []uint32{0, 0, 0, 0}},
	} {
		c.op.Image, c.op.H = img, 1
		picture := drawn(image.Pt(4, 1), scene.List{c.op})
		if !slices.Equal(picture.Pix, c.want) {
			t.Errorf("%s: got %08x, want %08x", name, picture.Pix, c.want)
		}
	}
}
