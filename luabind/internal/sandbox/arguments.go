package sandbox

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/numeral"
)

// FormatNumber returns n as Lua shows it.
func FormatNumber(n float64) string { return numeral.Format(n) }

// ToString is Lua's tostring. In place of an address it shows a serial number, which is the same
// each time that the same code runs.
func ToString(L *lua.LState, v lua.LValue) string { return threadOf(L).toString(v) }

func (t *thread) toString(v lua.LValue) string {
	text, ok := t.toText(t.show(v))
	if !ok {
		t.fail("", "'__tostring' must return a string")
	}
	return text
}

func (t *thread) show(v lua.LValue) lua.LValue {
	if handler := t.metafield(v, "__tostring"); handler != lua.LNil {
		return t.invoke(handler, v)
	}
	switch v.Type() {
	case lua.LTString:
		return v
	case lua.LTNumber:
		text, _ := t.toText(v)
		return lua.LString(text)
	case lua.LTNil, lua.LTBool:
		return lua.LString(v.String())
	}
	t.charge(2 * newKeyCost)
	return lua.LString(fmt.Sprintf("%s: #%d", v.Type(), t.serial(v)))
}

func (t *thread) serial(v lua.LValue) int {
	loading, current := &t.vm.loading, t.run.ledger
	if n := max(loading.serials[v], current.serials[v]); n > 0 {
		return n
	}
	if current.serials == nil {
		current.serials = map[lua.LValue]int{}
	}
	n := len(current.serials) + 1
	if current != loading {
		n += len(loading.serials)
	}
	current.serials[v] = n
	return n
}

func asString(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return numeral.Format(float64(v)), true
	}
	return "", false
}

func asNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return numeral.Parse(string(v))
	}
	return 0, false
}

// toText and toNumber are asString and asNumber with their work charged.
func (t *thread) toText(v lua.LValue) (string, bool) {
	if _, ok := v.(lua.LNumber); ok {
		t.charge(14)
	}
	return asString(v)
}

func (t *thread) toNumber(v lua.LValue) (float64, bool) {
	if text, ok := v.(lua.LString); ok {
		t.charge(12 + len(text))
	}
	return asNumber(v)
}

// Describe names a value for a message: `nil`, `the number 42`, `the string "x"`, `a table`.
func Describe(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LNumber:
		return "the number " + FormatNumber(float64(v))
	case lua.LString:
		return fmt.Sprintf("the string %.40q", string(v))
	case lua.LBool, *lua.LNilType:
		return v.String()
	case *lua.LUserData:
		return "an object"
	}
	return "a " + v.Type().String()
}

// Expected raises the error that argument n of function is not what, such as "a string".
func Expected(L *lua.LState, n int, function, what string) {
	got := "nothing"
	if n <= L.GetTop() {
		got = Describe(L.Get(n))
	}
	t, hint := threadOf(L), ""
	if f := t.script(); f != nil && !t.vm.isLibrary(f.Fn.Proto.SourceName) && t.written(0).Kind == "method" {
		if n--; n == 0 {
			n, hint = 1, "call it with a dot, not a colon"
		}
	}
	t.fail(hint, "%s expects %s as argument %d, got %s", function, what, n, got)
}

func argument[T lua.LValue](L *lua.LState, n int, function, what string) T {
	v, ok := L.Get(n).(T)
	if !ok {
		Expected(L, n, function, what)
	}
	return v
}

// String returns argument n of the binding named function. Unlike Lua's own functions, it and its
// fellows convert nothing: a number is not a string.
func String(L *lua.LState, n int, function string) string {
	return string(argument[lua.LString](L, n, function, "a string"))
}

// Number returns an argument that is a finite number.
func Number(L *lua.LState, n int, function string) float64 {
	v := float64(argument[lua.LNumber](L, n, function, "a number"))
	if math.IsNaN(v) || math.IsInf(v, 0) {
		Expected(L, n, function, "a finite number")
	}
	return v
}

// Int returns an argument that is a whole number that fits 32 bits.
func Int(L *lua.LState, n int, function string) int {
	v := float64(argument[lua.LNumber](L, n, function, "a whole number"))
	if v != math.Trunc(v) {
		Expected(L, n, function, "a whole number")
	} else if math.Abs(v) > math.MaxInt32 {
		Expected(L, n, function, "a whole number within ±2147483647")
	}
	return int(v)
}

// Bool returns an argument that is true or false.
func Bool(L *lua.LState, n int, function string) bool {
	return bool(argument[lua.LBool](L, n, function, "true or false"))
}

// Table returns an argument that is a table.
func Table(L *lua.LState, n int, function string) *lua.LTable {
	return argument[*lua.LTable](L, n, function, "a table")
}

// The standard library's arguments follow, with Lua 5.1's conversions and wording.

func (t *thread) badArgument(n int, problem string) {
	callee := t.written(0)
	if f := t.script(); f != nil && f.Running().Op() == lua.OP_TFORLOOP {
		callee.Name = "(for generator)"
	} else if callee.Name == "" {
		callee.Name = "?"
	}
	hint := fixed("")
	if n == 1 && t.L.Get(1) == lua.LNil {
		hint = t.whyNil(t.written(firstArgument), t.argumentOwner(1))
	}
	if callee.Kind == "method" {
		if n--; n == 0 {
			t.fail("call it with a dot, not a colon", "calling '%s' on bad self (%s)", callee.Name, problem)
		}
	}
	panic(t.newFailure(hint, fmt.Sprintf("bad argument #%d to '%s' (%s)", n, callee.Name, problem)))
}

func (t *thread) wrongArgument(n int, want string) {
	got := "no value"
	if n <= t.L.GetTop() {
		got = t.L.Get(n).Type().String()
	}
	t.badArgument(n, want+" expected, got "+got)
}

func (t *thread) any(n int) lua.LValue {
	if n > t.L.GetTop() {
		t.badArgument(n, "value expected")
	}
	return t.L.Get(n)
}

// table returns the first argument.
func (t *thread) table() *lua.LTable {
	table, ok := t.L.Get(1).(*lua.LTable)
	if !ok {
		t.wrongArgument(1, "table")
	}
	return table
}

func (t *thread) function(n int) lua.LValue {
	if t.L.Get(n).Type() != lua.LTFunction {
		t.wrongArgument(n, "function")
	}
	return t.L.Get(n)
}

func (t *thread) string(n int) string {
	text, ok := t.toText(t.L.Get(n))
	if !ok {
		t.wrongArgument(n, "string")
	}
	return text
}

func (t *thread) number(n int) float64 {
	number, ok := t.toNumber(t.L.Get(n))
	if !ok {
		t.wrongArgument(n, "number")
	}
	return number
}

// int cuts off the fraction, and clamps so that sums of arguments cannot overflow.
func (t *thread) int(n int) int {
	const largest = 1 << 53
	number := t.number(n)
	if math.IsNaN(number) {
		return 0
	}
	return int(max(-largest, min(number, largest)))
}

func (t *thread) optionalInt(n, otherwise int) int {
	if t.L.Get(n) == lua.LNil {
		return otherwise
	}
	return t.int(n)
}

func (t *thread) optionalString(n int) string {
	if t.L.Get(n) == lua.LNil {
		return ""
	}
	return t.string(n)
}
