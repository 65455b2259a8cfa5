package window

import (
	"image"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
	"tallow/render/internal/raster"
)

// An output carries a painter's pixels to the window.
type output interface {
	// size returns the window's size in pixels. It is asked after each change of size.
	size() (image.Point, error)
	// present shows frame, and returns false if the window had it already.
	present(painter *raster.Painter, frame *scene.Frame, view raster.View) (bool, error)
	close()
}

// A memoryOutput paints straight into the window's memory.
type memoryOutput struct {
	window *sdl.Window
	screen raster.Picture
	rects  []sdl.Rect
}

// newSoftwareOutput leaves it to SDL to convert the pixels only for a screen with unusual ones.
func newSoftwareOutput(window *sdl.Window) (output, error) {
	surface, err := window.GetSurface()
	if err != nil {
		return nil, err
	}
	if format := surface.Format.Format; format == sdl.PIXELFORMAT_RGB888 || format == sdl.PIXELFORMAT_ARGB8888 {
		return &memoryOutput{window: window}, nil
	}
	return newTextureOutput(window, sdl.RENDERER_SOFTWARE)
}

func (o *memoryOutput) size() (image.Point, error) {
	surface, err := o.window.GetSurface() // It is new after each change of size.
	if err != nil {
		return image.Point{}, err
	}
	claim(surface.Pixels())
	o.screen = raster.Picture{Stride: int(surface.Pitch) / 4, Size: image.Pt(int(surface.W), int(surface.H))}
	o.screen.Pix = unsafe.Slice((*uint32)(surface.Data()), o.screen.Stride*o.screen.Size.Y)
	return o.screen.Size, nil
}

func (o *memoryOutput) present(painter *raster.Painter, frame *scene.Frame, view raster.View) (bool, error) {
	o.rects = o.rects[:0]
	for _, changed := range painter.Paint(&o.screen, frame, view) {
		o.rects = append(o.rects, rect(changed))
	}
	if len(o.rects) == 0 {
		return false, nil
	}
	return true, o.window.UpdateSurfaceRects(o.rects)
}

func (o *memoryOutput) close() {}

func rect(r image.Rectangle) sdl.Rect {
	return sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}
