package tiled

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"tallow/core/scene"
	"tallow/core/tiled/internal/tree"
)

type layer struct {
	style
	content interface{ draw(pen) }
}

// A style is what a layer has in common with the groups around it.
type style struct {
	visible, above, sorted bool
	solid                  choice
	offset, parallax       point
	opacity                float64
	tint                   color.NRGBA
}

func (s style) within(n *tree.Node) style {
	tint := colorAttr(n, "tintcolor", scene.White)
	multiply := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
	s.opacity *= min(max(n.Float("opacity", 1), 0), 1) * float64(tint.A) / 255
	s.tint = color.NRGBA{
		R: multiply(s.tint.R, tint.R), G: multiply(s.tint.G, tint.G), B: multiply(s.tint.B, tint.B),
		A: uint8(math.Round(s.opacity * 255)),
	}
	s.visible = s.visible && n.Bool("visible", true) && s.tint.A > 0
	s.offset = s.offset.plus(pointAttr(n, "offsetx", "offsety", 0))
	s.parallax = s.parallax.times(pointAttr(n, "parallaxx", "parallaxy", 1))
	name, class := n.Attr("name"), n.Attr("class")
	// "Solid" in a layer's name is as likely to mean a colour.
	s.solid = cmp.Or(property(n, "solid"), meansSolid(class), startsWith(name, "collision", "collisions"), s.solid)
	if above := cmp.Or(property(n, "above"), startsWith(class, "above"), startsWith(name, "above")); above != unsaid {
		s.above = above == yes
	}
	if sorted := property(n, "sorted"); sorted != unsaid {
		s.sorted = sorted == yes
	}
	return s
}

// stands reports whether it holds objects that are sorted with the actors.
func (l *layer) stands() bool {
	_, objects := l.content.(*objectLayer)
	return objects && l.sorted
}

func (l *loader) readLayers(group *tree.Node, outer style) error {
	for _, n := range group.Children {
		var read func(*tree.Node, *layer) error
		switch n.Tag {
		case "layer":
			read = l.readTileLayer
		case "imagelayer":
			read = l.readImageLayer
		case "objectgroup":
			read = l.readObjectLayer
		case "group":
			read = func(n *tree.Node, inner *layer) error { return l.readLayers(n, inner.style) }
		default:
			continue
		}
		if l.layersFound++; l.layersFound > maxLayers {
			return n.Errorf("the map has more than %d layers", maxLayers)
		}
		next := &layer{style: outer.within(n)}
		if n.Tag == "imagelayer" && n.Attr("offsetx") == "" && n.Attr("offsety") == "" {
			next.offset = next.offset.plus(pointAttr(n, "x", "y", 0)) // before Tiled 0.15
		}
		if err := read(n, next); err != nil {
			return err
		}
		if n.Tag != "group" {
			low, high := next.offset.floor(), next.offset.ceil()
			l.reach.Min = image.Pt(min(l.reach.Min.X, low.X), min(l.reach.Min.Y, low.Y))
			l.reach.Max = image.Pt(max(l.reach.Max.X, high.X), max(l.reach.Max.Y, high.Y))
		}
		if next.content != nil {
			l.layers = append(l.layers, next)
		}
	}
	return nil
}

type imageLayer struct {
	stamp
	repeatX, repeatY bool
}

func (l *loader) readImageLayer(n *tree.Node, into *layer) error {
	if l.leaveUnread(n, into) {
		return nil
	}
	img, err := openImage(l.read, n.Child("image"), &l.gallery)
	if isMissing(err) && !into.visible { // such as a sketch to trace over
		l.passOver(err)
		return nil
	}
	if img == nil {
		return err
	}
	content := &imageLayer{repeatX: n.Bool("repeatx", false), repeatY: n.Bool("repeaty", false)}
	img = content.widened(img)
	if err := l.gallery.add(img); err != nil {
		return n.Errorf("%v", err)
	}
	content.stamp = stamp{cels: []cel{{image: img, source: img.Rect}}, box: img.Rect}
	into.content = content
	return nil
}

// widened repeats a small pattern in advance, so that a few copies fill a view.
func (l *imageLayer) widened(img *image.NRGBA) *image.NRGBA {
	const enough = 128
	own := img.Rect.Size()
	size := own
	if l.repeatX {
		size.X *= max(1, enough/own.X)
	}
	if l.repeatY {
		size.Y *= max(1, enough/own.Y)
	}
	if size == own {
		return img
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			out.SetNRGBA(x, y, img.NRGBAAt(x%own.X, y%own.Y))
		}
	}
	return out
}

// copies returns the columns and rows of the repeats that a view needs.
func (l *imageLayer) copies(view image.Rectangle) image.Rectangle {
	copies := cellsTouching(view, l.box.Size())
	if !l.repeatX {
		copies.Min.X, copies.Max.X = 0, 1
	}
	if !l.repeatY {
		copies.Min.Y, copies.Max.Y = 0, 1
	}
	return copies
}

func (l *imageLayer) draw(p pen) {
	size, copies := l.box.Size(), l.copies(p.view)
	for y := copies.Min.Y; y < copies.Max.Y; y++ {
		for x := copies.Min.X; x < copies.Max.X; x++ {
			p.stamp(&l.stamp, image.Pt(x*size.X, y*size.Y))
		}
	}
}
