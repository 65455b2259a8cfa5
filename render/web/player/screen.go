//go:build js

package player

import (
	"image"
	"unsafe"

	"tallow/core/scene"
	"tallow/render/internal/raster"
)

// A screen shows frames in two canvases, so that the browser's graphics card does the enlarging.
// The page reads the pixels straight from the program's memory.
type screen struct {
	painter *raster.Painter
	// size is the room in the page, in the device's pixels.
	size    image.Point
	placed  placement
	overlay *raster.Picture
}

// A placement is a Placement in screen.js.
type placement struct {
	Left        int  `json:"left"`
	Top         int  `json:"top"`
	Width       int  `json:"width"`
	Height      int  `json:"height"`
	FrameWidth  int  `json:"frameWidth"`
	FrameHeight int  `json:"frameHeight"`
	Smooth      bool `json:"smooth"`
}

// resize also serves when the canvases have lost their pixels.
func (s *screen) resize(size image.Point) {
	s.size, s.placed = image.Pt(max(size.X, 1), max(size.Y, 1)), placement{}
}

// show touches no canvas if the frame is the same as the last.
func (s *screen) show(frame *scene.Frame, wholeScale bool) {
	fitted := raster.Fit(s.size, image.Pt(frame.Width, frame.Height), wholeScale)
	corner, size := fitted.Area.Min, fitted.Area.Size()
	if now := (placement{corner.X, corner.Y, size.X, size.Y, frame.Width, frame.Height, frame.Smooth}); now != s.placed {
		if s.placed = now; s.overlay == nil || s.overlay.Size != size {
			s.overlay = raster.NewPicture(size)
		}
		s.painter.Forget()
		host.Call("place", encode(now))
	}
	layers, differs := s.painter.PaintLayers(s.overlay, frame, raster.View{Screen: size, Area: s.overlay.Bounds(), Scale: fitted.Scale})
	if !differs {
		return
	}
	host.Call("paintWorld", unsafe.Pointer(&layers.Canvas.Pix[0]))
	for _, part := range layers.Changed {
		host.Call("paintOverlay", unsafe.Pointer(&s.overlay.Pix[0]), part.Min.X, part.Min.Y, part.Dx(), part.Dy())
	}
}
