package world

import (
	"slices"

	"tallow/core/grid"
)

// ScriptedRoute is Route for a handler's walk. It asks a body whether it is in the way only once a
// route crosses its tile, so a search need not try every state of every door in the room.
func (w *World) ScriptedRoute(room *Room, from, to grid.Point, reach Reach) (steps []grid.Point, ok bool) {
	var closed []grid.Point
	unasked := map[grid.Point]bool{}
	closes := func(tile grid.Point) bool {
		if !unasked[tile] || tile == from {
			return false
		}
		delete(unasked, tile)
		if w.Free(room, tile) && (tile == to && reach != Beside || !w.Avoided(room, tile)) {
			return false
		}
		closed = append(closed, tile)
		return true
	}
	for _, b := range w.candidates(room) {
		if !b.Avoided && b.Solid.Never() || w.Spot(b).Room != room.ID {
			continue
		}
		unasked[w.Spot(b).Tile] = true
		if b.Shown.Func == nil && b.Solid.Func == nil {
			closes(w.Spot(b).Tile)
		}
	}
	if reach != Beside {
		closes(to)
	}
	for again := true; again; {
		m := &marks{grid: room.Floor}
		for _, tile := range closed {
			m.set(tile, false)
		}
		m.set(from, true)
		steps, ok = w.search(room.Floor, from, to, reach)
		m.undo()
		last := from
		again = slices.ContainsFunc(steps, func(p grid.Point) bool {
			corner, other := grid.Point{X: last.X, Y: p.Y}, grid.Point{X: p.X, Y: last.Y}
			last = p
			return closes(p) || closes(corner) || closes(other)
		})
	}
	return steps, ok
}
