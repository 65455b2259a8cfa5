package search

import (
	"slices"

	"tallow/core/solve/internal/trace"
)

// A use is the key variables that one move asks about and changes.
type use struct{ asks, changes []*trace.Variable }

func (k *key) useOf(m *trace.Move) *use {
	u := &use{}
	k.shapes[m].each(map[*shape]bool{}, func(s *shape) {
		if s.fork != nil && !slices.Contains(u.asks, s.fork.Variable) {
			u.asks = append(u.asks, s.fork.Variable)
		}
		for _, e := range s.effects {
			if !slices.Contains(u.changes, e.Variable) {
				u.changes = append(u.changes, e.Variable)
			}
		}
	})
	return u
}

// order arranges the key so that the variables of one puzzle lie together; a diagram's size is
// exponential in the number of puzzles that overlap. It takes each move after those that first
// change what it asks about, depth first, and puts a new variable just after the newest other one
// that the move uses. Variables that many moves change belong to no one puzzle, and go first.
func (k *key) order() []*trace.Variable {
	const many = 8
	var uses []*use
	causes, writers := map[*trace.Variable]*use{}, map[*trace.Variable]int{}
	for _, m := range k.moves {
		u := k.useOf(m)
		for _, v := range u.changes {
			if writers[v]++; causes[v] == nil {
				causes[v] = u
			}
		}
		uses = append(uses, u)
	}
	var shared, order []*trace.Variable
	age := map[*trace.Variable]int{} // 0 until placed
	for _, v := range k.Variables {
		if v.Number < len(k.has) && k.has[v.Number] && (writers[v] >= many || v.Size() >= 2*eagerValues) {
			shared, age[v] = append(shared, v), -1
		}
	}
	done := map[*use]bool{nil: true}
	var place func(u *use)
	place = func(u *use) {
		if done[u] {
			return
		}
		done[u] = true
		for _, v := range u.asks {
			if age[v] >= 0 {
				place(causes[v])
			}
		}
		at, newest := len(order), 0
		for _, v := range slices.Concat(u.asks, u.changes) {
			if age[v] > newest {
				at, newest = slices.Index(order, v)+1, age[v]
			}
		}
		for _, v := range u.changes {
			if age[v] == 0 {
				order = slices.Insert(order, at, v)
				age[v] = len(order)
				at++
			}
		}
	}
	for _, u := range slices.Backward(uses) {
		place(u)
	}
	for _, v := range k.Variables {
		if v.Number < len(k.has) && k.has[v.Number] && age[v] == 0 {
			order = append(order, v)
		}
	}
	return append(shared, order...)
}
