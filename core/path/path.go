// Package path finds shortest ways across a grid.
//
//	steps, cost, ok := path.Find(g, hero, door, false)
//
// A diagonal step costs √2 and never cuts a corner. The same question always gets the same answer,
// results share no memory, and any number of goroutines may search at once.
package path

import (
	"math"

	"tallow/core/grid"
)

// Find returns a shortest way from one open tile to another, without the start, and its cost.
// Among the shortest it prefers long straight runs. It fails if either tile is blocked.
func Find(g *grid.Grid, from, to grid.Point, diagonal bool) (steps []grid.Point, cost float64, ok bool) {
	steps, ok = FindAny(g, from, []grid.Point{to}, diagonal)
	diagonals := 0
	for _, p := range steps {
		if p.X != from.X && p.Y != from.Y {
			diagonals++
		}
		from = p
	}
	return steps, float64(len(steps)-diagonals) + float64(diagonals)*math.Sqrt2, ok
}

// FindAny is Find to whichever of the goals has the shortest way. Blocked goals are ignored.
func FindAny(g *grid.Grid, from grid.Point, goals []grid.Point, diagonal bool) (steps []grid.Point, ok bool) {
	if !g.Open(from) {
		return nil, false
	}
	s := acquire(g, from, diagonal)
	defer s.release()
	return s.find(goals)
}

// Toward returns the way to a tile if there is one, and otherwise to the reachable tile that is
// nearest to it in a straight line; of several, to the one with the shortest way. The tile may be
// blocked or outside. The result is empty if from is that tile, or blocked.
func Toward(g *grid.Grid, from, to grid.Point, diagonal bool) []grid.Point {
	if !g.Open(from) {
		return nil
	}
	s := acquire(g, from, diagonal)
	defer s.release()
	steps, ok := s.find([]grid.Point{to})
	if !ok {
		steps, _ = s.find(s.nearest(to))
	}
	return steps
}
