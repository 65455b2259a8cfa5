package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// A rule is one path of a move, in terms of the key alone.
type rule struct {
	move   *move
	result *model.Result
	// Until the variables are ordered, a term's level is its variable's number.
	cube mdd.Cube
	// guessed stands in for a write of a value beyond the budget.
	guessed bool
}

// walks reports whether r only changes the place, with nothing left to chance.
func (r *rule) walks() bool {
	return r.result.Outcome == model.Continues && r.result.Odds == model.Sure && !r.guessed &&
		!slices.ContainsFunc(r.cube, func(t mdd.Term) bool { return t.To != mdd.Any })
}

func (r *rule) startsAt(p model.Place) bool {
	return r.move.Mode == p.Mode && r.result.From.Has(p.Zone)
}

// rules lists the paths of every move's shape.
func (e *explorer) rules(k *key) []*rule {
	var rules []*rule
	e.counting = map[counter]bool{}
	var list func(m *move, s *shape, cube mdd.Cube)
	list = func(m *move, s *shape, cube mdd.Cube) {
		n := s.origin
		if n.kind == leaf && (n.result.Outcome != model.Loses || m.Midway) {
			e.pulse()
			rules = append(rules, e.withWrites(&rule{move: m, result: &n.result, cube: cube}, s.writes)...)
		}
		for i, child := range s.children {
			if n.kind == choice {
				list(m, child, cube)
			} else {
				list(m, child, narrowed(cube, n.variable.number, s.labels[i], n.against))
			}
		}
	}
	for i, s := range k.shapes {
		if s != nil {
			list(e.moves[i], s, nil)
		}
	}
	return rules
}

// withTerm returns a copy of cube that has a term for level, and that term.
func withTerm(cube mdd.Cube, level int) (mdd.Cube, *mdd.Term) {
	cube = append(make(mdd.Cube, 0, len(cube)+1), cube...)
	i, found := slices.BinarySearchFunc(cube, level, func(t mdd.Term, level int) int { return t.Level - level })
	if !found {
		cube = slices.Insert(cube, i, mdd.Term{Level: level, From: mdd.Any, To: mdd.Any})
	}
	return cube, &cube[i]
}

// narrowed adds the condition of one branch of a read or a test.
func narrowed(cube mdd.Cube, level int, label, against int32) mdd.Cube {
	cube, term := withTerm(cube, level)
	if label == mdd.Any {
		term.Except = append(slices.Clip(term.Except), against)
	} else {
		term.From, term.Except = label, nil
	}
	return cube
}

// withWrites completes r. A write beyond the budget is dropped. In a second rule it goes to the far
// value if it counts, and is otherwise Unknown.
func (e *explorer) withWrites(r *rule, writes []write) []*rule {
	var beyond []*variable
	conditions := r.cube
	for _, w := range writes {
		if v := w.variable; v.overflowed && slices.Contains(v.waiting, w.value) {
			r.guessed, beyond = true, append(beyond, v)
		} else {
			r.set(v, w.value)
		}
	}
	if !r.guessed {
		return []*rule{r}
	}
	far := *r
	for _, v := range beyond {
		if _, known := e.counting[counter{r.move, v}]; !known {
			e.counting[counter{r.move, v}] = r.move.counts(v)
		}
		if v.far == 0 || !e.counting[counter{r.move, v}] {
			unknown := *r.result
			unknown.Outcome = model.Unknown
			return []*rule{r, {move: r.move, result: &unknown, cube: conditions, guessed: true}}
		}
		far.set(v, v.far)
	}
	return []*rule{r, &far}
}

type counter struct {
	*move
	*variable
}

func (r *rule) set(v *variable, value int32) {
	cube, term := withTerm(r.cube, v.number)
	r.cube, term.To = cube, value
}
