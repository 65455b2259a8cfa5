package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// A fact is a variable's number with a value.
type fact struct {
	variable int
	value    int32
}

// A survey is a rough play-through in which nothing that became true is ever lost. It finds every
// place and rule that real play can reach, and some more, in a plausible order.
type survey struct {
	places  []model.Place
	numbers map[model.Place]int
	// rules is in order of first use; starts lists the places at which each can begin.
	rules  []*rule
	starts map[*rule][]int
	// causes has the first rule to bring each fact about.
	causes map[fact]*rule
	values map[int][]int32
}

func (e *explorer) survey(rules []*rule) *survey {
	s := &survey{
		places: []model.Place{{}}, numbers: map[model.Place]int{{}: 0},
		starts: map[*rule][]int{}, causes: map[fact]*rule{}, values: map[int][]int32{},
	}
	looked := make([]int, len(rules)) // how many places each rule has been tried at
	for busy := true; busy; {
		e.pulse()
		busy = false
		for i, r := range rules {
			if looked[i] == len(s.places) || looked[i] == 0 && slices.ContainsFunc(r.cube, s.lacks) {
				continue
			}
			for ; looked[i] < len(s.places); looked[i]++ {
				if r.startsAt(s.places[looked[i]]) {
					s.use(r, looked[i])
					busy = true
				}
			}
		}
	}
	return s
}

func (s *survey) lacks(t mdd.Term) bool { return !t.Accepts(0) && s.cause(t) == nil }

// cause returns the rule that first let a test pass, or nil if it passes from the start or never.
func (s *survey) cause(t mdd.Term) *rule {
	if t.Accepts(0) {
		return nil
	}
	if i := slices.IndexFunc(s.values[t.Level], t.Accepts); t.From == mdd.Any && i >= 0 {
		t.From = s.values[t.Level][i]
	}
	return s.causes[fact{t.Level, t.From}]
}

func (s *survey) use(r *rule, place int) {
	if s.starts[r] = append(s.starts[r], place); len(s.starts[r]) == 1 {
		s.rules = append(s.rules, r)
		for _, t := range r.cube {
			if f := (fact{t.Level, t.To}); t.To != mdd.Any && s.causes[f] == nil {
				s.causes[f], s.values[t.Level] = r, append(s.values[t.Level], t.To)
			}
		}
	}
	if r.result.Outcome != model.Continues {
		return
	}
	next := r.result.After(s.places[place])
	if _, known := s.numbers[next]; !known {
		s.numbers[next], s.places = len(s.places), append(s.places, next)
	}
}

// order arranges the key so that the variables of one puzzle lie together; a diagram's size is
// exponential in the number of puzzles that overlap. It takes each rule after its causes, depth
// first, and puts a new variable just after the newest other one that the rule touches. Counters,
// which belong to no one puzzle, go first.
func (s *survey) order(variables []*variable, k *key) []*variable {
	var counters, order []*variable
	age := make([]int, len(variables)) // 0 until placed
	for _, v := range variables {
		if k.has[v.number] && len(s.values[v.number]) >= eagerValues/2 {
			counters, age[v.number] = append(counters, v), -1
		}
	}
	done := map[*rule]bool{nil: true}
	var place func(r *rule)
	place = func(r *rule) {
		if done[r] {
			return
		}
		done[r] = true
		for _, t := range r.cube {
			if age[t.Level] >= 0 {
				place(s.cause(t))
			}
		}
		at, newest := len(order), 0
		for _, t := range r.cube {
			if age[t.Level] > newest {
				at, newest = slices.Index(order, variables[t.Level])+1, age[t.Level]
			}
		}
		for _, t := range r.cube {
			if age[t.Level] == 0 && t.To != mdd.Any {
				order = slices.Insert(order, at, variables[t.Level])
				age[t.Level] = len(order)
				at++
			}
		}
	}
	for _, r := range slices.Backward(s.rules) {
		place(r)
	}
	for _, v := range variables {
		if k.has[v.number] && age[v.number] == 0 {
			order = append(order, v)
		}
	}
	return append(counters, order...)
}
