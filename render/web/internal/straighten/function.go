package main

import "slices"

// pc is the local variable that says where a function is to go on, when it is entered or resumed.
const pc = 0

// A function of Go's has this form, in which a jump is `i32.const n, local.set pc, br loop`.
//
//	(head) loop
//	  block … block
//	    local.get pc, br_table
//	  end (part 0) end (part 1) … end (the last part)
//	end (tail)
type function struct {
	head, tail []instruction
	parts      [][]step
	// partOf has the part for each value of pc, in rising order. The last is for all larger values too.
	partOf []int
}

// A step is an instruction of a part, or a jump.
type step struct {
	instruction
	// inner counts the part's own blocks that are open there.
	inner int
	// to is the part that a jump leads to, or else -1. A jump's op is opBr or opBrIf.
	to int
	// outward is set for a branch that leaves the loop. Its operand then counts from outside the loop.
	outward bool
}

// parse reports false for code of any other form.
func parse(code []instruction) (f function, ok bool) {
	loop := slices.IndexFunc(code, func(i instruction) bool { return i.op == opLoop })
	table := slices.IndexFunc(code, func(i instruction) bool { return i.op == opBrTable })
	if loop < 0 || table < loop+3 || !code[table-1].is(opLocalGet, pc) || code[table+1].op != opEnd || readsPC(code[table+1:]) {
		return f, false
	}
	blocks := code[loop+1 : table-1]
	for _, part := range code[table].operands {
		f.partOf = append(f.partOf, int(part))
	}
	if !slices.IsSorted(f.partOf) || len(slices.Compact(slices.Clone(f.partOf))) != len(blocks) || slices.Max(f.partOf) != len(blocks)-1 ||
		slices.ContainsFunc(blocks, func(i instruction) bool { return !i.is(opBlock, noResult) }) {
		return f, false
	}
	f.head, f.tail = code[:loop], code[table+2:]
	for open := range slices.Backward(blocks) {
		if !f.takePart(open) {
			return f, false
		}
	}
	return f, true
}

// readsPC reports whether code may read a value of pc that it has not just set. Go also borrows
// the variable for a moment, in `local.set pc, i32.const 0, local.get pc`.
func readsPC(code []instruction) bool {
	for n, i := range code {
		if i.is(opLocalGet, pc) && (n < 2 || code[n-1].op != opI32Const || !code[n-2].is(opLocalSet, pc)) {
			return true
		}
	}
	return false
}

// takePart moves a part and its end out of the tail. open counts the blocks between it and the loop.
func (f *function) takePart(open int) bool {
	var part []step
	for inner := 0; len(f.tail) > 0; {
		code, s := f.tail, step{instruction: f.tail[0], inner: inner, to: -1}
		f.tail = code[1:]
		switch last := len(part) - 1; {
		case len(code) > 3 && s.op == opI32Const && code[1].is(opLocalSet, pc) && code[2].is(opBr, uint64(inner+open)):
			s.op, s.to, f.tail = opBr, f.partOf[min(s.operands[0], uint64(len(f.partOf)-1))], code[3:]
			if last >= 0 && part[last].is(opIf, noResult) && code[3].op == opEnd {
				inner--
				s.op, s.inner, part, f.tail = opBrIf, inner, part[:last], code[4:]
			}
		case s.op == opBlock, s.op == opLoop, s.op == opIf:
			inner++
		case s.op == opEnd && inner == 0:
			f.parts = append(f.parts, part)
			return true
		case s.op == opEnd:
			inner--
		case s.op == opBrTable:
			return false
		case (s.op == opBr || s.op == opBrIf) && int(s.operands[0]) >= inner:
			beyond := int(s.operands[0]) - inner - open - 1
			if beyond < 0 {
				return false
			}
			s.instruction, s.outward = made(s.op, beyond), true
		}
		part = append(part, s)
	}
	return false
}

// firstPC returns the lowest value of pc for a part, or one past all values for the part after the last.
func (f *function) firstPC(part int) int {
	n, _ := slices.BinarySearch(f.partOf, part)
	return n
}

// loopEnds has, for each part that is jumped back to, the part after its loop, and 0 for the others. The loops nest.
func (f *function) loopEnds() []int {
	ends := make([]int, len(f.parts))
	for from, part := range f.parts {
		for _, s := range part {
			if s.to >= 0 && s.to <= from {
				ends[s.to] = from + 1
			}
		}
	}
	for first := range slices.Backward(ends) {
		for inner := first + 1; inner < ends[first]; inner++ {
			ends[first] = max(ends[first], ends[inner])
		}
	}
	return ends
}
