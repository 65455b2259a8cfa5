package search

import (
	"math"
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// Winnable reports whether the start may have a way to win.
func (a *Analysis) Winnable() bool { return a.possible.sets[a.areaOf[0]] != mdd.Empty }

// Stuck reports whether a state is a dead end that the search came to.
func (a *Analysis) Stuck(s trace.State) bool {
	_, _, found := a.find(a.stuck, s)
	return found
}

// Sure reports whether the player can certainly win from a state.
func (a *Analysis) Sure(s trace.State) bool {
	_, _, found := a.find(a.sure.sets, s)
	return found
}

// Safe reports whether the player can certainly win from every state that play reaches.
func (a *Analysis) Safe() bool {
	filled := func(s mdd.Set) bool { return s != mdd.Empty }
	return !slices.ContainsFunc(a.stuck, filled) && !slices.ContainsFunc(a.open, filled) && a.Ambush() == nil
}

// Ambush returns a move that can leave the hero with no chance to avoid a guard, or nil.
func (a *Analysis) Ambush() *trace.Move {
	if i := slices.IndexFunc(a.links, func(l *link) bool { return l.timing&model.Ambushed != 0 && a.reached(l) }); i >= 0 {
		return a.links[i].move
	}
	return nil
}

// Race returns a move on which some state's way to win depends, and that the player cannot be sure of, or nil.
func (a *Analysis) Race() *trace.Move {
	for _, l := range a.links {
		open := a.open[l.from]
		if l.odds < model.Lucky && (wins(l) && a.forest.Image(open, l.relation) != mdd.Empty ||
			l.to != nowhere && a.forest.Sources(open, l.relation, a.sure.sets[l.to]) != mdd.Empty) {
			return l.move
		}
	}
	return nil
}

// States counts the reachable states that the key and the place tell apart.
func (a *Analysis) States() (states float64) {
	counts := map[mdd.Set]float64{}
	for _, area := range a.areaOf {
		set := a.forward.sets[area]
		if _, known := counts[set]; !known {
			counts[set] = a.forest.Count(set)
		}
		states = min(states+counts[set], math.MaxFloat64)
	}
	return states
}

// Reasons lists the reasons of the runs with an outcome that play may reach.
func (s *space) Reasons(outcome model.Outcome) []string {
	var reasons []string
	for _, l := range s.links {
		if l.outcome == outcome && !slices.Contains(reasons, l.reason) && s.reached(l) {
			reasons = append(reasons, l.reason)
		}
	}
	return reasons
}

// byOdds returns the links, the most reliable first.
func (a *Analysis) byOdds() []*link {
	return slices.SortedStableFunc(slices.Values(a.links), func(a, b *link) int { return int(a.odds) - int(b.odds) })
}

// RouteTo returns a route that ends with an outcome, for one of its Reasons, or nil.
func (a *Analysis) RouteTo(outcome model.Outcome, reason string) []Waypoint {
	for _, l := range a.byOdds() {
		if l.outcome == outcome && l.reason == reason && a.reached(l) {
			route, _ := a.forward.routeTo(l.from, a.forest.Domain(a.anywhere(l), l.relation))
			return append(route, a.waypoint(l, nil))
		}
	}
	return nil
}

// DeadEnds yields a route for each move that can turn a game that could be won into one that cannot.
func (a *Analysis) DeadEnds(yield func([]Waypoint) bool) {
	tried := map[*trace.Move]bool{}
	for _, l := range a.byOdds() {
		if l.to == nowhere || tried[l.move] {
			continue
		}
		states := a.forest.Sources(a.forest.Minus(a.anywhere(l), a.stuck[l.from]), l.relation, a.stuck[l.to])
		if states == mdd.Empty {
			continue
		}
		tried[l.move] = true
		route, last := a.forward.routeTo(l.from, states)
		fatal := a.forest.Least(a.forest.Intersect(a.forest.Image(a.forest.Only(last), l.relation), a.stuck[l.to]))
		if !yield(append(route, a.waypoint(l, fatal))) {
			return
		}
	}
}

// Win returns a winning route from a state, the surest that is known, or nil.
func (a *Analysis) Win(from trace.State) []Waypoint {
	if area, state, found := a.find(a.sure.sets, from); found {
		return a.sure.routeFrom(area, state)
	}
	if area, state, found := a.find(a.hopeful.sets, from); found {
		return a.hopeful.routeFrom(area, state)
	}
	return nil
}

// marksNodes is how much larger than the first search that for marks may grow. They do not decide a verdict.
const marksNodes = 300_000

// Reachable returns those of some marks that play may reach.
func (a *Analysis) Reachable(marks map[string]bool) []string {
	most := marksNodes + a.forest.Size()
	return a.findKey(marks).newSpace(func(size int) {
		if a.Beat(); size > most {
			trace.Stop(ErrNodes)
		}
	}).Reasons(model.Impossible)
}
