package tiled

import (
	"image"
	"strings"

	"tallow/core/tiled/internal/tree"
)

// A brush is a tile as it stands in any cell of this map.
type brush struct {
	stamp
	// solid makes its own cell solid. Shapes, relative to that cell, may cover others.
	solid  bool
	shapes []shape
}

type tileLayer struct {
	// area is the smallest box of cells that holds every tile.
	area image.Rectangle
	// cells index brushes.
	cells   []uint32
	brushes []*brush
	cell    image.Point
	// reach is the union of the boxes of the brushes used: tiles may be larger than cells.
	reach            image.Rectangle
	leftward, upward bool
	effort           effort
}

// A chunk is a box of global tile ids. A finite layer is one chunk.
type chunk struct {
	node *tree.Node
	area image.Rectangle
	gids []uint32
}

func (c chunk) tiles(yield func(at image.Point, gid uint32) bool) {
	width := c.area.Dx()
	for i, gid := range c.gids {
		if gid&idMask != 0 && !yield(c.area.Min.Add(image.Pt(i%width, i/width)), gid) {
			return
		}
	}
}

func (l *loader) readTileLayer(n *tree.Node, into *layer) error {
	chunks, err := l.readChunks(n)
	if err != nil {
		return err
	}
	order := l.root.Attr("renderorder")
	t := &tileLayer{cell: l.cell, leftward: strings.HasPrefix(order, "left"), upward: strings.HasSuffix(order, "up")}
	declared := 0
	for _, c := range chunks {
		declared += len(c.gids)
		for at := range c.tiles {
			t.area = t.area.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
		}
	}
	if err := checkArea("it", t.area.Size()); err != nil {
		return n.Errorf("layer %q: %v", n.Attr("name"), err).WithHint("erase any stray tiles far from the rest")
	}
	if err := l.countCells(n, max(0, t.area.Dx()*t.area.Dy()-declared)); err != nil {
		return err
	}
	t.cells = make([]uint32, t.area.Dx()*t.area.Dy())
	for _, c := range chunks {
		for at, gid := range c.tiles {
			index, err := l.brush(gid)
			if err != nil {
				return c.node.Errorf("layer %q at %d,%d: %v", n.Attr("name"), at.X, at.Y, err).
					WithHint("open the map in Tiled and replace that tile")
			}
			t.cells[t.index(at.X, at.Y)] = index
			t.reach = t.reach.Union(l.brushes[index].box)
			t.effort.add(1, l.brushes[index].box.Size())
		}
	}
	reach := cellsTouching(t.reach, l.cell).Size()
	if l.overlap += min(reach.X*reach.Y, int(t.effort.stamps)); l.overlap > maxOverlap {
		return n.Errorf("layer %q: its tiles are so much larger than the cells that more than %d can overlap", n.Attr("name"), maxOverlap)
	}
	t.brushes, into.content = l.brushes, t
	return nil
}

func (l *loader) countCells(n *tree.Node, cells int) error {
	if l.cells += cells; l.cells > maxCells {
		return n.Errorf("the tile layers have more than %d cells in all", maxCells)
	}
	return nil
}

func (l *loader) readChunks(layer *tree.Node) ([]chunk, error) {
	data := layer.Child("data")
	nodes := data.All("chunk")
	if len(nodes) == 0 && data != nil && (!l.root.Bool("infinite", false) || strings.TrimSpace(data.Text) != "") {
		nodes = []*tree.Node{data}
	}
	chunks := make([]chunk, len(nodes))
	for i, n := range nodes {
		measured := n
		if n == data {
			measured = layer
		}
		corner := image.Pt(measured.Int("x", 0), measured.Int("y", 0))
		size := image.Pt(measured.Int("width", l.Width), measured.Int("height", l.Height))
		if err := checkArea("it", size); err != nil {
			return nil, n.Errorf("layer %q: %v", layer.Attr("name"), err)
		}
		if err := l.countCells(n, size.X*size.Y); err != nil {
			return nil, err
		}
		gids, err := decodeGIDs(n.Text, data.Attr("encoding"), data.Attr("compression"), size.X*size.Y)
		if err != nil {
			return nil, n.Errorf("layer %q: %v", layer.Attr("name"), err)
		}
		chunks[i] = chunk{n, image.Rectangle{Min: corner, Max: corner.Add(size)}, gids}
	}
	return chunks, nil
}

// brush returns the index of the brush for a global tile id, which it makes if there is none.
func (l *loader) brush(gid uint32) (uint32, error) {
	if index, ok := l.brushFor[gid]; ok {
		return index, nil
	}
	use, err := l.find(l.sets, gid)
	if err != nil {
		return 0, err
	}
	size := pointAt(use.source.Size())
	if use.set.fitGrid {
		size = pointAt(l.cell)
	}
	fitted := use.fit(point{0, float64(l.cell.Y)}, size)
	b := &brush{}
	if b.stamp, err = l.cels(use); err != nil {
		return 0, err
	}
	b.box = fitted.pixels()
	switch {
	case use.solid == no:
	case len(use.shapes) == 0 || b.box.Dx() <= l.cell.X && b.box.Dy() <= l.cell.Y:
		b.solid = use.solid == yes || len(use.shapes) > 0
	default:
		if b.shapes, err = l.placeShapes(use.shapes, fitted.place); err != nil {
			return 0, err
		}
	}
	l.brushFor[gid] = uint32(len(l.brushes))
	l.brushes = append(l.brushes, b)
	return l.brushFor[gid], nil
}

func (t *tileLayer) index(x, y int) int { return (y-t.area.Min.Y)*t.area.Dx() + x - t.area.Min.X }

func (t *tileLayer) draw(p pen) {
	// These are the cells from which a tile can reach into the view.
	near := cellsTouching(image.Rectangle{
		Min: p.view.Min.Sub(t.reach.Max).Add(t.cell), Max: p.view.Max.Sub(t.reach.Min),
	}, t.cell).Intersect(t.area)
	for row := range near.Dy() {
		y := near.Min.Y + row
		if t.upward {
			y = near.Max.Y - 1 - row
		}
		for column := range near.Dx() {
			x := near.Min.X + column
			if t.leftward {
				x = near.Max.X - 1 - column
			}
			if index := t.cells[t.index(x, y)]; index != 0 {
				p.stamp(&t.brushes[index].stamp, image.Pt(x*t.cell.X, y*t.cell.Y))
			}
		}
	}
}
