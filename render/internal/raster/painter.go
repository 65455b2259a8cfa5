// Package raster turns a scene.Frame into pixels, text included, in pure Go. Every front end draws with it,
// so all show the same picture.
//
//	painter, screen := raster.New(text.New()), raster.NewPicture(size)
//	view := raster.Fit(size, image.Pt(frame.Width, frame.Height), false)
//	for _, changed := range painter.Paint(screen, frame, view) {
//		screen.CopyTo(img, changed)
//	}
//
// The world is composed on a canvas of the frame's logical size, which is enlarged. The overlay is then
// drawn at the screen's resolution. Only the parts that differ from the last frame are drawn again.
package raster

import (
	"image"
	"slices"

	"tallow/core/scene"
	"tallow/render/text"
)

// The screen is drawn again in squares of this many pixels.
const screenCell = 16

// A Painter draws one frame after another on one screen. It is for one goroutine at a time.
type Painter struct {
	background uint32
	canvas     canvas
	enlarger   *enlarger
	stamps     stamps

	// last is the frame on the screen, less its Ground and World, which the canvas keeps.
	last            scene.Frame
	view            View
	marks, oldMarks []mark
	sunk            scene.List

	changed, covered region
	everything       [1]image.Rectangle
}

// New returns a Painter that leaves black what a frame does not cover.
func New(setter *text.Setter) *Painter {
	return &Painter{background: black, stamps: stamps{setter: setter, held: map[stampKey]*stamp{}}}
}

// Forget has the next frame drawn whole, for when the screen no longer holds the last.
func (p *Painter) Forget() {
	p.view = View{}
}

// Cached returns how many texts and images are kept ready to draw.
func (p *Painter) Cached() int {
	return len(p.stamps.held)
}

// Paint brings screen, which holds the last frame and has the size of view.Screen, up to date.
// It returns the parts that changed, which are valid until the next call.
func (p *Painter) Paint(screen *Picture, frame *scene.Frame, view View) []image.Rectangle {
	afresh, differs := p.prepare(frame, view)
	if !differs {
		return nil
	}
	if afresh {
		if view.Area != screen.Bounds() {
			screen.set(screen.Bounds(), p.background)
		}
		p.changed.add(view.Area)
	} else {
		for _, block := range p.canvas.changed.rects {
			p.changed.add(p.enlarger.reach(block))
		}
	}
	parts := p.changed.rectangles()
	if worthSharing(p.canvas.changed.rects) {
		inHalves(view.Area, func(half image.Rectangle) { p.drawScreen(screen, p.enlarger.twin(), half) })
	} else {
		p.drawScreen(screen, p.enlarger, view.Area)
	}
	if afresh {
		p.everything[0] = screen.Bounds()
		return p.everything[:]
	}
	return parts
}

// drawScreen draws what has changed within clip.
func (p *Painter) drawScreen(screen *Picture, e *enlarger, clip image.Rectangle) {
	for _, part := range p.changed.rects {
		if part = part.Intersect(clip); !part.Empty() {
			e.draw(screen, p.canvas.Picture, part)
			p.drawMarks(screen, part)
		}
	}
}

// Layers are a frame in two parts, for a graphics card to put together: it enlarges far faster than Go can.
// They are valid until the Painter's next call.
type Layers struct {
	// Canvas is to be stretched over the view's Area.
	Canvas *Picture
	// Covered are the parts of the overlay that are to be blended over it. Changed are those just drawn again.
	Covered, Changed []image.Rectangle
}

// PaintLayers is Paint, but for drawing only the overlay, on a transparent picture of the screen's size.
// It returns false if the frame is the same as the last.
func (p *Painter) PaintLayers(overlay *Picture, frame *scene.Frame, view View) (Layers, bool) {
	afresh, differs := p.prepare(frame, view)
	if !differs {
		return Layers{}, false
	}
	p.covered.reset(view.Area, screenCell)
	for i := range p.marks {
		if p.covered.add(p.marks[i].box); afresh {
			p.changed.add(p.marks[i].box)
		}
	}
	layers := Layers{Canvas: p.canvas.Picture, Covered: p.covered.rectangles(), Changed: p.changed.rectangles()}
	for _, part := range layers.Changed {
		overlay.set(part, 0)
		p.drawMarks(overlay, part)
	}
	return layers, true
}

// prepare composes the canvas and places the overlay, unless nothing differs from the last frame.
// afresh says that nothing on the screen can be kept.
func (p *Painter) prepare(frame *scene.Frame, view View) (afresh, differs bool) {
	last := &p.last
	newFonts := !slices.Equal(last.Fonts, frame.Fonts)
	afresh = view != p.view || frame.Width != last.Width || frame.Height != last.Height || frame.Smooth != last.Smooth
	if !afresh && !newFonts && slices.Equal(p.canvas.worldOps, frame.World) && slices.Equal(last.Overlay, frame.Overlay) &&
		slices.Equal(p.canvas.groundOps, frame.Ground) {
		return false, false
	}
	if newFonts {
		p.stamps.dropAll()
	}
	if afresh {
		p.view, p.enlarger = view, newEnlarger(image.Pt(frame.Width, frame.Height), view.Area, frame.Smooth)
	}
	last.Width, last.Height, last.Fonts = frame.Width, frame.Height, keep(last.Fonts, frame.Fonts)
	last.Smooth, last.Overlay = frame.Smooth, keep(last.Overlay, frame.Overlay)

	p.placeOverlay(frame)
	p.canvas.compose(frame, p.sunk, p.background)
	p.stamps.evict()
	p.changed.reset(view.Area, screenCell)
	differences(p.oldMarks, p.marks, func(m *mark) { p.changed.add(m.box) })
	return afresh, true
}
