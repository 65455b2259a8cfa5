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
	"strings"

	"tallow/core/diag"
	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/search"
	"tallow/core/solve/moves"
	"tallow/core/story"
)

// The budgets of a search whose Options give none.
const (
	DefaultPaths  = 300_000
	DefaultNodes  = 8_000_000
	DefaultValues = 1100
)

// fewValues is tried first, lest several counters with no bound use up the other budgets.
const fewValues = 128

// Options adjust a search. The zero value solves a new game with the default budgets.
type Options struct {
	// From is a moment to start at, from any version of the game.
	From *story.Snapshot
	// Paths bounds the runs of handlers, Nodes the memory for sets of states, and Values how many
	// values of one variable are followed.
	Paths, Nodes, Values int
	// Progress, if set, is called very often with the work done so far.
	Progress func(Work)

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
	options  Options
	model    *adapt.Model
	analysis *search.Analysis
	// values is how many of a variable the analysis follows.
	values int
}

func newSolver(game moves.Game, options Options) (*solver, error) {
	options.Paths = cmp.Or(options.Paths, DefaultPaths)
	options.Nodes = cmp.Or(options.Nodes, DefaultNodes)
	options.Values = cmp.Or(options.Values, DefaultValues)
	from, err := settled(game, options.From)
	if err != nil {
		return nil, err
	}
	m, err := adapt.New(game, from, mostModes)
	if err != nil {
		return nil, err
	}
	m.Shred = options.shred
	return &solver{options: options, model: m}, nil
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

const (
	// mostRenewals bounds the searches that end by finding the model out of date.
	mostRenewals = 64
	// mostModes is how many sets of locals one line of a handler may be resumed with.
	mostModes = 256
)

// search follows as many values as it must and can.
func (s *solver) search(ctx context.Context) error {
	few := min(fewValues, s.options.Values)
	if err := s.searchUpTo(ctx, few); err != nil || few == s.options.Values || len(s.analysis.Overflowed()) == 0 {
		return err
	}
	err := s.searchUpTo(ctx, s.options.Values)
	if errors.Is(err, search.ErrNodes) || err == nil && s.analysis.Work().Paths >= s.options.Paths {
		return s.searchUpTo(ctx, few)
	}
	return err
}

func (s *solver) searchUpTo(ctx context.Context, values int) (err error) {
	s.values, s.analysis = values, nil
	limits := search.Limits{Paths: s.options.Paths, Nodes: s.options.Nodes, Values: values}
	progress := func(search.Progress) {}
	if tell := s.options.Progress; tell != nil {
		progress = func(p search.Progress) { tell(Work{Paths: p.Paths, Nodes: p.Nodes}) }
	}
	for range mostRenewals {
		if s.analysis, err = search.Run(ctx, s.model, limits, progress); !errors.Is(err, adapt.ErrStale) {
			break
		}
		s.model.Renew()
	}
	return err
}

func (s *solver) report(ctx context.Context) *Report {
	r := &Report{fromSave: s.options.From != nil}
	err := s.search(ctx)
	if err == nil {
		r.Work.Variables, r.Work.States = len(s.analysis.Key()), s.analysis.States()
		err = s.examine(ctx, r)
	}
	if err != nil {
		r.Doubts = append(r.Doubts, s.explain(err))
	}
	r.Work.Paths, r.Work.Nodes = s.analysis.Work().Paths, s.analysis.Work().Nodes
	switch {
	case len(r.Faults) > 0:
		r.Verdict = r.Faults[0].Kind
	case len(r.Doubts) == 0 && s.analysis.Safe() && r.Walkthrough != nil:
		r.Verdict = Proved
	default:
		r.Verdict = Inconclusive
	}
	return r
}

func (s *solver) explain(err error) string {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "the time ran out (--timeout)"
	case errors.Is(err, context.Canceled):
		return "the search was interrupted"
	case errors.Is(err, search.ErrNodes):
		return fmt.Sprintf("the sets of states outgrew %d nodes (--max-nodes)", s.options.Nodes)
	case errors.Is(err, adapt.ErrStale):
		return "solid things are moved to too many places"
	}
	return err.Error()
}

// examine fills in the report of a search that finished.
func (s *solver) examine(ctx context.Context, r *Report) (err error) {
	if r.Doubts, err = s.analysis.Notes(ctx); err != nil {
		return err
	}
	// What was only sampled may hide the one way to win.
	blind := len(r.Doubts) > 0
	r.Doubts = append(r.Doubts, s.limitsMet()...)
	complete := len(r.Doubts) == 0
	if err := s.findErrors(ctx, r); err != nil {
		return err
	}
	switch {
	case s.analysis.Winnable():
		err = s.findDeadEnds(ctx, r)
	case blind:
		r.Doubts = append(r.Doubts, "no way to win was found")
	default:
		err = s.findGuess(ctx, r)
	}
	if err != nil {
		return err
	}
	route, err := s.findWin(ctx, r)
	if err != nil {
		return err
	}
	return s.findUnreached(ctx, r, route, complete)
}

func (s *solver) limitsMet() []string {
	var doubts []string
	for _, name := range s.analysis.Overflowed() {
		doubts = append(doubts, fmt.Sprintf("%s takes more than %d values (--max-values); "+
			"bound a counter with math.min, use vary for wording, and only index a table of flags", describe(s.model.Key(name)), s.values))
	}
	for _, reason := range s.analysis.Reasons(model.Unknown) {
		if reason == search.OutOfPaths {
			name, paths := s.analysis.Busiest()
			reason = fmt.Sprintf("the handlers have more than %d paths (--max-paths); %s alone took %d", s.options.Paths, name, paths)
		}
		doubts = append(doubts, reason)
	}
	return doubts
}

// mostFaults is how many errors, and how many dead ends, are reported.
const mostFaults = 8

// pulse returns ctx.Err, made to show that the solver is still at work.
func (s *solver) pulse(ctx context.Context) func() error {
	return func() error {
		if work := s.analysis.Work(); s.options.Progress != nil {
			s.options.Progress(Work{Paths: work.Paths, Nodes: work.Nodes})
		}
		return ctx.Err()
	}
}

// play replays a route. If real play cannot follow it, that is a doubt and the result is nil.
func (s *solver) play(ctx context.Context, r *Report, what string, route search.Route, replan replay.Replanner) (*replay.Result, error) {
	played, err := replay.Play(s.pulse(ctx), s.model, s.analysis.Key(), route, replan)
	if err != nil && ctx.Err() == nil {
		r.Doubts = append(r.Doubts, fmt.Sprintf("%s, but %v; it may depend on timing", what, err))
	}
	return played, ctx.Err()
}

func (s *solver) findErrors(ctx context.Context, r *Report) error {
	reasons := s.analysis.Reasons(model.Fails)
	for _, reason := range reasons[:min(len(reasons), mostFaults)] {
		route, err := s.analysis.RouteTo(ctx, model.Fails, reason)
		if err != nil {
			return err
		}
		played, err := s.play(ctx, r, "a route seems to lead to the error "+reason, route, nil)
		if err != nil {
			return err
		}
		if played != nil {
			cause := diag.From(playOf(route[len(route)-1]).Err)[0]
			r.Faults = append(r.Faults, Fault{Kind: ScriptError, Message: reason, Error: cause, Route: newRoute(played)})
		}
	}
	return nil
}

func (s *solver) findDeadEnds(ctx context.Context, r *Report) error {
	routes, err := s.analysis.DeadEnds(ctx, mostFaults)
	if err != nil {
		return err
	}
	for _, route := range routes {
		last := route[len(route)-1]
		cause := s.model.Moves()[last.Move].Name
		played, err := s.play(ctx, r, "no win seems to remain after "+cause, route, nil)
		if err != nil {
			return err
		}
		if played != nil && played.World != nil && s.winFrom(ctx, played.World) != nil {
			r.Doubts = append(r.Doubts, "whether a win remains after "+cause+" depends on timing")
		} else if played != nil {
			r.Faults = append(r.Faults, Fault{Kind: DeadEnd, Message: "no win remains after " + s.label(last), Route: newRoute(played)})
		}
	}
	return nil
}

// findGuess reports a game that cannot be won, with the route that would win it if luck counted.
func (s *solver) findGuess(ctx context.Context, r *Report) error {
	fault := Fault{Kind: Unwinnable, Message: "no route leads to a win"}
	route, err := s.analysis.RouteTo(ctx, model.Wins, "")
	for _, step := range route {
		for _, mark := range step.Result.Marks {
			if screen, ok := strings.CutPrefix(mark, adapt.MarkGuessed); ok {
				fault.Message = fmt.Sprintf("the only wins need a lucky guess at screen %q: known is false there", screen)
			}
		}
	}
	if route != nil {
		if played, err := replay.Play(s.pulse(ctx), s.model, s.analysis.Key(), route, nil); err == nil {
			fault.Route = newRoute(played)
		}
	}
	r.Faults = append(r.Faults, fault)
	return err
}

func (s *solver) findWin(ctx context.Context, r *Report) (search.Route, error) {
	route, needs, err := s.analysis.Win(ctx)
	if route == nil {
		return nil, err
	}
	r.chart = s.newChart(route, needs)
	played, err := s.play(ctx, r, "a route seems to win", route, s.replanner(ctx))
	if played != nil {
		r.Walkthrough = newRoute(played)
	}
	return route, err
}

func (s *solver) findUnreached(ctx context.Context, r *Report, win search.Route, complete bool) error {
	marks, err := s.analysis.Marks(ctx, win)
	if err != nil && (marks == nil || !errors.Is(err, search.ErrNodes)) {
		return err
	}
	for mark := range marks {
		if assumption, ok := strings.CutPrefix(mark, adapt.MarkAssumed); ok {
			r.Assumptions = append(r.Assumptions, assumption)
		}
	}
	slices.Sort(r.Assumptions)
	if complete {
		r.Unreached = s.unreached(marks)
	}
	return nil
}

func playOf(step search.Step) *adapt.Play {
	play, _ := step.Result.Detail.(*adapt.Play)
	return play
}
