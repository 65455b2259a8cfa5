package world

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"tallow/core/grid"
)

// Placed returns where b was last put, whatever its schedule says.
func (w *World) Placed(b *Body) Spot { return own{w}.locate(b, itsRoom|itsTile) }

// AppendMoment appends what decides the future of a world that has no errand, chance aside: two worlds
// of one Stage with the same bytes go on alike. view may hide a variable, by returning nil, or coarsen it.
// It leaves out the hero's place and, without timing, how long timers have to run and where in their
// rooms those who roam have got to.
func (w *World) AppendMoment(out []byte, timing bool, view func(Key, Value) Value) []byte {
	type variable struct {
		Key
		value Value
	}
	variables := make([]variable, 0, len(w.vars))
	for key, value := range w.vars {
		if due, timer := value.(float64); timer && key.Space == spaceDue && timing {
			variables = append(variables, variable{key, max(due-float64(w.Clock), 0)})
		} else if key.Space == SpaceOrder || key.traced() && (timing || key.Space != SpaceWatching) {
			if value = view(key, value); value != nil && (key.Space != SpaceState || value != w.Stage.Defaults[key.Name]) {
				variables = append(variables, variable{key, value})
			}
		}
	}
	slices.SortFunc(variables, func(a, b variable) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Space, b.Space)) })
	for _, v := range variables {
		out = appendText(appendText(out, v.Space), v.Name)
		if n, ok := v.value.(float64); ok {
			out = binary.BigEndian.AppendUint64(append(out, '#'), math.Float64bits(n))
		} else {
			out = append(appendJSON(out, v.value), 0)
		}
	}
	hero := w.Hero()
	for i, b := range w.Stage.Bodies {
		spot, g := w.Placed(b), w.gaits[b.ID]
		if !timing && b.Wanders() {
			spot.Tile, g = b.Home.Tile, gait{}
		}
		if b == hero || spot == b.Home && len(g.steps) == 0 && g.leg == 0 && g.rest == 0 {
			continue
		}
		out = appendText(appendText(binary.AppendVarint(append(out, 0), int64(i)), spot.Room), spot.Holder)
		for _, p := range append([]grid.Point{spot.Tile, {X: g.leg, Y: g.rest}, {X: g.progress, Y: len(g.steps)}}, g.steps...) {
			out = binary.AppendVarint(binary.AppendVarint(out, int64(p.X)), int64(p.Y))
		}
		if spot.Held {
			out = append(out, 1)
		}
	}
	return out
}

func appendText(out []byte, text string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text)+1)), text...)
}

// Wanders reports whether b can ever walk about by itself.
func (b *Body) Wanders() bool {
	return b.Walker != nil && (len(b.Walker.Patrol) > 0 || !b.Walker.Follow.Never())
}
