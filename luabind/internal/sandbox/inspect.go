package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/solve/moves"
	"tallow/luabind/internal/peek"
)

// An inspector looks at each instruction before it runs. It lets a symbol be copied, shifted,
// compared and shown; whatever else is done with one settles it first.
type inspector struct {
	symbols moves.Symbols
	// showing has the bindings that only show their strings to the player.
	showing map[*lua.LFunction]bool
	// kept is the iterator for lists that have been kept.
	kept lua.LValue
	// lent is a register whose symbol was replaced for one instruction.
	lent struct {
		L        *lua.LState
		register int
		symbol   lua.LValue
	}
}

// Inspect has scripts compute with symbols from now on; nil ends that.
func (vm *VM) Inspect(symbols moves.Symbols) {
	vm.inspector.symbols, vm.inspector.lent.L = symbols, nil
}

// Shows names bindings that do nothing with a string but show it, or return it in another.
func (vm *VM) Shows(bindings ...lua.LValue) {
	vm.inspector.showing = map[*lua.LFunction]bool{}
	for _, binding := range bindings {
		if fn, ok := binding.(*lua.LFunction); ok {
			vm.inspector.showing[fn] = true
		}
	}
}

func (in *inspector) isSymbol(v lua.LValue) bool {
	n, ok := v.(lua.LNumber)
	return ok && in.symbols != nil && in.symbols.IsSymbol(float64(n))
}

func (in *inspector) inspect(t *thread) {
	if in.lent.L != nil {
		in.lent.L.Replace(in.lent.register+1, in.lent.symbol)
		in.lent.L = nil
	}
	f := peek.Top(t.L)
	switch i := f.Running(); i.Op() {
	case lua.OP_ADD, lua.OP_SUB:
		left, right := t.operand(f, i.B()), t.operand(f, i.C())
		if !in.shifts(left, right) && (i.Op() == lua.OP_SUB || !in.shifts(right, left)) {
			in.settle(t, f, i.B(), i.C())
		}
	case lua.OP_MUL, lua.OP_DIV:
		in.settle(t, f, i.B(), i.C())
	case lua.OP_UNM, lua.OP_SETTABLE:
		in.settle(t, f, i.B())
	case lua.OP_GETTABLE:
		in.lookInto(t.operand(f, i.B()))
		in.settle(t, f, i.C())
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		in.compare(t, f, i)
	case lua.OP_CALL, lua.OP_TAILCALL:
		in.call(t, f, i.A(), t.lastOf(i, i.A()+i.B()-1))
	case lua.OP_TFORLOOP:
		in.call(t, f, i.A(), i.A()+2)
	case lua.OP_RETURN:
		for n := i.A(); f.Parent != nil && f.Parent.Fn.IsG && n <= t.lastOf(i, i.A()+i.B()-2); n++ {
			in.hand(t, f, n, false)
		}
	}
}

// lastOf returns the last register of a call or a return, which is last unless their number varies.
func (t *thread) lastOf(i peek.Instruction, last int) int {
	if i.B() == 0 {
		return t.L.GetTop() - 1
	}
	return last
}

func (in *inspector) shifts(symbol, by lua.LValue) bool {
	n, plain := by.(lua.LNumber)
	return plain && in.isSymbol(symbol) && !in.isSymbol(by) && in.symbols.Shifts(float64(symbol.(lua.LNumber)), float64(n))
}

// settled returns v with no symbol in it. Its strings are spelt too if spell is set.
func (in *inspector) settled(v lua.LValue, spell bool) lua.LValue {
	if text, ok := v.(lua.LString); ok && spell {
		in.symbols.Spell(string(text))
	} else if in.isSymbol(v) {
		return lua.LNumber(in.symbols.Settle(float64(v.(lua.LNumber))))
	}
	return v
}

func (in *inspector) settle(t *thread, f *peek.Frame, operands ...int) {
	for _, n := range operands {
		if n&peek.ConstantBit != 0 {
			continue
		}
		if v := f.Register(t.L, n); in.isSymbol(v) {
			t.L.Replace(n+1, in.settled(v, true))
		} else {
			in.settled(v, true)
		}
	}
}

// compare asks how a symbol compares with a number, and lends its register one that does the same.
func (in *inspector) compare(t *thread, f *peek.Frame, i peek.Instruction) {
	register, other, onLeft := i.B(), t.operand(f, i.C()), true
	if !in.isSymbol(t.operand(f, register)) {
		register, other, onLeft = i.C(), t.operand(f, i.B()), false
	}
	symbol, _ := t.operand(f, register).(lua.LNumber)
	limit, plain := other.(lua.LNumber)
	const largest = 1 << 50
	switch {
	case in.isSymbol(symbol) && !plain && i.Op() == lua.OP_EQ:
		return
	case !in.isSymbol(symbol) || !plain || in.isSymbol(limit) || !(limit > -largest && limit < largest):
		in.settle(t, f, i.B(), i.C())
		return
	}
	standIn := limit + 1
	if i.Op() == lua.OP_EQ && in.symbols.Equals(float64(symbol), float64(limit)) {
		standIn = limit
	} else if i.Op() != lua.OP_EQ && in.symbols.Below(float64(symbol), float64(limit), onLeft == (i.Op() == lua.OP_LE)) {
		standIn = limit - 1
	}
	in.lent.L, in.lent.register, in.lent.symbol = t.L, register, symbol
	t.L.Replace(register+1, standIn)
}

// carriers only pass their arguments on, or look at nothing but their types.
var carriers = []lua.LGFunction{typeName, setUpvalue, setGlobal, fill, sparse, next, nextItem, setMetatable}

// call looks at the arguments that a Go function is about to get.
func (in *inspector) call(t *thread, f *peek.Frame, base, last int) {
	fn, ok := f.Register(t.L, base).(*lua.LFunction)
	if last == base || ok && !fn.IsG || in.allPlain(t, f, base+1, last) || ok && in.loosens(t, f, fn, base, last) {
		return
	}
	if !ok || !sameCode(fn, typeName) {
		in.lookInto(f.Register(t.L, base+1))
	}
	switch {
	case ok && fn == in.kept:
	case ok && slices.ContainsFunc(carriers, func(code lua.LGFunction) bool { return sameCode(fn, code) }):
	case ok && (fn == t.vm.builtins.RawGetString("ipairs") || fn == t.vm.builtins.RawGetString("pairs")):
	case ok && (sameCode(fn, selectArguments) || sameCode(fn, lengthOperator)):
		in.settle(t, f, base+1)
	case ok && sameCode(fn, store):
		in.settle(t, f, base+2)
	case ok && (sameCode(fn, concatenate) || sameCode(fn, toString)) && in.plain(t, f, base+1, last):
		for n := base + 1; n <= last; n++ {
			if symbol := f.Register(t.L, n); in.isSymbol(symbol) {
				t.L.Replace(n+1, lua.LString(in.symbols.Blank(float64(symbol.(lua.LNumber)))))
			}
		}
	case ok && (in.showing[fn] && len(t.vm.tasks) <= 1 || sameCode(fn, stringFormat)) && f.Register(t.L, base+1).Type() == lua.LTString:
		in.show(t, f, base+1, last)
	case ok && in.showing[fn] && len(t.vm.tasks) <= 1:
	default:
		for n := base + 1; n <= last; n++ {
			in.hand(t, f, n, true)
		}
	}
}

// allPlain reports whether some registers hold nothing that could be or have a symbol or a blank.
func (in *inspector) allPlain(t *thread, f *peek.Frame, first, last int) bool {
	for n := first; n <= last; n++ {
		switch v := f.Register(t.L, n).(type) {
		case lua.LString:
			if strings.IndexByte(string(v), moves.AnyItems[0]) >= 0 {
				return false
			}
		case lua.LNumber:
			if in.isSymbol(v) {
				return false
			}
		case *lua.LTable:
			return false
		}
	}
	return true
}

// plain reports whether some registers hold only strings and numbers, which have no metamethods.
func (in *inspector) plain(t *thread, f *peek.Frame, first, last int) bool {
	for n := first; n <= last; n++ {
		if !lua.LVCanConvToString(f.Register(t.L, n)) {
			return false
		}
	}
	return true
}

// show readies the arguments of a function that makes a text of them: the blank of each symbol goes
// into every string, so that the result has it whichever is used.
func (in *inspector) show(t *thread, f *peek.Frame, first, last int) {
	var blanks strings.Builder
	for n := first; n <= last; n++ {
		if symbol := f.Register(t.L, n); in.isSymbol(symbol) {
			blanks.WriteString(in.symbols.Blank(float64(symbol.(lua.LNumber))))
			t.L.Replace(n+1, lua.LNumber(1))
		}
	}
	for n := first; n <= last && blanks.Len() > 0; n++ {
		if text, ok := f.Register(t.L, n).(lua.LString); ok {
			t.L.Replace(n+1, text+lua.LString(blanks.String()))
		}
	}
}

// hand settles all that Go could read by way of a register.
func (in *inspector) hand(t *thread, f *peek.Frame, register int, spell bool) {
	var seen map[*lua.LTable]bool
	var within func(v lua.LValue) lua.LValue
	within = func(v lua.LValue) lua.LValue {
		table, ok := v.(*lua.LTable)
		if !ok {
			return in.settled(v, spell)
		}
		if t.vm.Frozen(table) || seen[table] {
			return v
		}
		if seen == nil {
			seen = map[*lua.LTable]bool{}
		}
		seen[table] = true
		for key, field := range peek.Fields(table) {
			if now := within(field); in.isSymbol(field) {
				table.RawSet(key, now)
			}
		}
		return v
	}
	v := f.Register(t.L, register)
	if now := within(v); in.isSymbol(v) {
		t.L.Replace(register+1, now)
	}
}
