package search

import (
	"slices"
	"sort"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// A growth is a set of states for each area that spreads along links, forward or backward. It
// remembers each stage, from which routes are traced.
type growth struct {
	*space
	// within bounds a backward growth. It is nil for a forward one.
	within  []mdd.Set
	sets    []mdd.Set
	history [][]stage
	// followed has the set that each link was last applied to.
	followed map[*link]mdd.Set
}

// A stage is an area's set just after a link, applied to source, made it grow.
type stage struct {
	set, source mdd.Set
	link        *link
}

func (s *space) newGrowth(within []mdd.Set) *growth {
	return &growth{
		space: s, within: within, sets: make([]mdd.Set, s.areas),
		history: make([][]stage, s.areas), followed: map[*link]mdd.Set{},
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

// follow applies l until it adds nothing, and reports whether it added anything.
func (g *growth) follow(l *link) (grew bool) {
	from, to := l.from, l.to
	if g.within != nil {
		from, to = to, from
	}
	for g.followed[l] != g.sets[from] {
		source := g.sets[from]
		g.followed[l] = source
		var found mdd.Set
		if g.within == nil {
			found = g.forest.Image(source, l.relation)
		} else {
			found = g.forest.Sources(g.within[to], l.relation, source)
		}
		grew = g.add(to, found, l, source) || grew
	}
	return grew
}

// saturate follows the allowed links until nothing grows. After each that changes a variable it
// walks wherever it can: that keeps the areas' sets alike, and so keeps them small.
func (g *growth) saturate(allowed func(*link) bool) {
	var walks, deeds []*link
	for _, l := range g.links {
		switch {
		case l.outcome != model.Continues || !allowed(l):
		case l.walks:
			walks = append(walks, l)
		default:
			deeds = append(deeds, l)
		}
	}
	if g.within != nil {
		slices.Reverse(deeds)
	}
	walk := func() {
		for busy := true; busy; slices.Reverse(walks) {
			busy = false
			for _, l := range walks {
				busy = g.follow(l) || busy
			}
		}
	}
	walk()
	for busy := true; busy; {
		busy = false
		for _, l := range deeds {
			if g.follow(l) {
				walk()
				busy = true
			}
		}
	}
}

// first returns the earliest stage of an area that holds any of some states. There must be one.
func (g *growth) first(area int, states mdd.Set) stage {
	history := g.history[area]
	return history[sort.Search(len(history), func(i int) bool {
		return g.forest.Intersect(history[i].set, states) != mdd.Empty
	})]
}

// ruleBetween returns the rule of l that leads from one state to another.
func (l *link) ruleBetween(before, after []int32) *rule {
	return l.rules[slices.IndexFunc(l.rules, func(r *rule) bool {
		return r.cube.Accepts(before) && slices.Equal(r.cube.After(before), after)
	})]
}

// deedsTo returns rules, walks left out, that lead from the start to one of some states of a forward growth.
func (g *growth) deedsTo(area int, states mdd.Set) []*rule {
	var deeds []*rule
	for {
		at := g.first(area, states)
		if at.link == nil {
			slices.Reverse(deeds)
			return deeds
		}
		after := g.forest.Least(g.forest.Intersect(at.set, states))
		area = at.link.from
		states = g.forest.Sources(at.source, at.link.relation, g.forest.Only(after))
		before := g.forest.Least(g.forest.Intersect(g.first(area, states).set, states))
		if states = g.forest.Only(before); !at.link.walks {
			deeds = append(deeds, at.link.ruleBetween(before, after))
		}
	}
}

// deedsFrom returns rules, walks left out, that lead from a state of a backward growth to where it began.
func (g *growth) deedsFrom(area int, state []int32) []*rule {
	var deeds []*rule
	for {
		only := g.forest.Only(state)
		at := g.first(area, only)
		if at.link.to == nowhere {
			return deeds
		}
		next := g.forest.Least(g.forest.Intersect(g.forest.Image(only, at.link.relation), at.source))
		if !at.link.walks {
			deeds = append(deeds, at.link.ruleBetween(state, next))
		}
		area, state = at.link.to, next
	}
}
