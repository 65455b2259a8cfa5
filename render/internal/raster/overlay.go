package raster

import (
	"image"
	"image/color"

	"tallow/core/scene"
)

// A mark is an op of the overlay at the screen's resolution. Equal marks draw equal pixels.
type mark struct {
	box image.Rectangle
	// stamp is drawn with the opacity of color; with none, color fills the box.
	stamp *stamp
	color color.NRGBA
}

// placeOverlay puts in p.sunk those ops of the overlay that look the same on the canvas, where they cost far
// less: the ones on the logical pixel grid with nothing finer under them. The rest become p.marks.
func (p *Painter) placeOverlay(frame *scene.Frame) {
	const mostSearched = 128 // The search is quadratic.
	p.marks, p.oldMarks = keep(p.oldMarks, nil), p.marks
	p.sunk = keep(p.sunk, nil)
	for i := range frame.Overlay {
		op := &frame.Overlay[i]
		if op.Color.A == 0 || op.Kind > scene.KindText || op.Kind == scene.KindImage && !drawable(op) {
			continue
		}
		m := mark{box: boxOf(op, p.view.Scale).Add(p.view.Area.Min), color: op.Color}
		switch {
		case op.Kind == scene.KindText:
			m.stamp = p.stamps.text(op, frame.Fonts, p.view.Scale)
		case !m.box.Overlaps(p.view.Area):
			continue
		case p.suitsCanvas(op, frame, m.box) && len(p.marks) < mostSearched && !p.marked(m.box):
			p.sunk = append(p.sunk, *op)
			continue
		case op.Kind == scene.KindImage:
			m.stamp = p.stamps.image(op, m.box, p.view.Area, frame.Smooth)
		}
		if m.stamp != nil {
			m.box = m.stamp.Bounds().Add(m.box.Min.Add(m.stamp.corner))
		}
		p.marks = append(p.marks, m)
	}
}

func (p *Painter) suitsCanvas(op *scene.Op, frame *scene.Frame, box image.Rectangle) bool {
	if frame.Smooth && p.view.Scale != 1 && op.Kind == scene.KindFill && !p.view.Area.Inset(1).In(box) {
		return false // Its edges would be blurred.
	}
	whole := func(v float32) bool { return v == float32(int32(v)) }
	return whole(op.X) && whole(op.Y) && whole(op.W) && whole(op.H) &&
		(op.Kind != scene.KindImage || int(op.W) == op.Source.Dx() && int(op.H) == op.Source.Dy())
}

func (p *Painter) marked(box image.Rectangle) bool {
	for i := range p.marks {
		if p.marks[i].box.Overlaps(box) {
			return true
		}
	}
	return false
}

func (p *Painter) drawMarks(screen *Picture, part image.Rectangle) {
	for i := range p.marks {
		m := &p.marks[i]
		switch area := m.box.Intersect(part); {
		case area.Empty():
		case m.stamp == nil:
			screen.fill(area, m.color)
		default:
			screen.press(m.stamp, m.box.Min, area, m.color.A)
		}
	}
}
