package solve

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/gains"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/search"
	"tallow/core/solve/internal/trace"
	"tallow/core/world"
)

const (
	// A hasty proof gives up at these, so that a game beyond it soon has its dead ends looked for.
	hastyMoveCost, hastyLeaves, hastyNodes = 10_000, 20_000, 1_500_000
	// These bound the moves tried in polishing one route, and in a proof by gains.
	polishWork, gainsWork = 2_000_000, 100_000_000
	manyVariables         = 150
	// tableValues is how many times as many values a table may have as a scalar.
	tableValues = 16
)

func (s *solver) mostValues(v *trace.Variable) int {
	if _, table := v.Value(0).(world.Table); table {
		return tableValues * s.options.Values
	}
	return s.options.Values
}

// analyse searches all states at once.
func (s *solver) analyse() {
	s.analysis = s.survey.Analyse(func(nodes int) { s.found.Work.Nodes = max(s.found.Work.Nodes, nodes) })
	s.sound()
}

func (s *solver) completeSurvey(limits search.Limits) {
	if s.analysis = nil; s.survey == nil {
		s.survey = search.NewSurvey(s.graph, limits)
	}
	s.survey.Limits = limits
	s.survey.Complete()
}

func (s *solver) limits(hasty bool) search.Limits {
	if hasty {
		return search.Limits{Nodes: min(s.options.Nodes, hastyNodes), Values: s.mostValues, MoveCost: hastyMoveCost, Leaves: hastyLeaves}
	}
	return search.Limits{Nodes: s.options.Nodes, Values: s.mostValues, MoveCost: math.MaxInt, Leaves: math.MaxInt}
}

// prove tries the proofs that know no time.
func (s *solver) prove(hasty bool) {
	s.completeSurvey(s.limits(hasty))
	r := &s.found
	// A proof by gains says less of what no route reaches, so it is for a game that is too large otherwise.
	large := s.mattering() > manyVariables
	if hasty && large && s.proveByGains() {
		return
	}
	if err := s.graph.Guard(s.analyse); errors.Is(err, search.ErrNodes) && hasty && !large && s.options.Nodes > hastyNodes && s.proveByGains() {
		return
	} else if err != nil {
		trace.Stop(err)
	}
	a := s.analysis
	r.Work.States, r.Work.Variables = a.States(), s.mattering()
	r.Doubts, r.Costs = a.Reasons(model.Unknown), nil
	for _, v := range a.Overflowed {
		r.Doubts = append(r.Doubts, s.explain(&search.ValuesError{Variable: v}))
	}
	complete := len(r.Doubts) == 0
	s.findErrors()
	route := s.findWin()
	if a.Winnable() {
		s.findDeadEnds()
	} else {
		s.findGuess()
	}
	if m := a.Ambush(); m != nil {
		r.Doubts = append(r.Doubts, fmt.Sprintf("after %s, the hero may have no chance to avoid a guard", m.Name))
	} else if m := a.Race(); m != nil {
		r.Doubts = append(r.Doubts, fmt.Sprintf("a win may rest on the timing of %s, or on exactly where someone stands", m.Name))
	}
	s.sound()
	s.proved = a.Safe() && len(r.Doubts) == 0 && len(r.Faults) == 0 && r.Walkthrough != nil
	s.noteMarks(route, complete)
}

// mattering counts the variables with a say in winning.
func (s *solver) mattering() int {
	return len(slices.DeleteFunc(slices.Clone(s.graph.Variables), func(v *trace.Variable) bool { return !s.survey.Matters(v) }))
}

func (s *solver) proveByGains() bool {
	var route plan.Route
	var stages int
	if s.graph.Guard(func() { route, stages = gains.Prove(s.survey, gainsWork) }) != nil || route == nil {
		return false
	}
	planner := s.planner()
	if route = s.walk(planner, route); route == nil {
		return false
	}
	s.sound()
	s.proved, s.found.Work.States, s.found.Work.Variables = len(s.found.Faults) == 0, float64(stages), s.mattering()
	s.noteMarks(route, true)
	return true
}

// planner returns one that minds only the variables with a say in winning.
func (s *solver) planner() *plan.Planner {
	p := plan.New(s.graph)
	p.Matters, p.Stops = s.survey.Matters, s.survey.Loops()
	return p
}

// safely reports whether a step is one that the player can be sure of.
func (s *solver) safely(step *trace.Step) bool {
	_, watched := s.survey.Timely()
	return step.Odds <= model.Chancy && (!watched || step.Timing&model.Exposed == 0)
}

// play replays a route, polished if real play can follow that, and returns the one that it played.
func (s *solver) play(planner *plan.Planner, route plan.Route, goal plan.Goal) (plan.Route, *replay.Result, error) {
	if route == nil {
		return nil, nil, errors.New("no route there could be traced")
	}
	polisher := *planner
	if s.analysis != nil && !slices.ContainsFunc(route, func(step *trace.Step) bool { return !s.safely(step) }) {
		polisher.Admits = s.safely
	}
	polished := polisher.Polish(route, goal, polishWork)
	played, err := replay.Follow(s.model, planner, polished)
	if s.sound(); err != nil {
		polished = route
		played, err = replay.Follow(s.model, planner, route)
	}
	s.sound()
	return polished, played, err
}

// walk makes a winning route the walkthrough, and returns it as it was played, or nil.
func (s *solver) walk(planner *plan.Planner, route plan.Route) plan.Route {
	route, played, err := s.play(planner, route, plan.Wins)
	if err != nil {
		s.unconfirmed("a route seems to win", err)
		return nil
	}
	s.found.Walkthrough = newRoute(played)
	s.found.chart = s.newChart(planner, route)
	return route
}

func (s *solver) unconfirmed(what string, err error) {
	s.found.Doubts = append(s.found.Doubts, fmt.Sprintf("%s, but %v; it may depend on timing", what, err))
}

func (s *solver) findWin() plan.Route {
	waypoints := s.analysis.Win(trace.State{})
	if waypoints == nil {
		return nil
	}
	planner := s.planner()
	if s.analysis.Sure(trace.State{}) {
		planner.Admits = s.safely
	}
	return s.walk(planner, planner.Follow(trace.State{}, waypoints))
}

// reckless returns a planner that may take any step.
func (s *solver) reckless() *plan.Planner {
	p := s.planner()
	p.Admits = func(*trace.Step) bool { return true }
	return p
}

func (s *solver) findErrors() {
	reasons, planner := s.analysis.Reasons(model.Fails), s.reckless()
	for _, reason := range reasons[:min(len(reasons), mostFaults)] {
		route := planner.Follow(trace.State{}, s.analysis.RouteTo(model.Fails, reason))
		if _, played, err := s.play(planner, route, fails(reason)); err != nil {
			s.unconfirmed("a route seems to lead to the error "+reason, err)
			s.suspectsError = true
		} else {
			s.addError(played)
		}
	}
}

func fails(reason string) plan.Goal {
	return func(step *trace.Step) bool { return step.Outcome == model.Fails && step.Last().Reason == reason }
}

func (s *solver) findDeadEnds() {
	a, planner, tries := s.analysis, s.reckless(), 0
	fatal := func(step *trace.Step) bool { return step.Outcome == model.Continues && a.Stuck(step.After()) }
	for waypoints := range a.DeadEnds {
		route, cause := planner.Follow(trace.State{}, waypoints), waypoints[len(waypoints)-1].Move.Name
		if i := slices.IndexFunc(route, fatal); i >= 0 {
			route, cause = route[:i+1], route[i].Move.Name
		}
		if s.fatal[cause] {
			continue
		}
		route, played, err := s.play(planner, route, func(step *trace.Step) bool { return step.Move.Name == cause && fatal(step) })
		if err != nil {
			s.unconfirmed("no win seems to remain after "+cause, err)
		} else {
			s.addDeadEnd(route, played)
		}
		if tries++; s.count(DeadEnd) == mostFaults || tries == 2*mostFaults {
			return
		}
	}
}

func (s *solver) addDeadEnd(route plan.Route, played *replay.Result) {
	last := route[len(route)-1]
	s.add(Fault{Kind: DeadEnd, Message: "no win remains after " + s.label(last), Route: newRoute(played)})
	s.fatal[last.Move.Name] = true
}

const noWin = "no route leads to a win"

func needsGuess(screen string) string {
	return fmt.Sprintf("the only wins need a lucky guess at screen %q: known is false there", screen)
}

// findGuess reports a game that cannot be won, with the route that would win it if luck counted.
func (s *solver) findGuess() {
	fault, planner := Fault{Kind: Unwinnable, Message: noWin}, s.reckless()
	if route, played, err := s.play(planner, planner.Follow(trace.State{}, s.analysis.RouteTo(model.Wins, "")), plan.Wins); err == nil {
		for _, mark := range slices.Sorted(maps.Keys(marksOf(route))) {
			if screen, ok := strings.CutPrefix(mark, adapt.MarkGuessed); ok {
				fault.Message, fault.Route = needsGuess(screen), newRoute(played)
			}
		}
	}
	s.add(fault)
}

func marksOf(route plan.Route) map[string]bool {
	marks := map[string]bool{}
	for _, step := range route {
		for _, leaf := range step.Leaves {
			for _, mark := range leaf.Marks {
				marks[mark] = true
			}
		}
	}
	return marks
}

// noteMarks lists what is taken on trust and, if nothing was left open, what no route reaches.
func (s *solver) noteMarks(win plan.Route, complete bool) {
	marks := s.survey.Marks()
	var screens []string
	for mark := range marks {
		if screen, ok := strings.CutPrefix(mark, adapt.MarkTrusted); ok {
			screens = append(screens, screen)
		}
	}
	if s.trust(screens); !complete {
		return
	}
	doubtful := maps.Clone(marks)
	for mark := range marksOf(win) {
		delete(doubtful, mark)
	}
	// If this search runs out, they all count as reached.
	_ = s.graph.Guard(func() {
		if s.analysis != nil && len(doubtful) > 0 {
			reachable := s.analysis.Reachable(doubtful)
			maps.DeleteFunc(marks, func(mark string, _ bool) bool { return doubtful[mark] && !slices.Contains(reachable, mark) })
		}
	})
	s.found.Unreached = s.unreached(marks)
}
