package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// heap is the write barrier's knowledge of what may not change, and of what is state.
type heap struct {
	frozen bool
	marks
	owned map[*lua.LTable]*ownership
	// putOff, if not nil, is a table whose contents are frozen but have not been marked yet.
	putOff *lua.LTable
}

// marks are what is frozen. Ask for them with heap.allMarks or thread.marks.
type marks struct {
	tables   map[*lua.LTable]struct{}
	upvalues map[*lua.Upvalue]struct{}
}

func (m *marks) hasTable(table *lua.LTable) bool {
	_, marked := m.tables[table]
	return marked
}

func (m *marks) hasUpvalue(upvalue *lua.Upvalue) bool {
	_, marked := m.upvalues[upvalue]
	return marked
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
		h.frozen, h.marks = true, marks{map[*lua.LTable]struct{}{}, map[*lua.Upvalue]struct{}{}}
	}
	h.mark(func(reach func(lua.LValue)) {
		for _, root := range roots {
			reach(root)
		}
		for env := range vm.envs {
			reach(env)
		}
		reach(vm.builtins)
		reach(vm.stringMeta)
	})
}

// Loading reports whether the VM that runs L has yet to be frozen.
func Loading(L *lua.LState) bool { return !threadOf(L).vm.heap.frozen }

// PutOff spares Freeze the walk through all that only table leads to. That is made when it first
// matters: the library is trusted with it, so most often when an author's code changes a table.
func (vm *VM) PutOff(table *lua.LTable) { vm.heap.putOff = table }

// allMarks first finishes what was put off.
func (h *heap) allMarks() *marks {
	if table := h.putOff; table != nil && h.frozen {
		h.putOff = nil
		h.mark(func(reach func(lua.LValue)) { h.references(table, reach) })
	}
	return &h.marks
}

// marks returns those that the running code must respect.
func (t *thread) marks() *marks {
	if h := &t.vm.heap; h.putOff != nil && h.frozen && t.where().file != "" {
		return h.allMarks()
	}
	return &t.vm.heap.marks
}

// mark freezes all that can be reached from the values which roots gives.
func (h *heap) mark(roots func(reach func(lua.LValue))) {
	var pending []lua.LValue
	userdata := map[*lua.LUserData]struct{}{}
	reach := func(v lua.LValue) {
		switch v := v.(type) {
		case *lua.LTable:
			if v != nil && h.owned[v] == nil && add(h.tables, v) && v != h.putOff {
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
	for roots(reach); len(pending) > 0; {
		last := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		h.references(last, reach)
	}
}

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

// Frozen tells whether table is one of those that Freeze made constant.
func (vm *VM) Frozen(table *lua.LTable) bool { return vm.heap.allMarks().hasTable(table) }

// SurelyFrozen is Frozen for a binding that can do without knowing: it may miss a table that was put off.
func (vm *VM) SurelyFrozen(table *lua.LTable) bool { return vm.heap.hasTable(table) }
