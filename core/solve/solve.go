// Package solve proves that a game can always be won, or finds the route that breaks it.
//
//	report, err := solve.Solve(ctx, game, solve.Options{})
//	...
//	fmt.Print(report)
//
// It runs the game's real handlers over its real maps, and plays every route through the real tick
// before reporting it. docs/solver.md says what a proof covers.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tallow/core/diag"
	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/search"
	"tallow/core/solve/internal/trace"
	"tallow/core/solve/moves"
	"tallow/core/story"
)

// The budgets of a search whose Options give none.
const (
	DefaultPaths  = 300_000
	DefaultNodes  = 8_000_000
	DefaultValues = 1100
)

// Options adjust a search. The zero value solves a new game with the default budgets.
type Options struct {
	// From is a moment to start at, from any version of the game.
	From *story.Snapshot
	// Paths bounds the runs of handlers, Nodes the memory for sets of states, and Values how many
	// values of one variable are followed; a table may have sixteen times as many.
	Paths, Nodes, Values int
	// Progress, if set, is called very often with the work done so far.
	Progress func(Work)
	// Found, if set, is told of each fault as soon as it is certain.
	Found func(Fault)

	shred bool
}

// Solve searches the game, which it must have to itself meanwhile. A search that is cancelled or
// runs out of a budget is Inconclusive. The error is for a From that does not load.
func Solve(ctx context.Context, game moves.Game, options Options) (*Report, error) {
	s, err := newSolver(game, options)
	if err != nil {
		return nil, err
	}
	return s.report(ctx), nil
}

type solver struct {
	options Options
	model   *adapt.Model
	// ctx ends the stage that is running.
	ctx context.Context
	// These belong to the model as it is now, and are dropped when it is renewed.
	graph    *trace.Graph
	survey   *search.Survey
	analysis *search.Analysis
	hunter   *plan.Hunter
	winning  plan.Route
	// earlierPaths counts the runs for the models before.
	earlierPaths int
	examples     []*example

	found  Report
	proved bool
	// suspectsError is set if the model leads to an error by a route that real play could not follow.
	suspectsError bool
	// fatal has the moves of the dead ends that have been found.
	fatal map[string]bool
}

func newSolver(game moves.Game, options Options) (*solver, error) {
	options.Paths = cmp.Or(options.Paths, DefaultPaths)
	options.Nodes = cmp.Or(options.Nodes, DefaultNodes)
	options.Values = cmp.Or(options.Values, DefaultValues)
	from, err := settled(game, options.From)
	if err != nil {
		return nil, err
	}
	m, err := adapt.New(game, from)
	if err != nil {
		return nil, err
	}
	m.Shred = options.shred
	s := &solver{options: options, model: m, found: Report{fromSave: from != nil}, fatal: map[string]bool{}}
	s.graph = trace.New(m, options.Paths, s.pulse)
	return s, nil
}

// settled plays a moment, which may be nil, up to the player's next turn in this version of the game.
func settled(game moves.Game, moment *story.Snapshot) (*story.Snapshot, error) {
	if moment == nil {
		return moment, nil
	}
	s, err := story.Open(game, story.Settings{}, moment)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	s.World().Stop()
	s.Settle()
	return s.Snapshot(), nil
}

// pulse shows that the solver is still at work, and returns an error if it is to stop.
func (s *solver) pulse() error {
	if s.found.Work.Paths = s.earlierPaths + s.graph.Paths; s.options.Progress != nil {
		s.options.Progress(s.found.Work)
	}
	return s.ctx.Err()
}

// mostRenewals bounds the times that one stage may find the model out of date.
const mostRenewals = 64

// attempt runs a stage, again from its start each time that the model has to be renewed. If ctx has
// a deadline, the stage gets a share of the time that is left.
func (s *solver) attempt(ctx context.Context, share float64, stage func()) (err error) {
	if deadline, limited := ctx.Deadline(); limited && share < 1 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(share*float64(time.Until(deadline))))
		defer cancel()
	}
	s.ctx = ctx
	for range mostRenewals {
		if s.model.Sound() != nil {
			s.model.Renew()
			s.earlierPaths += s.graph.Paths
			s.graph, s.survey, s.analysis, s.hunter, s.winning = trace.New(s.model, s.options.Paths, s.pulse), nil, nil, nil, nil
		}
		if err = ctx.Err(); err != nil {
			return err
		}
		if err = s.graph.Guard(stage); !errors.Is(err, adapt.ErrStale) {
			break
		}
	}
	return err
}

// sound unwinds unless the model still holds, so that nothing is concluded from one that does not.
func (s *solver) sound() {
	if err := cmp.Or(s.model.Sound(), s.ctx.Err()); err != nil {
		trace.Stop(err)
	}
}

// decided reports whether there is a verdict that no later stage could change.
func (s *solver) decided() bool {
	return s.proved || len(s.found.Faults) > 0 && (s.found.Walkthrough != nil || s.found.Faults[0].Kind != DeadEnd)
}

// report goes from the quickest way to a verdict to the slowest.
func (s *solver) report(ctx context.Context) *Report {
	err := s.attempt(ctx, 0.4, func() { s.prove(true) })
	if !s.decided() && (err != nil || s.analysis.Overflowed != nil) {
		_ = s.attempt(ctx, 0.5, func() { s.hunt(firstHunt) }) // what it has found by then is kept
	}
	if !s.decided() && err != nil {
		err = s.attempt(ctx, 0.6, func() { s.prove(false) })
	}
	if !s.decided() && err == nil && s.model.Sharpen() {
		err = s.attempt(ctx, 0.5, func() { s.prove(false) })
	}
	r := &s.found
	if err != nil && !s.proved {
		r.Doubts, r.Costs = []string{s.explain(cmp.Or(ctx.Err(), err))}, s.costs()
	}
	if !s.decided() || s.suspectsError && s.count(ScriptError) == 0 {
		_ = s.attempt(ctx, 0.8, func() { s.searchTicks(err == nil && s.analysis != nil && s.analysis.Overflowed == nil) }) // the doubts stand if it cannot settle them
	}
	if !s.decided() && err != nil {
		_ = s.attempt(ctx, 1, func() { s.hunt(lastHunt) })
	}
	if r.Walkthrough == nil && !slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.Kind != DeadEnd }) {
		r.Doubts = append(r.Doubts, "no way to win was found")
	}
	switch r.Work.Paths = s.earlierPaths + s.graph.Paths; {
	case len(r.Faults) > 0:
		r.Verdict = r.Faults[0].Kind
	case s.proved:
		r.Verdict = Proved
	default:
		r.Verdict = Inconclusive
	}
	return r
}

// mostFaults is how many errors, and how many dead ends, are reported.
const mostFaults = 8

// add notes a fault that is certain, unless it has been already. Errors go first, then the shortest routes.
func (s *solver) add(fault Fault) {
	s.sound()
	r := &s.found
	if s.count(fault.Kind) == mostFaults || slices.ContainsFunc(r.Faults, func(f Fault) bool { return f.Message == fault.Message }) {
		return
	}
	rank := func(f Fault) int { return slices.Index([]Verdict{ScriptError, Unwinnable, DeadEnd}, f.Kind) }
	r.Faults = append(r.Faults, fault)
	slices.SortStableFunc(r.Faults, func(a, b Fault) int {
		if a.Kind != DeadEnd || b.Kind != DeadEnd {
			return rank(a) - rank(b)
		}
		return len(a.Route.journal.Steps) - len(b.Route.journal.Steps)
	})
	if fault.Kind == Unwinnable {
		r.Faults = slices.DeleteFunc(r.Faults, func(f Fault) bool { return f.Kind == DeadEnd })
	}
	if s.options.Found != nil {
		s.options.Found(fault)
	}
}

func (s *solver) count(kind Verdict) (n int) {
	for _, fault := range s.found.Faults {
		if fault.Kind == kind {
			n++
		}
	}
	return n
}

func (s *solver) addError(played *replay.Result) {
	s.add(Fault{Kind: ScriptError, Message: played.Fault.Error(), Error: diag.From(played.Fault)[0], Route: newRoute(played)})
}

func (s *solver) trust(screens []string) {
	s.found.Assumptions = nil
	for _, screen := range slices.Sorted(slices.Values(screens)) {
		s.found.Assumptions = append(s.found.Assumptions, fmt.Sprintf("screen %q ends only in the ways that its outcomes list, and can end in each", screen))
	}
}
