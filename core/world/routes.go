package world

import (
	"slices"

	"tallow/core/grid"
	"tallow/core/path"
)

// Blocks reports whether b, if present, keeps others off its tile.
// Patrols and followers never do, so that they cannot trap anyone.
func (w *World) Blocks(b *Body) bool { return b.Solid.In(w) && !w.roams(b) }

// roams reports whether b walks about by itself now.
func (w *World) roams(b *Body) bool {
	return b.Walker != nil && (len(b.Walker.Patrol) > 0 || b.Walker.Follow.In(w))
}

// mayBlock reports whether b is in the room and may keep others off its tiles. It does not read those.
func (w *World) mayBlock(b *Body, room *Room) bool {
	return !b.Solid.Never() && w.RoomOf(b) == room.ID && !w.roams(b)
}

// Free reports whether one can stand on the tile.
func (w *World) Free(room *Room, tile grid.Point) bool {
	return room.Floor.Open(tile) && !slices.ContainsFunc(w.candidates(room), func(b *Body) bool {
		return w.mayBlock(b, room) && w.Occupies(b, room, tile) && b.Shown.In(w) && b.Solid.In(w)
	})
}

// Passable reports whether a route may cross the tile.
func (w *World) Passable(room *Room, tile grid.Point) bool {
	return !w.Avoided(room, tile) && w.Free(room, tile)
}

// Avoided reports whether something on the tile keeps routes off it.
func (w *World) Avoided(room *Room, tile grid.Point) bool {
	for _, b := range w.candidates(room) {
		if b.Avoided && w.Occupies(b, room, tile) && b.Shown.In(w) {
			return true
		}
	}
	return false
}

// NearestFree returns the Passable tile nearest to p that is not taken, or p if there is none.
func (w *World) NearestFree(room *Room, p grid.Point, taken ...grid.Point) grid.Point {
	return Nearest(room.Floor, p, func(q grid.Point) bool { return !slices.Contains(taken, q) && w.Passable(room, q) })
}

// Nearest returns the open tile nearest to p that suits, or p if there is none.
// It asks about no tile once it has a nearer one.
func Nearest(floor *grid.Grid, p grid.Point, suits func(grid.Point) bool) grid.Point {
	width, height := floor.Size()
	p.X, p.Y = min(max(p.X, 0), width-1), min(max(p.Y, 0), height-1)
	best, found := p, false
	for ring := 0; ring < max(width, height) && (!found || float64(ring*ring) < distanceSquared(p, best)); ring++ {
		for dy := ring; dy >= -ring; dy-- {
			stride := 2 * ring
			if abs(dy) == ring {
				stride = 1
			}
			for dx := -ring; dx <= ring; dx += stride {
				q := grid.Point{X: p.X + dx, Y: p.Y + dy}
				if floor.Open(q) && (!found || distanceSquared(p, q) < distanceSquared(p, best)) && suits(q) {
					best, found = q, true
				}
			}
		}
	}
	return best
}

// A Reach says how near a route must come to its goal.
type Reach string

// The ways to end a route.
const (
	Onto    Reach = "onto"    // on it; beside it if it cannot be stood on
	Beside  Reach = "beside"  // orthogonally beside it, or on it if that is nearer
	Nearish Reach = "nearest" // on it, else on the nearest tile that can be reached
)

// Route returns the shortest steps from one tile to another, without the start.
// A Nearish route always succeeds.
func (w *World) Route(room *Room, from, to grid.Point, reach Reach) (steps []grid.Point, ok bool) {
	goals := []grid.Point{to}
	return w.obstacles(room, from, reach.entering(goals)).askAll().search(goals, reach)
}

// entering returns the goals that a route may step onto.
func (r Reach) entering(goals []grid.Point) []grid.Point {
	if r == Beside {
		return nil
	}
	return goals
}

// search finds the way to the nearest of the goals. Nearish takes only one.
func search(floor *grid.Grid, from grid.Point, goals []grid.Point, reach Reach, diagonal bool) ([]grid.Point, bool) {
	open := slices.DeleteFunc(slices.Clone(goals), func(p grid.Point) bool { return !floor.Open(p) })
	switch {
	case reach == Nearish:
		return path.Toward(floor, from, goals[0], diagonal), true
	case reach == Onto && len(open) == 1:
		steps, _, ok := path.Find(floor, from, open[0], diagonal)
		return steps, ok
	case reach == Onto && len(open) > 1:
		return path.FindAny(floor, from, open, diagonal)
	case slices.ContainsFunc(goals, func(p grid.Point) bool { return Touching(from, p) }):
		return nil, true
	}
	var beside []grid.Point
	for _, goal := range goals {
		for _, d := range Directions {
			if floor.Open(d.From(goal)) {
				beside = append(beside, d.From(goal))
			}
		}
	}
	return path.FindAny(floor, from, beside, diagonal)
}

// politeRoute is the hero's route to the nearest of the goals. It goes round actors when that is no longer.
func (w *World) politeRoute(goals []grid.Point, reach Reach) ([]grid.Point, bool) {
	room, from := w.Room(), w.Tile()
	o := w.obstacles(room, from, reach.entering(goals)).askAll()
	steps, ok := o.search(goals, reach)
	var crowd []grid.Point
	for _, b := range w.candidates(room) {
		if b.Walker != nil && w.isIn(b, room) && w.tileOf(b) != from && !slices.Contains(goals, w.tileOf(b)) {
			crowd = append(crowd, w.tileOf(b))
		}
	}
	if !slices.ContainsFunc(steps, func(p grid.Point) bool { return slices.Contains(crowd, p) }) {
		return steps, ok
	}
	end := steps[len(steps)-1]
	if o.closed = append(o.closed, crowd...); reach != Beside {
		goals, reach = []grid.Point{end}, Onto
	}
	detour, found := o.search(goals, reach)
	if found && len(detour) > 0 && (reach == Beside || detour[len(detour)-1] == end) &&
		walkTicks(from, detour, 100) <= walkTicks(from, steps, 100) {
		return detour, true
	}
	return steps, ok
}

// approach is the hero's route to a body.
func (w *World) approach(b *Body, reach Reach) ([]grid.Point, bool) {
	if stand, has := w.StandOf(b); has {
		if stand != w.Tile() && !w.Free(w.Room(), stand) {
			return nil, false
		}
		return w.politeRoute([]grid.Point{stand}, Onto)
	}
	steps, ok := w.politeRoute(w.Tiles(b), reach)
	if reach == Beside && len(steps) > 0 && b.Walker != nil {
		steps = w.faceToFace(steps, w.tileOf(b))
	}
	return steps, ok
}

// faceToFace trades a route that ends above or below an actor, where one figure would hide the
// other, for one to its side, if that is at most two steps longer.
func (w *World) faceToFace(steps []grid.Point, actor grid.Point) []grid.Point {
	best, longest := steps, len(steps)+2
	if steps[len(steps)-1].Y == actor.Y {
		return steps
	}
	for _, side := range []grid.Point{West.From(actor), East.From(actor)} {
		if !w.Passable(w.Room(), side) {
			continue
		}
		route, ok := w.politeRoute([]grid.Point{side}, Onto)
		if ok && len(route) > 0 && len(route) <= longest && !slices.Contains(route, actor) && !w.triggers(route) {
			best, longest = route, len(route)-1
		}
	}
	return best
}

var offTheMap = grid.Point{X: -1, Y: -1}

// triggers reports whether a step of the hero's route would start an action.
func (w *World) triggers(steps []grid.Point) bool {
	return slices.ContainsFunc(steps, func(p grid.Point) bool {
		return w.StepAction(p, offTheMap) != nil || w.StepAction(offTheMap, p) != nil
	})
}

// Farthest returns the last tile that the hero reaches by going straight on.
func (w *World) Farthest(d Direction) grid.Point {
	room, tile := w.Room(), w.Tile()
	for w.Passable(room, d.From(tile)) {
		tile = d.From(tile)
	}
	return tile
}
