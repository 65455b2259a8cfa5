// Package bind passes values and calls between Lua and Go. It knows nothing of a loaded game.
package bind

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

// Functions are Go functions for Lua, by name.
type Functions map[string]lua.LGFunction

// AddTo puts the functions in a table.
func (f Functions) AddTo(vm *sandbox.VM, table *lua.LTable) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		table.RawSetString(name, vm.State().NewFunction(f[name]))
	}
}

// Arguments returns those of the running call, from the first'th on.
func Arguments(L *lua.LState, first int) []lua.LValue {
	var args []lua.LValue
	for i := first; i <= L.GetTop(); i++ {
		args = append(args, L.Get(i))
	}
	return args
}

// Push adds results to the running call, and returns how many.
func Push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

// First returns the first of a call's results, or lua.LNil.
func First(results []lua.LValue) lua.LValue {
	if len(results) == 0 {
		return lua.LNil
	}
	return results[0]
}

// TileAt reads two arguments that count from 1.
func TileAt(L *lua.LState, n int) grid.Point {
	return grid.Point{X: L.CheckInt(n) - 1, Y: L.CheckInt(n+1) - 1}
}

// PushTile adds two results that count from 1.
func PushTile(L *lua.LState, p grid.Point) int {
	return Push(L, lua.LNumber(p.X+1), lua.LNumber(p.Y+1))
}

// PushBody adds one result: the body's id, or nil.
func PushBody(L *lua.LState, b *world.Body) int {
	if b == nil {
		return Push(L, lua.LNil)
	}
	return Push(L, lua.LString(b.ID))
}

// PushBodies adds one result: the list of the bodies' ids.
func PushBodies(L *lua.LState, bodies []*world.Body) int {
	t := L.CreateTable(len(bodies), 0)
	for _, b := range bodies {
		t.Append(lua.LString(b.ID))
	}
	return Push(L, t)
}

// Fail raises an error at the author's line.
func Fail(L *lua.LState, hint, format string, args ...any) {
	sandbox.Raise(L, diag.At("", 0, format, args...).WithHint(hint))
}

// RaiseIf raises err, unless it is nil.
func RaiseIf(L *lua.LState, err error) {
	if err != nil {
		sandbox.Raise(L, diag.From(err)[0])
	}
}
