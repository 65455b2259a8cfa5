package search

import (
	"fmt"
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// A space is a game in terms of one key, with the states that play may reach.
type space struct {
	*key
	forest  *mdd.Forest
	levels  []level
	levelOf map[*trace.Variable]int
	ends    map[*shape][]end
	// clocked and watched say whether a Clock, and a Watch, has a say in winning.
	clocked, watched bool

	places  []model.Place
	numbers map[model.Place]int
	// Places between which the hero can always walk are one area, and share one set of states.
	areaOf []int
	areas  int
	links  []*link

	forward *growth
}

// An end is all the paths of a shape that have one class.
type end struct {
	class
	relation *mdd.Relation
}

// A link is the paths of one move that go between two areas and are alike but for the variables.
type link struct {
	linkKind
	number   int
	relation *mdd.Relation
}

type linkKind struct {
	move     *trace.Move
	from, to int // to is nowhere unless play continues
	outcome  model.Outcome
	reason   string
	odds     model.Odds
	timing   model.Timing
}

const nowhere = -1

// newSpace calls grown with the size of its forest, now and then.
func (k *key) newSpace(grown func(size int)) *space {
	s := &space{key: k, levelOf: map[*trace.Variable]int{}, ends: map[*shape][]end{}, numbers: map[model.Place]int{}}
	s.clocked, s.watched = k.forced(model.Clock), k.forced(model.Watch)
	var shapes []*shape
	seen := map[*shape]bool{}
	for _, m := range k.moves {
		k.shapes[m].each(seen, func(one *shape) { shapes = append(shapes, one) })
	}
	var sizes []int
	for i, v := range k.order() {
		l := level{Variable: v, size: v.Size()}
		if v.Counts {
			if l.counter = newCounter(v, shapes, k.Limits.Values(v)); l.counter == nil {
				trace.Stop(&ValuesError{v})
			}
			l.size = len(l.counter.spans)
		}
		s.levels, s.levelOf[v], sizes = append(s.levels, l), i, append(sizes, l.size)
	}
	s.forest = mdd.NewForest(sizes, grown)
	s.findAreas()
	s.findLinks()
	s.reach()
	return s
}

// endsOf returns the ends of a shape, each class once.
func (s *space) endsOf(of *shape) []end {
	if ends, known := s.ends[of]; known || of == nil {
		return ends
	}
	var classes []class
	parts := map[class][]*mdd.Relation{}
	add := func(c class, r *mdd.Relation) {
		if parts[c] == nil && r != nil {
			classes = append(classes, c)
		}
		if r != nil {
			parts[c] = append(parts[c], r)
		}
	}
	if of.class != nil && of.children == nil {
		add(*of.class, s.withEffects(of.effects, mdd.Identity))
	}
	for i, child := range of.children {
		var sure, unsure []mdd.Pair
		if of.fork != nil {
			sure, unsure = s.levels[s.levelOf[of.fork.Variable]].test(of.fork, of.labels[i])
		}
		for _, e := range s.endsOf(child) {
			switch {
			case of.class != nil:
				add(of.then(e.class), s.withEffects(of.effects, e.relation))
			case of.fork != nil:
				add(e.class, s.forest.Then(s.levelOf[of.fork.Variable], sure, e.relation))
				if e.odds = max(e.odds, model.Unsure); unsure != nil {
					add(e.class, s.forest.Then(s.levelOf[of.fork.Variable], unsure, e.relation))
				}
			default:
				add(e.class, e.relation)
			}
		}
	}
	ends := make([]end, len(classes))
	for i, c := range classes {
		ends[i] = end{c, s.forest.AnyOf(parts[c])}
	}
	s.ends[of] = ends
	return ends
}

func (s *space) withEffects(effects []trace.Effect, r *mdd.Relation) *mdd.Relation {
	for _, e := range effects {
		r = s.forest.Then(s.levelOf[e.Variable], s.levels[s.levelOf[e.Variable]].effect(e), r)
	}
	return r
}

func (s *space) place(p model.Place) int {
	n, known := s.numbers[p]
	if !known {
		n = len(s.places)
		s.numbers[p], s.places = n, append(s.places, p)
	}
	return n
}

// eachWay visits each end of each move from each zone where it can begin.
func (s *space) eachWay(visit func(m *trace.Move, e end, from, to int)) {
	for _, m := range s.moves {
		for _, e := range s.endsOf(s.shapes[m]) {
			if !s.watched {
				e.timing &= model.Patient | model.Displaced
			} else if e.timing&model.Exposed != 0 {
				e.odds = max(e.odds, model.Unsure)
			}
			for _, zone := range e.from.Zones {
				to := nowhere
				if e.outcome == model.Continues && e.to.Zone == model.Stay {
					to = s.place(model.Place{Zone: zone, Mode: e.to.Mode})
				} else if e.outcome == model.Continues {
					to = s.place(e.to)
				}
				visit(m, e, s.place(model.Place{Zone: zone, Mode: m.Mode}), to)
			}
		}
	}
}

// findAreas joins the places between which there are walks with no condition, and that no Clock tells apart.
func (s *space) findAreas() {
	s.place(model.Place{})
	walks, clocks := map[int][]int{}, map[int]string{}
	s.eachWay(func(m *trace.Move, e end, from, to int) {
		if m.Role == model.Clock {
			clocks[from] += fmt.Sprintf("%d %p %v ", m.Number, e.relation, class{nil, e.to, e.outcome, e.odds, e.timing, e.reason})
		} else if m.Role == model.Walk && to != nowhere && e.relation == mdd.Identity && e.odds == model.Sure && e.timing == 0 && e.to.Mode == 0 {
			walks[from] = append(walks[from], to)
		}
	})
	// This is Tarjan's search for strongly connected components.
	s.areaOf = slices.Repeat([]int{nowhere}, len(s.places))
	depth := make([]int, len(s.places)) // position on the stack, from 1
	var stack []int
	var visit func(place int) int
	visit = func(place int) int {
		if s.areaOf[place] != nowhere {
			return len(s.places)
		}
		if depth[place] > 0 {
			return depth[place]
		}
		stack = append(stack, place)
		depth[place] = len(stack)
		lowest := depth[place]
		for _, next := range walks[place] {
			if clocks[next] == clocks[place] {
				lowest = min(lowest, visit(next))
			}
		}
		if lowest == depth[place] {
			for _, member := range stack[lowest-1:] {
				s.areaOf[member] = s.areas
			}
			stack, s.areas = stack[:lowest-1], s.areas+1
		}
		return lowest
	}
	for place := range s.places {
		visit(place)
	}
}

func (s *space) findLinks() {
	known := map[linkKind]*link{}
	s.eachWay(func(m *trace.Move, e end, from, to int) {
		kind := linkKind{m, s.areaOf[from], nowhere, e.outcome, e.reason, e.odds, e.timing}
		if to != nowhere {
			kind.to = s.areaOf[to]
		}
		if kind.from == kind.to && e.relation == mdd.Identity && e.timing&model.Ambushed == 0 && (m.Role == model.Walk || m.Role == model.Deed) {
			return
		}
		l := known[kind]
		if l == nil {
			l = &link{linkKind: kind, number: len(s.links)}
			known[kind], s.links = l, append(s.links, l)
		}
		l.relation = s.forest.Either(l.relation, e.relation)
	})
}

func (s *space) start() []int32 { return make([]int32, len(s.levels)) }

// reach goes forward from the start, by the most reliable links first so that routes prefer them.
func (s *space) reach() {
	s.forward = s.newGrowth(nil)
	s.forward.add(s.areaOf[0], s.forest.Only(s.start()), nil, mdd.Empty)
	for odds := model.Sure; odds <= model.Lucky; odds++ {
		s.forward.saturate(func(l *link) bool { return l.odds <= odds })
	}
}

// reached reports whether play may take a link.
func (s *space) reached(l *link) bool {
	return s.forest.Image(s.forward.sets[l.from], l.relation) != mdd.Empty
}

// find returns a state of one of some sets, one for each area, that stands for a state of the graph.
func (s *space) find(sets []mdd.Set, at trace.State) (area int, state []int32, found bool) {
	place, known := s.numbers[at.Place]
	if !known {
		return nowhere, nil, false
	}
	state, found = s.forest.Find(sets[s.areaOf[place]], func(level int, value int32) bool {
		return s.levels[level].holds(value, at.Value(s.levels[level].Variable))
	})
	return s.areaOf[place], state, found
}
