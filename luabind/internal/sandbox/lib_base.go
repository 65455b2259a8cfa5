package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/numeral"
)

// An entry is a function of the standard library. Lists of them keep `pairs` in a fixed order.
type entry struct {
	name string
	fn   lua.LGFunction
}

func (vm *VM) module(entries []entry) *lua.LTable {
	table := vm.root.CreateTable(0, len(entries)+8)
	for _, e := range entries {
		table.RawSetString(e.name, vm.root.NewFunction(e.fn))
	}
	return table
}

// openLibrary builds the allow-list. None of gopher-lua's own library is used.
func (vm *VM) openLibrary() {
	nextFunction, itemFunction := vm.root.NewFunction(next), vm.root.NewFunction(nextItem)
	vm.builtins = vm.module([]entry{
		{"assert", assert}, {"collectgarbage", collectGarbage}, {"error", raiseValue},
		{"getmetatable", getMetatable}, {"ipairs", iterate(itemFunction, lua.LNumber(0))},
		{"pairs", iterate(nextFunction, lua.LNil)}, {"pcall", pcall}, {"print", printLine},
		{"rawequal", rawEqual}, {"rawget", rawGet}, {"rawlen", rawLength}, {"rawset", rawSet},
		{"select", selectArguments}, {"setmetatable", setMetatable}, {"tonumber", toNumber},
		{"tostring", toString}, {"type", typeName}, {"unpack", unpack}, {"xpcall", xpcall},
	})
	vm.builtins.Metatable = vm.module([]entry{{"__index", unknownGlobal}})

	text, numbers, utf8 := vm.module(stringLibrary), vm.module(mathLibrary), vm.module(utf8Library)
	numbers.RawSetString("huge", lua.LNumber(math.Inf(1)))
	numbers.RawSetString("pi", lua.LNumber(math.Pi))
	utf8.RawSetString("charpattern", lua.LString("[%z\x01-\x7f\xc2-\xf4][\x80-\xbf]*"))
	vm.builtins.RawSetString("next", nextFunction)
	vm.builtins.RawSetString("math", numbers)
	vm.builtins.RawSetString("string", text)
	vm.builtins.RawSetString("table", vm.module(tableLibrary))
	vm.builtins.RawSetString("utf8", utf8)
	vm.builtins.RawSetString("_VERSION", lua.LString(lua.LuaVersion))

	vm.stringMeta = vm.module(stringArithmetic)
	vm.stringMeta.RawSetString("__index", text)
	vm.root.SetMetatable(lua.LString(""), vm.stringMeta)
}

func assert(L *lua.LState) int {
	t := threadOf(L)
	if lua.LVAsBool(t.any(1)) {
		return L.GetTop()
	}
	message := "assertion failed!"
	if L.Get(2) != lua.LNil {
		message = t.string(2)
	}
	t.reserve(len(message))
	panic(t.newFailure(nil, message))
}

// collectGarbage does nothing: what it could report would differ between runs.
func collectGarbage(L *lua.LState) int { return push(L, lua.LNumber(0)) }

func getMetatable(L *lua.LState) int {
	t := threadOf(L)
	meta := t.metatable(t.any(1))
	if meta == nil {
		return push(L, lua.LNil)
	}
	if mask := meta.RawGetString("__metatable"); mask != lua.LNil {
		return push(L, mask)
	}
	if L.Get(1).Type() == lua.LTUserData { // its methods are the engine's
		return push(L, lua.LFalse)
	}
	return push(L, meta)
}

func setMetatable(L *lua.LState) int {
	t := threadOf(L)
	table, meta := t.table(), L.Get(2)
	switch {
	case L.GetTop() < 2 || meta != lua.LNil && meta.Type() != lua.LTTable:
		t.badArgument(2, "nil or table expected")
	case metafield(table, "__metatable") != lua.LNil:
		t.fail("", "cannot change a protected metatable")
	case t.vm.heap.owned[table] != nil:
		t.fail("state holds plain tables; keep behaviour in functions", "a table in state cannot have a metatable")
	}
	t.refuseIfFrozen(table, lua.LNil, firstArgument)
	table.Metatable = meta
	return push(L, table)
}

func iterate(step *lua.LFunction, start lua.LValue) lua.LGFunction {
	return func(L *lua.LState) int {
		t := threadOf(L)
		if L.Get(1).Type() == lua.LTUserData && start == lua.LNil { // the engine's objects may offer a loop
			if handler := t.metafield(L.Get(1), "__pairs"); handler != lua.LNil {
				push(L, handler, L.Get(1))
				L.Call(1, 3)
				return 3
			}
		}
		return push(L, step, t.table(), start)
	}
}

func next(L *lua.LState) int {
	t := threadOf(L)
	key, value := t.after(t.table(), L.Get(2))
	if key == lua.LNil {
		return push(L, key)
	}
	return push(L, key, value)
}

func nextItem(L *lua.LState) int {
	t := threadOf(L)
	index := t.int(2) + 1
	if value := item(t.table(), index); value != lua.LNil {
		return push(L, lua.LNumber(index), value)
	}
	return 0
}

func printLine(L *lua.LState) int {
	t := threadOf(L)
	parts, size := make([]string, L.GetTop()), 0
	for i := range parts {
		parts[i] = t.toString(L.Get(i + 1))
		size += len(parts[i]) + 1
	}
	t.limitString(size)
	t.charge(printCost + size)
	if t.vm.options.Print != nil {
		t.vm.options.Print(strings.Join(parts, "\t"))
	}
	return 0
}

func rawEqual(L *lua.LState) int {
	t := threadOf(L)
	t.charge(lengthOf(L.Get(1)) / 256)
	return push(L, lua.LBool(t.any(1) == t.any(2)))
}

func rawGet(L *lua.LState) int {
	t := threadOf(L)
	t.charge(lengthOf(L.Get(2)) / 256)
	return push(L, t.table().RawGet(t.any(2)))
}

func rawLength(L *lua.LState) int {
	if text, ok := L.Get(1).(lua.LString); ok {
		return push(L, lua.LNumber(len(text)))
	}
	return tableLength(L)
}

func rawSet(L *lua.LState) int {
	t := threadOf(L)
	t.rawSet(t.table(), t.any(2), t.any(3), firstArgument)
	return push(L, L.Get(1))
}

func selectArguments(L *lua.LState) int {
	t, count := threadOf(L), L.GetTop()-1
	if text, ok := L.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return push(L, lua.LNumber(count))
	}
	n := t.int(1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		t.badArgument(1, "index out of range")
	}
	return max(count-n+1, 0)
}

func toNumber(L *lua.LState) int {
	t := threadOf(L)
	n, ok := t.toNumber(t.any(1))
	if base := t.optionalInt(2, 10); base != 10 {
		text := t.string(1)
		if base < 2 || base > 36 {
			t.badArgument(2, "base out of range")
		}
		n, ok = numeral.ParseBase(text, base)
	}
	if !ok {
		return push(L, lua.LNil)
	}
	return push(L, lua.LNumber(n))
}

func toString(L *lua.LState) int {
	t := threadOf(L)
	return push(L, t.show(t.any(1)))
}

var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for i := range names {
		names[i] = lua.LString(lua.LValueType(i).String())
	}
	return names
}()

func typeName(L *lua.LState) int { return push(L, typeNames[threadOf(L).any(1).Type()]) }

func unpack(L *lua.LState) int {
	t := threadOf(L)
	table := t.table()
	first, last := t.optionalInt(2, 1), t.optionalInt(3, length(table))
	count := max(last-first+1, 0)
	t.reserveResults(count)
	for i := range count {
		L.Push(item(table, first+i))
	}
	return count
}
