// Package search decides whether every state that play can reach still has a way to win.
//
// It runs each move with every combination of the values that it reads (survey.go), keeps only the
// variables that have a say in progress (key.go), and applies the resulting relations to whole sets
// of states: forward from the start by all that may happen, then backward from the wins by what the
// player can be sure of (analysis.go).
package search

import (
	"cmp"
	"errors"
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// Limits are the budgets of a search. All must be positive.
type Limits struct {
	// Nodes bounds the branches in the diagrams.
	Nodes int
	// Values says how many of a variable are followed.
	Values func(*trace.Variable) int
	// MoveCost bounds the Cost of any one move, and Leaves the ends of them all.
	MoveCost, Leaves int
}

// ErrNodes says that the sets of states outgrew Limits.Nodes.
var ErrNodes = errors.New("too many nodes")

// A ValuesError names a counter that takes more than Limits.Values.
type ValuesError struct{ Variable *trace.Variable }

func (e *ValuesError) Error() string { return e.Variable.Name + " takes too many values" }

// eagerValues is how many values of a variable are followed before play must be shown to reach more.
const eagerValues = 32

// A Survey is all that the moves may do in play from the start, and some more.
type Survey struct {
	*trace.Closure
	Limits Limits

	allowances map[*trace.Variable]int
	key        *key
	// loops has the modes of the rests that a handler can come round to again.
	loops map[int]bool
}

// NewSurvey returns a survey that has not begun. It may unwind, as the graph's methods do.
func NewSurvey(g *trace.Graph, limits Limits) *Survey {
	s := &Survey{Limits: limits, allowances: map[*trace.Variable]int{}}
	s.Closure = g.Close(trace.State{}, func(v *trace.Variable) int { return cmp.Or(s.allowances[v], min(eagerValues, s.Limits.Values(v))) })
	return s
}

// Complete finishes the survey. It can be called again after it was stopped.
func (s *Survey) Complete() {
	if !s.Grow(func(leaf *trace.Node) bool {
		return leaf.Move.Whole.Cost > s.Limits.MoveCost || len(s.Leaves) > s.Limits.Leaves
	}) {
		trace.Stop(trace.ErrPaths)
	}
	if err := s.Model.Sound(); err != nil {
		trace.Stop(err)
	}
	s.findLoops()
	s.key = s.findKey(nil)
}

// Matters reports whether a variable has a say in winning.
func (s *Survey) Matters(v *trace.Variable) bool {
	return v.Number < len(s.key.has) && s.key.has[v.Number]
}

// Timely reports whether some Clock, and some Watch, has a say in winning.
func (s *Survey) Timely() (clocked, watched bool) {
	return s.key.forced(model.Clock), s.key.forced(model.Watch)
}

// Loops has the modes at which a trace.Trial must stop to follow a Waypoint.
func (s *Survey) Loops() map[int]bool { return s.loops }

// findLoops picks a rest in each cycle of them. The others are folded into the moves that lead to them.
func (s *Survey) findLoops() {
	next := map[*trace.Move][]*trace.Move{}
	for _, leaf := range s.Leaves {
		if rest := s.RestOf(leaf); rest != nil && leaf.Move.Role == model.Rest {
			next[leaf.Move] = append(next[leaf.Move], rest)
		}
	}
	const open, done = 1, 2
	seen := make([]uint8, len(s.Moves))
	s.loops = map[int]bool{}
	var visit func(m *trace.Move)
	visit = func(m *trace.Move) {
		if seen[m.Number] == open {
			s.loops[m.Mode] = true
		} else if seen[m.Number] != done {
			seen[m.Number] = open
			for _, rest := range next[m] {
				visit(rest)
			}
			seen[m.Number] = done
		}
	}
	for _, m := range s.Moves {
		visit(m)
	}
}

// wholeMoves returns the moves that are not folded into others, in the order in which they first do something.
func (s *Survey) wholeMoves() []*trace.Move {
	var moves []*trace.Move
	listed := make([]bool, len(s.Moves))
	note := func(m *trace.Move) {
		if !listed[m.Number] && (m.Role != model.Rest || s.loops[m.Mode]) {
			listed[m.Number], moves = true, append(moves, m)
		}
	}
	for _, leaf := range s.Leaves {
		if len(leaf.Effects) > 0 || leaf.To.Zone != model.Stay || leaf.Outcome != model.Continues {
			note(leaf.Move)
			note(leaf.Move.Whole)
		}
	}
	for _, leaf := range s.Leaves {
		note(leaf.Move)
	}
	return moves
}

// Marks returns the marks of all leaves. What is not among them is never reached.
func (s *Survey) Marks() map[string]bool {
	marks := map[string]bool{}
	for _, leaf := range s.Leaves {
		for _, mark := range leaf.Marks {
			marks[mark] = true
		}
	}
	return marks
}

// Ceiling returns the value of a counter above which it is the same to every move, if there is one.
// ignored is set if nothing ever asks about the variable.
func (s *Survey) Ceiling(v *trace.Variable) (ceiling int32, bounded, ignored bool) {
	r := s.Range(v)
	for _, n := range r.Forks {
		ceiling = max(ceiling, n.Against+1)
	}
	return ceiling, v.Counts && r.Span.Low != trace.Bottom, len(r.Forks) == 0
}

// Exhaustive reports whether the survey has followed everything that it came across.
func (s *Survey) Exhaustive() bool {
	return !slices.ContainsFunc(s.Variables, s.Crowded) &&
		!slices.ContainsFunc(s.Leaves, func(leaf *trace.Node) bool { return leaf.Outcome == model.Unknown || leaf.Doubts != nil })
}
