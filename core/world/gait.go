package world

import (
	"cmp"

	"tallow/core/grid"
)

// A gait is a walker's motion outside handlers. Its steps are shared between clones and never changed.
type gait struct {
	steps []grid.Point
	// progress is the ticks spent on the way to steps[0]; the walker's Spot changes when it gets there.
	progress int
	facing   Direction
	// leg is the patrol point that it is making for, after rest more ticks.
	leg, rest int
}

// stepTicks returns the time from a to its neighbour b.
func stepTicks(a, b grid.Point, straight int) int {
	if a.X != b.X && a.Y != b.Y {
		return (straight*1414 + 500) / 1000
	}
	return straight
}

func walkTicks(from grid.Point, steps []grid.Point, straight int) int {
	total := 0
	for _, step := range steps {
		total += stepTicks(from, step, straight)
		from = step
	}
	return total
}

func (w *World) halt(b *Body) {
	if g, ok := w.gaits[b.ID]; ok {
		g.steps, g.progress = nil, 0
		w.gaits[b.ID] = g
	}
}

// Face turns a walker; "" leaves it as it is.
func (w *World) Face(b *Body, d Direction) {
	if d != "" && b.Walker != nil {
		g := w.gaits[b.ID]
		g.facing = d
		w.gaits[b.ID] = g
	}
}

// Facing returns the way that b last turned.
func (w *World) Facing(b *Body) Direction {
	if b.Walker == nil {
		return South
	}
	return cmp.Or(w.gaits[b.ID].facing, b.Walker.Facing, South)
}

// stride moves b on by one tick and reports whether it reached a new tile.
// It drops the route if the next tile has closed.
func (w *World) stride(b *Body, room *Room, straight int) bool {
	g := w.gaits[b.ID]
	if len(g.steps) == 0 {
		return false
	}
	from, to := w.tileOf(b), g.steps[0]
	if g.progress == 0 && !w.Free(room, to) {
		w.halt(b)
		return false
	}
	g.facing = Heading(from, to)
	g.progress++
	arrived := g.progress >= stepTicks(from, to, straight)
	if arrived {
		g.steps, g.progress = g.steps[1:], 0
		w.place(b, Spot{Room: room.ID, Tile: to})
	}
	w.gaits[b.ID] = g
	return arrived
}

// retryTicks is how long a patrol or follower with no way waits before it looks again.
const retryTicks = 30

// pace returns the ticks that b takes for a step outside handlers. Followers keep up with the hero.
func (w *World) pace(b *Body) int {
	if b.Walker.Follow.In(w) {
		return min(b.Walker.StepTicks, w.Hero().Walker.StepTicks)
	}
	return b.Walker.StepTicks
}

// wander moves a patrol or a follower on by one tick.
func (w *World) wander(b *Body, room *Room) {
	g := w.gaits[b.ID]
	if g.progress == 0 {
		if w.errand != nil && w.errand.Target == b.ID {
			return // it waits for the hero, who is coming over
		}
		if g.rest > 0 {
			g.rest--
			w.gaits[b.ID] = g
			return
		}
		w.gaits[b.ID] = w.steer(b, room, g)
	}
	w.stride(b, room, w.pace(b))
}

// steer chooses the next steps of a walker that stands on a tile.
func (w *World) steer(b *Body, room *Room, g gait) gait {
	from, patrol, ok := w.tileOf(b), b.Walker.Patrol, true
	switch {
	case b.Walker.Follow.In(w) && room == w.Room():
		g.steps = nil
		if !Touching(from, w.Tile()) {
			g.steps, ok = w.Route(room, from, w.Tile(), Beside)
		}
	case len(patrol) == 0 || room.ID != b.Home.Room || w.booked(b).Set:
		g.steps = nil
	case len(g.steps) == 0:
		g.leg %= len(patrol)
		if from != patrol[g.leg] {
			g.steps, _ = w.Route(room, from, patrol[g.leg], Onto)
		}
		if len(g.steps) == 0 { // there, or with no way there
			g.leg, g.rest = (g.leg+1)%len(patrol), b.Walker.RestTicks
		}
	}
	if !ok {
		g.rest = retryTicks
	}
	return g
}
