package tiled

import (
	"fmt"
	"image"
	"math"
	"slices"
)

// placeShapes moves shapes, and counts their points: tiles and templates can multiply them.
func (l *loader) placeShapes(shapes []shape, place func(point) point) ([]shape, error) {
	placed := make([]shape, len(shapes))
	for i, s := range shapes {
		if l.points += len(s.points); l.points > maxPoints {
			return nil, fmt.Errorf("the map's shapes have more than %d points in all", maxPoints)
		}
		placed[i] = s.mapped(place)
	}
	return placed, nil
}

func (l *loader) findSolids() error {
	l.solid = make([]bool, l.Width*l.Height)
	t := tracer{Map: l.Map, steps: maxTracing}
	for _, s := range l.obstacles {
		t.cover(s, point{})
	}
	for _, layer := range l.layers {
		if tiles, ok := layer.content.(*tileLayer); ok && layer.solid != no {
			t.coverTiles(tiles, layer.style)
		}
	}
	if t.steps < 0 {
		return l.root.Errorf("the map's collision shapes are too many or too large to trace").
			WithHint("paint the solid cells in a tile layer named Collision instead")
	}
	return nil
}

// A tracer marks the cells under shapes until it runs out of steps.
type tracer struct {
	*Map
	steps int
}

// mark takes a cell in the file's terms.
func (t *tracer) mark(at image.Point) {
	if at = at.Sub(t.origin); at.In(image.Rect(0, 0, t.Width, t.Height)) {
		t.solid[at.Y*t.Width+at.X] = true
	}
}

func (t *tracer) coverTiles(tiles *tileLayer, layer style) {
	cell := pointAt(tiles.cell)
	shift := layer.offset.over(cell).round()
	for i, index := range tiles.cells {
		if index == 0 {
			continue
		}
		b, at := tiles.brushes[index], tiles.area.Min.Add(image.Pt(i%tiles.area.Dx(), i/tiles.area.Dx()))
		if b.solid || layer.solid == yes {
			t.mark(at.Add(shift))
		}
		for j := 0; j < len(b.shapes) && t.steps >= 0; j++ {
			t.cover(b.shapes[j], pointAt(at).times(cell).plus(layer.offset))
		}
	}
}

// cover marks the cells whose middle part a shape reaches, so one drawn a few pixels too large
// does not spill over. A small or thin shape, which may miss every middle, still blocks.
func (t *tracer) cover(s shape, offset point) {
	if t.steps -= 8 * len(s.points); t.steps < 0 {
		return
	}
	cell := pointAt(image.Pt(t.TileWidth, t.TileHeight))
	s = s.mapped(func(p point) point { return p.plus(offset).over(cell) })
	low, high := s.bounds()
	middle, span := low.plus(high).times(point{0.5, 0.5}), high.minus(low).length()
	const small, thin = 1.5, 0.65
	switch {
	case s.open:
		t.trace(s)
	case span > small && s.area()/span < thin:
		// Drawn in by a hair, an edge that lies on the grid stays on its own side.
		const hair = 1 - 1e-6
		t.trace(s.mapped(func(p point) point { return p.minus(middle).times(point{hair, hair}).plus(middle) }))
		t.fill(s)
	case !t.fill(s) && span <= 2*small:
		t.mark(middle.floor())
	}
}

// fill reports whether the polygon reached the middle part of any cell.
func (t *tracer) fill(s shape) (reached bool) {
	const margin = 0.3
	low, high := s.bounds()
	var crossings []float64
	for y := max(low.floor().Y, t.origin.Y); y < min(high.ceil().Y, t.origin.Y+t.Height) && t.steps >= 0; y++ {
		for _, within := range [...]float64{margin, 0.5, 1 - margin} {
			t.steps -= len(s.points)
			crossings = s.crossings(crossings[:0], float64(y)+within)
			for pair := range slices.Chunk(crossings, 2) {
				first, last := whole(math.Floor(pair[0]+margin)), whole(math.Floor(pair[len(pair)-1]-margin))
				for x := max(first, t.origin.X); x <= min(last, t.origin.X+t.Width-1); x++ {
					t.mark(image.Pt(x, y))
					t.steps--
					reached = true
				}
			}
		}
	}
	return reached
}

// crossings appends, in order, each x at which the polygon's edge crosses y.
func (s shape) crossings(xs []float64, y float64) []float64 {
	for i, p := range s.points {
		if q := s.points[(i+1)%len(s.points)]; (p.y <= y) != (q.y <= y) {
			xs = append(xs, p.x+(y-p.y)/(q.y-p.y)*(q.x-p.x))
		}
	}
	slices.Sort(xs)
	return xs
}

// trace marks the cells that a shape's edges pass through.
func (t *tracer) trace(s shape) {
	const samplesPerCell = 4
	for i, from := range s.points {
		if s.open && i == len(s.points)-1 {
			return
		}
		edge := s.points[(i+1)%len(s.points)].minus(from)
		samples := whole(math.Ceil(edge.length() * samplesPerCell))
		if t.steps -= samples; t.steps < 0 {
			return
		}
		for n := range samples {
			part := (float64(n) + 0.5) / float64(samples)
			t.mark(from.plus(edge.times(point{part, part})).floor())
		}
	}
}
