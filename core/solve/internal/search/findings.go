package search

import (
	"context"
	"maps"
	"math"
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// Winnable reports whether the start has a way to win, or may have one through something unknown.
func (a *Analysis) Winnable() bool { return a.forest.Has(a.backward.sets[a.areaOf[0]], a.start()) }

// Safe reports whether every state that play reaches has a known way to win.
func (a *Analysis) Safe() bool { return a.safe }

// Overflowed names the variables that play takes through more values than Limits.Values.
func (a *Analysis) Overflowed() []string {
	var names []string
	for _, v := range a.variables {
		if v.overflowed {
			names = append(names, v.name)
		}
	}
	return names
}

// States counts the reachable states that the key and the place tell apart.
func (a *Analysis) States() (states float64) {
	counts := map[mdd.Set]float64{}
	for _, area := range a.areaOf {
		set := a.certain[area]
		if _, known := counts[set]; !known {
			counts[set] = a.forest.Count(set)
		}
		states = min(states+counts[set], math.MaxFloat64)
	}
	return states
}

// Key names the variables that have a say in winning.
func (a *Analysis) Key() []string {
	names := make([]string, len(a.variables))
	for i, v := range a.variables {
		names[i] = v.name
	}
	return names
}

// Places lists the places that play reaches.
func (a *Analysis) Places() []model.Place {
	var places []model.Place
	for place, p := range a.places {
		if a.forward.sets[a.areaOf[place]] != mdd.Empty {
			places = append(places, p)
		}
	}
	return places
}

// Busiest names the move with the most paths.
func (a *Analysis) Busiest() (name string, paths int) {
	for _, m := range a.explorer.moves {
		if m.runs > paths {
			name, paths = m.Name, m.runs
		}
	}
	return name, paths
}

// Reasons lists the reasons of the runs with an outcome that play reaches.
func (a *Analysis) Reasons(outcome model.Outcome) []string {
	var reasons []string
	for _, l := range a.links {
		if l.outcome == outcome && !l.guessed && !slices.Contains(reasons, l.reason) &&
			slices.ContainsFunc(l.rules, func(r *rule) bool { return a.forest.Meets(a.certain[l.from], r.cube) }) {
			reasons = append(reasons, l.reason)
		}
	}
	return reasons
}

// RouteTo returns a short route that ends with an outcome, for one of its Reasons.
func (a *Analysis) RouteTo(ctx context.Context, outcome model.Outcome, reason string) (route Route, err error) {
	err = a.guard(ctx, func() {
		for _, l := range a.links {
			if l.outcome != outcome || l.reason != reason {
				continue
			}
			if states := a.forest.Image(a.certain[l.from], l.relation); states != mdd.Empty {
				route = a.routeThrough(l, states, func(*rule, int, []int32) bool { return true })
				return
			}
		}
	})
	return route, err
}

// DeadEnds returns a short route for each of up to most moves that can turn a game that could be
// won into one that cannot. That move is the route's last.
func (a *Analysis) DeadEnds(ctx context.Context, most int) (routes []Route, err error) {
	err = a.guard(ctx, func() {
		fatal := func(r *rule, place int, state []int32) bool {
			return !a.isStuck(place, state) && a.isStuck(a.after(r, place), r.cube.After(state))
		}
		tried, told := map[*move]bool{}, map[int]bool{}
		for _, l := range a.links {
			if l.to == nowhere || l.guessed || tried[l.move] || len(routes) == most {
				continue
			}
			states := a.forest.Sources(a.forest.Minus(a.certain[l.from], a.stuck[l.from]), l.relation, a.stuck[l.to])
			if states == mdd.Empty {
				continue
			}
			// A route into the middle of a move may have come through a dead end already.
			route := a.routeThrough(l, states, fatal)
			stuck := a.isStuck(0, a.start())
			route = route[:1+slices.IndexFunc(route, func(s Step) bool {
				before := stuck
				stuck = a.isStuck(s.place, s.state)
				return stuck && !before
			})]
			if last := route[len(route)-1].Move; !told[last] {
				routes = append(routes, route)
				told[last] = true
			}
			tried[l.move] = true
		}
	})
	slices.SortStableFunc(routes, func(a, b Route) int { return len(a) - len(b) })
	return routes, err
}

func (a *Analysis) isStuck(place int, state []int32) bool {
	return a.forest.Has(a.stuck[a.areaOf[place]], state)
}

// routeThrough returns a short route that ends with a rule of l for which good is true, as it is in states.
func (a *Analysis) routeThrough(l *link, states mdd.Set, good func(r *rule, place int, state []int32) bool) Route {
	p := &plan{space: a.space, state: a.start(), deeds: a.forward.deedsTo(l.from, states)}
	p.finish = a.finisher(l.rules, good)
	p.polish(a.pulse)
	return p.route(a.explorer, values{})
}

func (s *space) finisher(rules []*rule, good func(r *rule, place int, state []int32) bool) func(int, []int32) *rule {
	at := make([][]*rule, len(s.places))
	for _, r := range rules {
		for _, place := range s.starts[r] {
			at[place] = append(at[place], r)
		}
	}
	return func(place int, state []int32) *rule {
		for _, r := range at[place] {
			if r.cube.Accepts(state) && good(r, place, state) {
				return r
			}
		}
		return nil
	}
}

// winningPlan returns a plan, not yet shortened, from a state that is winning.
func (a *Analysis) winningPlan(place int, state []int32) *plan {
	area := a.areaOf[place]
	odds := model.Chancy
	if a.forest.Has(a.surely[area], state) {
		odds = model.Sure
	}
	wins := slices.DeleteFunc(slices.Clone(a.rules), func(r *rule) bool { return r.result.Outcome != model.Wins || r.result.Odds > odds })
	return &plan{
		space: a.space, place: place, state: state, deeds: a.backward.deedsFrom(area, state),
		finish: a.finisher(wins, func(*rule, int, []int32) bool { return true }),
	}
}

// Win returns a short winning route, or nil if none is known. needs has, for each of its steps that
// does not just walk, those among such steps on which it directly depends.
func (a *Analysis) Win(ctx context.Context) (route Route, needs [][]int, err error) {
	err = a.guard(ctx, func() {
		if a.forest.Has(a.winning[a.areaOf[0]], a.start()) {
			p := a.winningPlan(0, a.start())
			p.polish(a.pulse)
			route, needs = p.route(a.explorer, values{}), p.needs()
		}
	})
	return route, needs, err
}

// WinFrom returns a short winning route from any state of play, or nil if none is known. known is
// false if the search never came to that state. While the player follows a route, the next is shorter.
func (a *Analysis) WinFrom(ctx context.Context, at model.Place, read func(name string) model.Value) (route Route, known bool, err error) {
	now, state := values{}, a.start()
	for _, v := range a.explorer.variables {
		value, seen := v.numbers[read(v.name)]
		if len(v.readers) > 0 && (!seen || !v.written[value]) {
			return nil, false, nil
		}
		now[v] = value
	}
	for level, v := range a.variables {
		state[level] = now[v]
	}
	place, known := a.numbers[at]
	if !known || !a.forest.Has(a.certain[a.areaOf[place]], state) {
		return nil, false, nil
	}
	if !a.forest.Has(a.winning[a.areaOf[place]], state) {
		return nil, true, nil
	}
	err = a.guard(ctx, func() {
		p := a.winningPlan(place, state)
		p.polish(a.pulse)
		for done := range min(2, len(a.hinted)+1) {
			old := *p
			if old.deeds = a.hinted[done:]; old.shorten(a.pulse) && len(old.deeds) <= len(p.deeds) {
				p = &old
			}
		}
		a.hinted, route = p.deeds, p.route(a.explorer, now)
	})
	return route, true, err
}

// Notes returns the notes of the runs that play reaches, in order.
func (a *Analysis) Notes(ctx context.Context) (notes []string, err error) {
	err = a.guard(ctx, func() {
		notes = slices.Sorted(maps.Keys(a.met(a.space, func(r *model.Result) []string { return r.Notes })))
	})
	return notes, err
}

// marksNodes is how much larger than the first search that for marks may grow. They do not decide a verdict.
const marksNodes = 500_000

// Marks returns the marks of the runs that play reaches; those on the given route need no search.
// If it returns ErrNodes too, it may have a few marks too many.
func (a *Analysis) Marks(ctx context.Context, seen Route) (marks map[string]bool, err error) {
	of := func(r *model.Result) []string { return r.Marks }
	err = a.guard(ctx, func() {
		marks = a.met(a.space, of)
		doubtful := maps.Clone(marks)
		for _, step := range seen {
			for _, mark := range step.Result.Marks {
				delete(doubtful, mark)
			}
		}
		if k := a.explorer.findKey(func(mark string) bool { return doubtful[mark] }); !slices.Equal(k.has, a.key.has) {
			marks = a.met(a.newSpace(k, min(marksNodes+a.forest.Size(), a.explorer.limits.Nodes)), of)
		}
	})
	return marks, err
}

// met returns the names of the leaves whose conditions on the key of s play can meet.
func (a *Analysis) met(s *space, names func(*model.Result) []string) map[string]bool {
	found := map[string]bool{}
	for _, m := range a.explorer.moves {
		m.root.leaves(func(n *node) {
			if n.result.Outcome == model.Impossible || !slices.ContainsFunc(names(&n.result), func(name string) bool { return !found[name] }) {
				return
			}
			a.pulse()
			there := s.union(s.forward.sets, func(p model.Place) bool { return p.Mode == m.Mode && n.result.From.Has(p.Zone) })
			if s.forest.Meets(there, s.conditions(n)) {
				for _, name := range names(&n.result) {
					found[name] = true
				}
			}
		})
	}
	return found
}
