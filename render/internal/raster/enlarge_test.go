package raster

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"tallow/core/scene"
	"tallow/render/text"
)

func TestThePictureFillsTheScreenUnlessWholeScalesAreAskedFor(t *testing.T) {
	for _, c := range []struct {
		screen, frame image.Point
		filled, whole image.Rectangle
	}{
		{image.Pt(1366, 768), image.Pt(240, 180), image.Rect(171, 0, 1195, 768), image.Rect(203, 24, 1163, 744)},
		{image.Pt(1920, 1080), image.Pt(1280, 720), image.Rect(0, 0, 1920, 1080), image.Rect(320, 180, 1600, 900)},
		{image.Pt(500, 900), image.Pt(240, 180), image.Rect(0, 262, 500, 637), image.Rect(10, 270, 490, 630)},
		{image.Pt(120, 100), image.Pt(240, 180), image.Rect(0, 5, 120, 95), image.Rect(0, 5, 120, 95)},
	} {
		if filled, whole := Fit(c.screen, c.frame, false).Area, Fit(c.screen, c.frame, true).Area; filled != c.filled || whole != c.whole {
			t.Errorf("%v on %v lies at %v, or whole at %v", c.frame, c.screen, filled, whole)
		}
	}
}

// stripes has a white column between each two transparent ones.
func stripes(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		if i%width%2 == 1 {
			img.SetNRGBA(i%width, i/width, scene.White)
		}
	}
	return img
}

// across paints frame and returns the brightness along the middle of the screen.
func across(frame *scene.Frame, size image.Point) (row []int) {
	screen := NewPicture(size)
	New(text.New()).Paint(screen, frame, fitted(screen, frame))
	for _, p := range screen.row(screen.Bounds(), size.Y/2) {
		row = append(row, int(p&255))
	}
	return row
}

func TestPixelsAreEvenAndSharpAtAnyScale(t *testing.T) {
	img := stripes(41, 41)
	world, overlay := &scene.Frame{Width: 41, Height: 41}, &scene.Frame{Width: 82, Height: 82}
	world.World.Image(img, img.Rect, 0, 0, scene.White)
	overlay.Overlay = scene.List{{Image: img, Source: img.Rect, W: 82, H: 82, Color: scene.White}}
	for side := 90; side < 260; side += 7 {
		for _, frame := range []*scene.Frame{world, overlay} {
			light, blended, found := 0, 0, 0
			for _, v := range across(frame, image.Pt(side, side)) {
				if light += v; v != 0 && v != 255 {
					blended++
				}
				if v != 0 || light == 0 {
					continue
				}
				if width := float64(light) / 255; math.Abs(width-float64(side)/41) > 0.02 || blended > 2 {
					t.Fatalf("at %d pixels, a stripe is %.2f wide with %d blended", side, width, blended)
				}
				light, blended, found = 0, 0, found+1
			}
			if found != 20 {
				t.Fatalf("at %d pixels there are %d stripes", side, found)
			}
		}
	}
}

func TestAStampOfRowsAlikeIsOneRowOfTheWholeStamp(t *testing.T) {
	for _, smooth := range []bool{false, true} {
		img, box := stripes(6, 4), image.Rect(0, 0, 27, 19)
		op := &scene.Op{Image: img, Source: img.Rect, Color: scene.White}
		whole := NewPicture(box.Size())
		whole.resample(op, box, smooth)
		held := stamps{held: map[stampKey]*stamp{}}
		s := held.image(op, box, box, smooth)
		if len(s.Pix) != box.Dx() || s.Size != box.Size() {
			t.Fatalf("the stamp has %d pixels for a size of %v", len(s.Pix), s.Size)
		}
		for y := range box.Dy() {
			if got, want := s.Pix[y*s.Stride:][:box.Dx()], whole.Pix[y*whole.Stride:][:box.Dx()]; !slices.Equal(got, want) {
				t.Fatalf("row %d is %x, want %x", y, got, want)
			}
		}
		img.Pix[len(img.Pix)-2]++
		if s := (&stamps{held: map[stampKey]*stamp{}}).image(op, box, box, smooth); len(s.Pix) != box.Dx()*box.Dy() {
			t.Errorf("with one pixel changed, the stamp has %d pixels", len(s.Pix))
		}
	}
}

func TestPaintedArtIsSmoothAndItsInterfaceSharp(t *testing.T) {
	img := stripes(2, 2)
	frame := &scene.Frame{Width: 2, Height: 2, Smooth: true}
	frame.World.Image(img, img.Rect, 0, 0, scene.White)
	if got, want := across(frame, image.Pt(8, 8)), []int{0, 0, 32, 96, 159, 223, 255, 255}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	frame.World = nil
	frame.Overlay.Fill(1, 0, 1, 2, scene.White)
	if got, want := across(frame, image.Pt(8, 8)), []int{0, 0, 0, 0, 255, 255, 255, 255}; !slices.Equal(got, want) {
		t.Errorf("a panel is %v, want %v", got, want)
	}
}

func TestAShrunkImageIsItsAverageWithNoDarkEdges(t *testing.T) {
	img := stripes(160, 160)
	frame := &scene.Frame{Width: 10, Height: 10, Overlay: scene.List{{Image: img, Source: img.Rect, W: 10, H: 10, Color: scene.White}}}
	got, err := Snapshot(frame, 1)
	if want := (color.NRGBA{255, 255, 255, 128}); err != nil || got.NRGBAAt(4, 4) != want {
		t.Errorf("got %v, want %v (%v)", got.NRGBAAt(4, 4), want, err)
	}
}
