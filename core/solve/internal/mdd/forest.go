// Package mdd holds huge sets of states as multi-way decision diagrams.
//
// A state is one small number for each level. Equal sets are the same Set, so comparing is free.
package mdd

import "slices"

// A Set is a set of states within one Forest.
type Set int32

// Empty has no states.
const Empty Set = 0

// end is the set below the last level.
const end Set = 1

type edge struct {
	value int32
	child Set
}

// A Forest owns sets. Nothing in it is freed before the whole is.
type Forest struct {
	// The edges of set s, in order of value, are edges[starts[s]:starts[s+1]].
	starts []uint32
	edges  []edge
	unique []Set
	memos  []memo
	// stack holds the edges of the nodes that are being built.
	stack []edge
	// sizes has the number of values at each level.
	sizes     []int
	relations map[string]*Relation
	unions    map[[2]int32]*Relation
	arcs      int
	work      int
	watch     func(size int)
}

// NewForest returns an empty forest for levels with so many values each. During long operations it
// calls watch with its Size; watch may panic to abandon the forest.
func NewForest(sizes []int, watch func(size int)) *Forest {
	const first = 1 << 10
	return &Forest{
		starts: []uint32{0, 0, 0}, unique: make([]Set, first), memos: make([]memo, first),
		sizes: sizes, relations: map[string]*Relation{}, unions: map[[2]int32]*Relation{}, watch: watch,
	}
}

// Size counts the branches of all nodes, to which memory is proportional.
func (f *Forest) Size() int { return len(f.edges) + 4*f.arcs }

func (f *Forest) spend(branches int) {
	if f.work += 1 + branches; f.work > 1<<12 {
		f.work = 0
		f.watch(f.Size())
	}
}

func (f *Forest) of(s Set) []edge { return f.edges[f.starts[s]:f.starts[s+1]] }

func (f *Forest) child(s Set, value int32) Set {
	edges := f.of(s)
	for len(edges) > 4 {
		if half := len(edges) / 2; edges[half].value <= value {
			edges = edges[half:]
		} else {
			edges = edges[:half]
		}
	}
	for _, e := range edges {
		if e.value == value {
			return e.child
		}
	}
	return Empty
}

func (f *Forest) push(value int32, child Set) {
	if child != Empty {
		f.stack = append(f.stack, edge{value, child})
	}
}

const mix = 0x9e3779b97f4a7c15

func hash(edges []edge) int {
	var h uint64
	for _, e := range edges {
		h = (h ^ h>>29 ^ uint64(e.value)<<32 ^ uint64(e.child)) * mix
	}
	return int(h >> 33)
}

// node pops the edges above base, which are in order, and returns their set.
func (f *Forest) node(base int) Set {
	edges := f.stack[base:]
	f.stack = f.stack[:base]
	f.spend(len(edges))
	if len(edges) == 0 {
		return Empty
	}
	mask := len(f.unique) - 1
	slot := hash(edges) & mask
	for ; f.unique[slot] != Empty; slot = (slot + 1) & mask {
		if slices.Equal(f.of(f.unique[slot]), edges) {
			return f.unique[slot]
		}
	}
	s := Set(len(f.starts) - 1)
	f.edges = append(f.edges, edges...)
	f.starts = append(f.starts, uint32(len(f.edges)))
	f.unique[slot] = s
	if int(s) > mask/2 {
		f.grow()
	}
	return s
}

const mostMemos = 1 << 20

func (f *Forest) grow() {
	f.unique = make([]Set, 2*len(f.unique))
	mask := len(f.unique) - 1
	for s := end + 1; int(s) < len(f.starts)-1; s++ {
		slot := hash(f.of(s)) & mask
		for f.unique[slot] != Empty {
			slot = (slot + 1) & mask
		}
		f.unique[slot] = s
	}
	if len(f.memos) < mostMemos {
		old := f.memos
		f.memos = make([]memo, 2*len(old))
		for _, m := range old {
			*f.memo(m.question) = m
		}
	}
}

// A question is an operation on two sets. Relations number their operations from firstRelationOp.
type question struct {
	op   int32
	a, b Set
}

const (
	opUnion = iota + 1
	opIntersect
	opMinus
	firstRelationOp
)

// A memo remembers an answer until another question needs its slot.
type memo struct {
	question
	answer Set
}

func (f *Forest) memo(q question) *memo {
	h := ((uint64(q.a)<<32|uint64(q.b))*mix + uint64(q.op)) * mix
	return &f.memos[int(h>>33)&(len(f.memos)-1)]
}

func (f *Forest) remember(q question, answer Set) Set {
	*f.memo(q) = memo{q, answer}
	return answer
}
