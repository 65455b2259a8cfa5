package plan

import (
	"container/heap"
	"math/big"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// A fact is a value of a variable, or with no variable a zone, or a mode counted down from -1.
type fact struct {
	variable *trace.Variable
	value    int32
}

// A lead is a step that a search has yet to look beyond.
type lead struct {
	*trail
	// met has the facts that came true on the way to the step; count includes the step's own.
	met   *big.Int
	count int
	// stale is set if the search has been to all its facts already, having met no fewer.
	stale bool
}

// leads is a heap. If curious, it has those first that are not stale, however little has happened on their way.
type leads struct {
	all     []*lead
	curious bool
}

func (h *leads) Len() int      { return len(h.all) }
func (h *leads) Swap(i, j int) { h.all[i], h.all[j] = h.all[j], h.all[i] }
func (h *leads) Push(x any)    { h.all = append(h.all, x.(*lead)) }

func (h *leads) Less(i, j int) bool {
	a, b := h.all[i], h.all[j]
	switch {
	case a.stale != b.stale && (h.curious || a.count == b.count):
		return b.stale
	case a.step.Odds != b.step.Odds && max(a.step.Odds, b.step.Odds) >= model.Unsure:
		return a.step.Odds < b.step.Odds
	case a.count != b.count:
		return a.count > b.count
	case a.step.Odds != b.step.Odds:
		return a.step.Odds < b.step.Odds
	}
	return a.length < b.length
}

func (h *leads) Pop() any {
	last := h.all[len(h.all)-1]
	h.all = h.all[:len(h.all)-1]
	return last
}

// A seeker prefers the ways on which most has happened, and among those the ones that show it something new.
type seeker struct {
	*Planner
	numbers map[fact]int
	novel   map[[2]int]bool
	// heaps both have every lead, and take turns.
	heaps [2]leads
}

// facts yields the numbers of what a step makes true.
func (s *seeker) facts(step *trace.Step, yield func(int)) {
	const highest = 1000 // a counter with no bound would never stop being new
	note := func(f fact) {
		if _, known := s.numbers[f]; !known {
			s.numbers[f] = len(s.numbers)
		}
		yield(s.numbers[f])
	}
	for _, change := range step.Changes {
		v := change.Variable
		if s.matters(v) && (!v.Counts || v.Tested(step.Before.Value(v), change.Value)) && max(change.Value, -change.Value) < highest {
			note(fact{v, change.Value})
		}
	}
	if step.To.Zone != step.Before.Zone {
		note(fact{nil, int32(step.To.Zone)})
	}
	if step.To.Mode != step.Before.Mode {
		note(fact{nil, int32(-1 - step.To.Mode)})
	}
}

func (s *seeker) add(t *trail, met *big.Int, count int) {
	l := &lead{trail: t, met: met, count: count, stale: true}
	s.facts(t.step, func(n int) { l.count += 1 - int(met.Bit(n)) })
	s.facts(t.step, func(n int) {
		l.stale = l.stale && s.novel[[2]int{l.count, n}]
		s.novel[[2]int{l.count, n}] = true
	})
	heap.Push(&s.heaps[0], l)
	heap.Push(&s.heaps[1], l)
}

// mostLeads bounds the memory of a search.
const mostLeads = 400_000

// Seek returns a route from a state to a goal, or nil if it has found none within some work.
// seen, if set, is told of each step that ends play, with a function that returns the route there.
func (p *Planner) Seek(from trace.State, goal Goal, work int, seen func(*trace.Step, func() Route)) Route {
	s := &seeker{Planner: p, numbers: map[fact]int{}, novel: map[[2]int]bool{}, heaps: [2]leads{{curious: true}}}
	visited := map[string]bool{from.Key(): true}
	var found *trail
	p.spread(position{State: from}, func(at position) bool {
		if at.trail != nil && goal(at.step) {
			found = at.trail
		}
		return found == nil
	}, nil)
	at, met, count := position{State: from}, new(big.Int), 0
	for limit := p.Work + work; found == nil && p.Work < limit && s.heaps[0].Len() < mostLeads; {
		for _, walked := range p.expand(at, func(before position, step *trace.Step) {
			switch t := before.then(step); {
			case goal(step) && (found == nil || step.Odds < found.step.Odds):
				found = t
			case step.Outcome == model.Continues:
				s.add(t, met, count)
			case seen != nil:
				seen(step, t.route)
			}
		})[1:] {
			if found == nil && goal(walked.step) {
				found = walked.trail
			}
		}
		for fresh := false; !fresh && found == nil; {
			from := &s.heaps[len(visited)%2]
			if from.Len() == 0 {
				return nil
			}
			next := heap.Pop(from).(*lead)
			at, met, count = position{next.step.After(), next.trail}, new(big.Int).Set(next.met), next.count
			s.facts(next.step, func(n int) { met.SetBit(met, n, 1) })
			key := at.Key()
			fresh, visited[key] = !visited[key], true
		}
	}
	return found.route()
}
