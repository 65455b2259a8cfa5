package mdd

import "slices"

// Only returns the set of one state.
func (f *Forest) Only(state []int32) Set {
	s := end
	for _, value := range slices.Backward(state) {
		f.push(value, s)
		s = f.node(len(f.stack) - 1)
	}
	return s
}

// Has reports whether state is in s.
func (f *Forest) Has(s Set, state []int32) bool {
	for _, value := range state {
		if s = f.child(s, value); s == Empty {
			break
		}
	}
	return s != Empty
}

// Least returns the first state of s in order of values. s must not be Empty.
func (f *Forest) Least(s Set) []int32 {
	var state []int32
	for s != end {
		first := f.of(s)[0]
		state, s = append(state, first.value), first.child
	}
	return state
}

// Values returns, in order, the values that the states of s have at a level.
func (f *Forest) Values(s Set, level int) []int32 {
	var values []int32
	for layer := []Set{s}; level >= 0; level-- {
		var below []Set
		values = values[:0]
		for _, node := range layer {
			for _, e := range f.of(node) {
				below, values = append(below, e.child), append(values, e.value)
			}
		}
		slices.Sort(below)
		layer = slices.Compact(below)
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// Count returns the number of states in s.
func (f *Forest) Count(s Set) float64 {
	counts := map[Set]float64{end: 1}
	var count func(Set) float64
	count = func(s Set) float64 {
		total, known := counts[s]
		if !known {
			for _, e := range f.of(s) {
				total += count(e.child)
			}
			counts[s] = total
		}
		return total
	}
	return count(s)
}

// Union returns the states in a or b.
func (f *Forest) Union(a, b Set) Set {
	if a > b {
		a, b = b, a
	}
	if a == Empty || a == b {
		return b
	}
	q := question{opUnion, a, b}
	if m := f.memo(q); m.question == q {
		return m.answer
	}
	base, left, right := len(f.stack), f.of(a), f.of(b)
	for len(left) > 0 && len(right) > 0 {
		switch l, r := left[0], right[0]; {
		case l.value < r.value:
			f.stack, left = append(f.stack, l), left[1:]
		case l.value > r.value:
			f.stack, right = append(f.stack, r), right[1:]
		default:
			f.push(l.value, f.Union(l.child, r.child))
			left, right = left[1:], right[1:]
		}
	}
	f.stack = append(append(f.stack, left...), right...)
	return f.remember(q, f.node(base))
}

// Intersect returns the states in both a and b.
func (f *Forest) Intersect(a, b Set) Set {
	if a > b {
		a, b = b, a
	}
	if a == Empty || a == b {
		return a
	}
	return f.pairwise(question{opIntersect, a, b}, (*Forest).Intersect)
}

// Minus returns the states in a that are not in b.
func (f *Forest) Minus(a, b Set) Set {
	if a == Empty || a == b {
		return Empty
	}
	if b == Empty {
		return a
	}
	return f.pairwise(question{opMinus, a, b}, (*Forest).Minus)
}

// pairwise applies op to each child of q.a and the child of q.b for the same value.
func (f *Forest) pairwise(q question, op func(*Forest, Set, Set) Set) Set {
	if m := f.memo(q); m.question == q {
		return m.answer
	}
	base := len(f.stack)
	for _, e := range f.of(q.a) {
		f.push(e.value, op(f, e.child, f.child(q.b, e.value)))
	}
	return f.remember(q, f.node(base))
}

// Find returns the first state of s whose every value suits, if there is one.
func (f *Forest) Find(s Set, suits func(level int, value int32) bool) (state []int32, found bool) {
	state = make([]int32, len(f.sizes))
	refused := map[Set]bool{Empty: true}
	var find func(s Set, level int) bool
	find = func(s Set, level int) bool {
		if s == end || refused[s] {
			return s == end
		}
		for _, e := range f.of(s) {
			if suits(level, e.value) && find(e.child, level+1) {
				state[level] = e.value
				return true
			}
		}
		refused[s] = true
		return false
	}
	return state, find(s, 0)
}
