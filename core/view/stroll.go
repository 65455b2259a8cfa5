package view

import (
	"cmp"
	"math"
	"slices"

	"tallow/core/grid"
	"tallow/core/world"
)

// A stroll is a walk that is only drawn: for the rules, its actor is where a schedule has them already.
type stroll struct {
	ahead []grid.Point
	// leaving is set if it ends with the actor out of the room.
	leaving bool
}

// keepAppointments sets each actor whose schedule has changed walking, and returns those who have
// left the room but are still to be seen on their way out.
func (v *View) keepAppointments() (leaving []*world.Body) {
	w := v.world
	if v.appointments == nil {
		v.appointments = map[*world.Body]world.Spot{}
	}
	for _, b := range w.Stage.Scheduled() {
		was, known := v.appointments[b]
		now := w.Spot(b)
		if v.appointments[b] = now; b == w.Hero() || !b.Shown.In(w) {
			delete(v.appointments, b)
			continue
		}
		if known && was != now {
			v.setOff(b, was, now)
		}
		if a := v.actors[b.ID]; a != nil && a.leaving && !a.gone() {
			leaving = append(leaving, b)
		}
	}
	return leaving
}

func (v *View) setOff(b *world.Body, was, now world.Spot) {
	w, a := v.world, v.actors[b.ID]
	route := func(from grid.Point, to []grid.Point) []grid.Point {
		steps, _ := w.ScriptedRouteToAny(v.room, from, to, world.Onto)
		return steps
	}
	switch here := now.Room == v.room.ID; {
	case a != nil && here:
		a.stroll = stroll{}
		if a.tile() != now.Tile {
			a.ahead = route(a.tile(), []grid.Point{now.Tile})
		}
	case a != nil:
		a.ahead = route(a.tile(), w.Stage.WayToward(v.room, w.Stage.Room(now.Room)))
		a.leaving = len(a.ahead) > 0
	case here:
		steps := append([]grid.Point{now.Tile}, route(now.Tile, w.Stage.WayToward(v.room, w.Stage.Room(was.Room)))...)
		slices.Reverse(steps)
		pose := world.Pose{X: float64(steps[0].X), Y: float64(steps[0].Y), Facing: w.Facing(b)}
		v.actors[b.ID] = &actor{pose: pose, lastX: pose.X, lastY: pose.Y, stroll: stroll{ahead: steps[1:]}}
	}
}

// strollOn moves the actor's pose on by a tick.
func (a *actor) strollOn() {
	next := a.ahead[0]
	dx, dy, pace := float64(next.X)-a.pose.X, float64(next.Y)-a.pose.Y, 1/float64(a.body.Walker.StepTicks)
	a.pose.Facing, a.pose.Walking = cmp.Or(world.Heading(grid.Point{}, grid.Point{X: round(dx * 100), Y: round(dy * 100)}), a.pose.Facing), true
	if distance := math.Hypot(dx, dy); distance > pace {
		a.pose.X, a.pose.Y = a.pose.X+dx/distance*pace, a.pose.Y+dy/distance*pace
		return
	}
	a.pose.X, a.pose.Y, a.ahead = float64(next.X), float64(next.Y), a.ahead[1:]
}

// gone reports whether the actor has walked out of the room.
func (a *actor) gone() bool { return a.leaving && len(a.ahead) == 0 }
