package compile

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/peek"
)

// all stands for any number of values, where a count is expected.
const all = -1

// A function is one that is being compiled. Its locals have the lowest registers, and temporary
// values are stacked above them. Nothing may be kept above a call, since gopher-lua clears it.
type function struct {
	*compiler
	depth int
	proto *lua.FunctionProto
	// before is the innermost variable where it begins.
	before *variable

	code      []uint32
	lines     []int
	constants []lua.LValue
	places    map[constantKey]int
	names     *nameTable
	upvalues  []*variable

	// locals counts the registers of its locals in scope, free is the first unused, and most the highest that free has been.
	locals, free, most int
	loop               *loop
	// moves counts the moves that its code ends with.
	moves int
}

type constantKey struct {
	kind byte
	text string
	bits uint64
}

// The kinds of constant.
const (
	stringConstant = iota
	numberConstant
	hookConstant
)

func (c *compiler) begin(outer *function, line int, parameters *ast.ParList) *function {
	depth := 0
	if outer != nil {
		depth = outer.depth + 1
	}
	if depth == len(c.byDepth) {
		c.byDepth = append(c.byDepth, &function{places: map[constantKey]int{}})
	}
	f := c.byDepth[depth]
	if len(f.places) > peek.ConstantBit {
		f.places = map[constantKey]int{} // Clearing takes as long as the map has ever been.
	}
	clear(f.places)
	*f = function{
		compiler: c, depth: depth, before: c.innermost, names: c.roomyTable(),
		proto: &lua.FunctionProto{SourceName: c.file, LineDefined: line, NumParameters: uint8(len(parameters.Names))},
		code:  f.code[:0], lines: f.lines[:0], constants: f.constants[:0], places: f.places, upvalues: f.upvalues[:0],
	}
	if parameters.HasVargs {
		f.proto.IsVarArg = lua.VarArgIsVarArg
	}
	f.names.users = append(f.names.users, f.proto)
	f.reserve(len(parameters.Names))
	f.declare(parameters.Names...)
	return f
}

func (f *function) end(line int) *lua.FunctionProto {
	f.emit(line, lua.OP_RETURN, 0, 1, 0)
	f.forgetUntil(f.before)
	p := f.proto
	p.LastLineDefined, p.Code, p.DbgSourcePositions, p.Constants = line, slices.Clone(f.code), slices.Clone(f.lines), slices.Clone(f.constants)
	p.NumUsedRegisters = uint8(f.most + 1) // A tail call copies one too few.
	p.NumUpvalues, p.DbgUpvalues = uint8(len(f.upvalues)), make([]string, len(f.upvalues))
	for i, v := range f.upvalues {
		p.DbgUpvalues[i] = v.name
	}
	return p
}

// closure ends an inner function, and makes a value of it.
func (f *function) closure(inner *function, lastLine, target int) {
	line := inner.proto.LineDefined
	f.proto.FunctionPrototypes = append(f.proto.FunctionPrototypes, inner.end(lastLine))
	f.emitWide(line, lua.OP_CLOSURE, target, len(f.proto.FunctionPrototypes)-1)
	for _, v := range inner.upvalues {
		if v.depth == f.depth {
			f.emit(line, lua.OP_MOVE, 0, v.register, 0)
		} else {
			f.emit(line, lua.OP_GETUPVAL, 0, f.upvalue(v), 0)
		}
	}
}

// reserve takes the next registers, and returns the first.
func (f *function) reserve(count int) int {
	if f.free += count; f.free > maxRegisters {
		tooManyLocals(f.line)
	}
	f.most = max(f.most, f.free)
	return f.free - count
}

func (f *function) emit(line, op, a, b, c int) { f.emitWide(line, op, a, c<<9|b) }

func (f *function) emitWide(line, op, a, bx int) {
	if len(f.code) == maxInstructions {
		tooLong(line)
	}
	f.code, f.lines, f.moves = append(f.code, uint32(op)<<26|uint32(a)<<18|uint32(bx)), append(f.lines, line), 0
}

// move has the first of a run of moves do the whole run. The others stay, since a jump may land on one.
func (f *function) move(line, to, from int) {
	if to == from {
		return
	}
	before := f.moves
	f.emit(line, lua.OP_MOVE, to, from, 0)
	if f.moves = before%maxRegisters + 1; f.moves > 1 {
		first := &f.code[len(f.code)-f.moves]
		*first = uint32(lua.OP_MOVEN)<<26 | *first&(0xff<<18|0x1ff) | uint32(f.moves-1)<<9
	}
}

// A label has the jumps to a place that is still to come.
type label []int

func (f *function) jump(line int, to *label) {
	*to = append(*to, len(f.code))
	f.emitWide(line, lua.OP_JMP, 0, 0)
}

func (f *function) place(l label) { f.aim(l, len(f.code)) }

func (f *function) aim(l label, target int) {
	for _, pc := range l {
		f.code[pc] |= uint32(target - pc - 1 + maxInstructions)
	}
}

// emitBack emits an instruction that jumps to an earlier one.
func (f *function) emitBack(line, op, a, target int) {
	f.emitWide(line, op, a, 0)
	f.aim(label{len(f.code) - 1}, target)
}

// constant returns the place of one among the function's.
func (f *function) constant(key constantKey) int {
	n, known := f.places[key]
	if !known {
		n = len(f.constants)
		f.constants, f.places[key] = append(f.constants, key.value(f.hooks)), n
	}
	return n
}

func (k constantKey) value(hooks *Hooks) lua.LValue {
	switch k.kind {
	case stringConstant:
		return lua.LString(k.text)
	case numberConstant:
		return lua.LNumber(math.Float64frombits(k.bits))
	}
	return hooks[k.bits]
}

func text(s string) constantKey { return constantKey{kind: stringConstant, text: s} }
func number(n float64) constantKey {
	return constantKey{kind: numberConstant, bits: math.Float64bits(n)}
}

// pushConstant puts one in the next register, and returns that.
func (f *function) pushConstant(line int, key constantKey) int {
	f.emitWide(line, lua.OP_LOADK, f.reserve(1), f.constant(key))
	return f.free - 1
}

func (f *function) pushHook(line int, h Hook) int {
	return f.pushConstant(line, constantKey{kind: hookConstant, bits: uint64(h)})
}

// callAt calls the function in base with all that lies above it. If open, the last of that is any number of values.
func (f *function) callAt(line, base int, open bool, results int) {
	f.emit(line, lua.OP_CALL, base, f.countFrom(base+1, open), results+1)
	f.free = base
	f.reserve(max(results, 0))
}

// countFrom returns the operand that counts the values from a register up.
func (f *function) countFrom(first int, open bool) int {
	if open {
		return 0
	}
	return f.free - first + 1
}
