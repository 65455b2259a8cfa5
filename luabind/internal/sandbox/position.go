package sandbox

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// Names numbers the objects that a position mentions, and keeps them alive so that no number is reused.
type Names map[any]int

// Position describes the VM's one task, which is blocked or is calling a binding. site is its calls
// in progress, and locals all that they can still read and that is not frozen. Two tasks with the
// same of both will do the same. Both are "" if there is not exactly one task, or if part of its
// state is held by Go, as in the comparison of a sort.
func (vm *VM) Position(names Names) (site, locals string) {
	if len(vm.tasks) != 1 {
		return "", ""
	}
	t := vm.current
	for task := range vm.tasks {
		if task.blocked != nil {
			t = task.blocked
		}
	}
	if t == nil || t.task == nil {
		return "", ""
	}
	p := position{heap: &vm.heap, names: names, met: map[any]int{}}
	var calls []byte
	for ; t != nil; t = t.parent {
		top := peek.Top(t.L)
		for f := top; f != nil && f.Parent != nil; f = f.Parent {
			if f.Fn.IsG && f != top {
				return "", ""
			}
			if !f.Fn.IsG {
				calls = fmt.Appendf(calls, "%d@%d ", p.name(f.Fn.Proto), f.Pc)
			}
			p.frame(t.L, f)
		}
	}
	return string(calls), string(p.text)
}

type position struct {
	*heap
	names Names
	// met numbers what has been described, so that sharing and cycles show.
	met  map[any]int
	text []byte
}

func (p *position) name(object any) int {
	if _, known := p.names[object]; !known {
		p.names[object] = len(p.names)
	}
	return p.names[object]
}

func (p *position) print(format string, args ...any) { p.text = fmt.Appendf(p.text, format, args...) }

func (p *position) frame(L *lua.LState, f *peek.Frame) {
	p.value(f.Fn)
	live := f.NArgs
	if !f.Fn.IsG {
		live = int(f.Fn.Proto.NumUsedRegisters)
		// Registers from the called function's up are the callee's, or left over.
		if i := f.Running(); i.Op() == lua.OP_CALL || i.Op() == lua.OP_TAILCALL {
			live = i.A()
		}
	}
	for n := f.Base + 1 - f.LocalBase; n < live; n++ { // varargs lie below register 0
		p.value(f.Register(L, n))
	}
	p.print("\n")
}

// fresh reports whether object is met for the first time, and otherwise refers back to it.
func (p *position) fresh(object any) bool {
	n, met := p.met[object]
	if met {
		p.print("^%d ", n)
	} else {
		p.met[object] = len(p.met)
	}
	return !met
}

func (p *position) value(v lua.LValue) {
	switch v := v.(type) {
	case lua.LString:
		p.print("%d:%s", len(v), string(v))
	case lua.LNumber:
		p.print("n%x ", math.Float64bits(float64(v)))
	case *lua.LTable:
		p.table(v)
	case *lua.LFunction:
		p.function(v)
	case *lua.LUserData:
		p.print("u%d ", p.name(v))
	default:
		p.print("%v ", v)
	}
}

func (p *position) table(t *lua.LTable) {
	if _, frozen := p.tables[t]; frozen {
		p.print("t%d ", p.name(t))
		return
	}
	if !p.fresh(t) {
		return
	}
	inside := peek.Inside(t)
	p.print("{%v ", p.owned[t] != nil)
	p.value(inside.Metatable)
	for _, item := range inside.Array {
		p.value(item)
	}
	p.print("; ")
	for _, key := range inside.Keys {
		p.value(key)
		p.value(t.RawGetH(key))
	}
	p.print("} ")
}

func (p *position) function(fn *lua.LFunction) {
	if fn.IsG {
		p.print("g%d ", p.name(fn))
		return
	}
	if !p.fresh(fn) {
		return
	}
	p.print("f%d(", p.name(fn.Proto))
	for _, upvalue := range fn.Upvalues {
		if _, frozen := p.upvalues[upvalue]; frozen {
			p.print("v%d ", p.name(upvalue))
		} else if upvalue != nil && p.fresh(upvalue) {
			p.value(upvalue.Value())
		}
	}
	p.print(") ")
}
