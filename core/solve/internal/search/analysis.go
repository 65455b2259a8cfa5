package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// An Analysis is a finished search. Its methods may unwind, as the graph's do.
type Analysis struct {
	*space
	// Overflowed are the variables that play takes through more values than Limits.Values.
	Overflowed []*trace.Variable
	// unfollowed has those too that were given up on, as no proof could come of them.
	unfollowed []*trace.Variable
	// sure is the states from which the player can certainly win. hopeful has those too from which a
	// win may need timing, and possible those too from which it may lie in what is not known.
	sure, hopeful, possible *growth
	// stuck is the states with no way to win. open is those that are neither stuck nor sure.
	stuck, open []mdd.Set
	grown       func(size int)
}

// Analyse searches the sets of states of a complete survey. It tells nodes of their size, now and then.
func (s *Survey) Analyse(nodes func(int)) *Analysis {
	a := &Analysis{grown: func(size int) {
		if nodes(size); size > s.Limits.Nodes {
			trace.Stop(ErrNodes)
		}
		s.Beat()
	}}
	for again := true; again; {
		a.space = nil // lets the old forest go first
		a.space = s.key.newSpace(a.grown)
		if again = a.deepen(); again {
			s.Complete()
		}
	}
	a.goBack()
	a.findStuck()
	nodes(a.forest.Size())
	return a
}

// deepen follows the waiting values that play reaches, and reports whether there were any.
func (a *Analysis) deepen() (found bool) {
	a.Overflowed, a.unfollowed = nil, nil
	hopeless := a.Reasons(model.Unknown) != nil
	for level, l := range a.levels {
		if !a.Crowded(l.Variable) {
			continue
		}
		reached := map[int32]bool{}
		for _, set := range a.forward.sets {
			for _, value := range a.forest.Values(set, level) {
				reached[value] = true
			}
		}
		wanted := func(value int32) bool { return reached[value] }
		switch most := a.Limits.Values(l.Variable); {
		case !slices.ContainsFunc(a.Range(l.Variable).Waiting, wanted):
		case len(reached) > most:
			a.Overflowed, a.unfollowed = append(a.Overflowed, l.Variable), append(a.unfollowed, l.Variable)
		case hopeless && len(reached) > eagerValues:
			a.unfollowed = append(a.unfollowed, l.Variable)
		default:
			// Growing fast keeps a variable from costing a search for each of its values.
			a.allowances[l.Variable] = min(4*a.Allowance(l.Variable), most)
			a.Admit(l.Variable, wanted)
			found = true
		}
	}
	return found
}

// having returns the states of a set in which a variable has one of some values.
func (s *space) having(set mdd.Set, v *trace.Variable, values ...int32) mdd.Set {
	pairs := make([]mdd.Pair, len(values))
	for i, value := range values {
		pairs[i] = mdd.Pair{From: value, To: value}
	}
	return s.forest.Image(set, s.forest.Then(s.levelOf[v], pairs, mdd.Identity))
}

func (a *Analysis) anywhere(l *link) mdd.Set { return a.forward.sets[l.from] }

func wins(l *link) bool { return l.outcome == model.Wins }

func upTo(odds model.Odds) func(*link) bool { return func(l *link) bool { return l.odds <= odds } }

// resumed returns a copy of a backward growth that may take any link from anywhere.
func (a *Analysis) resumed(g *growth) *growth {
	next := a.newGrowth(a.anywhere)
	copy(next.sets, g.sets)
	for area, history := range g.history {
		next.history[area] = slices.Clip(history)
	}
	if !a.clocked {
		copy(next.followed, g.followed)
	}
	return next
}

func (a *Analysis) goBack() {
	a.sure = a.newGrowth(a.unhurried())
	a.sure.retreat(wins, upTo(model.Sure))
	a.sure.retreat(wins, upTo(model.Chancy))
	a.hopeful = a.resumed(a.sure)
	a.hopeful.retreat(wins, upTo(model.Unsure))
	a.possible = a.resumed(a.hopeful)
	for _, v := range a.unfollowed {
		for area, reached := range a.forward.sets {
			a.possible.add(area, a.having(reached, v, a.Range(v).Waiting...), nil, mdd.Empty)
		}
	}
	a.possible.retreat(func(l *link) bool { return l.outcome == model.Unknown }, upTo(model.Unsure))
}

// unhurried returns, for each link, the states from which the player can take it whatever the clocks do.
// With no clock running that is all of them. With one, the player can wait for it; and if it only goes
// round, can walk to the right place and wait there until it has come round again.
func (a *Analysis) unhurried() func(*link) mdd.Set {
	if !a.clocked {
		return a.anywhere
	}
	var clocks []*trace.Move
	for _, m := range a.moves {
		if m.Role == model.Clock && a.shapes[m] != nil {
			clocks = append(clocks, m)
		}
	}
	// stopped returns the states of an area in which every clock but one has stopped.
	stopped := func(area int, but *trace.Move) mdd.Set {
		set := a.forward.sets[area]
		for _, m := range clocks {
			if v := a.Variable(m.Running); m != but && a.Matters(v) {
				set = a.forest.Minus(set, a.having(set, v, v.Intern(true)))
			} else if m != but {
				return mdd.Empty // it always runs
			}
		}
		return set
	}
	idle, calm := make([]mdd.Set, a.areas), make([]mdd.Set, a.areas)
	for area := range a.areas {
		idle[area] = stopped(area, nil)
		calm[area] = idle[area]
		for i := 0; i < len(clocks) && !a.watched; i++ {
			calm[area] = a.forest.Union(calm[area], a.recurring(clocks[i], area, stopped(area, clocks[i])))
		}
	}
	return func(l *link) mdd.Set {
		switch {
		case l.move.Mode != 0 || l.move.Role == model.Opening:
			return a.anywhere(l)
		case l.move.Role == model.Clock:
			return stopped(l.from, l.move)
		case l.timing&model.Patient != 0:
			return idle[l.from]
		}
		return calm[l.from]
	}
}

// recurring returns those of some states of an area to which a clock always comes back.
func (a *Analysis) recurring(clock *trace.Move, area int, states mdd.Set) mdd.Set {
	branches := false
	a.shapes[clock].each(map[*shape]bool{}, func(s *shape) {
		// Ends that begin in different zones are no choice.
		for i, child := range s.children {
			for _, other := range s.children[:i] {
				branches = branches || s.fork == nil && a.overlap(child, other)
			}
		}
	})
	var round *mdd.Relation
	for _, l := range a.links {
		if l.move != clock || l.from != area {
			continue
		}
		if l.to == area && l.odds == model.Sure && l.timing == 0 && !branches {
			round = a.forest.Either(round, l.relation)
		} else {
			states = a.forest.Minus(states, a.forest.Domain(states, l.relation))
		}
	}
	for {
		next := a.forest.Intersect(states, a.forest.Image(states, round))
		if next == states {
			return states
		}
		states = next
	}
}

// overlap reports whether two shapes can begin in the same zone.
func (a *Analysis) overlap(one, other *shape) bool {
	return slices.ContainsFunc(a.endsOf(one), func(e end) bool {
		return slices.ContainsFunc(a.endsOf(other), func(f end) bool { return slices.ContainsFunc(e.from.Zones, f.from.Has) })
	})
}

// findStuck finds the dead ends: between moves, the states with no way to win; in the middle of
// one, those with no way to its end. A state that lasts only until a patrol looks need not be sure.
func (a *Analysis) findStuck() {
	midway, fleeting := make([]bool, a.areas), make([]bool, a.areas)
	for place, p := range a.places {
		moves := a.InMode(p.Mode)
		midway[a.areaOf[place]] = len(moves) == 1 && (moves[0].Role == model.Rest || moves[0].Role == model.Reply)
	}
	for _, l := range a.links {
		if l.to != nowhere && l.timing&model.Fleeting != 0 {
			fleeting[l.to] = true
		}
	}
	ends := a.newGrowth(a.anywhere)
	finish := func(odds model.Odds) []mdd.Set {
		fair := func(l *link) bool { return midway[l.from] && l.odds <= odds }
		for _, l := range a.links {
			if fair(l) && l.to != nowhere && !midway[l.to] {
				ends.add(l.from, a.forest.Domain(a.anywhere(l), l.relation), l, mdd.Empty)
			}
		}
		ends.retreat(func(*link) bool { return true }, fair)
		return slices.Clone(ends.sets)
	}
	surelyEnds, mayEnd := finish(model.Chancy), finish(model.Unsure)
	for area, reached := range a.forward.sets {
		sure, possible := a.sure.sets[area], a.possible.sets[area]
		if midway[area] {
			sure, possible = surelyEnds[area], a.forest.Union(mayEnd[area], possible)
		} else if fleeting[area] {
			sure = possible
		}
		a.stuck, a.open = append(a.stuck, a.forest.Minus(reached, possible)), append(a.open, a.forest.Minus(possible, sure))
	}
}
