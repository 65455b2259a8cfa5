package trace

import (
	"slices"

	"tallow/core/solve/internal/model"
)

// A Closure is all that could happen from a state if no variable ever lost a value that it has had,
// and the hero could be in every zone visited at once. What is not in it cannot happen.
type Closure struct {
	*Graph
	// Leaves are those that can be reached, in a plausible order of play.
	Leaves []*Node
	// Allowance is how many values of a variable are followed; the others are left Waiting.
	Allowance func(*Variable) int

	from    State
	ranges  []*Range
	zones   map[int]bool
	modes   map[int]bool
	regions map[*model.Region]*gate
	gatesOf map[int][]*gate
	met     []bool
	todo    []branch
}

// A Range is what a Closure knows of one variable.
type Range struct {
	// Followed and Waiting are the values of an ordinary variable, and Span those of a counter.
	Followed, Waiting []int32
	Span              Span
	// Forks are those that ask about it.
	Forks []*Node

	has map[int32]bool
}

// A gate holds the branches that wait for the hero to reach a region.
type gate struct {
	open    bool
	waiting []branch
}

// A branch is a child of a fork, or with no fork the root of a move.
type branch struct {
	fork  *Node
	label int32
	move  *Move
}

// Close starts the closure of a state. See Grow.
func (g *Graph) Close(from State, allowance func(*Variable) int) *Closure {
	c := &Closure{
		Graph: g, Allowance: allowance, from: from, zones: map[int]bool{}, modes: map[int]bool{},
		regions: map[*model.Region]*gate{}, gatesOf: map[int][]*gate{},
	}
	c.arrive(from.Place)
	return c
}

// Range returns what is known of a variable.
func (c *Closure) Range(v *Variable) *Range {
	for len(c.ranges) <= v.Number {
		first := c.from.Value(c.Variables[len(c.ranges)])
		c.ranges = append(c.ranges, &Range{Followed: []int32{first}, Span: Span{Low: first, High: first}})
	}
	return c.ranges[v.Number]
}

// Crowded reports whether v is asked about, and has values that have not been followed.
func (c *Closure) Crowded(v *Variable) bool {
	return len(c.Range(v).Waiting) > 0 && len(c.Range(v).Forks) > 0
}

// Values implements Guide.
func (c *Closure) Values(v *Variable) []int32 { return c.Range(v).Followed }

// Reaches implements Guide.
func (c *Closure) Reaches(region *model.Region) bool { return c.gate(region).open }

// Has reports whether n can be reached.
func (c *Closure) Has(n *Node) bool { return n.id < len(c.met) && c.met[n.id] }

// First returns the root of a move, or nil if its mode cannot be reached.
func (c *Closure) First(m *Move) *Node {
	if !c.Has(m.root) {
		return nil
	}
	return m.root
}

// Covers reports whether the zone of s and each of its values are in the closure. Counters do not count.
func (c *Closure) Covers(s State) bool {
	return c.zones[s.Zone] && !slices.ContainsFunc(c.Variables, func(v *Variable) bool {
		return !v.Counts && s.Value(v) != c.from.Value(v) && !c.Range(v).has[s.Value(v)]
	})
}

// Contains reports whether all that could happen from s is in the closure, which must be complete.
func (c *Closure) Contains(s State) bool {
	return c.zones[s.Zone] && c.modes[s.Mode] && !slices.ContainsFunc(c.Variables, func(v *Variable) bool { return !c.Allows(v, s.Value(v)) })
}

// Allows reports whether a value would add nothing to the closure.
func (c *Closure) Allows(v *Variable, value int32) bool {
	switch r := c.Range(v); {
	case len(r.Forks) == 0:
		return true
	case v.Counts:
		return r.Span.Has(value)
	default:
		return slices.Contains(r.Followed, value)
	}
}

// Grow completes the closure, unless enough, which is told of each new leaf, ends it early. It reports whether it did not.
func (c *Closure) Grow(enough func(leaf *Node) bool) bool {
	for ; len(c.todo) > 0; c.todo = c.todo[1:] {
		var n *Node
		if b := c.todo[0]; b.fork == nil {
			n = c.Root(b.move, c)
		} else {
			n = c.Child(b.fork, b.label, c)
		}
		if c.Has(n) {
			continue
		}
		if len(c.met) <= n.id {
			c.met = slices.Concat(c.met, make([]bool, c.nodes+1024+len(c.met)/2-len(c.met)))
		}
		if c.met[n.id] = true; n.id%256 == 0 {
			c.Beat()
		}
		if c.visit(n); n.Kind == Leaf && n.Outcome != model.Impossible && enough(n) {
			return false
		}
	}
	return true
}

func (c *Closure) visit(n *Node) {
	switch n.Kind {
	case Leaf:
		c.end(n)
	case Within:
		for i, region := range n.Regions {
			if g, b := c.gate(region), (branch{fork: n, label: int32(i)}); g.open {
				c.todo = append(c.todo, b)
			} else {
				g.waiting = append(g.waiting, b)
			}
		}
	case Choose, Pick, Fate:
		for label := range n.Against {
			c.todo = append(c.todo, branch{fork: n, label: label})
		}
	default:
		r := c.Range(n.Variable)
		r.Forks = append(r.Forks, n)
		c.fork(n, r.Followed)
	}
}

// fork follows some values of an ordinary variable through n, or all of a counter's.
func (c *Closure) fork(n *Node, values []int32) {
	if n.Variable.Counts {
		span := c.Range(n.Variable).Span
		span = Span{max(span.Low, n.Known.Low), min(span.High, n.Known.High), n.Known.Except}
		for label := No; label <= Yes; label++ {
			if _, possible := span.After(n, label); possible {
				c.todo = append(c.todo, branch{fork: n, label: label})
			}
		}
		return
	}
	last := int32(-1)
	for _, value := range values {
		if label := n.Label(value); label != last && n.Known.Has(value) {
			c.todo, last = append(c.todo, branch{fork: n, label: label}), label
		}
	}
}

func (c *Closure) end(leaf *Node) {
	if leaf.Outcome == model.Impossible {
		return
	}
	if c.Leaves = append(c.Leaves, leaf); leaf.Outcome != model.Continues {
		return
	}
	for _, e := range leaf.Effects {
		if e.Variable.Counts {
			c.widen(e)
		} else {
			c.offer(e.Variable, e.Value)
		}
	}
	for _, offer := range leaf.Offers {
		v := c.Variable(offer.Name)
		c.offer(v, v.Intern(offer.Value))
	}
	for _, zone := range leaf.OtherZones {
		c.arrive(model.Place{Zone: zone, Mode: leaf.To.Mode})
	}
	c.arrive(leaf.To)
}

func (c *Closure) widen(e Effect) {
	r := c.Range(e.Variable)
	low, high := min(r.Span.Low, e.Value), max(r.Span.High, e.Value)
	if e.Adds && e.Value > 0 {
		low, high = r.Span.Low, Top
	} else if e.Adds {
		low, high = Bottom, r.Span.High
	}
	if low != r.Span.Low || high != r.Span.High {
		r.Span = Span{Low: low, High: high}
		for _, n := range r.Forks {
			c.fork(n, nil)
		}
	}
}

// offer gives an ordinary variable a value.
func (c *Closure) offer(v *Variable, value int32) {
	r := c.Range(v)
	if value == r.Followed[0] || r.has[value] {
		return
	}
	if r.has == nil {
		r.has = map[int32]bool{}
	}
	if r.has[value] = true; len(r.Followed) < c.Allowance(v) {
		c.follow(v, value)
	} else {
		r.Waiting = append(r.Waiting, value)
	}
}

func (c *Closure) follow(v *Variable, value int32) {
	r := c.Range(v)
	r.Followed = append(r.Followed, value)
	for _, n := range r.Forks {
		c.fork(n, r.Followed[len(r.Followed)-1:])
	}
}

// Admit follows the waiting values that are wanted, and as many others as the Allowance now has room for.
func (c *Closure) Admit(v *Variable, wanted func(value int32) bool) {
	r := c.Range(v)
	waiting := r.Waiting
	r.Waiting = nil
	for _, value := range waiting {
		if wanted(value) || len(r.Followed) < c.Allowance(v) {
			c.follow(v, value)
		} else {
			r.Waiting = append(r.Waiting, value)
		}
	}
}

func (c *Closure) gate(region *model.Region) *gate {
	g := c.regions[region]
	if g == nil {
		g = &gate{open: slices.ContainsFunc(region.Zones, func(zone int) bool { return c.zones[zone] })}
		c.regions[region] = g
		for i := 0; !g.open && i < len(region.Zones); i++ {
			c.gatesOf[region.Zones[i]] = append(c.gatesOf[region.Zones[i]], g)
		}
	}
	return g
}

func (c *Closure) arrive(p model.Place) {
	if !c.modes[p.Mode] {
		c.modes[p.Mode] = true
		for _, m := range c.InMode(p.Mode) {
			c.todo = append(c.todo, branch{move: m})
		}
	}
	if p.Zone == model.Stay || c.zones[p.Zone] {
		return
	}
	c.zones[p.Zone] = true
	for _, g := range c.gatesOf[p.Zone] {
		c.todo, g.waiting, g.open = append(c.todo, g.waiting...), nil, true
	}
}
