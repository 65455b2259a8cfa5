package sandbox

import (
	"fmt"
	"strings"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/peek"
	"tallow/luabind/internal/source"
)

// heap is the write barrier's knowledge of what may not change, and of what is state.
type heap struct {
	frozen   bool
	tables   map[*lua.LTable]struct{}
	upvalues map[*lua.Upvalue]struct{}
	owned    map[*lua.LTable]*ownership
}

type ownership struct {
	store func(L *lua.LState, key, value lua.LValue) lua.LValue
	order []lua.LValue // its keys outside the array, sorted; stale if the table has more
}

// Freeze ends loading. From now on no script can change a table or a captured local that is reachable
// from roots, from an environment or from the standard library; Go still can. Values that only Go
// holds must be among the roots, in a table. It may be called again with more roots.
func (vm *VM) Freeze(roots ...*lua.LTable) {
	h := &vm.heap
	if !h.frozen {
		h.frozen, h.tables, h.upvalues = true, make(map[*lua.LTable]struct{}, lastFrozen.Load()), map[*lua.Upvalue]struct{}{}
	}
	var pending []lua.LValue
	userdata := map[*lua.LUserData]struct{}{}
	reach := func(v lua.LValue) {
		switch v := v.(type) {
		case *lua.LTable:
			if v != nil && h.owned[v] == nil && add(h.tables, v) {
				pending = append(pending, v)
			}
		case *lua.LFunction:
			for _, upvalue := range v.Upvalues {
				if upvalue != nil && add(h.upvalues, upvalue) {
					pending = append(pending, v)
					break
				}
			}
		case *lua.LUserData:
			if add(userdata, v) {
				pending = append(pending, v)
			}
		}
	}
	for _, root := range roots {
		reach(root)
	}
	for env := range vm.envs {
		reach(env)
	}
	reach(vm.builtins)
	reach(vm.stringMeta)
	for len(pending) > 0 {
		last := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		h.references(last, reach)
	}
	lastFrozen.Store(int64(len(h.tables)))
}

// lastFrozen counts the tables of the latest VM. The next is most often another version of the same game.
var lastFrozen atomic.Int64

func add[K comparable](set map[K]struct{}, key K) (isNew bool) {
	before := len(set)
	set[key] = struct{}{}
	return len(set) > before
}

func (h *heap) references(v lua.LValue, reach func(lua.LValue)) {
	switch v := v.(type) {
	case *lua.LTable:
		inside := peek.Inside(v)
		reach(inside.Metatable)
		for _, item := range inside.Array {
			reach(item)
		}
		for _, field := range inside.Strdict {
			reach(field)
		}
		for key, field := range inside.Dict {
			reach(key)
			reach(field)
		}
	case *lua.LFunction:
		for _, upvalue := range v.Upvalues {
			h.upvalues[upvalue] = struct{}{}
			reach(upvalue.Value())
		}
	case *lua.LUserData:
		reach(v.Metatable)
		if held, ok := v.Value.(lua.LValue); ok {
			reach(held)
		}
	}
}

// Own marks table as a live copy of state. Each store that a script makes into it first goes through
// store, which may raise an error and returns the value to keep; value is lua.LNil for a removal.
// When table.insert, remove or sort only move the items, store is given each moved value again.
// The table can have no metatable, and `pairs` visits its keys in sorted order, so that the order
// does not depend on its history.
func (vm *VM) Own(table *lua.LTable, store func(L *lua.LState, key, value lua.LValue) lua.LValue) {
	if vm.heap.owned == nil {
		vm.heap.owned = map[*lua.LTable]*ownership{}
	}
	vm.heap.owned[table] = &ownership{store: store}
}

// Disown forgets tables that were given to Own.
func (vm *VM) Disown(tables []*lua.LTable) {
	for _, table := range tables {
		delete(vm.heap.owned, table)
	}
}

// Frozen tells whether Freeze has marked table.
func (vm *VM) Frozen(table *lua.LTable) bool {
	_, frozen := vm.heap.tables[table]
	return frozen
}

// ChangedVariable returns the diagnostic, without a place, for a handler that assigns to a global or
// to a local made at load. example is its value at load, or nil.
func ChangedVariable(global bool, name string, example lua.LValue) *diag.Diagnostic {
	what := fmt.Sprintf("the file-level local %q", name)
	if global {
		what = fmt.Sprintf("the global %q", name)
	}
	hint := declareHint(name, example)
	if global && (example == nil || example == lua.LNil) {
		hint += ", or write 'local " + name + "' if it is needed only here"
	}
	return diag.At("", 0, "a handler cannot change %s: the change would not be saved", what).WithHint(hint).WithCode(diag.CodeReadOnly)
}

const objectHint = `an object made at load is constant: keep its changing fields in state, and have its methods ` +
	`use them there (the recipe "Classes over state" shows how)`

// ChangedTable is ChangedVariable for a table made at load; path is how it was written, or "".
func ChangedTable(path string, table *lua.LTable) *diag.Diagnostic {
	what, name := "a table made at load", "name"
	if path != "" {
		what = fmt.Sprintf("%q, %s", path, what)
		if last := path[strings.LastIndex(path, ".")+1:]; source.IsName(last) {
			name = last
		} else {
			name = path[:strings.IndexAny(path, ".[")]
		}
	}
	hint := declareHint(name, &lua.LTable{})
	switch root := path[:strings.IndexAny(path+".", ".[")]; {
	case root == "state":
		hint = `"state = { }" hides the engine's state: declare it as state { }, with no "="`
	case root == "self" && !strings.HasPrefix(path, "self.data") || table.Metatable != lua.LNil && table.Metatable != nil:
		hint = objectHint
	}
	return diag.At("", 0, "a handler cannot change %s: the change would not be saved", what).WithHint(hint).WithCode(diag.CodeReadOnly)
}

func declareHint(name string, example lua.LValue) string {
	value := "false"
	switch example := example.(type) {
	case lua.LBool:
		value = example.String()
	case lua.LNumber:
		value = FormatNumber(float64(example))
	case lua.LString:
		if value = `""`; len(example) < 30 {
			value = quote(string(example))
		}
	case *lua.LTable:
		value = "{}"
	}
	return fmt.Sprintf("declare it with state { %s = %s } and use state.%[1]s", name, value)
}

// refuseIfFrozen guards a change to table, which the author wrote as the given operand. The error is
// fatal: a pcall that hid it would leave the author with a handler that silently does nothing.
func (t *thread) refuseIfFrozen(table *lua.LTable, key lua.LValue, operand int) {
	if !t.vm.Frozen(table) {
		return
	}
	if name, ok := key.(lua.LString); ok && t.vm.envs[table] != nil {
		Abort(t.L, ChangedVariable(true, string(name), t.vm.Field(table, key)))
	}
	path := ""
	if f := t.script(); f != nil && !t.vm.isLibrary(f.Fn.Proto.SourceName) {
		path = t.written(operand).Path
	}
	Abort(t.L, ChangedTable(path, table))
}

func setUpvalue(L *lua.LState) int {
	if h := &threadOf(L).vm.heap; h.frozen {
		f := peek.Top(L).Parent
		index := peek.Instruction(f.Fn.Proto.Code[f.Pc]).B()
		if _, frozen := h.upvalues[f.Fn.Upvalues[index]]; frozen {
			Abort(L, ChangedVariable(false, f.Fn.Proto.DbgUpvalues[index], f.Fn.Upvalues[index].Value()))
		}
	}
	return 1
}

func setGlobal(L *lua.LState) int {
	t, env := threadOf(L), peek.Top(L).Parent.Fn.Env
	t.assign(env, L.Get(1), L.Get(2))
	if e := t.vm.envs[env]; e != nil && L.Get(2) == lua.LNil {
		if e.nils == nil {
			e.nils = map[string]bool{}
		}
		e.nils[L.ToString(1)] = true
	}
	return 0
}
