package sandbox

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/peek"
)

// providers returns the tables in which a field of v is looked up, without running any code.
func (vm *VM) providers(v lua.LValue) []*lua.LTable {
	var tables []*lua.LTable
	for i := 0; v != nil && v != lua.LNil && i < lua.MaxTableGetLoop; i++ {
		if table, ok := v.(*lua.LTable); ok {
			tables = append(tables, table)
		}
		v = vm.host.metafield(v, "__index")
	}
	return tables
}

// Field returns v[key] as far as tables alone can tell, running no code, or else nil.
func (vm *VM) Field(v, key lua.LValue) lua.LValue {
	for _, table := range vm.providers(v) {
		if field := table.RawGet(key); field != lua.LNil {
			return field
		}
	}
	return nil
}

// FieldNames returns the names for which Field finds something, in no order.
func (vm *VM) FieldNames(v lua.LValue) []string {
	var names []string
	for _, table := range vm.providers(v) {
		for name := range peek.Inside(table).Strdict {
			if !strings.HasPrefix(name, "__") {
				names = append(names, name)
			}
		}
	}
	return names
}

// SuggestField returns the hint for a field that owner lacks, or "".
func (vm *VM) SuggestField(name string, owner lua.LValue) string {
	standard := owner == vm.builtins.RawGetString("math") || owner == vm.builtins.RawGetString("table")
	if hint := absentFields[name]; standard && hint != "" {
		return hint
	}
	return diag.Suggest(name, vm.FieldNames(owner))
}

// HasGlobal tells whether reading name in env is allowed after Freeze.
func (vm *VM) HasGlobal(name string, env *lua.LTable) bool {
	if vm.Field(env, lua.LString(name)) != nil {
		return true
	}
	for e := vm.envs[env]; e != nil; e = vm.envs[e.parent] {
		if e.nils[name] {
			return true
		}
	}
	return false
}

// SuggestGlobal returns the hint for a global that env lacks, or "". The locals in scope are
// candidates too.
func (vm *VM) SuggestGlobal(name string, env *lua.LTable, locals ...string) string {
	if hint := absentGlobals[name]; hint != "" {
		return hint
	}
	return diag.Suggest(name, append(append(vm.FieldNames(env), locals...), "true", "false", "nil"))
}

// unknownGlobal ends every chain of environments.
func unknownGlobal(L *lua.LState) int {
	t := threadOf(L)
	if f := t.script(); t.vm.heap.frozen && f != nil && f.Running().Op() == lua.OP_GETGLOBAL {
		if name := L.ToString(2); !t.vm.HasGlobal(name, f.Fn.Env) {
			panic(t.newFailure(t.whyNil(t.written(0), nil), fmt.Sprintf("unknown global %q", name)))
		}
	}
	return 0
}

const (
	writeNil  = "write nil"
	noOutside = "scripts cannot reach files, the clock or other programs"
	noLoading = "code cannot be loaded from text or a path; put it in a .lua file of the game and use require"
)

var absentGlobals = map[string]string{
	"io": "there is no io library: " + noOutside, "os": "there is no os library: " + noOutside,
	"load": noLoading, "loadstring": noLoading, "loadfile": noLoading, "dofile": noLoading,
	"package": noLoading, "module": "return a table from the file instead",
	"coroutine": "there are no coroutines; calls such as say and wait block by themselves",
	"debug":     "there is no debug library", "getfenv": "use _G", "setfenv": "a function's globals cannot be replaced",
	"arg": "write ... or { ... } for a function's extra arguments", "_ENV": "use _G",
	"null": writeNil, "None": writeNil, "undefined": writeNil,
	"bit": "there are no bitwise operations; use arithmetic", "bit32": "there are no bitwise operations; use arithmetic",
}

var absentFields = map[string]string{
	"round":     "write math.floor(x + 0.5)",
	"tointeger": "numbers have one type in Lua 5.1; write math.floor(x)",
	"type":      "numbers have one type in Lua 5.1; x == math.floor(x) tells a whole one",
	"move":      "copy the items in a for loop",
}

// foreign has names that other Luas or their hosts provide, besides those in absentGlobals.
var foreign = strings.Fields(`newproxy gcinfo warn jit ffi love lfs socket string.dump string.pack string.unpack string.packsize
	table.move table.setn table.new table.clear math.type math.tointeger math.maxinteger math.mininteger math.ult`)

// IsForeign tells a global, or a field such as "table.move", that code written for another Lua may
// expect, and that is therefore no misspelling.
func IsForeign(path string) bool {
	return absentGlobals[path] != "" && absentGlobals[path] != writeNil || slices.Contains(foreign, path)
}
