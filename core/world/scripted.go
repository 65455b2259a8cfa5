package world

import (
	"slices"

	"tallow/core/grid"
)

// ScriptedRoute is Route for a handler's walk. It asks a body whether it is in the way only once a
// route crosses its tile, so a search need not try every state of every door in the room.
func (w *World) ScriptedRoute(room *Room, from, to grid.Point, reach Reach) (steps []grid.Point, ok bool) {
	return w.ScriptedRouteToAny(room, from, []grid.Point{to}, reach)
}

// ScriptedRouteToAny is ScriptedRoute to the nearest of several tiles.
func (w *World) ScriptedRouteToAny(room *Room, from grid.Point, goals []grid.Point, reach Reach) (steps []grid.Point, ok bool) {
	o := w.obstacles(room, from, reach.entering(goals))
	constant := func(b *Body) bool { return b.Shown.Func == nil && b.Solid.Func == nil }
	for _, tile := range o.doubtful {
		if slices.ContainsFunc(o.unasked[tile], constant) {
			o.closes(tile)
		}
	}
	for _, tile := range o.entering {
		o.closes(tile)
	}
	for again := true; again; {
		steps, ok = o.search(goals, reach)
		last := from
		again = slices.ContainsFunc(steps, func(p grid.Point) bool {
			corner, other := grid.Point{X: last.X, Y: p.Y}, grid.Point{X: p.X, Y: last.Y}
			last = p
			return o.closes(p) || o.closes(corner) || o.closes(other)
		})
	}
	return steps, ok
}
