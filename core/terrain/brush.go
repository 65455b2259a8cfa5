package terrain

import (
	"image"

	"tallow/core/scene"
)

// A brush draws in one cell.
type brush struct {
	list       *scene.List
	x, y, size float32
	tick       int
}

func (m *Map) brushAt(list *scene.List, view image.Rectangle, x, y int) brush {
	return brush{
		list: list, size: float32(m.tileSize),
		x: float32(x*m.tileSize - view.Min.X), y: float32(y*m.tileSize - view.Min.Y),
	}
}

// paint stretches the animation, if there is one, over the cell.
func (b brush) paint(animation scene.Animation) {
	if len(animation) == 0 {
		return
	}
	cel := animation.At(b.tick)
	*b.list = append(*b.list, scene.Op{
		Kind: scene.KindImage, Image: cel.Image, Source: cel.Source, Color: scene.White,
		X: b.x, Y: b.y, W: b.size, H: b.size,
	})
}

// paintEdges borders the cell towards each neighbour that differs.
func (b brush) paintEdges(l *look, differs neighbours) {
	for side := sides - 1; side >= 0; side-- {
		if differs[side] {
			b.paint(l.edge[side])
		}
	}
	for corner, pair := range cornerSides {
		switch first, second := differs[pair[0]], differs[pair[1]]; {
		case first && second:
			b.paint(l.outer[corner])
		case !first && !second && differs[sides+corner]:
			b.paint(l.inner[corner])
		}
	}
}
