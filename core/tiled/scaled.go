package tiled

import (
	"image"

	"tallow/core/scene"
)

// Scaled returns the map as a backdrop whose tiles are size pixels square.
func (m *Map) Scaled(size int) scene.Backdrop {
	if m.TileWidth == size && m.TileHeight == size {
		return m
	}
	return scaled{m, pointAt(image.Pt(size, size)).over(pointAt(image.Pt(m.TileWidth, m.TileHeight)))}
}

type scaled struct {
	m      *Map
	factor point
}

func (s scaled) Below(list *scene.List, view image.Rectangle, tick int) {
	start, own := len(*list), s.ownView(view)
	s.m.Below(list, own, tick)
	s.stretch((*list)[start:], own, view)
}

func (s scaled) Above(list *scene.List, view image.Rectangle, tick int) {
	start, own := len(*list), s.ownView(view)
	s.m.Above(list, own, tick)
	s.stretch((*list)[start:], own, view)
}

func (s scaled) Standing(list *scene.List, view image.Rectangle, tick int, each func(foot int)) {
	start, own := len(*list), s.ownView(view)
	s.m.Standing(list, own, tick, func(foot int) {
		s.stretch((*list)[start:], own, view)
		start = len(*list)
		each(point{0, float64(foot + own.Min.Y)}.times(s.factor).round().Y - view.Min.Y)
	})
}

func (s scaled) ownView(view image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: pointAt(view.Min).over(s.factor).floor(), Max: pointAt(view.Max).over(s.factor).ceil()}
}

// stretch rounds edges in the map's terms, so that tiles leave no seams and stay put as the view moves.
func (s scaled) stretch(ops scene.List, own, view image.Rectangle) {
	place := func(x, y float32) image.Point {
		return point{float64(x), float64(y)}.plus(pointAt(own.Min)).times(s.factor).round().Sub(view.Min)
	}
	for i := range ops {
		op := &ops[i]
		low, high := place(op.X, op.Y), place(op.X+op.W, op.Y+op.H)
		op.X, op.Y, op.W, op.H = float32(low.X), float32(low.Y), float32(high.X-low.X), float32(high.Y-low.Y)
	}
}
