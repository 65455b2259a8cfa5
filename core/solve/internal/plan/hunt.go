package plan

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
	"tallow/core/world"
)

// A Hunter looks for dead ends beside a way to win. Each that it finds is certain: even if nothing
// were ever used up or shut from there on, no win could be reached.
type Hunter struct {
	*Planner
	// Loosen, if set, returns a state from which the model allows more, and is quicker to follow.
	Loosen func(trace.State) trace.State
	// Paths bounds the runs spent on any one state.
	Paths int
	// Limit is the Work at which Hunt ends. Found is told of the route to each dead end.
	Limit int
	Found func(Route)
	// Seen is for Seek.
	Seen func(*trace.Step, func() Route)
	// Tried counts the states that have been looked at.
	Tried int

	verdicts map[string]bool
	// ruined has the latest closures with no win in them.
	ruined []*trace.Closure
}

// mostValues is how many values a variable may have before there is no telling, and mostLeaves how many a closure.
const mostValues, mostLeaves = 200, 100_000

// Hopeless reports whether no win can be reached from a state. It says no as soon as the way seems open to all of another, if given.
func (h *Hunter) Hopeless(s trace.State, other *trace.State) bool {
	key := s.Key()
	if other != nil {
		key += "/"
	}
	if hopeless, known := h.verdicts[key]; known {
		return hopeless
	}
	if h.withinRuin(s) {
		return true
	}
	if h.Tried, s = h.Tried+1, h.loose(s); other != nil {
		other = new(h.loose(*other))
	}
	c, limit := h.Close(s, func(*trace.Variable) int { return mostValues }), h.Graph.Paths+h.Paths
	hopeless := c.Grow(func(leaf *trace.Node) bool {
		if h.Work += 4; h.Graph.Paths > limit || len(c.Leaves) > mostLeaves {
			return true
		}
		return leaf.Odds < model.Lucky && (leaf.Outcome == model.Wins || leaf.Outcome == model.Unknown || leaf.Doubts != nil) ||
			other != nil && len(c.Leaves)%16 == 0 && c.Covers(*other) || slices.ContainsFunc(leaf.Effects, func(e trace.Effect) bool { return c.Crowded(e.Variable) })
	}) && !slices.ContainsFunc(h.Variables, c.Crowded)
	if err := h.Model.Sound(); err != nil {
		trace.Stop(err)
	}
	if hopeless {
		const most = 16
		h.ruined = append(h.ruined[max(len(h.ruined)-most+1, 0):], c)
	}
	if h.verdicts == nil {
		h.verdicts = map[string]bool{}
	}
	if hopeless || h.Graph.Paths <= limit {
		h.verdicts[key] = hopeless
	}
	return hopeless
}

func (h *Hunter) loose(s trace.State) trace.State {
	if h.Loosen == nil {
		return s
	}
	return h.Loosen(s)
}

// withinRuin reports whether a state can only lead to what a hopeless one could.
func (h *Hunter) withinRuin(s trace.State) bool {
	s = h.loose(s)
	return slices.ContainsFunc(h.ruined, func(c *trace.Closure) bool { return c.Contains(s) })
}

func (h *Hunter) ruins(step *trace.Step) bool {
	return step.Outcome == model.Continues && !h.midway(step.To) && h.Hopeless(step.After(), nil)
}

func (h *Hunter) midway(p model.Place) bool {
	moves := h.InMode(p.Mode)
	return p.Mode != 0 && moves[0].Role != model.Deed
}

// sign is the same for steps that do the same thing.
func sign(step *trace.Step) string {
	text := fmt.Append(nil, step.Move.Name, step.Before.Zone, step.To.Zone)
	for _, change := range step.Changes {
		text = fmt.Append(text, " ", change.Variable.Number)
		if !change.Variable.Counts && change.Variable.Size() <= 64 {
			text = fmt.Append(text, "=", change.Value)
		}
	}
	return string(text)
}

// A turning is something else that could be done from a point on a way to win.
type turning struct {
	at     int
	detour Route
}

// Hunt tries the turnings off a route, which wins if it is longer than its opening.
// It spends all that it can, then takes each turning once, and then wanders at random.
func (h *Hunter) Hunt(route Route) {
	more := func() bool { return h.Work < h.Limit }
	var turnings []turning
	signs := map[string]bool{}
	for i := 1; i <= len(route) && route[i-1].Outcome == model.Continues && more(); i++ {
		if i > 1 && h.Walks(route[i-1]) {
			continue
		}
		for _, detour := range h.Options(route[i-1].After()) {
			step := detour[len(detour)-1]
			if step.Outcome != model.Continues {
				h.Seen(step, func() Route { return slices.Concat(route[:i], detour) })
			} else if !signs[sign(step)] && more() {
				signs[sign(step)], turnings = true, append(turnings, turning{i, detour})
			}
		}
	}
	for _, t := range spendings(turnings) {
		if more() {
			h.repeat(route, t)
		}
	}
	// The dead ends that are quick to see come first.
	paths := h.Paths
	for _, h.Paths = range []int{paths / 16, paths} {
		for i := 0; i < len(turnings) && more(); i++ {
			h.turn(route, turnings[i])
		}
	}
	random := rand.New(rand.NewPCG(uint64(h.Tried), 1))
	for tries := 0; more() && len(turnings) > 0 && tries < 20*len(turnings); tries++ {
		h.wander(route, turnings[random.IntN(len(turnings))], random)
	}
}

// judge reports a detour that ends in a dead end.
func (h *Hunter) judge(route Route, t turning) {
	last := t.detour[len(t.detour)-1]
	if h.midway(last.To) || len(route) > t.at && h.CarryOut(last.After(), h.Deeds(route[t.at:]), Wins) != nil {
		return
	}
	if before := route[t.at-1].After(); h.Hopeless(last.After(), map[bool]*trace.State{true: &before}[len(t.detour) == 1 || h.Walks(t.detour[len(t.detour)-2])]) {
		h.report(slices.Concat(route[:t.at], t.detour), t.at)
	}
}

// turn tries one turning, unless one more step seems to take it back.
func (h *Hunter) turn(route Route, t turning) {
	step := t.detour[len(t.detour)-1]
	before, back := step.Before, false
	if step.To.Mode != before.Mode && !h.changes(step) {
		return
	}
	h.expand(position{State: step.After()}, func(_ position, next *trace.Step) {
		after := next.After()
		back = back || next.Outcome == model.Continues && (next.To.Zone == before.Zone || step.To.Zone == before.Zone) &&
			!slices.ContainsFunc(slices.Concat(step.Changes, next.Changes), func(e trace.Effect) bool {
				return !e.Variable.Counts && after.Value(e.Variable) != before.Value(e.Variable)
			})
	})
	if !back {
		h.judge(route, t)
	}
}

// repeat does a deed again and again, and whatever else it takes to do it once more.
func (h *Hunter) repeat(route Route, t turning) {
	const mostTimes = 2000
	seeking := 100 * len(h.InMode(0))
	deed := Deed{Step: t.detour[len(t.detour)-1]}
	again := func(step *trace.Step) bool {
		return step.Move.Name == deed.Move.Name && h.changes(step) && h.likeness(step, deed) > 0
	}
	// What is left to spend, or can still be earned, would keep hope alive.
	others := func(step *trace.Step) bool {
		return step.Outcome == model.Continues && slices.ContainsFunc(step.Changes, func(e trace.Effect) bool {
			return isAmount(e.Variable.Value(e.Value)) && slices.ContainsFunc(deed.Changes, func(own trace.Effect) bool { return own.Variable == e.Variable })
		})
	}
	at, times, limit := deed.After(), 0, h.Work+100*seeking
	for seen := map[string]bool{}; times < mostTimes && h.Work < limit && !seen[at.Key()]; times++ {
		seen[at.Key()] = true
		more := h.CarryOut(at, Plan{deed}, again)
		if more == nil {
			more = h.near(at, again, seeking*min(1+3*times, 15))
		}
		if more == nil && times > 0 {
			more = h.near(at, others, seeking*15)
		}
		if more == nil {
			break
		}
		t.detour, at = append(slices.Clip(t.detour), more...), more[len(more)-1].After()
	}
	if times > 0 {
		h.judge(route, t)
	}
}

// spendings returns a turning for each move that changes a number or a table, which doing it again
// may change further. One is enough for what most moves change, as they do the fuel of a lamp.
func spendings(turnings []turning) (spending []turning) {
	last := func(t turning) *trace.Step { return t.detour[len(t.detour)-1] }
	changers, listed := map[*trace.Variable]int{}, map[any]bool{}
	for _, t := range turnings {
		for _, change := range last(t).Changes {
			changers[change.Variable]++
		}
	}
	for _, t := range turnings {
		for _, change := range last(t).Changes {
			var key any = last(t).Move.Name
			if common := changers[change.Variable] > max(len(turnings)/3, 4); common && len(last(t).Changes) > 1 {
				continue
			} else if common {
				key = change.Variable
			}
			if isAmount(change.Variable.Value(change.Value)) && !listed[key] {
				listed[key], spending = true, append(spending, t)
			}
		}
	}
	return spending
}

// isAmount reports whether a value is a number, or a table with one in it.
func isAmount(value model.Value) bool {
	switch value := value.(type) {
	case world.Table:
		return isAmount(value.Tree())
	case world.Tree:
		return slices.ContainsFunc(value, func(e world.Entry) bool { return isAmount(e.Value) })
	}
	_, number := value.(float64)
	return number
}

func (h *Hunter) wander(route Route, t turning, random *rand.Rand) {
	for range 1 + random.IntN(30) {
		options := slices.DeleteFunc(h.Options(t.detour[len(t.detour)-1].After()), func(option Route) bool {
			last := option[len(option)-1]
			if last.Outcome != model.Continues {
				h.Seen(last, func() Route { return slices.Concat(route[:t.at], t.detour, option) })
			}
			return last.Outcome != model.Continues || last.Odds >= model.Unsure
		})
		if len(options) == 0 {
			break
		}
		t.detour = slices.Concat(t.detour, options[random.IntN(len(options))])
	}
	h.judge(route, t)
}

// near returns one of the shortest routes to a goal on which each step makes something true for the first time in the search, or nil.
func (p *Planner) near(from trace.State, goal Goal, work int) Route {
	s, only := &seeker{Planner: p, numbers: map[fact]int{}}, p.Only
	defer func() { p.Only = only }()
	// A move that has had many paths would have new ones at every turn, and would fill the search.
	const costly = 400
	p.Only = func(m *trace.Move) bool { return m.Cost < costly }
	var found *trail
	for todo, limit := []position{{State: from}}, p.Work+work; len(todo) > 0 && found == nil && p.Work < limit; todo = todo[1:] {
		p.expand(todo[0], func(before position, step *trace.Step) {
			known := len(s.numbers)
			if s.facts(step, func(int) {}); goal(step) && found == nil {
				found = before.then(step)
			} else if step.Outcome == model.Continues && (len(s.numbers) > known || step.To.Mode != step.Before.Mode && p.fresh(todo[0], step)) {
				todo = append(todo, before.after(step))
			}
		})
	}
	return found.route()
}

// fresh reports whether a step in or out of a conversation leads where its position has not been since it last changed anything.
func (p *Planner) fresh(at position, step *trace.Step) bool {
	for t := at.trail; t != nil && !p.changes(t.step); t = t.before {
		if t.step.Before.Mode == step.To.Mode {
			return false
		}
	}
	return true
}
