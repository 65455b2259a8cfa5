package luabind

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

// A liveTable is a table of state as a real Lua table, so that all of Lua works on it. Stores are
// checked as they happen, and the whole is written back to the world before the handler next waits.
type liveTable struct {
	name  string
	table lua.LValue
	// parts are it and the tables within it.
	parts []*lua.LTable
	// stored is the world's value that it was made from or last written to.
	stored world.Table
	dirty  bool
	// held is set once an action has taken it.
	held bool
	// reshaped is set by any store but one that appends to a list. Until then it cannot be told from
	// a fresh copy of stored, so later actions use it too, and a long list costs them nothing.
	reshaped bool
	appended []appendix
	// fields is at least the number that it has, until it is reshaped.
	fields int
	// grown counts stores since it was last measured against the limits.
	grown int
	// file and line are those of the last store.
	file string
	line int
}

// An appendix is an item that was put at the end of a list, which the names of path lead to.
type appendix struct {
	path []string
	item any
}

// liveFor returns a live copy of stored, to read or for an action to take.
func (g *binding) liveFor(L *lua.LState, name string, stored world.Table, take bool) *liveTable {
	live := g.latest[name]
	usable := live != nil && live.stored == stored && live.reusable() && (!take || !live.held)
	if take || !usable { // an action pays the same whether or not it is replayed
		sandbox.Charge(L, 10*len(stored.String()))
	}
	if !usable {
		live = &liveTable{name: name, stored: stored}
		g.lives = append(g.lives, live)
		live.table = g.own(L, live, stored)
		g.latest[name] = live
	}
	live.held = live.held || take
	return live
}

func (live *liveTable) reusable() bool { return !live.dirty && !live.reshaped }

// tidyLives lets go of the tables that no action will use. None may be running.
func (g *binding) tidyLives() {
	g.lives = slices.DeleteFunc(g.lives, func(live *liveTable) bool {
		if live.held, live.grown = false, 0; g.latest[live.name] == live && live.reusable() {
			return false
		}
		g.VM.Disown(live.parts)
		return true
	})
}

// own makes the Lua tables for a value within live, and has every store into them checked.
func (g *binding) own(L *lua.LState, live *liveTable, value any) lua.LValue {
	return bind.ToLua(L, value, func(t *lua.LTable) {
		var items map[lua.LValue]bool // the tables in t's list, which keep their identity when they only move
		length, fields := 0, 0
		for item := range bind.List(t) {
			if items = remember(items, item); item != lua.LNil {
				length++
			}
		}
		for range bind.Fields(t) {
			fields++
		}
		isList := fields == length
		live.parts, live.fields = append(live.parts, t), live.fields+fields
		g.VM.Own(t, func(L *lua.LState, key, value lua.LValue) lua.LValue {
			g.touch(L, live)
			reshaped := live.reshaped
			if live.reshaped = true; value == lua.LNil || key.Type() == lua.LTNumber && items[value] {
				return value
			}
			plain, fields, err := bind.ToEntry(key, value)
			if err != nil {
				bind.Fail(L, stateHint, "state.%s cannot hold %v", live.name, err)
			}
			sandbox.Charge(L, 50*fields)
			live.grown += fields
			if value = g.own(L, live, plain); key.Type() == lua.LTNumber {
				items = remember(items, value)
			}
			if !reshaped && isList && key == lua.LNumber(length+1) {
				path, found := pathTo(t, live.table, nil)
				if length++; found && bind.FitsAt(len(path), plain) {
					live.reshaped, live.appended, live.fields = false, append(live.appended, appendix{path, plain}), live.fields+1
				}
			}
			return value
		})
	})
}

// pathTo returns the names that lead to a table from within another. It does not look into lists.
func pathTo(wanted *lua.LTable, from lua.LValue, path []string) ([]string, bool) {
	table, isTable := from.(*lua.LTable)
	if !isTable || table == wanted || table.RawGetInt(1) != lua.LNil {
		return path, table == wanted
	}
	for key, inner := range bind.Fields(table) {
		if name, named := key.(lua.LString); named {
			if full, found := pathTo(wanted, inner, append(path, string(name))); found {
				return full, true
			}
		}
	}
	return nil, false
}

// pack returns the table's contents.
func (live *liveTable) pack() (world.Value, error) {
	const few = 8 // each copies the whole
	if live.reshaped || len(live.appended) > few {
		return bind.ToValue(live.table)
	}
	packed := live.stored
	for _, a := range live.appended {
		packed = packed.Append(a.path, a.item)
	}
	if live.fields > bind.LargestValue || len(packed.String()) > bind.LongestValue {
		return bind.ToValue(live.table)
	}
	return packed, nil
}

func remember(tables map[lua.LValue]bool, v lua.LValue) map[lua.LValue]bool {
	if v.Type() != lua.LTTable {
		return tables
	}
	if tables == nil {
		tables = map[lua.LValue]bool{}
	}
	tables[v] = true
	return tables
}

// touch precedes each store into a live table.
func (g *binding) touch(L *lua.LState, live *liveTable) {
	if !g.MayAct() {
		g.MustAct(L, "a change to state."+live.name)
	}
	live.dirty = true
	live.file, live.line = sandbox.Where(L)
	if live.grown++; live.grown > bind.LargestValue {
		live.grown = 0
		if _, err := bind.ToValue(live.table); err != nil {
			bind.Fail(L, "", "state.%s cannot hold %v", live.name, err)
		}
	}
}

// flush writes an action's changed tables to the world, and returns how many bytes that took.
func (g *binding) flush(a *action) (int, error) {
	if len(a.tables) == 0 {
		return 0, nil
	}
	size := 0
	for _, name := range slices.Sorted(maps.Keys(a.tables)) {
		live := a.tables[name]
		if !live.dirty {
			continue
		}
		value, err := live.pack()
		if err != nil {
			return 0, g.AtField(live.file, live.line, "", fmt.Sprintf("state.%s cannot hold %v", name, err))
		}
		live.stored, _ = value.(world.Table)
		live.dirty, live.appended = false, nil
		size += len(live.stored.String())
		g.World.Set(world.Key{Space: world.SpaceState, Name: name}, value)
	}
	return size, nil
}
