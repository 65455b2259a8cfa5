package sandbox

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/compile"
	"tallow/luabind/internal/numeral"
	"tallow/luabind/internal/peek"
)

// hooks hold no state, so all VMs share them through their bytecode.
var hooks = &compile.Hooks{
	compile.Store:      goFunction(store),
	compile.SetGlobal:  goFunction(setGlobal),
	compile.SetUpvalue: goFunction(setUpvalue),
	compile.Concat:     goFunction(concatenate),
	compile.Length:     goFunction(lengthOperator),
	compile.Modulo:     goFunction(arithmetic("__mod", 0, modulo)),
	compile.Power:      goFunction(arithmetic("__pow", powerCost, numeral.Power)),
	compile.ForNumber:  goFunction(forNumber),
	compile.Fill:       goFunction(fill),
	compile.Sparse:     goFunction(sparse),
	compile.TailCall:   goFunction(noteTailCall),
}

const powerCost = 12

func goFunction(fn lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: fn} }

func push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

func store(L *lua.LState) int {
	threadOf(L).assign(L.Get(1), L.Get(2), L.Get(3))
	return 0
}

func fill(L *lua.LState) int {
	table, before := L.ToTable(1), L.ToInt(2)
	for i := 3; i <= L.GetTop(); i++ {
		table.RawSetInt(before+i-2, L.Get(i))
	}
	Charge(L, 2*L.GetTop())
	return 0
}

// sparse does for a constructor with computed keys what setItem does for a store.
func sparse(L *lua.LState) int {
	table := L.ToTable(1)
	array := peek.Inside(table).Array
	Charge(L, gapCost*len(array))
	if slices.Contains(array, lua.LNil) {
		table.RawSetInt(len(array)+1, lua.LNil)
	}
	return 1
}

func forNumber(L *lua.LState) int {
	if _, ok := L.Get(1).(lua.LNumber); ok {
		L.SetTop(1)
		return 1
	}
	t := threadOf(L)
	n, ok := t.toNumber(L.Get(1))
	if !ok {
		panic(t.newFailure(t.whyNil(t.written(0), t.argumentOwner(1)), "'for' "+L.ToString(2)+" must be a number"))
	}
	return push(L, lua.LNumber(n))
}

func lengthOperator(L *lua.LState) int {
	switch v := L.Get(1).(type) {
	case lua.LString:
		return push(L, lua.LNumber(len(v)))
	case *lua.LTable:
		Charge(L, 3)
		return push(L, lua.LNumber(length(v)))
	default:
		t := threadOf(L)
		if handler := t.metafield(v, "__len"); handler != lua.LNil {
			return push(L, t.invoke(handler, v))
		}
		panic(t.wrongType("get length of", v, t.written(0), t.argumentOwner(1)))
	}
}

// modulo is Lua 5.1's formula. The conversion stops processors that could from fusing the operations.
func modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// stringArithmetic is in the metatable of strings, since gopher-lua would read "010" as octal.
var stringArithmetic = []entry{
	{"__add", arithmetic("__add", 0, func(a, b float64) float64 { return a + b })},
	{"__sub", arithmetic("__sub", 0, func(a, b float64) float64 { return a - b })},
	{"__mul", arithmetic("__mul", 0, func(a, b float64) float64 { return a * b })},
	{"__div", arithmetic("__div", 0, func(a, b float64) float64 { return a / b })},
	{"__unm", arithmetic("__unm", 0, func(a, _ float64) float64 { return -a })},
}

func arithmetic(event string, cost int, operate func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		t, left, right := threadOf(L), L.Get(1), L.Get(-1)
		a, leftOK := t.toNumber(left)
		b, rightOK := t.toNumber(right)
		if leftOK && rightOK {
			t.charge(cost)
			return push(L, lua.LNumber(operate(a, b)))
		}
		for _, operand := range [...]lua.LValue{left, right} {
			handler := t.metafield(operand, event)
			if handler != lua.LNil && handler != peek.Top(L).Fn {
				return push(L, t.invoke(handler, left, right))
			}
		}
		culprit := 0
		if leftOK {
			culprit, left = 1, right
		}
		failed := t.wrongType("perform arithmetic on", left, t.written(culprit), t.argumentOwner(culprit+1))
		if event == "__add" && left.Type() == lua.LTString {
			failed.hint = fixed("join strings with .. instead of +")
		}
		panic(failed)
	}
}

// concatenate works from the right, joining each run of strings and numbers at once.
func concatenate(L *lua.LState) int {
	t := threadOf(L)
	for top := L.GetTop(); top > 1; top = L.GetTop() {
		first := top + 1
		for first > 1 && lua.LVCanConvToString(L.Get(first-1)) {
			first--
		}
		if first < top {
			L.Replace(first, t.join(first, top))
			L.SetTop(first)
			continue
		}
		left, right := L.Get(top-1), L.Get(top)
		handler := t.metafield(left, "__concat")
		if handler == lua.LNil {
			handler = t.metafield(right, "__concat")
		}
		if handler == lua.LNil {
			if !lua.LVCanConvToString(left) {
				top--
			}
			panic(t.wrongType("concatenate", L.Get(top), t.written(top-1), t.argumentOwner(top)))
		}
		L.Replace(top-1, t.invoke(handler, left, right))
		L.SetTop(top - 1)
	}
	return 1
}

func (t *thread) join(first, last int) lua.LValue {
	parts, size := make([]string, 0, 8), 0
	for i := first; i <= last; i++ {
		part, _ := t.toText(t.L.Get(i))
		parts, size = append(parts, part), size+len(part)
	}
	t.reserve(size)
	return lua.LString(strings.Join(parts, ""))
}

// less is the operator < for Go callers.
func (t *thread) less(a, b lua.LValue) bool {
	switch x := a.(type) {
	case lua.LNumber:
		if y, ok := b.(lua.LNumber); ok {
			return x < y
		}
	case lua.LString:
		if y, ok := b.(lua.LString); ok {
			t.charge(min(len(x), len(y)) / 256)
			return x < y
		}
	default:
		if handler := t.metafield(a, "__lt"); handler != lua.LNil && a.Type() == b.Type() && handler == t.metafield(b, "__lt") {
			return lua.LVAsBool(t.invoke(handler, a, b))
		}
	}
	panic(t.wrongOrder(a, b))
}
