// Package plan finds and shortens routes, one state at a time. A route that it finds is there, but
// that it finds none shows nothing.
package plan

import (
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/search"
	"tallow/core/solve/internal/trace"
)

// A Route is steps that follow one another.
type Route []*trace.Step

// A Goal says whether a step ends a route.
type Goal func(*trace.Step) bool

// Wins is the Goal of a walkthrough.
func Wins(step *trace.Step) bool { return step.Outcome == model.Wins }

// A Planner works on one graph. Its methods may unwind, as the graph's do.
type Planner struct {
	*trace.Graph
	// Matters, if set, says which variables count. A walk that changes only others is still a mere walk.
	Matters func(*trace.Variable) bool
	// Admits, if set, says which steps may be taken. Otherwise all may that need no lucky guess.
	Admits func(*trace.Step) bool
	// Only, if set, says which moves other than walks are tried.
	Only func(*trace.Move) bool
	// Stops is for trace.Trial.
	Stops map[int]bool
	// Work counts the moves that have been tried.
	Work int

	walks map[int][]*trace.Move
	deeds []*trace.Move
}

// New returns a planner for which every variable matters.
func New(g *trace.Graph) *Planner {
	p := &Planner{Graph: g, walks: map[int][]*trace.Move{}}
	for _, m := range g.InMode(0) {
		if m.Role == model.Walk {
			p.walks[m.Zone] = append(p.walks[m.Zone], m)
		} else {
			p.deeds = append(p.deeds, m)
		}
	}
	return p
}

func (p *Planner) matters(v *trace.Variable) bool { return p.Matters == nil || p.Matters(v) }

func (p *Planner) changes(step *trace.Step) bool {
	return slices.ContainsFunc(step.Changes, func(e trace.Effect) bool { return p.matters(e.Variable) })
}

// Walks reports whether a step only gets the hero about.
func (p *Planner) Walks(step *trace.Step) bool {
	return step.Move.Role == model.Walk && step.Outcome == model.Continues && step.To.Mode == 0 && step.Odds == model.Sure && !p.changes(step)
}

// try yields the admitted steps of a move, and reports whether yield wanted them all.
func (p *Planner) try(m *trace.Move, from trace.State, how trace.Trial, yield func(*trace.Step) bool) bool {
	if p.Work++; p.Work%1024 == 0 {
		p.Beat()
	}
	how.Stops = p.Stops
	return p.Try(m, from, how, func(step *trace.Step) bool {
		return p.Admits == nil && step.Odds == model.Lucky || p.Admits != nil && !p.Admits(step) || yield(step)
	})
}

// A trail is a route, last step first.
type trail struct {
	before *trail
	step   *trace.Step
	length int
}

func (t *trail) then(step *trace.Step) *trail {
	if t == nil {
		return &trail{step: step, length: 1}
	}
	return &trail{t, step, t.length + 1}
}

func (t *trail) route() Route {
	var route Route
	for ; t != nil; t = t.before {
		route = append(route, t.step)
	}
	slices.Reverse(route)
	return route
}

// A position is a state and the way to it.
type position struct {
	trace.State
	*trail
}

func (at position) after(step *trace.Step) position { return position{step.After(), at.then(step)} }

// spread visits each zone that the hero can walk to, nearest first but last where a guard may look,
// until visit returns false. other, if set, is told of each step of a walk that does more.
func (p *Planner) spread(from position, visit func(position) bool, other func(position, *trace.Step)) {
	seen := map[int]bool{}
	for near, risky := []position{from}, []position(nil); len(near)+len(risky) > 0; near = near[1:] {
		if len(near) == 0 {
			near, risky = risky[:1:1], risky[1:]
		}
		at := near[0]
		if seen[at.Zone] {
			continue
		}
		if seen[at.Zone] = true; !visit(at) || at.Mode != 0 {
			return
		}
		for _, m := range p.walks[at.Zone] {
			p.try(m, at.State, trace.Trial{}, func(step *trace.Step) bool {
				switch {
				case !p.Walks(step) && other != nil:
					other(at, step)
				case !p.Walks(step) || seen[step.To.Zone]:
				case step.Timing&model.Exposed != 0:
					risky = append(risky, at.after(step))
				default:
					near = append(near, at.after(step))
				}
				return true
			})
		}
	}
}

// expand yields what can be done from a position after walking, each deed from the nearest zone
// where it can. It returns the positions that it walked to.
func (p *Planner) expand(from position, yield func(position, *trace.Step)) []position {
	var walked []position
	order := map[int]int{}
	p.spread(from, func(at position) bool {
		order[at.Zone], walked = len(walked), append(walked, at)
		return true
	}, yield)
	nearest := func(region *model.Region) (zone int, ok bool) {
		best := len(walked)
		for _, z := range region.Zones {
			if i, reached := order[z]; reached && i < best {
				best, zone = i, z
			}
		}
		return zone, best < len(walked)
	}
	moves := p.deeds
	if from.Mode != 0 {
		moves = p.InMode(from.Mode)
	}
	for _, m := range moves {
		if p.Only != nil && !p.Only(m) {
			continue
		}
		p.try(m, from.State, trace.Trial{Nearest: nearest, Hasty: true}, func(step *trace.Step) bool {
			if step.Outcome != model.Continues || step.To != step.Before.Place || p.changes(step) {
				yield(walked[order[step.Before.Zone]], step)
			}
			return true
		})
	}
	return walked
}

// Options returns what can be done from a state, after walking, that is more than getting about.
func (p *Planner) Options(from trace.State) (routes []Route) {
	p.expand(position{State: from}, func(at position, step *trace.Step) { routes = append(routes, at.then(step).route()) })
	return routes
}

// Zones returns those that the hero can walk to from a state, or into by a step that does more.
func (p *Planner) Zones(from trace.State) (zones []int) {
	p.spread(position{State: from}, func(at position) bool {
		zones = append(zones, at.Zone)
		return true
	}, func(_ position, step *trace.Step) {
		if step.Outcome == model.Continues {
			zones = append(zones, step.To.Zone)
		}
	})
	return zones
}

// Varies reports whether a step's move could have come to something else from another tile.
func (p *Planner) Varies(step *trace.Step) bool {
	anywhere := trace.Trial{Nearest: func(region *model.Region) (int, bool) { return region.Zones[0], true }}
	return !p.Try(step.Move, step.Before, anywhere, func(other *trace.Step) bool {
		stays := other.To.Zone == other.Before.Zone && step.To.Zone == step.Before.Zone
		return !slices.Equal(labels(other, trace.Choose), labels(step, trace.Choose)) ||
			other.Outcome == step.Outcome && (stays || other.To == step.To) && slices.Equal(other.Changes, step.Changes)
	})
}

// Distance counts the ways in which two states differ, but for counters.
func (p *Planner) Distance(a, b trace.State) (distance int) {
	for _, v := range p.Variables {
		if !v.Counts && a.Value(v) != b.Value(v) {
			distance += 2
		}
	}
	if a.Place != b.Place {
		distance++
	}
	return distance
}

// reach walks to the nearest zone in which pick takes a step of a move. pick returns how good one is; 0 for no good.
func (p *Planner) reach(from position, m *trace.Move, how trace.Trial, pick func(*trace.Step) int) (next position, ok bool) {
	p.spread(from, func(at position) bool {
		if m.Zone != model.Anywhere && m.Zone != at.Zone {
			return true
		}
		best := 0
		p.try(m, at.State, how, func(step *trace.Step) bool {
			if score := pick(step); score > best {
				best, next, ok = score, at.after(step), true
			}
			return best < perfect
		})
		return !ok
	}, nil)
	return next, ok
}

// perfect is a score that no other step need be compared with.
const perfect = 1 << 20

// Follow returns the steps that lead from a state through some waypoints, or nil if none do.
func (p *Planner) Follow(from trace.State, waypoints []search.Waypoint) Route {
	at := position{State: from}
	for _, w := range waypoints {
		var ok bool
		if at, ok = p.reach(at, w.Move, trace.Trial{}, func(step *trace.Step) int {
			if w.Fits(step) {
				return perfect
			}
			return 0
		}); !ok {
			return nil
		}
	}
	return at.route()
}
