package sandbox

import (
	encoding "encoding/binary"
	"math"
	"math/big"
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/solve/moves"
	"tallow/luabind/internal/peek"
)

// Names is what Position keeps between calls. The zero value is ready.
type Names struct {
	// numbers has the objects that a position mentions, and keeps them alive so that no number is reused.
	numbers map[any]int
	live    map[*lua.FunctionProto][]big.Int
	// lasting has the Go functions that were there when loading ended. Any other may hide state.
	lasting map[*lua.LFunction]bool
}

func (n *Names) prepare(vm *VM) {
	n.numbers, n.live = map[any]int{}, map[*lua.FunctionProto][]big.Int{}
	n.lasting = map[*lua.LFunction]bool{nextCode: true}
	note := func(v lua.LValue) {
		if fn, ok := v.(*lua.LFunction); ok && fn.IsG {
			n.lasting[fn] = true
		}
	}
	for _, hook := range hooks {
		note(hook)
	}
	for table := range vm.heap.allMarks().tables {
		vm.heap.references(table, note)
	}
	for upvalue := range vm.heap.allMarks().upvalues {
		note(upvalue.Value())
	}
}

// Position describes the VM's one task, which is blocked or is calling a binding. site is its calls
// in progress, and locals all that they may still read and that is not frozen. Two tasks with the
// same of both will do the same. Both are "" if there is not exactly one task, if it holds a symbol,
// or if part of its state is held by Go, as in the comparison of a sort or the iterator of gmatch.
func (vm *VM) Position(names *Names) (site, locals string) {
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
	if names.numbers == nil {
		names.prepare(vm)
	}
	p := position{vm: vm, innermost: t, Names: names, met: map[any]int{}}
	var calls []byte
	for ; t != nil; t = t.parent {
		top := peek.Top(t.L)
		for f := top; f != nil && f.Parent != nil; f = f.Parent {
			switch {
			case !f.Fn.IsG:
				calls = encoding.AppendUvarint(encoding.AppendUvarint(calls, uint64(p.name(f.Fn.Proto))), uint64(f.Pc))
				p.frame(t.L, f)
			case f == top:
				p.note('g', p.name(f.Fn))
				for n := range f.NArgs {
					p.value(f.Register(t.L, n))
				}
			default:
				return "", ""
			}
			p.note(';', 0)
		}
	}
	if p.hidden {
		return "", ""
	}
	return string(calls), string(p.text)
}

type position struct {
	vm        *VM
	innermost *thread
	*Names
	// met numbers what has been described, so that sharing and cycles show.
	met  map[any]int
	text []byte
	// hidden is set once something has been met that cannot be described.
	hidden bool
}

func (p *position) name(object any) int {
	n, known := p.numbers[object]
	if !known {
		n = len(p.numbers)
		p.numbers[object] = n
	}
	return n
}

func (p *position) note(kind byte, n int) {
	p.text = encoding.AppendUvarint(append(p.text, kind), uint64(n))
}

func (p *position) frame(L *lua.LState, f *peek.Frame) {
	proto := f.Fn.Proto
	after, known := p.live[proto]
	if !known {
		after = liveAfter(proto)
		p.live[proto] = after
	}
	if after == nil {
		p.hidden = true
		return
	}
	live := &after[max(f.Pc-1, 0)]
	for n := range int(proto.NumUsedRegisters) {
		if live.Bit(n) == 1 {
			p.value(f.Register(L, n))
		}
	}
	// What these do once their metamethod returns still depends on their operands.
	if i := f.Running(); i.Op() == lua.OP_SELF || i.Op() == lua.OP_LE {
		for _, n := range [...]int{i.B(), i.C()} {
			if n&peek.ConstantBit == 0 {
				p.value(f.Register(L, n))
			}
		}
	}
	for n, upvalue := range f.Fn.Upvalues {
		if live.Bit(firstUpvalue+n) == 1 {
			p.upvalue(upvalue)
		}
	}
	for n := f.Base + 1 - f.LocalBase; n < 0 && live.Bit(varargs) == 1; n++ { // they lie below register 0
		p.value(f.Register(L, n))
	}
}

// fresh reports whether object is met for the first time, and otherwise refers back to it.
func (p *position) fresh(object any) bool {
	n, met := p.met[object]
	if met {
		p.note('^', n)
	} else {
		p.met[object] = len(p.met)
	}
	return !met
}

func (p *position) value(v lua.LValue) {
	switch v := v.(type) {
	case lua.LString:
		p.note('s', len(v))
		p.text = append(p.text, v...)
	case lua.LNumber:
		p.hidden = p.hidden || v != moves.AnyCoordinate && p.vm.inspector.isSymbol(v)
		p.text = encoding.LittleEndian.AppendUint64(append(p.text, 'n'), math.Float64bits(float64(v)))
	case *lua.LTable:
		p.table(v)
	case *lua.LFunction:
		p.function(v)
	case *lua.LUserData:
		p.note('u', p.name(v))
	case lua.LBool:
		p.text = append(p.text, v.String()[0]-'a'+'A')
	default:
		p.text = append(p.text, '-')
	}
}

func (p *position) table(t *lua.LTable) {
	if p.vm.Frozen(t) {
		p.note('t', p.name(t))
		return
	}
	if !p.fresh(t) {
		return
	}
	// A live table of state is tied to its variable by more than its contents.
	p.hidden = p.hidden || p.vm.heap.owned[t] != nil
	inside := peek.Inside(t)
	p.note('{', len(inside.Array))
	p.value(inside.Metatable)
	for _, item := range inside.Array {
		p.value(item)
	}
	for _, key := range inside.Keys {
		p.value(key)
		p.value(t.RawGetH(key))
	}
	p.note('}', 0)
}

func (p *position) function(fn *lua.LFunction) {
	if fn.IsG {
		p.hidden = p.hidden || !p.lasting[fn] && !sameCode(fn, nextItem)
		p.note('g', p.name(fn))
	} else if p.fresh(fn) {
		p.note('f', p.name(fn.Proto))
		for _, upvalue := range fn.Upvalues {
			p.upvalue(upvalue)
		}
	}
}

func sameCode(fn *lua.LFunction, code lua.LGFunction) bool {
	return reflect.ValueOf(fn.GFunction).Pointer() == reflect.ValueOf(code).Pointer()
}

func (p *position) upvalue(upvalue *lua.Upvalue) {
	if p.vm.heap.allMarks().hasUpvalue(upvalue) {
		p.note('v', p.name(upvalue))
	} else if upvalue != nil && p.fresh(upvalue) {
		p.value(upvalue.Value())
		for t := p.innermost; t != nil; t = t.parent {
			if slot, shared := peek.Slot(t.L, upvalue); shared { // A store to that local will change it.
				p.note('@', slot)
				p.note('@', t.depth)
			}
		}
	}
}
