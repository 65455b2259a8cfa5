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

type tables struct {
	// stateLines says where each name was declared.
	stateLines map[string]*diag.Diagnostic
	// lives are all that the VM owns, and latest the newest for each name.
	lives  []*liveTable
	latest map[string]*liveTable
}

const stateHint = "state holds booleans, numbers, strings and plain tables of them"

func (g *binding) bindState() {
	g.stateLines, g.latest = map[string]*diag.Diagnostic{}, map[string]*liveTable{}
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
	if g.task == nil {
		return g.liveFor(L, key.Name, stored, false).table
	}
	live := g.task.action.tables[key.Name]
	if live == nil || live.stored != stored {
		live = g.liveFor(L, key.Name, stored, true)
		g.task.action.tables[key.Name] = live
	}
	return live.table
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
