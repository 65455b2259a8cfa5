package search

import (
	"cmp"
	"encoding/binary"
	"slices"

	"tallow/core/solve/internal/model"
)

// A shape is what a part of a move does to the key variables. Equal shapes are the same pointer,
// and nil does nothing.
type shape struct {
	number int
	// origin is one node that has this shape.
	origin *node
	// labels says which value leads to each child of a read or test.
	labels   []int32
	children []*shape
	// writes are those of a leaf that go to the key.
	writes []write
}

// A key is the variables that the search tracks. No other variable has any say in what a move does
// to them, to the place or to the outcome, so states that agree on the key have the same future.
type key struct {
	has []bool
	// shapes holds the shape of each move.
	shapes []*shape

	wanted  func(mark string) bool
	known   map[string]*shape
	regions map[*model.Region]int
	todo    []*move
	queued  []bool
}

// findKey returns the least key that also decides which of the wanted marks are reached.
func (e *explorer) findKey(wanted func(mark string) bool) *key {
	k := &key{
		has: make([]bool, len(e.variables)), shapes: make([]*shape, len(e.moves)), wanted: wanted,
		known: map[string]*shape{}, regions: map[*model.Region]int{},
		todo: slices.Clone(e.moves), queued: slices.Repeat([]bool{true}, len(e.moves)),
	}
	for _, v := range e.variables {
		k.has[v.number] = v.crowded()
	}
	for _, m := range e.moves {
		if len(m.deferred) > 0 {
			for _, v := range m.reads {
				k.add(v)
			}
		}
	}
	for ; len(k.todo) > 0; k.todo = k.todo[1:] {
		e.pulse()
		m := k.todo[0]
		k.queued[m.number] = false
		k.shapes[m.number] = k.shape(m.root)
	}
	k.known = nil
	return k
}

func (k *key) add(v *variable) {
	if k.has[v.number] || len(v.tried)+len(v.waiting) == 1 {
		return
	}
	k.has[v.number] = true
	for _, m := range v.writers {
		if !k.queued[m.number] {
			k.queued[m.number], k.todo = true, append(k.todo, m)
		}
	}
}

// shape returns the shape of n, adding to the key each variable that makes a difference to it.
// A stub counts as nothing: the search ends only when play reaches none.
func (k *key) shape(n *node) *shape {
	switch n.kind {
	case stub:
		return nil
	case leaf:
		return k.leafShape(n)
	case choice:
		return k.choiceShape(n)
	default:
		return k.forkShape(n)
	}
}

func (k *key) forkShape(n *node) *shape {
	s := shape{origin: n}
	id := appendNumbers(nil, int(n.kind), n.variable.number, int(n.against))
	alike := !n.variable.crowded()
	for _, child := range n.children {
		below := k.shape(child)
		if below == nil {
			alike = false
			continue
		}
		s.labels, s.children = append(s.labels, child.label), append(s.children, below)
		id = appendNumbers(id, int(child.label), below.number)
		alike = alike && below == s.children[0]
	}
	switch {
	case len(s.children) == 0:
		return nil
	case alike:
		return s.children[0]
	}
	k.add(n.variable)
	return k.intern(id, s)
}

func (k *key) choiceShape(n *node) *shape {
	s := shape{origin: n}
	for _, child := range n.children {
		if below := k.shape(child); below != nil && below.origin.kind == choice {
			s.children = append(s.children, below.children...)
		} else if below != nil {
			s.children = append(s.children, below)
		}
	}
	slices.SortFunc(s.children, func(a, b *shape) int { return cmp.Compare(a.number, b.number) })
	switch s.children = slices.Compact(s.children); len(s.children) {
	case 0:
		return nil
	case 1:
		return s.children[0]
	}
	id := appendNumbers(nil, int(choice))
	for _, child := range s.children {
		id = appendNumbers(id, child.number)
	}
	return k.intern(id, s)
}

func (k *key) leafShape(n *node) *shape {
	r := &n.result
	if r.Outcome == model.Impossible {
		return nil
	}
	var id []byte
	var writes []write
	for _, w := range n.writes {
		if k.has[w.variable.number] {
			id, writes = appendNumbers(id, w.variable.number, int(w.value)), append(writes, w)
		}
	}
	names := r.Notes
	for _, mark := range r.Marks {
		if k.wanted(mark) {
			names = append(slices.Clip(names), mark)
		}
	}
	if len(id) == 0 && len(names) == 0 && (r.Outcome == model.Loses && !n.move.Midway || r.Outcome == model.Continues && stays(r, n.move.Mode)) {
		return nil
	}
	if _, known := k.regions[r.From]; !known {
		k.regions[r.From] = len(k.regions)
	}
	id = append(appendNumbers(nil, int(leaf), int(r.Outcome), int(r.Odds), k.regions[r.From], r.To.Zone, r.To.Mode, len(id)), id...)
	for _, name := range append(slices.Clip(names), r.Reason) {
		id = append(appendNumbers(id, len(name)), name...)
	}
	return k.intern(id, shape{origin: n, writes: writes})
}

func stays(r *model.Result, mode int) bool {
	return r.To.Mode == mode && (r.To.Zone == model.Stay || r.From != nil && slices.Equal(r.From.Zones, []int{r.To.Zone}))
}

func (k *key) intern(id []byte, s shape) *shape {
	if same := k.known[string(id)]; same != nil {
		return same
	}
	s.number = len(k.known)
	k.known[string(id)] = &s
	return &s
}

func appendNumbers(id []byte, numbers ...int) []byte {
	for _, n := range numbers {
		id = binary.AppendVarint(id, int64(n))
	}
	return id
}
