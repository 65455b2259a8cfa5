// Package peek reads structures that gopher-lua keeps private. Nothing writes through it.
//
// Its public debug interface cannot step over a frame that made tail calls or tell which instruction
// is running, and its tables find their length and their next key by scans of unbounded cost. A test
// compares the copies below with the real layouts, so an upgrade that changes them fails at once.
package peek

import (
	"iter"
	"reflect"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// A Frame is a call in progress. It is valid until that call returns.
type Frame struct {
	Idx        int // depth in its thread, from 0
	Fn         *lua.LFunction
	Parent     *Frame
	Pc         int // of the next instruction
	Base       int
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int
	TailCall   int // how many calls this one has replaced
}

// A Table is the inside of a lua.LTable.
type Table struct {
	Metatable lua.LValue
	Array     []lua.LValue // keys from 1, with lua.LNil in the gaps
	Dict      map[lua.LValue]lua.LValue
	Strdict   map[string]lua.LValue
	Keys      []lua.LValue       // every key ever set outside Array, in order
	K2i       map[lua.LValue]int // positions in Keys
}

var (
	frameOffset, stackOffset = offsetIn[lua.LState]("currentFrame"), offsetIn[lua.LState]("reg")
	slotOffset, ownerOffset  = offsetIn[lua.Upvalue]("index"), offsetIn[lua.Upvalue]("reg")
	namesOffset              = offsetIn[lua.FunctionProto]("stringConstants")
)

// Names returns the list in which a function's instructions look up globals, and fields that are named by a constant.
func Names(f *lua.FunctionProto) []string {
	return *(*[]string)(unsafe.Add(unsafe.Pointer(f), namesOffset))
}

// Top returns the innermost frame of L, or nil.
func Top(L *lua.LState) *Frame {
	return *(**Frame)(unsafe.Add(unsafe.Pointer(L), frameOffset))
}

// Slot returns the place in L's stack of the local that an upvalue still shares, or false.
func Slot(L *lua.LState, upvalue *lua.Upvalue) (slot int, shared bool) {
	stack, owner := unsafe.Add(unsafe.Pointer(L), stackOffset), unsafe.Add(unsafe.Pointer(upvalue), ownerOffset)
	shared = !upvalue.IsClosed() && *(*unsafe.Pointer)(stack) == *(*unsafe.Pointer)(owner)
	return *(*int)(unsafe.Add(unsafe.Pointer(upvalue), slotOffset)), shared
}

// Inside returns a read-only view of t.
func Inside(t *lua.LTable) *Table { return (*Table)(unsafe.Pointer(t)) }

// Register returns register n, counting from 0, of a frame of L.
func (f *Frame) Register(L *lua.LState, n int) lua.LValue {
	stack := *(**[]lua.LValue)(unsafe.Add(unsafe.Pointer(L), stackOffset)) // the first field of its registry
	if i := f.LocalBase + n; i < len(*stack) && (*stack)[i] != nil {
		return (*stack)[i]
	}
	return lua.LNil
}

// Stack returns the values of all L's frames, and perhaps some that are left over beyond them. Slots may be nil.
func Stack(L *lua.LState) []lua.LValue {
	stack := **(**[]lua.LValue)(unsafe.Add(unsafe.Pointer(L), stackOffset))
	top := Top(L)
	if top == nil {
		return nil
	}
	const registers = 256 // the most in one frame
	return stack[:min(len(stack), top.LocalBase+max(L.GetTop(), registers))]
}

// Line returns the line that a Lua function's frame has reached.
func (f *Frame) Line() int { return f.Fn.Proto.DbgSourcePositions[max(f.Pc-1, 0)] }

// Running returns the instruction that a Lua function's frame has reached.
func (f *Frame) Running() Instruction { return Instruction(f.Fn.Proto.Code[max(f.Pc-1, 0)]) }

// An Instruction is one word of bytecode.
type Instruction uint32

// ConstantBit marks an operand B or C that names a constant and not a register.
const ConstantBit = 1 << 8

// Op returns one of the lua.OP_ constants.
func (i Instruction) Op() int { return int(i >> 26) }

// A returns the first operand.
func (i Instruction) A() int { return int(i>>18) & 0xff }

// B returns the second operand.
func (i Instruction) B() int { return int(i) & 0x1ff }

// C returns the third operand.
func (i Instruction) C() int { return int(i>>9) & 0x1ff }

// Bx returns B and C as one operand.
func (i Instruction) Bx() int { return int(i) & 0x3ffff }

func offsetIn[T any](name string) uintptr {
	field, ok := reflect.TypeFor[T]().FieldByName(name)
	if !ok {
		panic("peek: gopher-lua no longer has " + name)
	}
	return field.Offset
}

// Fields yields the listed fields of v, if it is a table. LTable.Next loses its way at the key 0.
func Fields(v lua.LValue) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(lua.LValue, lua.LValue) bool) {
		t, ok := v.(*lua.LTable)
		if !ok {
			return
		}
		for i, item := range Inside(t).Array {
			if item != lua.LNil && item != nil && !yield(lua.LNumber(i+1), item) {
				return
			}
		}
		for _, key := range Inside(t).Keys {
			if value := t.RawGetH(key); value != lua.LNil && !yield(key, value) {
				return
			}
		}
	}
}

// Field is t.RawGetString, but far quicker at finding that a small table has no such field.
func Field(t *lua.LTable, name string) lua.LValue {
	const small = 8
	keys := Inside(t).Keys
	if len(keys) <= small && !slices.ContainsFunc(keys, func(key lua.LValue) bool {
		text, named := key.(lua.LString)
		return named && string(text) == name
	}) {
		return lua.LNil
	}
	return t.RawGetString(name)
}
