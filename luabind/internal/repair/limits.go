package repair

import "tallow/core/diag"

// gopher-lua overflows its operands silently past these, or takes time and memory without bound.
const (
	maxInstructions = 1<<17 - 1
	maxBranches     = 30_000 // each takes up to four labels, which are numbered in a jump's operand
	maxLocals       = 200
	maxUpvalues     = 255
	maxFunctions    = 20_000      // 16 KB each while compiling
	maxEffort       = 200_000_000 // steps of the compiler's linear searches
)

func refuse(line int, hint, format string, args ...any) {
	panic(diag.At("", max(line, 1), format, args...).WithHint(hint))
}

func tooLong(line int) {
	refuse(line, "split it into several functions or files", "the code is too long to compile as one piece")
}

func tooManyLocals(line int) {
	refuse(line, "group some of them in a table, or split the function",
		"the function needs more than %d locals and temporary values at once", maxLocals)
}

// spend accounts for compile time that grows faster than the text.
func (r *rewriter) spend(line, effort int) {
	if r.effort += effort; r.effort > maxEffort {
		tooLong(line)
	}
}

// constant accounts for the compiler's search through the constants of the current function.
func (r *rewriter) constant(line int, value string) {
	position, ok := r.scope.constants[value]
	if !ok {
		position = len(r.scope.constants)
		r.scope.constants[value] = position
	}
	r.spend(line, position)
}

func (r *rewriter) branch(line int) {
	if r.scope.branches++; r.scope.branches > maxBranches {
		tooLong(line)
	}
}
