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
}

// mostValues is how many values a variable may have before there is no telling.
const mostValues = 200

// Hopeless reports whether no win can be reached from a state. It says no as soon as the way seems open to all of another, if given.
func (h *Hunter) Hopeless(s trace.State, other *trace.State) bool {
	key := s.Key()
	if hopeless, known := h.verdicts[key]; known {
		return hopeless
	}
	if h.Tried++; h.Loosen != nil {
		s = h.Loosen(s)
	}
	c, limit := h.Close(s, func(*trace.Variable) int { return mostValues }), h.Graph.Paths+h.Paths
	hopeless := c.Grow(func(leaf *trace.Node) bool {
		if h.Work += 4; h.Graph.Paths > limit || len(c.Leaves) > 8*h.Paths {
			return true
		}
		return leaf.Odds < model.Lucky && (leaf.Outcome == model.Wins || leaf.Outcome == model.Unknown || leaf.Doubts != nil) ||
			other != nil && len(c.Leaves)%16 == 0 && c.Covers(*other) || slices.ContainsFunc(leaf.Effects, func(e trace.Effect) bool { return c.Crowded(e.Variable) })
	}) && !slices.ContainsFunc(h.Variables, c.Crowded)
	if err := h.Model.Sound(); err != nil {
		trace.Stop(err)
	}
	if h.verdicts == nil {
		h.verdicts = map[string]bool{}
	}
	if hopeless || other == nil {
		h.verdicts[key] = hopeless
	}
	return hopeless
}

func (h *Hunter) ruins(step *trace.Step) bool {
	return step.Outcome == model.Continues && !h.midway(step.To) && h.Hopeless(step.After(), nil)
}

func (h *Hunter) midway(p model.Place) bool {
	moves := h.InMode(p.Mode)
	return p.Mode != 0 && moves[0].Role != model.Deed
}

// report cuts a route that ends in a dead end at its first step that surely is one, and tells of it.
func (h *Hunter) report(route Route, safe int) {
	last := len(route) - 1
	for safe < last {
		if half := (safe + last) / 2; h.ruins(route[half]) {
			last = half
		} else {
			safe = half + 1
		}
	}
	const polishing = 1_500_000
	fatal := route[last].Move.Name
	h.Found(h.Polish(route[:last+1], func(step *trace.Step) bool { return step.Move.Name == fatal && h.ruins(step) }, polishing))
}

// sign is the same for steps that do the same thing.
func sign(step *trace.Step) string {
	text := fmt.Sprint(step.Move.Name, step.Before.Zone, step.To.Zone)
	for _, change := range step.Changes {
		if text += fmt.Sprint(" ", change.Variable.Number); !change.Variable.Counts && change.Variable.Size() <= 64 {
			text += fmt.Sprint("=", change.Value)
		}
	}
	return text
}

// A turning is something else that could be done from a point on a way to win.
type turning struct {
	at     int
	detour Route
}

// Hunt tries the turnings off a route, which wins if it is longer than its opening.
// It takes each once, then takes each as often as it can, and then wanders at random.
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
				h.turn(route, turning{i, detour})
			}
		}
	}
	obsessions := map[string]bool{}
	for _, t := range turnings {
		if name := t.detour[len(t.detour)-1].Move.Name; !obsessions[name] && more() {
			obsessions[name] = true
			h.repeat(route, t)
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
	at, times, limit := deed.After(), 0, h.Work+10*seeking
	for seen := map[string]bool{}; times < mostTimes && h.Work < limit && !seen[at.Key()]; times++ {
		seen[at.Key()] = true
		more := h.CarryOut(at, Plan{deed}, again)
		if more == nil && (times > 0 || h.spends(deed.Step)) {
			more = h.near(at, again, seeking)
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

// spends reports whether a step changes a number or a table, which doing it again may change further.
func (*Hunter) spends(step *trace.Step) bool {
	return slices.ContainsFunc(step.Changes, func(e trace.Effect) bool {
		switch e.Variable.Value(e.Value).(type) {
		case float64, world.Table:
			return true
		}
		return false
	})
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
	s := &seeker{Planner: p, numbers: map[fact]int{}}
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
