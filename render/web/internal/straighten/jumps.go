package main

import "slices"

// Go's functions have this form. The variable pc, the first local, says where to go on.
//
//	loop
//	  block … block
//	    local.get pc, br_table
//	  end (part 0) end (part 1) … end (the last part)
//	end
//
// A jump is `i32.const n, local.set pc, br loop`. The blocks of all later parts are still open
// where it stands, so a forward jump can leave the right one directly.
const pc = 0

// A dispatcher is the head of such a function.
type dispatcher struct {
	// loop and table are the positions of those instructions.
	loop, table int
	// parts has the part for each value of pc; the last is for all larger values too.
	parts []uint64
}

func findDispatcher(code []instruction) (d dispatcher, found bool) {
	d.loop = slices.IndexFunc(code, func(i instruction) bool { return i.op == opLoop })
	d.table = slices.IndexFunc(code, func(i instruction) bool { return i.op == opBrTable })
	if d.loop < 0 || d.table < d.loop+3 || !code[d.table-1].is(opLocalGet, pc) {
		return d, false
	}
	blocks := code[d.loop+1 : d.table-1]
	d.parts = code[d.table].operands
	return d, slices.Max(d.parts) < uint64(len(blocks)) && !slices.ContainsFunc(blocks, func(i instruction) bool { return !i.is(opBlock, noResult) })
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

func branch(op byte, depth int) instruction {
	return instruction{op: op, operands: []uint64{uint64(depth)}}
}

// straighten returns a function's code with its forward jumps made plain.
func straighten(code []instruction) []instruction {
	d, found := findDispatcher(code)
	if !found || readsPC(code[d.table+1:]) {
		return code
	}
	blocks := d.table - d.loop - 2
	out := slices.Clone(code[:d.table+1])
	// left counts the dispatcher's blocks that have ended, and inner the others that are open.
	left, inner := 0, 0
	for n := d.table + 1; n < len(code); n++ {
		part, jumps := d.jumpAt(code[n:], inner+blocks-left)
		if !jumps || part < left || left >= blocks {
			switch op := code[n].op; {
			case op == opBlock, op == opLoop, op == opIf:
				inner++
			case op == opEnd && inner > 0:
				inner--
			case op == opEnd:
				left++
			}
			out = append(out, code[n])
			continue
		}
		n += 2
		depth, last := inner+part-left, len(out)-1
		switch beforeEnd := code[n+1].op == opEnd; {
		case beforeEnd && depth == 0: // It gets there anyway.
		case beforeEnd && out[last].is(opIf, noResult):
			out[last] = branch(opBrIf, depth-1)
			n, inner = n+1, inner-1
		default:
			out = append(out, branch(opBr, depth))
		}
	}
	return out
}

// jumpAt returns the part that code begins by jumping to. The dispatcher's loop is at the given depth.
func (d dispatcher) jumpAt(code []instruction, loop int) (part int, jumps bool) {
	if len(code) < 4 || code[0].op != opI32Const || !code[1].is(opLocalSet, pc) || !code[2].is(opBr, uint64(loop)) {
		return 0, false
	}
	return int(d.parts[min(code[0].operands[0], uint64(len(d.parts)-1))]), true
}
