package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/solve/moves"
	"tallow/luabind/internal/peek"
)

const anyItems = lua.LString(moves.AnyItems)

// Keeps names the iterator for a list that a moves.Looser has kept.
func (vm *VM) Keeps(iterator lua.LValue) { vm.inspector.kept = iterator }

func isKept(v lua.LValue) bool {
	t, ok := v.(*lua.LTable)
	return ok && t.RawGetInt(1) == anyItems
}

// lookInto is told of a table whose items a script is about to see or change.
func (in *inspector) lookInto(v lua.LValue) {
	if isKept(v) {
		in.symbols.Spell(moves.AnyItems)
	}
}

var (
	keepList = goFunction(func(L *lua.LState) int {
		list := L.ToTable(1)
		for n := length(list); n > 1; n-- {
			threadOf(L).assign(list, lua.LNumber(n), lua.LNil)
		}
		threadOf(L).assign(list, lua.LNumber(1), anyItems)
		return 0
	})
	iterateKept = goFunction(func(L *lua.LState) int { return push(L, threadOf(L).vm.inspector.kept, lua.LNil, anyItems) })
)

// loosens has the author's call of table.insert or ipairs work on a kept list, and reports whether it has.
func (in *inspector) loosens(t *thread, f *peek.Frame, fn *lua.LFunction, base, last int) bool {
	list, _ := f.Register(t.L, base+1).(*lua.LTable)
	if fn == t.vm.builtins.RawGetString("ipairs") && list != nil && isKept(list) {
		t.L.Replace(base+1, iterateKept)
		return true
	}
	looser, ok := in.symbols.(moves.Looser)
	item, named := f.Register(t.L, last).(lua.LString)
	if !ok || !named || list == nil || last != base+2 || !sameCode(fn, tableInsert) || t.vm.isLibrary(f.Fn.Proto.SourceName) {
		return false
	}
	items := []string{string(item)}
	for key, value := range peek.Fields(list) {
		if value.Type() != lua.LTString || key != lua.LNumber(len(items)) {
			return false
		}
		items = append(items, value.String())
	}
	if ok = looser.Keep(items); ok {
		t.L.Replace(base+1, keepList)
	}
	return ok
}
