package world

import (
	"slices"

	"tallow/core/grid"
)

// An Appointment is where a schedule has an actor. The zero value leaves them where they would be without one.
type Appointment struct {
	Set bool
	// Spot is the zero value for nowhere.
	Spot Spot
}

// A diversion is where the running handler has taken an actor from an appointment.
type diversion struct{ from, to Spot }

// scheduling is the passing state of schedules. It is empty between actions, and so is never saved.
type scheduling struct {
	diversions map[*Body]diversion
	// asking are those whose schedules are being evaluated, and so cannot be again.
	asking []*Body
}

// booked returns what b's schedule says, if it has a say now.
func (w *World) booked(b *Body) Appointment {
	if b.Walker == nil || b.Walker.Schedule.Never() || slices.Contains(w.asking, b) || b == w.Hero() {
		return Appointment{}
	}
	w.asking = append(w.asking, b)
	defer func() { w.asking = w.asking[:len(w.asking)-1] }()
	if b.Walker.Follow.In(w) && w.memory().locate(b, itsRoom).Room == w.Room().ID {
		return Appointment{}
	}
	return b.Walker.Schedule.In(w)
}

// appointment returns where b is, if that is up to its schedule.
func (w *World) appointment(b *Body) (spot Spot, due bool) {
	booked := w.booked(b)
	if d, diverted := w.diversions[b]; diverted && booked.Set && d.from == booked.Spot {
		booked.Spot = d.to
	}
	if locator, ok := w.Tracer.(Locator); ok && booked.Set {
		locator.Appointed(b, booked.Spot)
	}
	return booked.Spot, booked.Set
}

// divert moves b only until the action ends, if its place is up to its schedule, and reports whether it is.
// One who has begun to follow the hero leaves the schedule.
func (w *World) divert(b *Body, to Spot) bool {
	booked := w.booked(b)
	if !booked.Set || b.Walker.Follow.In(w) {
		return false
	}
	if w.diversions == nil {
		w.diversions = map[*Body]diversion{}
	}
	w.diversions[b] = diversion{booked.Spot, to}
	return true
}

// Diverted reports whether the running action has taken anyone from where a schedule has them.
func (w *World) Diverted() bool { return len(w.diversions) > 0 }

// EndAction sends everyone back to where their schedules have them.
func (w *World) EndAction() {
	if w.Diverted() {
		w.diversions = nil
		w.revision++
	}
}

// WayToward returns the tiles by which the shortest journey from one room to another leaves the
// first, whatever is shut; or nil if there is none.
func (s *Stage) WayToward(from, to *Room) []grid.Point {
	leaving := map[*Room][]grid.Point{from: nil}
	for queue := []*Room{from}; len(queue) > 0 && leaving[to] == nil; queue = queue[1:] {
		room := queue[0]
		reach := func(id string, tiles func() []grid.Point) {
			next := s.Room(id)
			if _, reached := leaving[next]; next == nil || reached {
				return
			}
			if leaving[next], queue = leaving[room], append(queue, next); room == from {
				leaving[next] = tiles()
			}
		}
		for _, b := range room.Residents {
			reach(b.LeadsTo, func() []grid.Point { return b.Area.At(b.Home.Tile) })
		}
		for _, side := range Directions {
			reach(room.Edges[side], func() []grid.Point { return rim(room.Floor, side) })
		}
	}
	return leaving[to]
}
