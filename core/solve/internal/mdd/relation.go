package mdd

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

// A Relation leads from states to states. It leaves alone the levels that it skips. Equal relations
// are the same pointer, and nil leads nowhere.
type Relation struct {
	op    int32
	level int
	// arcs are in order of their pairs.
	arcs []arc
}

// A Pair is a value before and after.
type Pair struct{ From, To int32 }

type arc struct {
	Pair
	rest *Relation
}

// Identity leads from each state to itself.
var Identity = &Relation{level: math.MaxInt}

func compareArcs(a, b arc) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) }

// from returns the arcs that start at a value.
func (r *Relation) from(value int32) []arc {
	first, _ := slices.BinarySearchFunc(r.arcs, value, func(a arc, value int32) int { return cmp.Compare(a.From, value) })
	last := first
	for last < len(r.arcs) && r.arcs[last].From == value {
		last++
	}
	return r.arcs[first:last]
}

// relation returns the relation with some arcs, which may come in any order and repeat a pair.
func (f *Forest) relation(level int, arcs []arc) *Relation {
	slices.SortStableFunc(arcs, compareArcs)
	kept := arcs[:0]
	for _, a := range arcs {
		if last := len(kept) - 1; last >= 0 && kept[last].Pair == a.Pair {
			kept[last].rest = f.Either(kept[last].rest, a.rest)
		} else if a.rest != nil {
			kept = append(kept, a)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	if len(kept) == f.sizes[level] && !slices.ContainsFunc(kept, func(a arc) bool { return a.From != a.To || a.rest != kept[0].rest }) {
		return kept[0].rest
	}
	key := binary.AppendUvarint(nil, uint64(level))
	for _, a := range kept {
		for _, n := range [...]int32{a.From, a.To, a.rest.op} {
			key = binary.AppendUvarint(key, uint64(n))
		}
	}
	f.spend(len(kept))
	r := f.relations[string(key)]
	if r == nil {
		r = &Relation{op: firstRelationOp + 2*int32(len(f.relations)), level: level, arcs: kept}
		f.relations[string(key)] = r
		f.arcs += len(kept)
	}
	return r
}

// arcsAt appends the arcs that r has, or implies, at a level that is not below its own.
func (f *Forest) arcsAt(arcs []arc, r *Relation, level int) []arc {
	if r.level == level {
		return append(arcs, r.arcs...)
	}
	for value := range int32(f.sizes[level]) {
		arcs = append(arcs, arc{Pair{value, value}, r})
	}
	return arcs
}

// Either returns the relation that does what a or b does.
func (f *Forest) Either(a, b *Relation) *Relation {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	key := [2]int32{min(a.op, b.op), max(a.op, b.op)}
	if f.unions[key] == nil {
		level := min(a.level, b.level)
		f.unions[key] = f.relation(level, f.arcsAt(f.arcsAt(nil, a, level), b, level))
	}
	return f.unions[key]
}

// AnyOf is Either for many.
func (f *Forest) AnyOf(relations []*Relation) *Relation {
	switch half := len(relations) / 2; len(relations) {
	case 0:
		return nil
	case 1:
		return relations[0]
	default:
		return f.Either(f.AnyOf(relations[:half]), f.AnyOf(relations[half:]))
	}
}

// Then returns the relation that changes one level by any of some pairs, and then does what r does.
func (f *Forest) Then(level int, pairs []Pair, r *Relation) *Relation {
	var done map[*Relation]*Relation
	var then func(r *Relation) *Relation
	then = func(r *Relation) *Relation {
		if result, known := done[r]; known || r == nil {
			return result
		}
		var arcs []arc
		if r.level < level {
			for _, a := range r.arcs {
				arcs = append(arcs, arc{a.Pair, then(a.rest)})
			}
		}
		for i := 0; i < len(pairs) && r.level >= level; i++ {
			if r.level > level {
				arcs = append(arcs, arc{pairs[i], r})
				continue
			}
			for _, a := range r.from(pairs[i].To) {
				arcs = append(arcs, arc{Pair{pairs[i].From, a.To}, a.rest})
			}
		}
		if done == nil {
			done = map[*Relation]*Relation{}
		}
		result := f.relation(min(r.level, level), arcs)
		done[r] = result
		return result
	}
	return then(r)
}

// Image returns the states that r leads to from s.
func (f *Forest) Image(s Set, r *Relation) Set { return f.image(s, r, 0) }

func (f *Forest) image(s Set, r *Relation, level int) Set {
	if s == Empty || r == nil {
		return Empty
	}
	if r == Identity {
		return s
	}
	q := question{r.op, s, Empty}
	if m := f.memo(q); m.question == q {
		return m.answer
	}
	base := len(f.stack)
	if level < r.level {
		for _, e := range f.of(s) {
			f.push(e.value, f.image(e.child, r, level+1))
		}
		return f.remember(q, f.node(base))
	}
	for _, e := range f.of(s) {
		for _, a := range r.from(e.value) {
			f.push(a.To, f.image(e.child, a.rest, level+1))
		}
	}
	return f.remember(q, f.merge(base))
}

// Sources returns the states of s from which r leads into target.
func (f *Forest) Sources(s Set, r *Relation, target Set) Set { return f.sources(s, r, target, 0) }

func (f *Forest) sources(s Set, r *Relation, target Set, level int) Set {
	if s == Empty || target == Empty || r == nil {
		return Empty
	}
	if r == Identity {
		return f.Intersect(s, target)
	}
	q := question{r.op + 1, s, target}
	if m := f.memo(q); m.question == q {
		return m.answer
	}
	base := len(f.stack)
	for _, e := range f.of(s) {
		if level < r.level {
			f.push(e.value, f.sources(e.child, r, f.child(target, e.value), level+1))
			continue
		}
		found := Empty
		for _, a := range r.from(e.value) {
			found = f.Union(found, f.sources(e.child, a.rest, f.child(target, a.To), level+1))
		}
		f.push(e.value, found)
	}
	return f.remember(q, f.node(base))
}

// Domain returns the states of s from which r leads anywhere.
func (f *Forest) Domain(s Set, r *Relation) Set { return f.Sources(s, r, f.Image(s, r)) }

// merge is node for edges in any order, with repeated values.
func (f *Forest) merge(base int) Set {
	top := len(f.stack)
	slices.SortFunc(f.stack[base:], func(a, b edge) int { return cmp.Compare(a.value, b.value) })
	kept := base
	for i := base; i < top; i++ {
		e := f.stack[i]
		if kept > base && f.stack[kept-1].value == e.value {
			kept--
			e.child = f.Union(e.child, f.stack[kept].child)
		}
		f.stack[kept] = e
		kept++
	}
	f.stack = f.stack[:kept]
	return f.node(base)
}
