package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
)

// A plan is a route with its walks left out, which makes it easy to shorten.
type plan struct {
	*space
	place int
	state []int32
	deeds []*rule
	// finish returns the rule that ends the route from a place and a state, if there is one.
	finish func(place int, state []int32) *rule
}

// A trail is a route, last step first.
type trail struct {
	before *trail
	rule   *rule
	place  int // where rule leads
	length int
	walked bool
}

func (t *trail) then(r *rule, place int) *trail {
	return &trail{before: t, rule: r, place: place, length: t.length + 1}
}

// A position is a state, with the shortest trail to each place at which the hero could be in it,
// shortest first.
type position struct {
	state  []int32
	trails []*trail
}

// spread returns the position from which the hero has walked on from the ends of trails, which are shortest first.
func (s *space) spread(state []int32, trails []*trail) position {
	at := position{state: state}
	seen := make([]bool, len(s.places))
	for walked := []*trail(nil); len(trails)+len(walked) > 0; {
		var t *trail
		if len(walked) == 0 || len(trails) > 0 && trails[0].length <= walked[0].length {
			t, trails = trails[0], trails[1:]
		} else {
			t, walked = walked[0], walked[1:]
		}
		if seen[t.place] {
			continue
		}
		seen[t.place], at.trails = true, append(at.trails, t)
		for _, r := range s.walksFrom[t.place] {
			if next := s.after(r, t.place); !seen[next] && r.cube.Accepts(state) {
				step := t.then(r, next)
				step.walked, walked = true, append(walked, step)
			}
		}
	}
	return at
}

// do carries out a deed, or else a rule of its move that changes the same variables, as a counter needs.
func (s *space) do(at position, deed *rule) (position, *rule) {
	if next, ok := s.apply(at, deed); ok {
		return next, deed
	}
	for _, r := range s.ofMove[deed.move] {
		if !r.cube.Accepts(at.state) || !r.resembles(deed) {
			continue
		}
		if next, ok := s.apply(at, r); ok {
			return next, r
		}
	}
	return at, nil
}

func (r *rule) resembles(other *rule) bool {
	changed := func(r *rule) (levels []int) {
		for _, t := range r.cube {
			if t.To != mdd.Any {
				levels = append(levels, t.Level)
			}
		}
		return levels
	}
	return !r.guessed && r.result.Outcome == other.result.Outcome && r.result.Odds <= other.result.Odds &&
		slices.Equal(changed(r), changed(other))
}

func (s *space) apply(at position, r *rule) (position, bool) {
	if !r.cube.Accepts(at.state) {
		return at, false
	}
	var trails []*trail
	for _, t := range at.trails {
		if r.startsAt(s.places[t.place]) {
			trails = append(trails, t.then(r, s.after(r, t.place)))
		}
	}
	if len(trails) == 0 {
		return at, false
	}
	return s.spread(r.cube.After(at.state), trails), true
}

func (p *plan) origin() position { return p.spread(p.state, []*trail{{place: p.place}}) }

// carryOut does those of the deeds that are possible, until it can finish. It returns the deeds
// done, and the whole trail if it finished.
func (p *plan) carryOut(at position, deeds []*rule) (done []*rule, whole *trail) {
	for {
		for _, t := range at.trails {
			if last := p.finish(t.place, at.state); last != nil {
				return done, t.then(last, p.after(last, t.place))
			}
		}
		var did *rule
		for ; did == nil && len(deeds) > 0; deeds = deeds[1:] {
			at, did = p.do(at, deeds[0])
		}
		if did == nil {
			return done, nil
		}
		done = append(done, did)
	}
}

// positions returns the position before each deed.
func (p *plan) positions() []position {
	list := []position{p.origin()}
	for i, deed := range p.deeds {
		next, _ := p.do(list[i], deed)
		list = append(list, next)
	}
	return list
}

// shorten drops deeds until no single one can go, and reports whether the plan finishes.
func (p *plan) shorten(pulse func()) bool {
	var whole *trail
	if p.deeds, whole = p.carryOut(p.origin(), p.deeds); whole == nil {
		return false
	}
	for length := -1; length != len(p.deeds); {
		length = len(p.deeds)
		before := p.positions()
		for i := length - 1; i >= 0; i-- {
			pulse()
			if rest, whole := p.carryOut(before[i], p.deeds[i+1:]); whole != nil {
				p.deeds = append(p.deeds[:i], rest...)
			}
		}
	}
	return true
}

// tidy reorders a plan that finishes, so that the hero always does the nearest thing that can be
// done now, and starts no clock while anything else can.
func (p *plan) tidy(pulse func()) {
	at := p.origin()
	for i := 0; i < len(p.deeds); i++ {
		pulse()
		for _, j := range p.byDistance(at, p.deeds[i:]) {
			if j == 0 {
				break
			}
			moved := slices.Concat(p.deeds[i+j:i+j+1], p.deeds[i:i+j], p.deeds[i+j+1:])
			if rest, whole := p.carryOut(at, moved); whole != nil {
				p.deeds = append(p.deeds[:i], rest...)
				break
			}
		}
		at, _ = p.do(at, p.deeds[i])
	}
}

// byDistance returns the indexes of the deeds that can be done next, nearest first.
func (s *space) byDistance(at position, deeds []*rule) []int {
	var possible []int
	distances := make([]int, len(deeds))
	for i, deed := range deeds {
		nearest := slices.IndexFunc(at.trails, func(t *trail) bool { return deed.startsAt(s.places[t.place]) })
		if nearest < 0 || !deed.cube.Accepts(at.state) {
			continue
		}
		possible, distances[i] = append(possible, i), at.trails[nearest].length
		if deed.result.Hurries {
			distances[i] += len(s.places)
		}
	}
	slices.SortStableFunc(possible, func(a, b int) int { return distances[a] - distances[b] })
	return possible
}

// polish shortens and tidies a plan that finishes.
func (p *plan) polish(pulse func()) {
	p.shorten(pulse)
	p.tidy(pulse)
	p.shorten(pulse)
}

// needs returns, for each deed and then for the finish, the earlier deeds without which it cannot
// be done, leaving out those that another of them needs.
func (p *plan) needs() [][]int {
	count := len(p.deeds)
	all := make([][]int, count+1)
	for without, at := range p.positions()[:count] {
		for i := without + 1; i < count; i++ {
			var did *rule
			if at, did = p.do(at, p.deeds[i]); did == nil {
				all[i] = append(all[i], without)
			}
		}
		all[count] = append(all[count], without)
	}
	direct := make([][]int, count+1)
	for i, needed := range all {
		implied := make([]bool, count)
		for _, need := range slices.Backward(needed) {
			if !implied[need] {
				direct[i] = append(direct[i], need)
			}
			for _, earlier := range all[need] {
				implied[earlier] = true
			}
		}
		slices.Reverse(direct[i])
	}
	return direct
}
