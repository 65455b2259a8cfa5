package mdd

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Any accepts every value as a Term's From, and keeps the value as its To.
const Any = -1

// A Term is a test and a change at one level.
type Term struct {
	Level    int
	From, To int32
	// Except lists values that Any does not accept.
	Except []int32
}

// Accepts reports whether value passes the test.
func (t *Term) Accepts(value int32) bool {
	return t.From == value || t.From == Any && !slices.Contains(t.Except, value)
}

func (t *Term) after(value int32) int32 {
	if t.To == Any {
		return value
	}
	return t.To
}

func (t *Term) appendKey(key []byte) []byte {
	for _, n := range append([]int32{int32(t.Level), t.From, t.To, int32(len(t.Except))}, t.Except...) {
		key = binary.AppendVarint(key, int64(n))
	}
	return key
}

// A Cube is terms in order of level, at most one for each. It leaves all other levels alone.
type Cube []Term

// Accepts reports whether state passes every test.
func (c Cube) Accepts(state []int32) bool {
	for i := range c {
		if !c[i].Accepts(state[c[i].Level]) {
			return false
		}
	}
	return true
}

// After returns a changed copy of state.
func (c Cube) After(state []int32) []int32 {
	state = slices.Clone(state)
	for i := range c {
		state[c[i].Level] = c[i].after(state[c[i].Level])
	}
	return state
}

// A Relation is several cubes, arranged to be applied in one pass. Nil changes nothing.
type Relation struct {
	op    int32
	level int
	arcs  []arc
}

type arc struct {
	Term
	rest *Relation
}

// Relate returns the relation that allows what any of one or more cubes does.
func (f *Forest) Relate(cubes ...Cube) *Relation {
	level := -1
	for _, c := range cubes {
		if len(c) > 0 && (level < 0 || c[0].Level < level) {
			level = c[0].Level
		}
	}
	if level < 0 {
		return nil
	}
	r := &Relation{level: level}
	var rests [][]Cube
	arcOf := map[string]int{}
	for _, c := range cubes {
		first := Term{Level: level, From: Any, To: Any}
		if len(c) > 0 && c[0].Level == level {
			first, c = c[0], c[1:]
		}
		key := string(first.appendKey(nil))
		i, known := arcOf[key]
		if !known {
			i, arcOf[key] = len(rests), len(rests)
			r.arcs, rests = append(r.arcs, arc{Term: first}), append(rests, nil)
		}
		rests[i] = append(rests[i], c)
	}
	var key []byte
	for i := range r.arcs {
		a := &r.arcs[i]
		a.rest = f.Relate(rests[i]...)
		key = binary.AppendVarint(a.appendKey(key), int64(a.rest.number()))
	}
	if same, known := f.relations[string(key)]; known {
		return same
	}
	r.op = firstRelationOp + 2*int32(len(f.relations))
	f.relations[string(key)] = r
	return r
}

func (r *Relation) number() int32 {
	if r == nil {
		return 0
	}
	return r.op
}

// Image returns the states that r leads to from s.
func (f *Forest) Image(s Set, r *Relation) Set { return f.image(s, r, 0) }

func (f *Forest) image(s Set, r *Relation, level int) Set {
	if s == Empty || r == nil {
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
	f.accepted(s, r, func(a *arc, e edge) {
		f.push(a.after(e.value), f.image(e.child, a.rest, level+1))
	})
	return f.remember(q, f.merge(base))
}

// Sources returns the states of s from which r leads into target.
func (f *Forest) Sources(s Set, r *Relation, target Set) Set { return f.sources(s, r, target, 0) }

func (f *Forest) sources(s Set, r *Relation, target Set, level int) Set {
	if s == Empty || target == Empty || r == nil {
		return f.Intersect(s, target)
	}
	q := question{r.op + 1, s, target}
	if m := f.memo(q); m.question == q {
		return m.answer
	}
	base := len(f.stack)
	if level < r.level {
		for _, e := range f.of(s) {
			f.push(e.value, f.sources(e.child, r, f.child(target, e.value), level+1))
		}
		return f.remember(q, f.node(base))
	}
	f.accepted(s, r, func(a *arc, e edge) {
		f.push(e.value, f.sources(e.child, a.rest, f.child(target, a.after(e.value)), level+1))
	})
	return f.remember(q, f.merge(base))
}

// accepted visits each arc of r with each edge of s that passes its test.
func (f *Forest) accepted(s Set, r *Relation, visit func(*arc, edge)) {
	for i := range r.arcs {
		a := &r.arcs[i]
		if a.From != Any {
			visit(a, edge{a.From, f.child(s, a.From)})
			continue
		}
		for _, e := range f.of(s) {
			if a.Accepts(e.value) {
				visit(a, e)
			}
		}
	}
}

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

// Meets reports whether c accepts some state of s. It makes no nodes.
func (f *Forest) Meets(s Set, c Cube) bool {
	refused := map[Set]bool{}
	var meets func(s Set, c Cube, level int) bool
	meets = func(s Set, c Cube, level int) bool {
		if len(c) == 0 || refused[s] {
			return len(c) == 0 && s != Empty
		}
		test, rest := &Term{From: Any}, c
		if c[0].Level == level {
			test, rest = &c[0], c[1:]
		}
		for _, e := range f.of(s) {
			if test.Accepts(e.value) && meets(e.child, rest, level+1) {
				return true
			}
		}
		refused[s] = true
		return false
	}
	return meets(s, c, 0)
}
