package main

import "slices"

// A span is the parts from first up to end: a loop, or else one part.
type span struct {
	first, end int
	loop       bool
}

// readsPC reports whether it begins by asking pc which of its parts is wanted.
func (s span) readsPC() bool { return s.end-s.first > 1 }

// A label is an open block, which ends where its span begins, or an open loop, which is its span.
type label struct {
	span
	backward bool
}

// A nester writes a function again, with a loop for each of its loops and a branch for each jump.
// Any part can still be reached from the head, since each loop has a table of its own.
type nester struct {
	function
	ends   []int
	labels []label
	code   []instruction
}

// straighten returns a function's code with plain branches and loops, if it has Go's form.
func straighten(code []instruction) []instruction {
	f, ok := parse(code)
	if !ok {
		return code
	}
	n := nester{function: f, ends: f.loopEnds(), code: slices.Clone(f.head)}
	n.sequence(span{end: len(f.parts)})
	return append(n.code, f.tail...)
}

func (n *nester) add(code ...instruction) { n.code = append(n.code, code...) }

// within returns the spans that make up a loop or the whole function.
func (n *nester) within(outer span) (spans []span) {
	for first := outer.first; first < outer.end; first = spans[len(spans)-1].end {
		if n.ends[first] == 0 || outer.loop && first == outer.first {
			spans = append(spans, span{first: first, end: first + 1})
		} else {
			spans = append(spans, span{first, n.ends[first], true})
		}
	}
	return spans
}

func (n *nester) sequence(outer span) {
	spans := n.within(outer)
	if len(spans) == 1 {
		n.span(spans[0])
		return
	}
	for _, s := range slices.Backward(spans) {
		n.add(made(opBlock, noResult))
		n.labels = append(n.labels, label{span: s})
	}
	n.dispatch(spans)
	for i, s := range spans {
		if i > 0 && s.readsPC() {
			n.setPC(s.first)
		}
		n.add(made(opEnd))
		n.labels = n.labels[:len(n.labels)-1]
		n.span(s)
	}
}

// dispatch goes to the span that has the part for pc. It tries the first by itself, since a
// browser's first compiler makes a slow search of a table.
func (n *nester) dispatch(spans []span) {
	fromFirst := []instruction{made(opLocalGet, pc)}
	if first := n.firstPC(spans[0].first); first > 0 {
		fromFirst = append(fromFirst, constant(first), made(opI32Sub))
	}
	var table []int
	for depth, s := range spans {
		table = append(table, slices.Repeat([]int{depth}, n.firstPC(s.end)-n.firstPC(s.first))...)
	}
	table = table[:slices.Index(table, len(spans)-1)+1] // The last entry is the default.
	n.add(fromFirst...)
	n.add(made(opI32Eqz), made(opBrIf, 0))
	n.add(fromFirst...)
	n.add(branchTable(table))
}

func (n *nester) setPC(part int) { n.add(constant(n.firstPC(part)), made(opLocalSet, pc)) }

func (n *nester) span(s span) {
	if s.loop {
		n.add(made(opLoop, noResult))
		n.labels = append(n.labels, label{s, true})
		n.sequence(s)
		n.labels = n.labels[:len(n.labels)-1]
		n.add(made(opEnd))
		return
	}
	for i, step := range n.parts[s.first] {
		switch {
		case step.outward:
			n.add(made(step.op, step.inner+len(n.labels)+int(step.operands[0])))
		case step.to < 0:
			n.add(step.instruction)
		case step.to != s.end || step.op != opBr || i < len(n.parts[s.first])-1: // or it gets there anyway
			n.jump(step, step.to <= s.first)
		}
	}
}

func (n *nester) jump(s step, backward bool) {
	for i, l := range slices.Backward(n.labels) {
		if l.backward == backward && l.first <= s.to && s.to < l.end {
			if l.readsPC() {
				n.setPC(s.to)
			}
			n.add(made(s.op, s.inner+len(n.labels)-1-i))
			return
		}
	}
	panic("a jump has no label") // The loops were made to hold every one.
}
