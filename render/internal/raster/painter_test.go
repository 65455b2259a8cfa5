package raster

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"tallow/core/scene"
	"tallow/render/text"
)

func label(x, y float32, s string, c color.NRGBA) scene.Op {
	return scene.Op{Kind: scene.KindText, X: x, Y: y, Color: c, Text: scene.Text{String: s, Size: 8}}
}

func noise(random *rand.Rand, width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(random.Uint32())
	}
	return img
}

func fitted(screen *Picture, frame *scene.Frame) View {
	return Fit(screen.Size, image.Pt(frame.Width, frame.Height), false)
}

// film calls show with a frame that changes a little each time, in every way that a frame can.
func film(show func(frame *scene.Frame)) {
	random := rand.New(rand.NewPCG(3, 4))
	sprite, mono := noise(random, 5, 4), []*scene.Font{{Data: gomono.TTF}}
	frame := &scene.Frame{Width: 60, Height: 45}
	for range 300 {
		op := scene.Op{
			Kind: scene.KindFill, X: float32(random.IntN(70) - 5), Y: float32(random.IntN(55) - 5), W: 5, H: 4,
			Color: color.NRGBA{R: uint8(random.Uint32()), G: 200, A: []uint8{90, 255}[random.IntN(2)]},
		}
		if random.IntN(2) == 0 {
			op.Kind, op.Image, op.Source = scene.KindImage, sprite, sprite.Rect
		}
		list := []*scene.List{&frame.Ground, &frame.World, &frame.Overlay, &frame.Overlay}[random.IntN(4)]
		if style := random.IntN(3); list == &frame.Overlay && style == 0 {
			op = label(op.X, op.Y, fmt.Sprint(random.IntN(20)), op.Color)
		} else if list == &frame.Overlay && style == 1 {
			op.X, op.W = op.X+0.3, 17.5
		} else if list == &frame.World && style == 0 {
			op.Kind, op.X, op.W, op.H = scene.KindShade+scene.Kind(random.IntN(3)), op.X-10.4, 30.3, 30.3
			op.Corners = [4]uint8{255, 0, 90, 200}
		}
		switch at, rare := random.IntN(len(*list)+1), random.IntN(40); {
		case rare == 0:
			frame.Smooth = !frame.Smooth
		case rare == 1:
			frame.Fonts = mono[:1-len(frame.Fonts)]
		case rare == 2:
			frame.Width = 119 - frame.Width
		case at < len(*list) && random.IntN(3) == 0:
			*list = slices.Delete(*list, at, at+1)
		case at < len(*list) && random.IntN(2) == 0:
			(*list)[at] = op
		default:
			*list = slices.Insert(*list, at, op)
		}
		show(frame)
	}
}

func TestPaintingChangesGivesWhatPaintingAfreshDoes(t *testing.T) {
	setter := text.New()
	for _, size := range []image.Point{{60, 45}, {240, 180}, {200, 135}, {211, 190}, {77, 50}, {41, 40}} {
		painter, screen := New(setter), NewPicture(size)
		// shown gets only the parts that are said to have changed, as a real screen does.
		shown, want := image.NewNRGBA(screen.Bounds()), image.NewNRGBA(screen.Bounds())
		film(func(frame *scene.Frame) {
			for _, part := range painter.Paint(screen, frame, fitted(screen, frame)) {
				screen.CopyTo(shown, part)
			}
			fresh := NewPicture(size)
			New(setter).Paint(fresh, frame, fitted(fresh, frame))
			if fresh.CopyTo(want, want.Rect); !slices.Equal(shown.Pix, want.Pix) {
				t.Fatalf("at %v, the pictures of %+v differ", size, frame)
			}
		})
	}
}

func TestLayersAddUpToThePicture(t *testing.T) {
	size := image.Pt(200, 135)
	whole, layered := New(text.New()), New(text.New())
	want, overlay, got := NewPicture(size), NewPicture(size), NewPicture(size)
	film(func(frame *scene.Frame) {
		view := fitted(want, frame)
		whole.Paint(want, frame, view)
		if layers, differs := layered.PaintLayers(overlay, frame, view); differs {
			got.set(got.Bounds(), black)
			layered.enlarger.draw(got, layers.Canvas, view.Area)
			for _, part := range layers.Covered {
				got.press(&stamp{Picture: overlay}, image.Point{}, part, 255)
			}
		}
		for i := range want.Pix {
			for shift := 0; shift < 32; shift += 8 {
				if apart := int(got.Pix[i]>>shift&255) - int(want.Pix[i]>>shift&255); max(apart, -apart) > 3 {
					t.Fatalf("pixel %d is %08x in layers and %08x whole", i, got.Pix[i], want.Pix[i])
				}
			}
		}
	})
}

func TestOnlyWhatChangedIsPainted(t *testing.T) {
	painter, screen := New(text.New()), NewPicture(image.Pt(960, 720))
	frame := &scene.Frame{Width: 240, Height: 180, Overlay: scene.List{label(100, 100, "Still", scene.White)}}
	frame.World.Fill(8, 8, 4, 4, scene.White)
	paint := func() []image.Rectangle { return painter.Paint(screen, frame, fitted(screen, frame)) }
	if paint(); len(paint()) > 0 {
		t.Error("a still frame was painted again")
	}
	frame.World[0].X++
	if got, want := paint(), []image.Rectangle{image.Rect(32, 32, 64, 64)}; !slices.Equal(got, want) {
		t.Errorf("a step painted %v, want %v", got, want)
	}
	if painter.Forget(); !slices.Equal(paint(), []image.Rectangle{screen.Bounds()}) {
		t.Error("a forgotten screen was not painted whole")
	}
	if allocations := testing.AllocsPerRun(50, func() { frame.World[0].X++; frame.Overlay[0].Y--; paint() }); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestUnusedStampsAreDropped(t *testing.T) {
	painter, screen := New(text.New()), NewPicture(image.Pt(60, 45))
	for i := range 3 * idlePaints {
		frame := &scene.Frame{Width: 60, Height: 45, Overlay: scene.List{label(0, 0, fmt.Sprint(i), scene.White), label(0, 0, "x", scene.White)}}
		frame.Overlay[1].Text.Size = float32(math.NaN())
		painter.Paint(screen, frame, fitted(screen, frame))
	}
	if got := painter.Cached(); got != idlePaints+1 {
		t.Errorf("%d stamps are kept", got)
	}
}

func TestSnapshotKeepsTransparencyAtAnySize(t *testing.T) {
	faint := color.NRGBA{R: 201, G: 7, B: 99, A: 2}
	frame := scene.Frame{Width: 40_000, Height: 2}
	frame.World.Fill(39_999, 1, 1, 1, faint)
	img, err := Snapshot(&frame, 3)
	if err != nil {
		t.Fatal(err)
	}
	if inside, outside := img.NRGBAAt(119_997, 3), img.NRGBAAt(119_996, 3); inside != faint || outside.A != 0 {
		t.Errorf("got %v beside %v", inside, outside)
	}
	for _, side := range []int{0, -1, 1 << 20} {
		if _, err := Snapshot(&scene.Frame{Width: side, Height: side}, 1); err == nil {
			t.Errorf("a side of %d was accepted", side)
		}
	}
}

// BenchmarkPaint has a line of speech over a background, and either one walker or the whole view moving.
func BenchmarkPaint(b *testing.B) {
	for _, c := range []struct{ frame, screen image.Point }{
		{image.Pt(240, 180), image.Pt(960, 720)},
		{image.Pt(240, 180), image.Pt(1366, 768)},
		{image.Pt(240, 180), image.Pt(1920, 1080)},
		{image.Pt(1280, 720), image.Pt(1920, 1080)},
	} {
		background := noise(rand.New(rand.NewPCG(1, 2)), c.frame.X+64, c.frame.Y)
		for i := 3; i < len(background.Pix); i += 4 {
			background.Pix[i] = 255
		}
		for _, moving := range []string{"walker", "view"} {
			b.Run(fmt.Sprintf("%dx%d on %dx%d/%s", c.frame.X, c.frame.Y, c.screen.X, c.screen.Y, moving), func(b *testing.B) {
				painter, screen := New(text.New()), NewPicture(c.screen)
				frame := &scene.Frame{Width: c.frame.X, Height: c.frame.Y, Overlay: scene.List{label(40, 40, "The wick is dry, I fear.", scene.White)}}
				frame.Smooth = c.frame.Y >= 720
				frame.Ground.Image(background, background.Rect, 0, 0, scene.White)
				frame.World.Fill(0, 80, 16, 24, scene.White)
				for i := 0; b.Loop(); i++ {
					if frame.World[0].X = float32(i % 64); moving == "view" {
						frame.Ground[0].X = -float32(i % 64)
					}
					painter.Paint(screen, frame, fitted(screen, frame))
				}
			})
		}
	}
}

func TestALargeFrameIsTheSameOnOneProcessorAsOnTwo(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	frame := &scene.Frame{Width: 1300, Height: 901, Smooth: true, Overlay: scene.List{label(600, 445, "Across", scene.White)}}
	frame.Ground = scene.List{{Kind: scene.KindImage, W: 1300, H: 901, Image: noise(random, 130, 91), Source: image.Rect(0, 0, 130, 91), Color: scene.White}}
	frame.World.Tint(0, 0, 1300, 901, color.NRGBA{40, 50, 160, 255})
	frame.World.Light(650, 450, 200, scene.White)
	frame.World.Fill(0, 0, 1300, 901, color.NRGBA{A: 90})
	painted := func(processors int) []uint32 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		screen := NewPicture(image.Pt(1001, 777))
		New(text.New()).Paint(screen, frame, fitted(screen, frame))
		return screen.Pix
	}
	if !slices.Equal(painted(1), painted(2)) {
		t.Error("the halves do not add up to the whole")
	}
}
