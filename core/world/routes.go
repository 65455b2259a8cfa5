package world

import (
	"slices"

	"tallow/core/grid"
	"tallow/core/path"
)

// Blocks reports whether b, if present, keeps others off its tile.
// Patrols and followers never do, so that they cannot trap anyone.
func (w *World) Blocks(b *Body) bool {
	if !b.Solid.In(w) {
		return false
	}
	return b.Walker == nil || len(b.Walker.Patrol) == 0 && !b.Walker.Follow.In(w)
}

// Free reports whether one can stand on the tile.
func (w *World) Free(room *Room, tile grid.Point) bool {
	if !room.Floor.Open(tile) {
		return false
	}
	for _, b := range w.candidates(room) {
		if !b.Solid.Never() && w.Spot(b) == (Spot{Room: room.ID, Tile: tile}) && b.Shown.In(w) && w.Blocks(b) {
			return false
		}
	}
	return true
}

// Passable reports whether a route may cross the tile.
func (w *World) Passable(room *Room, tile grid.Point) bool {
	return !w.Avoided(room, tile) && w.Free(room, tile)
}

// Avoided reports whether something on the tile keeps routes off it.
func (w *World) Avoided(room *Room, tile grid.Point) bool {
	for _, b := range w.candidates(room) {
		if b.Avoided && w.Spot(b) == (Spot{Room: room.ID, Tile: tile}) && b.Shown.In(w) {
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

// marks are temporary changes to one of the stage's grids.
type marks struct {
	grid    *grid.Grid
	flipped []grid.Point
}

func (m *marks) set(p grid.Point, open bool) {
	if m.grid.Inside(p) && m.grid.Open(p) != open {
		m.grid.Set(p, open)
		m.flipped = append(m.flipped, p)
	}
}

func (m *marks) undo() {
	for _, p := range m.flipped {
		m.grid.Set(p, !m.grid.Open(p))
	}
}

// obstacles marks the room's floor for a walker at from. Avoided tiles are closed, but for those in enter.
func (w *World) obstacles(room *Room, from grid.Point, enter ...grid.Point) *marks {
	var closed []grid.Point // all are derived before any is marked, as a script may ask about the floor
	for _, b := range w.candidates(room) {
		if !b.Avoided && b.Solid.Never() || !w.isIn(b, room) {
			continue
		}
		if tile := w.Spot(b).Tile; b.Avoided && !slices.Contains(enter, tile) || w.Blocks(b) {
			closed = append(closed, tile)
		}
	}
	m := &marks{grid: room.Floor}
	for _, tile := range closed {
		m.set(tile, false)
	}
	m.set(from, true)
	return m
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
	var m *marks
	if reach == Beside {
		m = w.obstacles(room, from)
	} else {
		m = w.obstacles(room, from, to)
	}
	defer m.undo()
	return w.search(room.Floor, from, to, reach)
}

func (w *World) search(floor *grid.Grid, from, to grid.Point, reach Reach) ([]grid.Point, bool) {
	switch {
	case reach == Nearish:
		return path.Toward(floor, from, to, w.Stage.Diagonal), true
	case reach == Onto && floor.Open(to):
		steps, _, ok := path.Find(floor, from, to, w.Stage.Diagonal)
		return steps, ok
	case Touching(from, to):
		return nil, true
	}
	goals := make([]grid.Point, 0, len(Directions))
	for _, d := range Directions {
		if floor.Open(d.From(to)) {
			goals = append(goals, d.From(to))
		}
	}
	return path.FindAny(floor, from, goals, w.Stage.Diagonal)
}

// politeRoute is Route for the hero. It goes round actors when that is no longer.
func (w *World) politeRoute(to grid.Point, reach Reach) ([]grid.Point, bool) {
	room, from := w.Room(), w.Tile()
	steps, ok := w.Route(room, from, to, reach)
	var crowd []grid.Point
	for _, b := range w.candidates(room) {
		if b.Walker != nil && w.isIn(b, room) && w.Spot(b).Tile != from && w.Spot(b).Tile != to {
			crowd = append(crowd, w.Spot(b).Tile)
		}
	}
	if !slices.ContainsFunc(steps, func(p grid.Point) bool { return slices.Contains(crowd, p) }) {
		return steps, ok
	}
	end := steps[len(steps)-1]
	m := w.obstacles(room, from, end)
	defer m.undo()
	for _, tile := range crowd {
		m.set(tile, false)
	}
	if reach != Beside {
		to, reach = end, Onto
	}
	detour, found := w.search(room.Floor, from, to, reach)
	if found && len(detour) > 0 && (reach == Beside || detour[len(detour)-1] == end) &&
		walkTicks(from, detour, 100) <= walkTicks(from, steps, 100) {
		return detour, true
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
		route, ok := w.politeRoute(side, Onto)
		if ok && len(route) > 0 && len(route) <= longest && !slices.Contains(route, actor) && !w.triggers(route) {
			best, longest = route, len(route)-1
		}
	}
	return best
}

// triggers reports whether a step of the hero's route would start an action.
func (w *World) triggers(steps []grid.Point) bool {
	return slices.ContainsFunc(steps, func(p grid.Point) bool { return w.StepAction(p, p) != nil })
}

// Farthest returns the last tile that the hero reaches by going straight on.
func (w *World) Farthest(d Direction) grid.Point {
	room, tile := w.Room(), w.Tile()
	for w.Passable(room, d.From(tile)) {
		tile = d.From(tile)
	}
	return tile
}
