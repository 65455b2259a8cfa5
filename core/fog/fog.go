// Package fog finds what can be seen from a tile.
//
//	view := fog.View(g, hero, fog.Settings{Clear: 3, Dim: 5, Walls: true})
//	if view.At(lamp) != fog.Black { ... }
//
// An open tile is in sight if the line between the two centres crosses only open tiles and never
// squeezes between two walls that touch at a corner. So sight between open tiles is symmetric. A
// wall is in sight if an open tile in sight touches it on a side or corner that faces the viewer.
package fog

import (
	"image"
	"math"

	"tallow/core/grid"
)

// Settings give the straight-line distances, in tiles, below which a tile is Clear and at least Half.
type Settings struct {
	Clear, Dim float64
	// Walls makes everything that is out of sight Black.
	Walls bool
}

// A Level is how dark a tile is. Darker levels are greater.
type Level uint8

// The three bands of fog.
const (
	Clear Level = iota
	Half
	Black
)

// A Field is the fog around one viewer. It keeps no reference to the grid. The zero Field is all Black.
type Field struct {
	from     grid.Point
	settings Settings
	bounds   image.Rectangle
	// With Walls: the open tiles, and those in sight above and below the viewer and (transposed) beside it.
	open, upright, sideways window
}

// View returns the fog around from. Its cost depends on the distances, not on the size of g.
func View(g *grid.Grid, from grid.Point, s Settings) *Field {
	f := new(Field)
	f.Update(g, from, s)
	return f
}

// Update makes f the View from a new place. It allocates only to see further than f has before.
func (f *Field) Update(g *grid.Grid, from grid.Point, s Settings) {
	f.from, f.settings, f.bounds = from, s, image.Rectangle{}
	if !g.Inside(from) || !(s.Clear > 0 || s.Dim > 0) {
		return
	}
	w, h := g.Size()
	reach := max(within(s.Clear, w+h), within(s.Dim, w+h))
	f.bounds = image.Rect(max(from.X-reach, 0), max(from.Y-reach, 0), min(from.X+reach+1, w), min(from.Y+reach+1, h))
	if s.Walls {
		f.cast(g)
	}
}

// within returns the greatest whole number below distance, between 0 and limit.
func within(distance float64, limit int) int {
	if distance > 0 {
		return int(math.Ceil(min(distance, float64(limit)))) - 1
	}
	return 0
}

// Bounds returns a rectangle of tiles outside which all is Black.
func (f *Field) Bounds() image.Rectangle { return f.bounds }

// At returns the fog on p. Outside the grid it is Black.
func (f *Field) At(p grid.Point) Level {
	if !image.Point(p).In(f.bounds) {
		return Black
	}
	dx, dy := p.X-f.from.X, p.Y-f.from.Y
	level := Clear
	if distance := math.Sqrt(float64(dx*dx + dy*dy)); !(distance < f.settings.Clear) {
		if !(distance < f.settings.Dim) {
			return Black
		}
		level = Half
	}
	if f.settings.Walls && !f.sees(p.X, p.Y, sign(dx), sign(dy)) {
		return Black
	}
	return level
}

func (f *Field) sees(x, y, awayX, awayY int) bool {
	if f.open.at(x, y) {
		return f.lit(x, y)
	}
	return f.lit(x-awayX, y-awayY) || f.lit(x-awayX, y) || f.lit(x, y-awayY)
}

func (f *Field) lit(x, y int) bool { return f.upright.at(x, y) || f.sideways.at(y, x) }

func sign(n int) int { return max(-1, min(n, 1)) }
