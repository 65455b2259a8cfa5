package search

import (
	"slices"

	"tallow/core/solve/internal/mdd"
	"tallow/core/solve/internal/trace"
)

// A counter is followed only as far as the moves can tell its values apart.
//
// One that only rises is the same to every test once it is above them all, and likewise one that
// only falls. One that does both is exact within a window. Beyond that it is known to be at least
// some amount, or at most; a test that this does not settle goes both ways, and neither is sure.
type counter struct {
	// limits are the numbers at which some test changes its answer: between each and the next.
	limits       []int32
	rises, falls bool
	low, high    int32
	// stride divides all its values.
	stride int32

	spans   []span
	numbers map[span]int32
}

// A span is one value of a counter in the diagrams: some whole numbers from low to high.
type span struct{ low, high int32 }

// newCounter returns the counter for the shapes that use a variable, or nil if it has more than most values.
func newCounter(v *trace.Variable, shapes []*shape, most int) *counter {
	c := &counter{numbers: map[span]int32{}}
	var forks []*trace.Node
	var effects []trace.Effect
	room := 0
	for _, s := range shapes {
		if s.fork != nil && s.fork.Variable == v {
			if forks, c.limits = append(forks, s.fork), append(c.limits, s.fork.Against); s.fork.Kind == trace.Is {
				c.limits = append(c.limits, s.fork.Against-1)
			}
		}
		for _, e := range s.effects {
			if e.Variable != v {
				continue
			}
			if e.Knows, e.Was = false, 0; e.Adds {
				c.rises, c.falls, room = c.rises || e.Value > 0, c.falls || e.Value < 0, room+int(max(e.Value, -e.Value))
			} else {
				c.low, c.high = min(c.low, e.Value), max(c.high, e.Value)
			}
			c.stride, effects = gcd(c.stride, max(e.Value, -e.Value)), append(effects, e)
		}
	}
	slices.Sort(c.limits)
	c.limits, c.stride = slices.Compact(append(c.limits, trace.Top)), max(c.stride, 1)
	room = min(room, most/8*int(c.stride))
	if n := len(c.limits); n > 1 {
		c.low, c.high = min(c.low, c.limits[0])-int32(room), max(c.high, c.limits[n-2]+1)+int32(room)
	}
	c.number(c.of(0))
	slices.SortFunc(effects, func(a, b trace.Effect) int { return int(a.Value-b.Value)*2 + int(flag(a.Adds)) - int(flag(b.Adds)) })
	effects = slices.Compact(effects)
	for i := int32(0); int(i) < len(c.spans); i++ {
		for _, e := range effects {
			c.after(i, e)
		}
		for _, n := range forks {
			c.test(i, n, trace.No)
			c.test(i, n, trace.Yes)
		}
		if len(c.spans) > most {
			return nil
		}
	}
	return c
}

func gcd(a, b int32) int32 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (c *counter) number(s span) int32 {
	n, known := c.numbers[s]
	if !known {
		n = int32(len(c.spans))
		c.numbers[s], c.spans = n, append(c.spans, s)
	}
	return n
}

// of returns the span that stands for one value.
func (c *counter) of(value int32) span {
	i, _ := slices.BinarySearch(c.limits, value)
	class := span{trace.Bottom, c.limits[i]}
	if i > 0 {
		class.low = c.limits[i-1] + 1
	}
	switch {
	case !c.rises && !c.falls, !c.falls && class.high == trace.Top, !c.rises && class.low == trace.Bottom:
		return class
	case c.rises && c.falls && value > c.high:
		return c.widened(span{value, trace.Top})
	case c.rises && c.falls && value < c.low:
		return c.widened(span{trace.Bottom, value})
	}
	return span{value, value}
}

// widened keeps the one bound of a span near the window.
func (c *counter) widened(s span) span {
	if s.low < c.low {
		s.low = trace.Bottom
	} else {
		s.low = min(s.low, c.high+1)
		s.low += (c.stride - s.low%c.stride) % c.stride
	}
	if s.high > c.high {
		s.high = trace.Top
	} else {
		s.high = max(s.high, c.low-1)
		s.high -= (s.high%c.stride + c.stride) % c.stride
	}
	return s
}

// after returns the value that an effect leads to.
func (c *counter) after(value int32, e trace.Effect) int32 {
	s := c.spans[value]
	switch {
	case !e.Adds:
		return c.number(c.of(e.Value))
	case s.low == s.high:
		return c.number(c.of(s.low + e.Value))
	case !c.rises || !c.falls:
		return value
	}
	if s.low != trace.Bottom {
		s.low += e.Value
	}
	if s.high != trace.Top {
		s.high += e.Value
	}
	return c.number(c.widened(s))
}

// test returns what a value turns out to be if a fork leads to a label, and whether it surely does lead there.
func (c *counter) test(value int32, n *trace.Node, label int32) (values []int32, sure bool) {
	s := c.spans[value]
	whole := trace.Span{Low: s.low, High: s.high}
	part, possible := whole.After(n, label)
	if _, other := whole.After(n, trace.Yes-label); !possible {
		return nil, false
	} else if !other {
		return []int32{value}, true
	}
	if part.Low == trace.Bottom || part.High == trace.Top {
		return []int32{c.number(c.widened(span{part.Low, part.High}))}, false
	}
	for v := part.Low; v <= part.High; v++ {
		if v%c.stride == 0 {
			values = append(values, c.number(c.of(v)))
		}
	}
	return values, false
}

// A level is one variable of the key.
type level struct {
	*trace.Variable
	// counter is nil for an ordinary variable.
	counter *counter
	size    int
}

// holds reports whether a value in the diagrams stands for one in a trace.State.
func (l *level) holds(value, exact int32) bool {
	if l.counter == nil {
		return value == exact
	}
	return l.counter.spans[value].low <= exact && exact <= l.counter.spans[value].high
}

// effect returns the pairs of an effect.
func (l *level) effect(e trace.Effect) []mdd.Pair {
	if e.Knows && l.counter == nil {
		return []mdd.Pair{{From: e.Was, To: e.Value}}
	}
	pairs := make([]mdd.Pair, l.size)
	for value := range int32(l.size) {
		if pairs[value] = (mdd.Pair{From: value, To: e.Value}); l.counter != nil {
			pairs[value].To = l.counter.after(value, e)
		}
	}
	return pairs
}

// test returns the pairs with which a fork surely leads to a label, and those with which it only may.
func (l *level) test(n *trace.Node, label int32) (sure, unsure []mdd.Pair) {
	if n.Kind == trace.Read {
		return []mdd.Pair{{From: label, To: label}}, nil
	}
	for value := range int32(l.size) {
		if l.counter == nil && n.Label(value) == label {
			sure = append(sure, mdd.Pair{From: value, To: value})
		} else if l.counter != nil {
			values, surely := l.counter.test(value, n, label)
			for _, to := range values {
				if pair := (mdd.Pair{From: value, To: to}); surely {
					sure = append(sure, pair)
				} else {
					unsure = append(unsure, pair)
				}
			}
		}
	}
	return sure, unsure
}
