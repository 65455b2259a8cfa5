package compile

import "tallow/core/diag"

// All but the last two come from the sizes of operands.
const (
	maxInstructions = 1<<17 - 1 // the longest jump
	maxLocals       = 200
	maxRegisters    = 250
	maxUpvalues     = 255
	// maxDepth bounds the compiler's stack. Each pair of brackets may hold a chain of operators.
	maxDepth = 20_000
	// maxSearching bounds the steps of gopher-lua's searches through one file's tables of names.
	maxSearching = 200_000_000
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

// descend goes into an expression, which ascend then leaves.
func (c *compiler) descend(line int) {
	if c.line, c.nesting = line, c.nesting+1; c.nesting > maxDepth {
		tooLong(line)
	}
}

func (c *compiler) ascend() { c.nesting-- }
