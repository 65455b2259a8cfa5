// Package search decides whether every state that play can reach still has a way to win.
//
// It runs each move with every combination of the values that it reads (explore.go), keeps only the
// variables that have a say in progress (key.go), and applies the resulting rules to whole sets of
// states: forward from the start, then backward from the wins (growth.go). Values and paths beyond
// a first allowance are tried only once play is shown to reach them, and the search then repeats.
//
// Two shortcuts are unsound and are not taken: varying one variable at a time, and making a
// harmless-looking move at once (taking a key at once hides leaving without it).
package search

import (
	"context"
	"errors"
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// Limits are the budgets of a search. All must be positive.
type Limits struct {
	// Paths bounds the runs of moves, Nodes the branches in the diagrams, and Values those of one variable.
	Paths, Nodes, Values int
	// timid shrinks the first allowances, so that small tests exercise what follows them.
	timid bool
}

func (l Limits) allow(eager int) int {
	if l.timid {
		return 2
	}
	return eager
}

// Progress is the work done so far.
type Progress struct{ Paths, Nodes int }

// ErrNodes says that the sets of states outgrew Limits.Nodes.
var ErrNodes = errors.New("too many nodes")

// An UnsteadyError names a move that did two different things from the same state.
type UnsteadyError struct{ Move string }

func (e *UnsteadyError) Error() string { return e.Move + " does not always do the same thing" }

// OutOfPaths is the Reason of the Unknown outcomes that are left when Limits.Paths runs out.
const OutOfPaths = "out of paths"

// A stop unwinds a search from any depth.
type stop struct{ err error }

// An Analysis is a finished search, of which questions can be asked by one goroutine at a time.
// Each question returns an error if its context ends or the nodes run out.
type Analysis struct {
	*space
	explorer *explorer
	key      *key
	backward *growth
	// winning is the states with a known way to win, and surely those whose way needs no chance.
	// backward also has those that only may have a way.
	winning, surely []mdd.Set
	// stuck is the states that are certainly reached and are dead ends. safe is set if there may be none.
	stuck []mdd.Set
	safe  bool
	// hinted is the deeds of the last answer of WinFrom.
	hinted []*rule

	done     func() error
	progress func(Progress)
	nodes    int
}

// Run searches m. It calls progress very often.
func Run(ctx context.Context, m model.Model, limits Limits, progress func(Progress)) (*Analysis, error) {
	a := &Analysis{progress: progress}
	a.explorer = &explorer{model: m, limits: limits, pulse: a.pulse, named: map[string]*variable{}}
	err := a.guard(ctx, func() {
		a.explorer.explore(func(*node) bool { return false })
		for again := true; again; again = a.deepen() {
			if err := m.Sound(); err != nil {
				panic(stop{err})
			}
			a.explorer.abandon()
			a.key = a.explorer.findKey(func(string) bool { return false })
			a.space = nil // lets the old forest go first
			a.space = a.newSpace(a.key, limits.Nodes)
		}
		a.goBack()
		a.findStuck()
	})
	return a, err
}

func (a *Analysis) guard(ctx context.Context, work func()) (err error) {
	defer func() {
		if caught := recover(); caught != nil {
			stopped, ok := caught.(stop)
			if !ok {
				panic(caught)
			}
			err = stopped.err
		}
	}()
	a.done = ctx.Err
	work()
	return nil
}

func (a *Analysis) pulse() {
	if err := a.done(); err != nil {
		panic(stop{err})
	}
	a.progress(a.Work())
}

// Work returns the work done.
func (a *Analysis) Work() Progress { return Progress{Paths: a.explorer.paths, Nodes: a.nodes} }

func (a *Analysis) newSpace(k *key, mostNodes int) *space {
	return a.explorer.newSpace(k, mdd.NewForest(func(size int) {
		if a.nodes = max(a.nodes, size); size > mostNodes {
			panic(stop{ErrNodes})
		}
		a.pulse()
	}))
}

// deepen explores the waiting values and deferred paths that play reaches, and reports whether there were any.
func (a *Analysis) deepen() bool {
	e := a.explorer
	reached := a.union(a.forward.sets, func(model.Place) bool { return true })
	reaches := func(n *node) bool {
		a.pulse()
		return a.forest.Meets(reached, a.conditions(n))
	}
	found := false
	for level, v := range a.variables {
		if v.crowded() && !v.overflowed {
			found = e.admit(v, a.forest.Values(reached, level)) || found
		}
	}
	for _, m := range e.moves {
		if slices.ContainsFunc(m.deferred, reaches) {
			// A growing allowance keeps a move that feeds itself from costing a search for each path.
			m.allowance = m.runs + m.runs/4
			e.todo, m.deferred, found = append(e.todo, m.deferred...), nil, true
		}
	}
	e.explore(reaches)
	return found
}

// goBack finds the states from which there is a way to win, and then those from which there may be.
func (a *Analysis) goBack() {
	g := a.newGrowth(a.forward.sets)
	spread := func(outcome model.Outcome, allowed func(*link) bool) {
		for _, l := range a.links {
			if l.outcome == outcome && allowed(l) {
				g.add(l.from, a.forest.Image(g.within[l.from], l.relation), l, mdd.Empty)
			}
		}
		g.saturate(allowed)
	}
	spread(model.Wins, func(l *link) bool { return l.odds == model.Sure && !l.guessed })
	a.surely = slices.Clone(g.sets)
	spread(model.Wins, func(l *link) bool { return l.odds != model.Lucky && !l.guessed })
	a.winning = slices.Clone(g.sets)
	spread(model.Unknown, func(l *link) bool { return l.odds != model.Lucky })
	a.backward = g
}

// findStuck finds the dead ends: between moves, the states with no way to win; in the middle of
// one, those with no way to its end.
func (a *Analysis) findStuck() {
	midway := slices.Repeat([]bool{true}, a.areas)
	inMove := map[int]bool{}
	for _, m := range a.explorer.moves {
		inMove[m.Mode] = m.Midway
	}
	for place, p := range a.places {
		midway[a.areaOf[place]] = midway[a.areaOf[place]] && inMove[p.Mode]
	}
	ends := a.newGrowth(a.forward.sets)
	fair := func(l *link) bool { return midway[l.from] && l.odds != model.Lucky }
	for _, l := range a.links {
		switch {
		case !fair(l):
		case l.to == nowhere:
			ends.add(l.from, a.forest.Image(ends.within[l.from], l.relation), l, mdd.Empty)
		case !midway[l.to]:
			ends.add(l.from, a.forest.Sources(ends.within[l.from], l.relation, ends.within[l.to]), l, mdd.Empty)
		}
	}
	ends.saturate(fair)
	a.safe = true
	for area, reached := range a.forward.sets {
		good, possible := a.winning[area], a.backward.sets[area]
		if midway[area] {
			good, possible = ends.sets[area], ends.sets[area]
		}
		a.safe, a.stuck = a.safe && good == reached, append(a.stuck, a.forest.Minus(a.certain[area], possible))
	}
}
