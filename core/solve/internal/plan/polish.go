package plan

import (
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// A Plan is a route with its walks left out, which makes it easy to shorten and to carry out from elsewhere.
type Plan []Deed

// A Deed is a step to be taken again, from whatever state.
type Deed struct {
	*trace.Step
	// pinned is set if it must be from the same zone.
	pinned bool
}

// Deeds returns the plan of a route.
func (p *Planner) Deeds(route Route) Plan {
	var plan Plan
	for i, step := range route {
		if !p.Walks(step) || i == len(route)-1 {
			plan = append(plan, Deed{step, true})
		}
	}
	return plan
}

func labels(step *trace.Step, kind trace.Kind) (all []int32) {
	for _, leaf := range step.Leaves {
		all = leaf.Labels(all, kind)
	}
	return all
}

// likeness scores how well a step stands in for a deed; 0 for not at all.
func (p *Planner) likeness(step *trace.Step, deed Deed) int {
	moved := deed.To.Zone != deed.Before.Zone
	if step.Outcome != deed.Outcome || step.Odds > deed.Odds || (step.To.Mode == 0) != (deed.To.Mode == 0) || moved && step.To.Zone != deed.To.Zone {
		return 0
	}
	wanted, alike, same := 0, 0, 0
	for _, change := range deed.Changes {
		if !p.matters(change.Variable) {
			continue
		}
		wanted++
		if i := slices.IndexFunc(step.Changes, func(e trace.Effect) bool { return e.Variable == change.Variable }); i >= 0 {
			if alike++; step.Changes[i].Value == change.Value || change.Variable.Counts {
				same++
			}
		}
	}
	chosen := slices.Equal(labels(step, trace.Choose), labels(deed.Step, trace.Choose))
	switch {
	case same == wanted && chosen && len(step.Changes) <= len(deed.Changes) && step.To.Mode == deed.To.Mode:
		return perfect
	case wanted > 0 && !moved && (alike == 0 || same < alike && labels(deed.Step, trace.Pick) != nil):
		return 0
	case chosen:
		alike++
	}
	return max(1, 1000+100*(alike+same)-len(step.Changes))
}

// do walks to where a deed can be done, and does it.
func (p *Planner) do(from position, deed Deed) (position, bool) {
	moves := p.InMode(from.Mode)
	m := deed.Move
	if m.Mode != from.Mode {
		i := slices.IndexFunc(moves, func(other *trace.Move) bool { return other.Mode != 0 && other.Name == m.Name && other.Role == m.Role })
		if i < 0 {
			return from, false
		}
		m = moves[i]
	}
	// Most deeds that fail would fail from anywhere, which is quicker to find out.
	there := from.State
	if there.Zone = deed.Before.Zone; from.Mode == 0 && p.try(m, there, trace.Trial{}, func(step *trace.Step) bool { return p.likeness(step, deed) == 0 }) {
		return from, false
	}
	return p.reach(from, m, trace.Trial{}, func(step *trace.Step) int {
		if deed.pinned && m.Mode == 0 && step.Before.Zone != deed.Before.Zone {
			return 0
		}
		return p.likeness(step, deed)
	})
}

// carryOut does those of the deeds that are possible, up to the goal, but gives up once it has had
// to leave out more than spare. It returns the deeds done, and where they end if that is the goal.
func (p *Planner) carryOut(at position, deeds Plan, goal Goal, spare int) (done Plan, end *trail) {
	for _, deed := range deeds {
		next, ok := p.do(at, deed)
		if !ok {
			if spare--; spare < 0 {
				break
			}
			continue
		}
		if at, done = next, append(done, Deed{next.step, deed.pinned}); goal(at.step) {
			return done, at.trail
		}
		if at.step.Outcome != model.Continues {
			break
		}
	}
	return done, nil
}

// CarryOut returns the route to a goal by those deeds of a plan that can be done from a state, or nil.
func (p *Planner) CarryOut(from trace.State, plan Plan, goal Goal) Route {
	_, end := p.carryOut(position{State: from}, plan, goal, len(plan))
	return end.route()
}

// positions returns the position before each deed of a plan that can be carried out.
func (p *Planner) positions(from trace.State, plan Plan) []position {
	list := []position{{State: from}}
	for _, deed := range plan {
		next, _ := p.do(list[len(list)-1], deed)
		list = append(list, position{State: next.State})
	}
	return list
}

// mostSkipped is how many later deeds may go along with one that is dropped.
const mostSkipped = 6

// Polish returns a shorter route to the same goal if it can find one within some work. The hero
// does the nearest thing first, and starts no clock while anything else can be done.
func (p *Planner) Polish(route Route, goal Goal, work int) Route {
	const longest = 1500 // deeds; a longer route only counts
	from, limit := route[0].Before, p.Work+work
	if len(p.Deeds(route)) > longest {
		return route
	}
	plan, end := p.carryOut(position{State: from}, p.Deeds(route), goal, 0)
	if end == nil {
		return route
	}
	plan = p.shorten(from, p.unpin(from, plan, goal, limit), goal, limit)
	plan = p.shorten(from, p.tidy(from, plan, goal, limit), goal, limit)
	if polished := p.CarryOut(from, plan, goal); polished != nil {
		return polished
	}
	return route
}

// unpin lets each deed be done from the nearest zone, if that does as well.
func (p *Planner) unpin(from trace.State, plan Plan, goal Goal, limit int) Plan {
	var try func(first, last int)
	try = func(first, last int) {
		freed := slices.Clone(plan)
		for i := first; i < last; i++ {
			freed[i].pinned = false
		}
		if _, end := p.carryOut(position{State: from}, freed, goal, 0); end != nil {
			plan = freed
		} else if half := (first + last) / 2; half > first && p.Work < limit {
			try(first, half)
			try(half, last)
		}
	}
	try(0, len(plan))
	return plan
}

// shorten drops deeds until no single one can go.
func (p *Planner) shorten(from trace.State, plan Plan, goal Goal, limit int) Plan {
	for length := -1; length != len(plan) && p.Work < limit; {
		length = len(plan)
		before := p.positions(from, plan)
		for i := length - 2; i >= 0 && p.Work < limit; i-- {
			if i >= len(plan)-1 {
				continue
			}
			if rest, end := p.carryOut(before[i], plan[i+1:], goal, mostSkipped); end != nil {
				plan = append(plan[:i], rest...)
			}
		}
	}
	return plan
}

// tidy brings the nearest deed forward wherever the rest can still follow.
func (p *Planner) tidy(from trace.State, plan Plan, goal Goal, limit int) Plan {
	at := position{State: from}
	for i := 0; i < len(plan)-1 && p.Work < limit; i++ {
		for _, j := range p.byDistance(at, plan[i:]) {
			if j == 0 {
				break
			}
			if rest, end := p.carryOut(at, p.forward(plan[i:], j), goal, 0); end != nil {
				plan = append(plan[:i], rest...)
				break
			}
		}
		at, _ = p.do(at, plan[i])
		at.trail = nil
	}
	return plan
}

// forward returns a plan with one deed first, along with those of the conversation that it opens.
func (*Planner) forward(plan Plan, first int) Plan {
	last := first + 1
	for last < len(plan) && plan[last].Move.Mode != 0 {
		last++
	}
	return slices.Concat(plan[first:last], plan[:first], plan[last:])
}

// byDistance returns the indexes of the deeds that can be done next, nearest first.
func (p *Planner) byDistance(at position, plan Plan) []int {
	const horizon, hurry = 40, 1 << 20
	var possible []int
	distances := make([]int, len(plan))
	for i := 0; i < min(len(plan), horizon) && at.Mode == 0; i++ {
		if next, ok := p.do(at, plan[i]); ok {
			if possible, distances[i] = append(possible, i), next.length; plan[i].Timing&model.Hurries != 0 {
				distances[i] += hurry
			}
		}
	}
	slices.SortStableFunc(possible, func(a, b int) int { return distances[a] - distances[b] })
	return possible
}

// Focus reorders a route so that it first does only what is needed for its earliest step that suits.
func (p *Planner) Focus(route Route, suits, goal Goal, work int) Route {
	from, limit := route[0].Before, p.Work+work
	plan := p.unpin(from, p.Deeds(route), goal, limit)
	first := slices.IndexFunc(plan, func(deed Deed) bool { return suits(deed.Step) })
	if first <= 0 {
		return route
	}
	reached := func(step *trace.Step) bool {
		return step.Move.Name == plan[first].Move.Name && (suits(step) || goal(step))
	}
	needed := p.tidy(from, p.shorten(from, slices.Clone(plan[:first+1]), reached, limit), reached, limit)
	// What has been done by then is passed over, as it cannot be done again.
	rest := slices.DeleteFunc(slices.Clone(plan[:first]), func(deed Deed) bool {
		return deed.To.Mode == 0 && deed.Move.Mode == 0 && slices.ContainsFunc(needed, func(done Deed) bool { return done.Move == deed.Move })
	})
	var leave Plan
	for i := first + 1; i < len(plan) && plan[i].Move.Mode != 0; i++ {
		leave = append(leave, plan[i])
	}
	if focused := p.CarryOut(from, slices.Concat(needed, leave, rest, plan[first+1+len(leave):]), goal); focused != nil {
		return focused
	}
	return route
}

// Needs returns, for each deed of a route, the earlier ones without which it cannot be done, leaving
// out those that another of them needs. Once some work is spent, a deed is taken to be needed for the next.
func (p *Planner) Needs(route Route, work int) [][]int {
	plan, limit := p.unpin(route[0].Before, p.Deeds(route), Wins, p.Work), p.Work+work
	if len(plan)*len(plan) > work {
		limit = 0
	}
	all := make([][]int, len(plan))
	for without, at := range p.positions(route[0].Before, plan)[:len(plan)-1] {
		if p.Work > limit {
			all[without+1] = append(all[without+1], without)
			continue
		}
		for i := without + 1; i < len(plan); i++ {
			if next, ok := p.do(at, plan[i]); ok && i < len(plan)-1 {
				at = position{State: next.State}
			} else {
				all[i] = append(all[i], without)
			}
		}
	}
	direct := make([][]int, len(plan))
	for i, needed := range all {
		implied := make([]bool, len(plan))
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
