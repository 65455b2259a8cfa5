package view

import (
	"cmp"
	"image"
	"math"
	"slices"

	"tallow/core/scene"
)

// A furnished backdrop has pictures that stand among the actors. Standing adds those in view, and
// after each calls each with the row of the view on which it stands.
type furnished interface {
	Standing(list *scene.List, view image.Rectangle, tick int, each func(foot int))
}

// standing holds a backdrop's standing pictures for one frame.
type standing struct {
	ops   scene.List
	props []prop
}

// A prop is one of them: ops[from:to].
type prop struct{ foot, from, to int }

// drawFigures adds the figures, and among them whatever stands in the backdrop, from back to front.
func (v *View) drawFigures(list *scene.List) {
	s := &v.standing
	s.ops, s.props = s.ops[:0], s.props[:0]
	if backdrop, ok := v.backdrop.(furnished); ok {
		from := 0
		backdrop.Standing(&s.ops, v.window, v.ticks, func(foot int) {
			s.props, from = append(s.props, prop{foot, from, len(s.ops)}), len(s.ops)
		})
		slices.SortStableFunc(s.props, func(a, b prop) int { return cmp.Compare(a.foot, b.foot) })
	}
	props := s.props
	drawBehind := func(depth int) {
		for ; len(props) > 0 && props[0].foot <= depth; props = props[1:] {
			*list = append(*list, s.ops[props[0].from:props[0].to]...)
		}
	}
	for i := range v.figures {
		if f := &v.figures[i]; f.cel.Image != nil {
			drawBehind(f.depth())
			list.Image(f.cel.Image, f.cel.Source, f.corner.X, f.corner.Y, scene.White)
		}
	}
	drawBehind(math.MaxInt)
}
