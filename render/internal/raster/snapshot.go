package raster

import (
	"fmt"
	"image"

	"tallow/core/scene"
	"tallow/render/text"
)

// maxSnapshotPixels is the area of the largest snapshot.
const maxSnapshotPixels = 1 << 28

// Snapshot draws frame at scale times its logical size. What the frame does not cover is transparent.
func Snapshot(frame *scene.Frame, scale int) (*image.NRGBA, error) {
	if frame.Width < 1 || frame.Height < 1 || scale < 1 {
		return nil, fmt.Errorf("cannot draw a picture of %dx%d pixels at scale %d", frame.Width, frame.Height, scale)
	}
	if w, h := float64(frame.Width)*float64(scale), float64(frame.Height)*float64(scale); w*h > maxSnapshotPixels {
		return nil, fmt.Errorf("cannot draw a picture of %.0fx%.0f pixels: the limit is %d million", w, h, maxSnapshotPixels/1_000_000)
	}
	size := image.Pt(frame.Width, frame.Height)
	painter, screen := New(text.New()), NewPicture(size.Mul(scale))
	painter.background = 0
	painter.Paint(screen, frame, Fit(screen.Size, size, true))
	img := image.NewNRGBA(screen.Bounds())
	screen.CopyTo(img, img.Rect)
	return img, nil
}
