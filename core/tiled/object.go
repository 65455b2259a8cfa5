package tiled

import (
	"cmp"
	"strings"

	"tallow/core/internal/asset"
	"tallow/core/tiled/internal/tree"
)

// An object takes from its template whatever it does not say itself.
type object struct {
	node, template *tree.Node
	// use has a nil tile unless this is a tile object.
	use tileUse
}

type template struct {
	root *tree.Node
	sets tileRanges
}

func (l *loader) readObject(n *tree.Node) (object, error) {
	o, sets := object{node: n}, l.sets
	if n.Attr("template") != "" {
		t, err := l.openTemplate(n)
		if err != nil {
			return o, err
		}
		if o.template = t.root.Child("object"); n.Attr("gid") == "" {
			sets = t.sets
		}
	}
	if owner := o.owner("gid"); owner.Attr("gid") != "" {
		gid, err := parseGID(owner.Attr("gid"))
		if err == nil && gid != 0 {
			o.use, err = l.find(sets, gid)
		}
		if err != nil {
			return o, owner.Errorf("%s: %v", o.title(), err)
		}
	}
	return o, nil
}

func (l *loader) openTemplate(user *tree.Node) (*template, error) {
	name := asset.Resolve(user.File(), user.Attr("template"))
	if t := l.templates[name]; t != nil {
		return t, nil
	}
	data, err := l.read(name)
	if err != nil {
		return nil, asset.NamedAt(user.File(), user.Line, "template", &asset.UnreadableError{Name: name, Cause: err})
	}
	t := &template{}
	if t.root, err = parse(name, data, "template"); err != nil {
		return nil, err
	}
	if t.sets, err = l.openTilesets(t.root); err != nil {
		return nil, err
	}
	l.templates[name] = t
	return t, t.root.Err()
}

// owner returns the element that gives the attribute.
func (o object) owner(name string) *tree.Node {
	if o.template != nil && o.node.Attr(name) == "" {
		return o.template
	}
	return o.node
}

func (o object) number(name string, otherwise float64) float64 {
	return o.owner(name).Float(name, otherwise)
}

func (o object) name() string { return o.owner("name").Attr("name") }

func (o object) title() string {
	return "object " + cmp.Or(o.name(), o.node.Attr("id"), "without a name")
}

func (o object) class() string {
	own := cmp.Or(class(o.node), class(o.template))
	if o.use.tile != nil {
		return cmp.Or(own, o.use.class)
	}
	return own
}

func (o object) size() point {
	size := point{o.number("width", 0), o.number("height", 0)}
	if o.use.tile != nil {
		own := pointAt(o.use.source.Size())
		return point{cmp.Or(size.x, own.x), cmp.Or(size.y, own.y)}
	}
	return size
}

func (o object) position() point { return pointAttr(o.node, "x", "y", 0) }

// placement returns the function that takes the object's own points to those of its layer.
func (o object) placement() func(point) point {
	degrees, position := o.number("rotation", 0), o.position()
	return func(p point) point { return p.rotated(degrees).plus(position) }
}

// fit places a tile object's picture in the object's own points.
func (o object) fit() fitting {
	size := o.size()
	return o.use.fit(point{0, size.y}.minus(o.use.set.anchor.times(size)), size)
}

// outline is in the object's own points.
func (o object) outline() shape {
	if o.use.tile != nil {
		fitted := o.fit()
		return box(fitted.corner, fitted.size)
	}
	for _, n := range []*tree.Node{o.node, o.template} {
		if line := cmp.Or(n.Child("polygon"), n.Child("polyline")); strings.TrimSpace(line.Attr("points")) != "" {
			s := shape{open: line.Tag == "polyline"}
			for pair := range strings.FieldsSeq(line.Attr("points")) {
				x, y, _ := strings.Cut(pair, ",")
				s.points = append(s.points, point{line.Number("a point's x", x), line.Number("a point's y", y)})
			}
			return s
		}
	}
	switch size := o.size(); {
	case size == point{}:
		return shape{points: []point{{}}}
	case cmp.Or(o.node.Child("ellipse"), o.template.Child("ellipse")) != nil:
		return ellipse(size)
	default:
		return box(point{}, size)
	}
}
