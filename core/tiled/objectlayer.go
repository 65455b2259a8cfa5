package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"

	"tallow/core/tiled/internal/tree"
)

// An objectLayer is a tree of tile objects in drawing order. Each branch knows its bounds,
// so drawing skips whatever is out of view.
type objectLayer struct {
	bounds        image.Rectangle
	first, second *objectLayer
	leaf          *tileObject
}

type tileObject struct {
	stamp
	y, opacity float64
}

func newObjectLayer(objects []*tileObject) *objectLayer {
	if len(objects) == 1 {
		return &objectLayer{bounds: objects[0].box, leaf: objects[0]}
	}
	first, second := newObjectLayer(objects[:len(objects)/2]), newObjectLayer(objects[len(objects)/2:])
	return &objectLayer{bounds: first.bounds.Union(second.bounds), first: first, second: second}
}

func (l *objectLayer) draw(p pen) { l.each(p, func(*tileObject) {}) }

// each draws the objects in view, and calls drawn after each.
func (l *objectLayer) each(p pen, drawn func(*tileObject)) {
	switch {
	case !l.bounds.Overlaps(p.view):
	case l.leaf != nil:
		p.tint.A = uint8(math.Round(float64(p.tint.A) * l.leaf.opacity))
		p.stamp(&l.leaf.stamp, image.Point{})
		drawn(l.leaf)
	default:
		l.first.each(p, drawn)
		l.second.each(p, drawn)
	}
}

func (l *loader) readObjectLayer(group *tree.Node, into *layer) error {
	var drawn []*tileObject
	for _, n := range group.All("object") {
		if l.objects++; l.objects > maxObjects {
			return n.Errorf("the map has more than %d objects", maxObjects)
		}
		o, err := l.readObject(n)
		if err != nil {
			return err
		}
		if o.use.tile != nil && into.visible && o.owner("visible").Bool("visible", true) {
			var shown *tileObject
			shown, err = l.tileObject(o)
			drawn = append(drawn, shown)
		}
		if err == nil {
			err = l.settle(o, into.style)
		}
		if err != nil {
			return n.Errorf("%s: %v", o.title(), err)
		}
		if o.template != nil && o.template.Err() != nil {
			return o.template.Err()
		}
	}
	if group.Attr("draworder") != "index" {
		slices.SortStableFunc(drawn, func(a, b *tileObject) int { return cmp.Compare(a.y, b.y) })
	}
	if len(drawn) > 0 {
		into.content = newObjectLayer(drawn)
	}
	return nil
}

func (l *loader) tileObject(o object) (*tileObject, error) {
	s, err := l.cels(o.use)
	if err != nil {
		return nil, err
	}
	fitted := o.fit()
	s.box = fitted.pixels()
	if degrees := math.Mod(o.number("rotation", 0), 360); degrees != 0 {
		err = l.rotate(&s, fitted, degrees)
	}
	s.box = s.box.Add(o.position().round())
	return &tileObject{stamp: s, y: o.position().y, opacity: min(max(o.number("opacity", 1), 0), 1)}, err
}

// settle records what an object means for play: a place, an obstacle, both or neither.
func (l *loader) settle(o object, layer style) error {
	inLayer := o.placement()
	place := func(p point) point { return inLayer(p).plus(layer.offset) }
	outline, err := l.placeShapes([]shape{o.outline()}, place)
	if err != nil {
		return err
	}
	if name := o.name(); name != "" {
		at := l.cellOf(outline[0], o.use.tile != nil)
		l.Places = append(l.Places, Place{Name: name, Class: o.class(), X: at.X, Y: at.Y, Line: o.node.Line})
		if l.named == nil {
			l.named = map[string][]shape{}
		}
		l.named[name] = append(l.named[name], outline[0])
	}
	solid := cmp.Or(property(o.node, "solid"), property(o.template, "solid"),
		meansSolid(cmp.Or(class(o.node), class(o.template))), layer.solid)
	if o.use.tile != nil {
		if solid = cmp.Or(solid, o.use.solid); solid != no && len(o.use.shapes) > 0 {
			fitted := o.fit()
			solid = yes
			outline, err = l.placeShapes(o.use.shapes, func(p point) point { return place(fitted.place(p)) })
		}
	}
	if solid == yes {
		l.obstacles = append(l.obstacles, outline...)
	}
	return err
}

// cellOf returns the cell under the middle of an outline, or of its lowest row if it stands.
// A middle that falls between cells goes to the upper left one.
func (l *loader) cellOf(outline shape, stands bool) image.Point {
	low, high := outline.bounds()
	if stands {
		low.y = max(low.y, high.y-float64(l.cell.Y))
	}
	const nearlyHalf = 0.5 - 1e-6
	return low.plus(high.minus(low).times(point{nearlyHalf, nearlyHalf})).over(pointAt(l.cell)).floor()
}
