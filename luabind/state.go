package luabind

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

// A liveTable is a table of state as a real Lua table, so that all of Lua works on it. Stores are
// checked as they happen, and the whole is written back to the world before the handler next waits.
type liveTable struct {
	name  string
	table lua.LValue
	// stored is the world's value that it was made from or last written to.
	stored world.Table
	dirty  bool
	// grown counts stores since it was last measured against the limits.
	grown int
	// file and line are those of the last store.
	file string
	line int
}

type tables struct {
	// stateLines says where each name was declared.
	stateLines map[string]*diag.Diagnostic
	// watched serves reads outside any action.
	watched map[string]*liveTable
}

const stateHint = "state holds booleans, numbers, strings and plain tables of them"

func (g *binding) bindState() {
	g.stateLines, g.watched = map[string]*diag.Diagnostic{}, map[string]*liveTable{}
	metatable := g.VM.State().CreateTable(0, 5)
	metatable.RawSetString("__metatable", lua.LFalse)
	bind.Functions{
		"__call": g.declareState, "__index": g.readState, "__newindex": g.writeState, "__pairs": g.listState,
	}.AddTo(g.VM, metatable)
	g.API.RawSetString("state", &lua.LUserData{Metatable: metatable})
}

func (g *binding) declareState(L *lua.LState) int {
	g.MustLoad(L, "state")
	L.Remove(1)
	file, line := sandbox.Where(L)
	for key, initial := range bind.Fields(sandbox.Table(L, 1, "state")) {
		name, named := key.(lua.LString)
		value, err := bind.ToValue(initial)
		switch earlier := g.stateLines[string(name)]; {
		case !named:
			g.Note(diag.At(file, line, "state: %s has no name", sandbox.Describe(initial)).WithHint("write it as name = value"))
		case earlier != nil:
			earlier = g.AtField(earlier.File, earlier.Line, string(name), "")
			g.Note(g.AtField(file, line, string(name),
				fmt.Sprintf("state.%s is declared twice; the first is at %s:%d", name, earlier.File, earlier.Line)).WithCode(diag.CodeDuplicate))
		case err != nil:
			g.Note(g.AtField(file, line, string(name), fmt.Sprintf("state.%s cannot hold %v", name, err)).WithHint(stateHint))
		default:
			g.Stage.Defaults[string(name)] = value
			g.stateLines[string(name)] = &diag.Diagnostic{File: file, Line: line}
		}
	}
	return 0
}

func (g *binding) stateKey(L *lua.LState) world.Key {
	name := L.Get(2).String()
	if wrong := g.Undeclared(name); wrong != nil {
		g.MustPlay(L, "state."+name)
		sandbox.Raise(L, wrong)
	}
	return world.Key{Space: world.SpaceState, Name: name}
}

func (g *binding) readState(L *lua.LState) int {
	key := g.stateKey(L)
	if g.Loading {
		g.MustPlay(L, "state."+key.Name)
	}
	g.aide.Pause(L)
	return bind.Push(L, g.stateValue(L, key))
}

func (g *binding) stateValue(L *lua.LState, key world.Key) lua.LValue {
	if standIn := g.aide.Fieldwise(key.Name); standIn != nil {
		return standIn
	}
	value := g.World.Get(key)
	stored, isTable := value.(world.Table)
	if !isTable {
		return bind.ToLua(L, value, nil)
	}
	lives := g.watched
	if g.task != nil {
		lives = g.task.action.tables
	}
	live := lives[key.Name]
	if live == nil || live.stored != stored {
		sandbox.Charge(L, 10*len(stored.String()))
		live = &liveTable{name: key.Name, stored: stored}
		live.table = g.own(L, live, stored)
		lives[key.Name] = live
	}
	return live.table
}

// own makes the Lua tables for a value within live, and has every store into them checked.
func (g *binding) own(L *lua.LState, live *liveTable, value any) lua.LValue {
	return bind.ToLua(L, value, func(t *lua.LTable) {
		var items map[lua.LValue]bool // the tables in t's list, which keep their identity when they only move
		for item := range bind.List(t) {
			items = remember(items, item)
		}
		g.VM.Own(t, func(L *lua.LState, key, value lua.LValue) lua.LValue {
			g.touch(L, live)
			if value == lua.LNil || key.Type() == lua.LTNumber && items[value] {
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
			return value
		})
	})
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

func (g *binding) writeState(L *lua.LState) int {
	key := g.stateKey(L)
	if !g.MayAct() {
		g.MustAct(L, "a change to state."+key.Name)
	}
	if L.Get(3) == lua.LNil {
		bind.Fail(L, "use false for nothing", "state.%s cannot be nil", key.Name)
	}
	value, err := bind.ToValue(L.Get(3))
	if err != nil {
		bind.Fail(L, stateHint, "state.%s cannot hold %v", key.Name, err)
	}
	if table, ok := value.(world.Table); ok {
		sandbox.Charge(L, 10*len(table.String()))
	} else if text, ok := value.(string); ok {
		sandbox.Charge(L, len(text)/64)
	}
	if live := g.task.action.tables[key.Name]; live == nil || live.table != L.Get(3) {
		delete(g.task.action.tables, key.Name)
		g.World.Set(key, value)
	}
	return 0
}

func (g *binding) listState(L *lua.LState) int {
	g.MustPlay(L, "state")
	names := slices.Sorted(maps.Keys(g.Stage.Defaults))
	sandbox.Charge(L, 30+20*len(names))
	return bind.Push(L, L.NewFunction(func(L *lua.LState) int {
		if len(names) == 0 {
			return bind.Push(L, lua.LNil)
		}
		name := names[0]
		names = names[1:]
		return bind.Push(L, lua.LString(name), g.stateValue(L, world.Key{Space: world.SpaceState, Name: name}))
	}))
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
		value, err := bind.ToValue(live.table)
		if err != nil {
			return 0, g.AtField(live.file, live.line, "", fmt.Sprintf("state.%s cannot hold %v", name, err))
		}
		live.stored, _ = value.(world.Table)
		live.dirty = false
		size += len(live.stored.String())
		g.World.Set(world.Key{Space: world.SpaceState, Name: name}, value)
	}
	return size, nil
}
