package sandbox

import (
	"cmp"
	"fmt"
	"regexp"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/compile"
	"tallow/luabind/internal/peek"
)

var positionPrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.{0,300}?:\d+:)? `) })

// explain turns any panic on the thread into a failure, while its frames can still be read.
func (t *thread) explain(cause any) *failure {
	top := peek.Top(t.L)
	t.run.left -= top.Idx // for walking and unwinding the frames
	switch cause := cause.(type) {
	case *failure:
		return cause
	case *lua.ApiError:
		text, ok := cause.Object.(lua.LString)
		if !ok {
			return &failure{value: cause.Object, at: t.where(), message: "error raised with a " + cause.Object.Type().String() + " value"}
		}
		t.run.left -= len(text) / 4
		message := string(text[len(positionPrefix().FindString(string(text))):])
		if message == "registry overflow" || message == "stack overflow" {
			return t.stackOverflow()
		}
		if failed := t.explainInstruction(top, message); failed != nil {
			return t.blameCopy(failed)
		}
		return t.blameCopy(t.newFailure(nil, message))
	}
	// gopher-lua panics when it has no frame left, or no room for one that a tail call is reusing.
	if cause == "lua callstack overflow" || !top.Fn.IsG && top.Pc == 0 {
		return t.stackOverflow()
	}
	failed := t.newFailure(fixed("this is a fault in Tallow, not in the game"), fmt.Sprint("internal error: ", cause))
	failed.fatal, t.worn = true, true
	return failed
}

// explainInstruction rewords an error of gopher-lua's interpreter as Lua 5.1 would, with names.
func (t *thread) explainInstruction(f *peek.Frame, message string) *failure {
	if f.Fn.IsG {
		if f.Parent == nil && message == "attempt to call a non-function object" {
			return t.wrongType("call", t.L.Get(1), compile.Operand{}, nil)
		}
		return nil
	}
	switch i := f.Running(); i.Op() {
	case lua.OP_CALL, lua.OP_TAILCALL:
		return t.wrongType("call", f.Register(t.L, i.A()), t.written(0), t.owner(f, i.A()))
	case lua.OP_TFORLOOP:
		iterator := f.Register(t.L, i.A())
		failed := t.wrongType("call", iterator, compile.Operand{}, nil)
		if path := t.written(0).Path; iterator.Type() == lua.LTTable && path != "" {
			failed.hint = fixed(fmt.Sprintf("write pairs(%s) or ipairs(%[1]s) to loop over a table", path))
		}
		return failed
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		object, operand := t.operand(f, i.B()), t.written(0)
		if i.Op() == lua.OP_SELF {
			operand = t.written(1)
		}
		if object.Type() != lua.LTTable {
			return t.wrongType("index", object, operand, t.owner(f, i.B()))
		}
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_UNM:
		culprit, register := 0, i.B()
		if _, ok := asNumber(t.operand(f, register)); ok {
			culprit, register = 1, i.C()
		}
		return t.wrongType("perform arithmetic on", t.operand(f, register), t.written(culprit), t.owner(f, register))
	case lua.OP_LT, lua.OP_LE:
		left, right := t.operand(f, i.B()), t.operand(f, i.C())
		failed := t.wrongOrder(left, right)
		if left == lua.LNil {
			failed.hint = t.whyNil(t.written(0), t.owner(f, i.B()))
		} else if right == lua.LNil {
			failed.hint = t.whyNil(t.written(1), t.owner(f, i.C()))
		}
		return failed
	}
	return nil
}

// written returns how the author wrote operand n of the running instruction.
func (t *thread) written(n int) compile.Operand {
	if f := t.script(); f != nil {
		if chunk := t.vm.chunks[f.Fn.Proto.SourceName]; chunk != nil {
			if operands := chunk.details().notes.Operands(f.Fn.Proto, f.Pc-1); n < len(operands) {
				return operands[n]
			}
		}
	}
	return compile.Operand{}
}

// wrongType describes an operation on a value that cannot take it. If the value is a field, owner
// may be what it was read from.
func (t *thread) wrongType(verb string, value lua.LValue, operand compile.Operand, owner lua.LValue) *failure {
	if operand.Kind == "" {
		return t.newFailure(nil, fmt.Sprintf("attempt to %s a %s value", verb, value.Type()))
	}
	failed := t.newFailure(nil, fmt.Sprintf("attempt to %s %s '%s' (a %s value)", verb, operand.Kind, operand.Name, value.Type()))
	switch {
	case operand.Name == "self" && verb == "index":
		failed.hint = fixed("call a method with a colon, as in object:method()")
	case value == lua.LNil:
		failed.hint = t.whyNil(operand, owner)
	case verb == "concatenate":
		failed.hint = fixed("turn it into text with tostring()")
	}
	return failed
}

func (t *thread) wrongOrder(left, right lua.LValue) *failure {
	if left.Type() == right.Type() {
		return t.newFailure(nil, fmt.Sprintf("attempt to compare two %s values", left.Type()))
	}
	return t.newFailure(nil, fmt.Sprintf("attempt to compare %s with %s", left.Type(), right.Type()))
}

func (t *thread) whyNil(operand compile.Operand, owner lua.LValue) func() string {
	vm, f := t.vm, t.script()
	switch {
	case f == nil:
	case operand.Kind == "global":
		env, locals := f.Fn.Env, operand.Locals()
		loading, at := !vm.heap.frozen, t.where()
		return func() string {
			hint := ""
			if loading {
				hint = vm.definedLater(operand.Name, at)
			}
			return cmp.Or(hint, vm.SuggestGlobal(operand.Name, env, locals...))
		}
	case owner != nil && (operand.Kind == "field" || operand.Kind == "method"):
		return func() string { return vm.SuggestField(operand.Name, owner) }
	}
	return nil
}

// argumentOwner is owner for argument n of the running Go function.
func (t *thread) argumentOwner(n int) lua.LValue {
	if f := t.script(); f != nil && f.Running().Op() == lua.OP_CALL {
		return t.owner(f, f.Running().A()+n)
	}
	return nil
}

// owner returns the value from which a register of a frame was read as a field, if the
// instructions before still tell, or else nil.
func (t *thread) owner(f *peek.Frame, register int) lua.LValue {
	pc, i := lastWrite(f, f.Pc-1, register)
	switch i.Op() {
	case lua.OP_SELF:
		return f.Register(t.L, register+1)
	case lua.OP_GETTABLEKS:
		return t.valueAt(f, pc, i.B(), register)
	}
	return nil
}

// valueAt returns what a register held at pc, given that those from overwritten up have changed.
func (t *thread) valueAt(f *peek.Frame, pc, register, overwritten int) lua.LValue {
	if register < overwritten {
		return f.Register(t.L, register)
	}
	switch pc, i := lastWrite(f, pc, register); {
	case i.Op() == lua.OP_GETUPVAL:
		return f.Fn.Upvalues[i.B()].Value()
	case i.Op() == lua.OP_GETGLOBAL:
		return t.vm.Field(f.Fn.Env, lua.LString(peek.Names(f.Fn.Proto)[i.Bx()]))
	case i.Op() == lua.OP_GETTABLEKS && i.C()&peek.ConstantBit != 0:
		return t.vm.Field(t.valueAt(f, pc, i.B(), register), lua.LString(peek.Names(f.Fn.Proto)[i.C()&^peek.ConstantBit]))
	}
	return nil
}

func lastWrite(f *peek.Frame, before, register int) (int, peek.Instruction) {
	const farthest = 500
	for pc := before - 1; pc >= max(before-farthest, 0); pc-- {
		i := peek.Instruction(f.Fn.Proto.Code[pc])
		if i.A() == register && i.Op() != lua.OP_JMP && (i.Op() < lua.OP_EQ || i.Op() > lua.OP_LE) {
			return pc, i
		}
	}
	return 0, 0
}
