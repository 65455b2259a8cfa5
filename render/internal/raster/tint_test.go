package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"tallow/core/scene"
	"tallow/render/text"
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
	list.Tint(0, 0, 0, 0, night)
	list.Light(300, 50, 40, scene.White)
	pic := drawn(image.Pt(700, 100), list)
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

// BenchmarkPaintedRoom is a room of 1920x1080 at night, with rain, and ten walkers of whom one has a lantern.
func BenchmarkPaintedRoom(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	background, walker := noise(random, 1920, 1080), noise(random, 120, 240)
	for i := 3; i < len(background.Pix); i += 4 {
		background.Pix[i] = 255
	}
	for i := 3; i < len(walker.Pix); i += 4 {
		walker.Pix[i] = [12]uint8{3: 128, 255, 255, 255, 255, 255, 255}[i/4%120/10]
	}
	for _, size := range []image.Point{{1920, 1080}, {1366, 768}} {
		b.Run(size.String(), func(b *testing.B) {
			painter, screen := New(text.New()), NewPicture(size)
			frame := &scene.Frame{Width: 1920, Height: 1080, Smooth: true}
			frame.Ground.Image(background, background.Rect, 0, 0, scene.White)
			for tick := 0; b.Loop(); tick++ {
				frame.World = frame.World[:0]
				for i := range 10 {
					frame.World.Image(walker, walker.Rect, 170*i+tick%100, 80*i, scene.White)
				}
				for range 300 {
					frame.World.Fill(float32(random.IntN(1920)), float32(random.IntN(1080)), 2, 24, color.NRGBA{R: 200, G: 200, B: 255, A: 120})
				}
				frame.World.Tint(0, 0, 1920, 1080, color.NRGBA{R: 51, G: 51, B: 153, A: 255})
				frame.World.Light(400, 300, 250, scene.White)
				frame.World.Light(float32(900+tick%100), 600, 250, scene.White)
				painter.Paint(screen, frame, fitted(screen, frame))
			}
		})
	}
}
