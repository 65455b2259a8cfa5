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

// placeOverlay draws on the canvas those ops of the overlay that look the same there, where they cost far
// less: the ones on the logical pixel grid with nothing finer under them. The rest become p.marks.
func (p *Painter) placeOverlay(frame *scene.Frame) {
	const mostSearched = 128 // The search is quadratic.
	p.marks, p.oldMarks = keep(p.oldMarks, nil), p.marks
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
			p.canvas.now.draw(frame.Overlay[i : i+1])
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

// addChangedMarks adds to changed every place where the marks of this frame and the last may draw differently.
// It pairs marks in order, so that a pixel outside the region lies under the same marks in the same order.
func (p *Painter) addChangedMarks(changed *region) {
	now, old := p.marks, p.oldMarks
	for len(now) > 0 && len(old) > 0 && now[len(now)-1] == old[len(old)-1] {
		now, old = now[:len(now)-1], old[:len(old)-1]
	}
	for i := range max(len(now), len(old)) {
		if i < len(now) && i < len(old) && now[i] == old[i] {
			continue
		}
		if i < len(now) {
			changed.add(now[i].box)
		}
		if i < len(old) {
			changed.add(old[i].box)
		}
	}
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
