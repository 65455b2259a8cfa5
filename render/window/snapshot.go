package window

import (
	"fmt"
	"image"
	"runtime"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
	"tallow/render/text"
	"tallow/render/window/internal/canvas"
)

// maxSnapshotPixels is the area of the largest snapshot.
const maxSnapshotPixels = 1 << 28

// Snapshot draws frame as a window would, scale times its logical size, with no display.
// What the frame does not cover is transparent. Ground and World blend exactly over transparency;
// text should have something opaque under it.
func Snapshot(frame *scene.Frame, scale int) (*image.NRGBA, error) {
	if frame.Width < 1 || frame.Height < 1 || scale < 1 {
		return nil, fmt.Errorf("cannot draw a picture of %dx%d pixels at scale %d", frame.Width, frame.Height, scale)
	}
	if w, h := float64(frame.Width)*float64(scale), float64(frame.Height)*float64(scale); w*h > maxSnapshotPixels {
		return nil, fmt.Errorf("cannot draw a picture of %.0fx%.0f pixels: the limit is %d million", w, h, maxSnapshotPixels/1_000_000)
	}
	runtime.LockOSThread() // SDL keeps its error messages by thread.
	defer runtime.UnlockOSThread()

	size := image.Pt(frame.Width, frame.Height).Mul(scale)
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(size.X), int32(size.Y), 32, sdl.PIXELFORMAT_ARGB8888)
	if err != nil {
		return nil, fmt.Errorf("cannot draw: %w", err)
	}
	defer surface.Free()
	p, err := newSurfacePainter(surface, text.New(), canvas.Transparent)
	if err != nil {
		return nil, err
	}
	defer p.close()
	if err := p.paint(frame, fit(size, frame.Width, frame.Height)); err != nil {
		return nil, err
	}
	img := readSurface(surface)
	// SDL's blending rounds down, and would leave what it touched not quite opaque.
	for y := 0; len(p.sharp) > 0 && y < size.Y; y++ {
		for x := range size.X {
			if p.canvas.Pix[y/scale*frame.Width+x/scale] >= canvas.Black {
				img.Pix[img.PixOffset(x, y)+3] = 255
			}
		}
	}
	return img, nil
}

func readSurface(surface *sdl.Surface) *image.NRGBA {
	width, height, stride := int(surface.W), int(surface.H), int(surface.Pitch)/4
	pixels := unsafe.Slice((*uint32)(surface.Data()), stride*height)
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row := img.Pix[y*img.Stride:]
		for x, p := range pixels[y*stride:][:width] {
			row[4*x], row[4*x+1], row[4*x+2], row[4*x+3] = uint8(p>>16), uint8(p>>8), uint8(p), uint8(p>>24)
		}
	}
	return img
}
