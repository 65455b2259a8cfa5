package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/model"
)

// A space is a game in terms of one key, with the states that play reaches.
type space struct {
	*survey
	forest *mdd.Forest
	// variables is the key, by level.
	variables []*variable
	levels    map[*variable]int
	ofMove    map[*move][]*rule
	// walksFrom lists, for each place, the rules that only lead to another.
	walksFrom [][]*rule
	// Places between which the hero can always walk are one area, and share one set of states.
	areaOf []int
	areas  int
	links  []*link

	forward *growth
	// certain is what play reaches without any guessed rule.
	certain []mdd.Set
}

// A link is the rules of one move that go between two areas and are alike but for their cubes.
type link struct {
	linkKind
	rules    []*rule
	relation *mdd.Relation
}

type linkKind struct {
	move           *move
	from, to       int // to is nowhere unless play continues
	outcome        model.Outcome
	reason         string
	odds           model.Odds
	walks, guessed bool
}

const nowhere = -1

func (e *explorer) newSpace(k *key, forest *mdd.Forest) *space {
	s := &space{survey: e.survey(e.rules(k)), forest: forest, levels: map[*variable]int{}, ofMove: map[*move][]*rule{}}
	s.variables = s.order(e.variables, k)
	for level, v := range s.variables {
		s.levels[v] = level
	}
	s.walksFrom = make([][]*rule, len(s.places))
	for _, r := range s.rules {
		r.cube = slices.Clone(r.cube)
		for i := range r.cube {
			r.cube[i].Level = s.levels[e.variables[r.cube[i].Level]]
		}
		slices.SortFunc(r.cube, func(a, b mdd.Term) int { return a.Level - b.Level })
		s.ofMove[r.move] = append(s.ofMove[r.move], r)
		for _, place := range s.starts[r] {
			if r.walks() && s.after(r, place) != place {
				s.walksFrom[place] = append(s.walksFrom[place], r)
			}
		}
	}
	s.findAreas()
	s.findLinks()
	s.reach()
	return s
}

func (s *space) after(r *rule, place int) int { return s.numbers[r.result.After(s.places[place])] }

// findAreas is Tarjan's search for strongly connected components, over walks with no condition.
func (s *space) findAreas() {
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
		for _, r := range s.walksFrom[place] {
			if len(r.cube) == 0 {
				lowest = min(lowest, visit(s.after(r, place)))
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
	for _, r := range s.rules {
		for _, place := range s.starts[r] {
			kind := linkKind{
				move: r.move, from: s.areaOf[place], to: nowhere, outcome: r.result.Outcome,
				reason: r.result.Reason, odds: r.result.Odds, walks: r.walks(), guessed: r.guessed,
			}
			if kind.outcome == model.Continues {
				kind.to = s.areaOf[s.after(r, place)]
			}
			if kind.walks && kind.from == kind.to {
				continue
			}
			l := known[kind]
			if l == nil {
				l = &link{linkKind: kind}
				known[kind], s.links = l, append(s.links, l)
			}
			if len(l.rules) == 0 || l.rules[len(l.rules)-1] != r {
				l.rules = append(l.rules, r)
			}
		}
	}
	for _, l := range s.links {
		cubes := make([]mdd.Cube, len(l.rules))
		for i, r := range l.rules {
			cubes[i] = r.cube
		}
		l.relation = s.forest.Relate(cubes...)
	}
}

func (s *space) start() []int32 { return make([]int32, len(s.variables)) }

// reach goes forward from the start, by the most reliable links first so that routes prefer them.
func (s *space) reach() {
	s.forward = s.newGrowth(nil)
	s.forward.add(s.areaOf[0], s.forest.Only(s.start()), nil, mdd.Empty)
	for odds := model.Sure; odds <= model.Lucky; odds++ {
		s.forward.saturate(func(l *link) bool { return l.odds <= odds && !l.guessed })
	}
	s.certain = slices.Clone(s.forward.sets)
	s.forward.saturate(func(*link) bool { return true })
}

// union returns the states of the areas that have a place for which at is true.
func (s *space) union(sets []mdd.Set, at func(model.Place) bool) mdd.Set {
	all := mdd.Empty
	for place, p := range s.places {
		if at(p) {
			all = s.forest.Union(all, sets[s.areaOf[place]])
		}
	}
	return all
}

// conditions returns what the key must be like for a run to come to n.
func (s *space) conditions(n *node) mdd.Cube {
	var way []*node
	for ; n.parent != nil; n = n.parent {
		way = append(way, n)
	}
	var cube mdd.Cube
	for _, step := range slices.Backward(way) {
		// A far value is taken as reached: it is not, until its paths have been run.
		v := step.parent.variable
		if level, tracked := s.levels[v]; tracked && (v.far == 0 || step.label != v.far) {
			cube = narrowed(cube, level, step.label, step.parent.against)
		}
	}
	return cube
}
