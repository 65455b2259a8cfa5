package search

import (
	"slices"
	"sort"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// A growth is a set of states for each area that spreads along links, forward or backward. It
// remembers each stage, from which routes are traced.
type growth struct {
	*space
	// within has the states from which a backward growth may take a link. It is nil for a forward one.
	within  func(*link) mdd.Set
	sets    []mdd.Set
	history [][]stage
	// followed has the set that each link was last applied to.
	followed []mdd.Set
}

// A stage is an area's set just after a link, applied to source, made it grow.
type stage struct {
	set, source mdd.Set
	link        *link
}

func (s *space) newGrowth(within func(*link) mdd.Set) *growth {
	return &growth{
		space: s, within: within, sets: make([]mdd.Set, s.areas),
		history: make([][]stage, s.areas), followed: make([]mdd.Set, len(s.links)),
	}
}

func (g *growth) add(area int, states mdd.Set, by *link, source mdd.Set) bool {
	grown := g.forest.Union(g.sets[area], states)
	if grown == g.sets[area] {
		return false
	}
	g.sets[area], g.history[area] = grown, append(g.history[area], stage{grown, source, by})
	return true
}

// sides returns the area that l spreads from, and the one that it spreads to.
func (g *growth) sides(l *link) (from, to int) {
	if g.within != nil {
		return l.to, l.from
	}
	return l.from, l.to
}

// follow applies l until it adds nothing, and reports whether it added anything.
func (g *growth) follow(l *link) (grew bool) {
	for from, to := g.sides(l); g.followed[l.number] != g.sets[from]; {
		source := g.sets[from]
		g.followed[l.number] = source
		var found mdd.Set
		if g.within == nil {
			found = g.forest.Image(source, l.relation)
		} else {
			found = g.forest.Sources(g.within(l), l.relation, source)
		}
		grew = g.add(to, found, l, source) || grew
	}
	return grew
}

// saturate follows the allowed links until nothing grows. After each deed it walks wherever it can:
// that keeps the areas' sets alike, and so keeps them small.
func (g *growth) saturate(allowed func(*link) bool) {
	var deeds []*link
	walks := make([][]*link, g.areas)
	for _, l := range g.links {
		if from, _ := g.sides(l); l.to == nowhere || !allowed(l) {
			continue
		} else if l.move.Role == model.Walk {
			walks[from] = append(walks[from], l)
		} else {
			deeds = append(deeds, l)
		}
	}
	if g.within != nil {
		slices.Reverse(deeds)
	}
	walk := func(area int) {
		for todo := []int{area}; len(todo) > 0; todo = todo[1:] {
			for _, l := range walks[todo[0]] {
				if _, to := g.sides(l); g.follow(l) {
					todo = append(todo, to)
				}
			}
		}
	}
	for area := range g.areas {
		walk(area)
	}
	for busy := true; busy; g.Beat() {
		busy = false
		for _, l := range deeds {
			if _, to := g.sides(l); g.follow(l) {
				walk(to)
				busy = true
			}
		}
	}
}

// retreat starts a backward growth from each allowed link that ends play, and saturates it.
func (g *growth) retreat(last, allowed func(*link) bool) {
	for _, l := range g.links {
		if l.to == nowhere && last(l) && allowed(l) {
			g.add(l.from, g.forest.Domain(g.within(l), l.relation), l, mdd.Empty)
		}
	}
	g.saturate(allowed)
}

// first returns the earliest stage of an area that holds any of some states. There must be one.
func (g *growth) first(area int, states mdd.Set) stage {
	history := g.history[area]
	return history[sort.Search(len(history), func(i int) bool {
		return g.forest.Intersect(history[i].set, states) != mdd.Empty
	})]
}

// A Waypoint is one step of a route, after any walks that change nothing which matters.
type Waypoint struct {
	Move *trace.Move
	// Fits reports whether a step of the move is the one.
	Fits func(*trace.Step) bool
}

// waypoint returns the Waypoint that takes a link to a state, which is nil if play does not continue.
func (s *space) waypoint(l *link, to []int32) Waypoint {
	return Waypoint{l.move, func(step *trace.Step) bool {
		if step.Outcome != l.outcome || step.Odds > l.odds || step.Last().Reason != l.reason {
			return false
		}
		if place, known := s.numbers[step.To]; l.to == nowhere || !known || s.areaOf[place] != l.to {
			return l.to == nowhere
		}
		after := step.After()
		for i := range s.levels {
			if !s.levels[i].holds(to[i], after.Value(s.levels[i].Variable)) {
				return false
			}
		}
		return true
	}}
}

// routeTo returns a route from the start to one of some states of a forward growth, and that state.
func (g *growth) routeTo(area int, states mdd.Set) (route []Waypoint, last []int32) {
	for {
		at := g.first(area, states)
		after := g.forest.Least(g.forest.Intersect(at.set, states))
		if route == nil {
			last = after
		}
		if at.link == nil {
			slices.Reverse(route)
			return route, last
		}
		route = append(route, g.waypoint(at.link, after))
		area, states = at.link.from, g.forest.Sources(at.source, at.link.relation, g.forest.Only(after))
	}
}

// routeFrom returns a route from a state of a backward growth to the end of play.
func (g *growth) routeFrom(area int, state []int32) (route []Waypoint) {
	for {
		only := g.forest.Only(state)
		at := g.first(area, only)
		if at.link.to == nowhere {
			return append(route, g.waypoint(at.link, nil))
		}
		area, state = at.link.to, g.forest.Least(g.forest.Intersect(g.forest.Image(only, at.link.relation), at.source))
		route = append(route, g.waypoint(at.link, state))
	}
}
