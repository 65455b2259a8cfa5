package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// A tracer is the model.State of one run.
type tracer struct {
	*explorer
	at *node
	// way is the nodes still to pass on the way to the stub, last first.
	way   []*node
	slots []slot
	// lost is set once the run has left its earlier path. A panic would have to cross the script.
	lost bool
}

// A slot is what a run knows of a variable. mdd.Any stands for a value that it has not seen.
type slot struct {
	*variable
	was, now int32
	except   []int32
}

func (t *tracer) slot(name string) *slot {
	v := t.variable(name)
	for i := range t.slots {
		if t.slots[i].variable == v {
			return &t.slots[i]
		}
	}
	t.slots = append(t.slots, slot{variable: v, was: mdd.Any, now: mdd.Any})
	return &t.slots[len(t.slots)-1]
}

// descend passes one fork, which it makes if it is new, and returns the label of the way taken.
func (t *tracer) descend(k kind, s *slot, against int32) int32 {
	n := t.at
	if last := len(t.way) - 1; last >= 0 {
		if t.lost = t.lost || n.kind != k || n.variable != s.variable || n.against != against; t.lost {
			return 0
		}
		t.at, t.way = t.way[last], t.way[:last]
		return t.at.label
	}
	if t.lost = n.kind != stub; t.lost {
		return 0
	}
	n.kind, n.variable, n.against, n.except = k, s.variable, against, s.except
	if k == choice {
		for answer := range against {
			t.sprout(n, answer)
		}
	} else {
		s.readers = append(s.readers, n)
		if !slices.Contains(n.move.reads, s.variable) {
			n.move.reads = append(n.move.reads, s.variable)
		}
		for _, value := range s.tried {
			t.branch(n, value)
		}
	}
	t.at = n.children[0]
	return t.at.label
}

func (t *tracer) Read(name string) model.Value {
	s := t.slot(name)
	if s.now == mdd.Any {
		s.was = t.descend(read, s, 0)
		s.now = s.was
	}
	return s.values[s.now]
}

func (t *tracer) Is(name string, value model.Value) bool {
	s := t.slot(name)
	against := s.intern(value)
	if s.now == mdd.Any && !slices.Contains(s.except, against) {
		s.was = t.descend(test, s, against)
		if s.now = s.was; s.now == mdd.Any {
			s.except = append(slices.Clip(s.except), against)
		}
	}
	return s.now == against
}

func (t *tracer) Write(name string, value model.Value) {
	s := t.slot(name)
	s.now = s.intern(value)
}

func (t *tracer) Choose(n int) int {
	if n <= 1 {
		return 0
	}
	return int(t.descend(choice, &slot{}, int32(n)))
}
