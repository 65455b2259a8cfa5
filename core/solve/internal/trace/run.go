package trace

import (
	"math"
	"slices"

	"tallow/core/solve/internal/model"
)

// A Span is the numbers from Low to High, but for a few.
type Span struct {
	Low, High int32
	Except    []int32
}

// Bottom and Top stand for no bound.
const (
	Bottom = math.MinInt32
	Top    = math.MaxInt32
)

// Has reports whether value is in s.
func (s Span) Has(value int32) bool {
	return s.Low <= value && value <= s.High && !slices.Contains(s.Except, value)
}

// After returns the part of s for which a fork leads to a label, and whether there is any.
func (s Span) After(n *Node, label int32) (Span, bool) {
	switch {
	case n.Kind == Read:
		return Span{Low: label, High: label}, s.Has(label)
	case n.Kind == Is && label == Yes:
		return Span{Low: n.Against, High: n.Against}, s.Has(n.Against)
	case n.Kind == Is:
		s.Except = append(slices.Clip(s.Except), n.Against)
	case label == Yes:
		s.High = min(s.High, n.Against)
	default:
		s.Low = max(s.Low, n.Against+1)
	}
	for s.Low < s.High && slices.Contains(s.Except, s.Low) {
		s.Low++
	}
	return s, s.Has(s.Low)
}

// A tracer is the model.State of one run.
type tracer struct {
	*Graph
	guide Guide
	at    *Node
	// way is the nodes still to pass, last first.
	way   []*Node
	slots []slot
	// lost is set once the run has left its earlier path. A panic would have to cross the script.
	lost bool
}

// A slot is what a run knows of a variable.
type slot struct {
	*Variable
	was     Span
	effect  Effect
	written bool
}

// afterStale is how many more paths are run once the model is out of date, to learn all that is wrong
// with it, besides one for each move.
const afterStale = 50

// grown runs the move by way of n if that is a stub.
func (g *Graph) grown(n *Node, guide Guide) *Node {
	if n.Kind != stub {
		return n
	}
	if g.Beat(); g.Paths >= g.MostPaths {
		Stop(ErrPaths)
	}
	g.Paths++
	n.Move.Whole.Paths++
	n.Move.Whole.Cost += 1 + n.Move.depth*n.Move.depth/4
	t, result := g.trace(n, guide)
	t.at.Kind, t.at.End = Leaf, impossible
	if result.Outcome != model.Impossible {
		result.Detail = nil // it is large, and a route can run the few that it needs again
		t.at.End = &End{result, t.effects(result)}
	}
	for _, m := range g.adopt() {
		if m.Role == model.Rest || m.Role == model.Reply {
			m.Whole, m.depth = n.Move.Whole, n.Move.depth+1
		}
	}
	if err := g.Model.Sound(); err != nil && g.staleAt == 0 {
		g.staleAt = g.Paths
	} else if err != nil && g.Paths > g.staleAt+afterStale+len(g.InMode(0)) {
		Stop(err)
	}
	return n
}

var impossible = &End{}

func (t *tracer) effects(result model.Result) (effects []Effect) {
	for _, s := range t.slots {
		idle := s.effect.Adds && s.effect.Value == 0 || !s.effect.Adds && s.was.Low == s.effect.Value && s.was.High == s.effect.Value
		if s.written && !idle && result.Outcome == model.Continues {
			s.effect.Knows, s.effect.Was = s.was.Low == s.was.High, s.was.Low
			effects = append(effects, s.effect)
		}
	}
	slices.SortFunc(effects, func(a, b Effect) int { return a.Variable.Number - b.Variable.Number })
	return effects
}

// Retrace runs a leaf's path again, for its Detail.
func (g *Graph) Retrace(leaf *Node) model.Result {
	_, result := g.trace(leaf, nil)
	return result
}

func (g *Graph) trace(through *Node, guide Guide) (*tracer, model.Result) {
	t := &tracer{Graph: g, guide: guide, at: through.Move.root}
	for n := through; n.parent != nil; n = n.parent {
		t.way = append(t.way, n)
	}
	result := through.Move.Run(t)
	if t.lost || len(t.way) > 0 {
		Stop(&UnsteadyError{Move: through.Move.Name})
	}
	return t, result
}

func (t *tracer) slot(name string) *slot {
	v := t.Variable(name)
	for i := range t.slots {
		if t.slots[i].Variable == v {
			return &t.slots[i]
		}
	}
	t.slots = append(t.slots, slot{Variable: v, was: Span{Low: Bottom, High: Top}})
	return &t.slots[len(t.slots)-1]
}

// descend passes a fork, which it makes if it is new, and returns the label of the way taken.
func (t *tracer) descend(fork *Node, likely func() int32) int32 {
	n := t.at
	if last := len(t.way) - 1; last >= 0 {
		if t.lost = t.lost || n.Kind != fork.Kind || n.Variable != fork.Variable || n.Against != fork.Against; t.lost {
			return 0
		}
		t.at, t.way = t.way[last], t.way[:last]
		return t.at.label
	}
	if t.lost = t.lost || n.Kind != stub; t.lost {
		return 0
	}
	n.Kind, n.Variable, n.Against, n.Known, n.Regions = fork.Kind, fork.Variable, fork.Against, fork.Known, slices.Clone(fork.Regions)
	t.at = t.child(n, likely())
	return t.at.label
}

// ask returns the label for a question about a variable, with no fork if the answer is known.
func (t *tracer) ask(s *slot, kind Kind, against int32) int32 {
	fork := Node{Kind: kind, Variable: s.Variable, Against: against, Known: s.was}
	if s.written {
		return fork.Label(s.effect.Value)
	}
	if s.was.Low == s.was.High {
		return fork.Label(s.was.Low)
	}
	for label := No; kind != Read && label <= Yes; label++ {
		if _, possible := s.was.After(&fork, label); !possible {
			return Yes - label
		}
	}
	if s.Counts && s.tests == nil {
		s.tests = &Span{Low: against, High: against}
	} else if s.Counts {
		s.tests.Low, s.tests.High = min(s.tests.Low, against), max(s.tests.High, against)
	}
	label := t.descend(&fork, func() int32 {
		values := t.guide.Values(s.Variable)
		if i := slices.IndexFunc(values, s.was.Has); i >= 0 {
			return fork.Label(values[i])
		}
		return fork.Label(0)
	})
	s.was, _ = s.was.After(&fork, label)
	return label
}

func (t *tracer) Read(name string) model.Value {
	s := t.slot(name)
	return s.Value(t.ask(s, Read, 0))
}

func (t *tracer) Is(name string, value model.Value) bool {
	s := t.slot(name)
	return t.ask(s, Is, s.Intern(value)) == Yes
}

func (t *tracer) AtMost(name string, limit int) bool {
	s := t.slot(name)
	return t.ask(s, AtMost, s.Intern(float64(limit))) == Yes
}

func (t *tracer) Write(name string, value model.Value) {
	s := t.slot(name)
	s.effect, s.written = Effect{Variable: s.Variable, Value: s.Intern(value)}, true
}

func (t *tracer) Add(name string, amount int) {
	s := t.slot(name)
	s.effect, s.written = Effect{Variable: s.Variable, Value: int32(amount), Adds: true}, true
}

func (t *tracer) Within(regions ...*model.Region) int {
	return int(t.descend(&Node{Kind: Within, Against: int32(len(regions)), Regions: regions}, func() int32 {
		return int32(max(0, slices.IndexFunc(regions, t.guide.Reaches)))
	}))
}

func (t *tracer) Choose(n int) int { return t.choose(Choose, n) }
func (t *tracer) Pick(n int) int   { return t.choose(Pick, n) }
func (t *tracer) Fate(n int) int   { return t.choose(Fate, n) }

func (t *tracer) choose(kind Kind, n int) int {
	if n <= 1 {
		return 0
	}
	return int(t.descend(&Node{Kind: kind, Against: int32(n)}, func() int32 { return 0 }))
}
