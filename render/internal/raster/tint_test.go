package raster

import (
	"image"
	"image/color"
	"math"
	"testing"

	"tallow/core/scene"
)

func TestLightsShineThroughATint(t *testing.T) {
	night, nan := color.NRGBA{R: 51, G: 51, B: 153, A: 255}, float32(math.NaN())
	var list scene.List
	list.Fill(0, 0, 700, 100, color.NRGBA{R: 200, G: 100, B: 250, A: 255})
	list.Tint(0, 0, 690, 100, night)
	list.Light(512, 50, 40, scene.White)
	list.Light(100, 50, 40, color.NRGBA{R: 255, A: 255})
	list.Light(nan, 50, 40, scene.White)
	list.Light(300, 50, -5, scene.White)
	list.Fill(0, 0, 1, 1, scene.White)
	list.Light(300, 50, 40, scene.White)
	pic := NewPicture(image.Pt(700, 100))
	pic.draw(list)
	at := func(x, y int) uint32 { return pic.Pix[y*pic.Stride+x] }
	for where, want := range map[image.Point]uint32{
		{300, 50}: 0xff281496, {695, 50}: 0xffc864fa, {512, 50}: 0xffc864fa, {100, 50}: 0xffc81496, {542, 80}: 0xff281496, {0, 0}: 0xffffffff,
	} {
		if got := at(where.X, where.Y); got != want {
			t.Errorf("%v is %08x, want %08x", where, got, want)
		}
	}
	for d := range 45 {
		right, further := at(512+d, 50), at(513+d, 50)
		if step := int(right>>16&255) - int(further>>16&255); step < 0 || step > 12 || right != at(511-d, 50) || right != at(512, 50+d) {
			t.Errorf("%d pixels out, the light is not soft and round: %08x, then %08x", d, right, further)
		}
	}
}

func BenchmarkTint(b *testing.B) {
	for _, size := range []image.Point{{240, 160}, {1280, 720}} {
		b.Run(size.String(), func(b *testing.B) {
			pic, w, h := NewPicture(size), float32(size.X), float32(size.Y)
			var list scene.List
			list.Tint(0, 0, w, h, color.NRGBA{R: 51, G: 51, B: 153, A: 255})
			for i := range 4 {
				list.Light(w*float32(i+1)/5, h/2, h/4, scene.White)
			}
			for b.Loop() {
				pic.draw(list)
			}
		})
	}
}
