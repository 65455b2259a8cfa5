package search

import (
	"math"

	"tallow/core/solve/internal/model"
)

// eagerValues is how many values of a variable are tried before play must be shown to reach more.
const eagerValues = 32

// A variable numbers its values in order of discovery; 0 is the initial one.
type variable struct {
	name    string
	number  int
	values  []model.Value
	numbers map[model.Value]int32

	// A value that some path writes is either tried by every reader, or waiting.
	written   []bool
	tried     []int32
	waiting   []int32
	allowance int
	readers   []*node
	writers   []*move
	// overflowed is set once play reaches more values than the budget allows.
	overflowed bool
	// far then stands for all those values, if it is not 0.
	far int32
}

func (e *explorer) variable(name string) *variable {
	v := e.named[name]
	if v == nil {
		v = &variable{name: name, number: len(e.variables), numbers: map[model.Value]int32{}, allowance: min(e.limits.allow(eagerValues), e.limits.Values)}
		e.named[name], e.variables = v, append(e.variables, v)
		e.offer(v, v.intern(e.model.Initial(name)))
	}
	return v
}

func (v *variable) intern(value model.Value) int32 {
	n, known := v.numbers[value]
	if !known {
		n = int32(len(v.values))
		v.numbers[value], v.values, v.written = n, append(v.values, value), append(v.written, false)
	}
	return n
}

// crowded reports whether v is read and has values that were not tried. The search must then track
// it, to learn whether play reaches them.
func (v *variable) crowded() bool { return len(v.waiting) > 0 && len(v.readers) > 0 }

// offer notes that some path writes a value.
func (e *explorer) offer(v *variable, value int32) {
	if v.written[value] {
		return
	}
	v.written[value] = true
	if len(v.tried) < v.allowance {
		e.try(v, value)
	} else {
		v.waiting = append(v.waiting, value)
	}
}

func (e *explorer) try(v *variable, value int32) {
	v.tried = append(v.tried, value)
	for _, reader := range v.readers {
		e.branch(reader, value)
	}
}

// admit is told the sorted values of a crowded variable that play reaches. It tries those that were
// waiting, and reports whether there were any.
func (e *explorer) admit(v *variable, reached []int32) bool {
	wanted, others := partition(v.waiting, reached)
	if len(wanted) == 0 {
		return false
	}
	if len(reached) > e.limits.Values {
		e.overflow(v, v.values[wanted[0]])
		return true
	}
	// Doubling keeps a counter from costing a search for each of its values.
	v.allowance = min(2*v.allowance, e.limits.Values)
	v.waiting = nil
	for _, value := range wanted {
		e.try(v, value)
	}
	for _, value := range others {
		v.written[value] = false
		e.offer(v, value)
	}
	return true
}

const farValue = 1e9

// counts reports whether m takes v, which has overflowed, ever further: from the far value it does
// not wrap round or come back to a bound.
func (m *move) counts(v *variable) (counts bool) {
	m.root.leaves(func(n *node) {
		for _, w := range n.writes {
			number, _ := w.variable.values[w.value].(float64)
			counts = counts || w.variable == v && math.Abs(number) >= farValue/2
		}
	})
	return counts
}

// overflow stops following v. If v counts, one far value stands for all that lie beyond, so that a
// game that is won by counting very high is not called unwinnable.
func (e *explorer) overflow(v *variable, beyond model.Value) {
	v.overflowed, v.allowance = true, 0
	next, counts := beyond.(float64)
	first, _ := v.values[0].(float64)
	if !counts {
		return
	}
	far := farValue
	if next < first {
		far = -far
	}
	if value := v.intern(far); !v.written[value] {
		v.written[value] = true
		v.far = value
		e.try(v, value)
	}
}
