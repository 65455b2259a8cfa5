package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// A Step is one run of a move.
type Step struct {
	// Move counts among the model's moves.
	Move    int
	Choices []int
	Result  model.Result
	From    model.Place
	// Walks is set if the step, as far as winning goes, only changes the place.
	Walks bool

	// place and state are where it leads.
	place int
	state []int32
}

// A Route is steps that follow one another.
type Route []Step

// values holds a value for each variable; one that is absent has its initial value.
type values map[*variable]int32

// route fills in the walks of a plan that finishes, and finds the real run of each step.
func (p *plan) route(e *explorer, now values) Route {
	_, whole := p.carryOut(p.origin(), p.deeds)
	var trails []*trail
	for t := whole; t.before != nil; t = t.before {
		trails = append(trails, t)
	}
	var route Route
	state := p.state
	for _, t := range slices.Backward(trails) {
		from, next := p.places[t.before.place], t.rule.cube.After(state)
		// The key guarantees that there is such a leaf, whatever the other variables are.
		n := t.rule.move.root.find(now, func(n *node) bool { return p.matches(n, t.rule, from, state, next) })
		for _, w := range n.writes {
			now[w.variable] = w.value
		}
		result := n.result
		if result.Reason != OutOfPaths {
			_, result = e.trace(n)
		}
		route = append(route, Step{
			Move: n.move.number, Choices: n.choices(), Result: result, From: from,
			Walks: t.walked, place: t.place, state: next,
		})
		state = next
	}
	return route
}

// matches reports whether the leaf n does what r does.
func (s *space) matches(n *node, r *rule, from model.Place, before, after []int32) bool {
	got, want := &n.result, r.result
	if got.Outcome != want.Outcome || got.Odds != want.Odds || got.Reason != want.Reason ||
		!got.From.Has(from.Zone) || got.After(from) != want.After(from) {
		return false
	}
	state := slices.Clone(before)
	for _, w := range n.writes {
		if level, tracked := s.levels[w.variable]; tracked {
			state[level] = w.value
		}
	}
	return slices.Equal(state, after)
}

// find returns the first wanted leaf that a run with these values can come to.
func (n *node) find(now values, wanted func(*node) bool) *node {
	if n.kind == leaf && wanted(n) {
		return n
	}
	label := now[n.variable]
	if n.kind == test && label != n.against {
		label = mdd.Any
	}
	for _, child := range n.children {
		if n.kind != choice && child.label != label {
			continue
		}
		if found := child.find(now, wanted); found != nil {
			return found
		}
	}
	return nil
}

func (n *node) choices() []int {
	var choices []int
	for ; n.parent != nil; n = n.parent {
		if n.parent.kind == choice {
			choices = append(choices, int(n.label))
		}
	}
	slices.Reverse(choices)
	return choices
}
