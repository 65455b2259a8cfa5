package solve

import (
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/trace"
)

// An effort bounds a hunt. seeking is how often each move may be tried for a way to win, and hunting
// for dead ends; paths is the runs that any one state is worth.
type effort struct{ seeking, hunting, paths int }

var (
	firstHunt = effort{seeking: 2000, hunting: 10_000, paths: 40_000}
	lastHunt  = effort{seeking: 20_000, hunting: 100_000, paths: 100_000}
)

// afterFirst is the share of a hunt's effort that goes on once it has found a dead end.
const afterFirst = 0.02

// hunt looks for a way to win and for dead ends beside it, one state at a time.
func (s *solver) hunt(e effort) {
	// Whoever lowers a budget wants less done here too.
	scale := min(float64(s.options.Paths)/DefaultPaths, float64(s.options.Nodes)/DefaultNodes, 1) * float64(len(s.graph.InMode(0)))
	h := s.newHunter(e.paths)
	e.seeking, e.hunting = int(float64(e.seeking)*scale), int(float64(e.hunting)*scale)
	if s.winning == nil {
		s.winning = s.followExample(h.Planner)
	}
	if s.winning == nil && s.found.Walkthrough == nil && h.Hopeless(trace.State{}, nil) {
		s.add(Fault{Kind: Unwinnable, Message: noWin})
		return
	}
	if s.winning == nil {
		if route := h.Seek(trace.State{}, plan.Wins, e.seeking, h.Seen); route != nil {
			s.winning = s.walk(h.Planner, route)
		}
	}
	route := s.winning
	for _, opening := range h.Options(trace.State{}) {
		if route == nil && opening[0].Outcome == model.Continues {
			route = opening
		}
	}
	h.Found = func(route plan.Route) {
		if s.fatal[route[len(route)-1].Move.Name] {
			return
		}
		if played, err := replay.Follow(s.model, h.Planner, route); err == nil {
			s.addDeadEnd(route, played)
			h.Limit = min(h.Limit, h.Work+int(afterFirst*float64(e.hunting)))
		}
	}
	h.Limit = h.Work + e.hunting
	tried := h.Tried
	defer func() { s.found.Work.Tried += h.Tried - tried }()
	h.Hunt(route)
}

func (s *solver) newHunter(paths int) *plan.Hunter {
	if s.hunter == nil {
		h, tried := &plan.Hunter{Planner: plan.New(s.graph)}, map[string]bool{}
		h.Seen = func(step *trace.Step, way func() plan.Route) {
			if reason := step.Last().Reason; step.Outcome == model.Fails && !tried[reason] && s.count(ScriptError) < mostFaults {
				tried[reason] = true
				if _, played, err := s.play(h.Planner, way(), fails(reason)); err == nil {
					s.addError(played)
				}
			}
		}
		name, value := s.model.Loose()
		loose := s.graph.Variable(name)
		h.Loosen = func(state trace.State) trace.State {
			return state.With([]trace.Effect{{Variable: loose, Value: loose.Intern(value)}})
		}
		s.hunter = h
	}
	s.hunter.Paths = paths
	return s.hunter
}
