package world

import (
	"slices"

	"tallow/core/grid"
)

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

// An obstacles is what a search for one route knows to be in its way. It asks whether a tile is
// closed only when told to, since a Tracer must try every answer.
type obstacles struct {
	w    *World
	room *Room
	from grid.Point
	// entering are the tiles on which the route may end, though they are Avoided.
	entering []grid.Point
	// unasked has the bodies that may close each tile. It is emptied as they are asked.
	unasked map[grid.Point][]*Body
	// doubtful lists the keys of unasked, in a fixed order.
	doubtful, closed []grid.Point
	answers          map[*Body]obstruction
}

// An obstruction is what a body does to its tiles.
type obstruction struct{ solid, avoided bool }

func (w *World) obstacles(room *Room, from grid.Point, entering []grid.Point) *obstacles {
	o := &obstacles{w: w, room: room, from: from, entering: entering, unasked: map[grid.Point][]*Body{}, answers: map[*Body]obstruction{}}
	for _, b := range w.candidates(room) {
		if !w.mayBlock(b, room) && (!b.Avoided || w.RoomOf(b) != room.ID) {
			continue
		}
		for _, tile := range w.Tiles(b) {
			o.unasked[tile], o.doubtful = append(o.unasked[tile], b), append(o.doubtful, tile)
		}
	}
	return o
}

// closes reports whether a tile turns out to be closed, the first time that it is asked about.
func (o *obstacles) closes(tile grid.Point) bool {
	bodies := o.unasked[tile]
	delete(o.unasked, tile)
	if tile == o.from || !slices.ContainsFunc(bodies, func(b *Body) bool {
		answer := o.ask(b)
		return answer.solid || answer.avoided && !slices.Contains(o.entering, tile)
	}) {
		return false
	}
	o.closed = append(o.closed, tile)
	return true
}

func (o *obstacles) ask(b *Body) obstruction {
	answer, asked := o.answers[b]
	if !asked && b.Shown.In(o.w) {
		answer = obstruction{solid: o.w.Blocks(b), avoided: b.Avoided}
	}
	o.answers[b] = answer
	return answer
}

func (o *obstacles) askAll() *obstacles {
	for _, tile := range o.doubtful {
		o.closes(tile)
	}
	return o
}

// search finds a route round the tiles known to be closed. No script runs while the floor is marked.
func (o *obstacles) search(goals []grid.Point, reach Reach) ([]grid.Point, bool) {
	m := marks{grid: o.room.Floor}
	defer m.undo()
	for _, tile := range o.closed {
		m.set(tile, false)
	}
	m.set(o.from, true)
	return search(o.room.Floor, o.from, goals, reach, o.w.Stage.Diagonal)
}
