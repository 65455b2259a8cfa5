package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/story"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// bindEngine gives the library its means of reporting mistakes and of keeping its records private.
func (g *binding) bindEngine() {
	g.Engine.RawSetString("ticks_per_second", lua.LNumber(scene.TicksPerSecond))
	guard := func(must func(*lua.LState, string)) lua.LGFunction {
		return func(L *lua.LState) int {
			must(L, L.CheckString(1))
			return 0
		}
	}
	bind.Functions{
		"loading": guard(g.MustLoad),
		"playing": guard(g.MustPlay),
		"acting":  guard(g.MustAct),
		"where": func(L *lua.LState) int {
			file, line := sandbox.Where(L)
			return bind.Push(L, lua.LString(file), lua.LNumber(line))
		},
		"is_library": func(L *lua.LState) int {
			return bind.Push(L, lua.LBool(host.IsLibraryOrReplacement(L.CheckString(1))))
		},
		"problem": func(L *lua.LState) int {
			g.Note(g.problemAt(L))
			return 0
		},
		"raise": func(L *lua.LState) int {
			sandbox.Raise(L, g.problemAt(L))
			return 0
		},
		"fail": func(L *lua.LState) int {
			bind.Fail(L, L.OptString(2, ""), "%s", L.CheckString(1))
			return 0
		},
		"describe": func(L *lua.LState) int { return bind.Push(L, lua.LString(host.Describe(L.Get(1)))) },
		"fits":     func(L *lua.LState) int { return bind.Push(L, lua.LBool(host.AsShape(L.CheckTable(1)).Fits(L.Get(2)))) },
		"check_fields": func(L *lua.LState) int {
			r := host.AsRecord(L.CheckTable(1))
			g.Note(g.CheckFields(r, "", r.Spec(), host.Fields{LTable: L.CheckTable(2)}, false))
			return 0
		},
		"field_hint": func(L *lua.LState) int {
			return bind.Push(L, lua.LString(host.Fields{LTable: L.CheckTable(1)}.Unknown(L.Get(2).String()).Hint))
		},
		"suggest": func(L *lua.LState) int {
			return bind.Push(L, bind.Optional(diag.Suggest(L.CheckString(1), bind.Strings(L.Get(2)))))
		},
		"nearest": func(L *lua.LState) int {
			return bind.Push(L, bind.Optional(diag.Nearest(L.CheckString(1), bind.Strings(L.Get(2)))))
		},
		"fold":  func(L *lua.LState) int { return bind.Push(L, lua.LString(story.Fold(L.CheckString(1)))) },
		"cover": g.coverage.NoteHandler,
		"new_record": func(L *lua.LState) int {
			return bind.Push(L, g.NewRecord(L.CheckString(1), L.CheckString(2), L.Get(3), L.CheckString(4), L.CheckInt(5)).LTable)
		},
		"record":           recordOf,
		"handle_metatable": g.setHandleMetatable,
		"read":             g.reading(host.InField),
		"read_with_dice":   g.reading(func(field string) host.Reader { return host.InField(field).WithDice() }),
		"scope":            func(L *lua.LState) int { return bind.Push(L, bind.Optional(g.Scope)) },
		"rescope": func(L *lua.LState) int {
			outer := g.Scope
			g.Scope = lua.LVAsString(L.Get(1))
			return bind.Push(L, bind.Optional(outer))
		},
	}.AddTo(g.VM, g.Engine)
}

// problemAt reads a problem, what goes before its message, and perhaps the record and field that have it.
func (g *binding) problemAt(L *lua.LState) *diag.Diagnostic {
	d := host.Problem(L.CheckTable(1)).Within(L.OptString(2, ""))
	if r := host.AsRecord(L.Get(3)); r.Exists() {
		return g.Blame(r, L.OptString(4, ""), d)
	}
	return d
}

func recordOf(L *lua.LState) int {
	if r := host.HandleOf(L.Get(1)); r.Exists() {
		return bind.Push(L, r.LTable)
	}
	return bind.Push(L, lua.LNil)
}

func (g *binding) setHandleMetatable(L *lua.LState) int {
	for key, value := range bind.Fields(L.CheckTable(1)) {
		g.HandleMetatable.RawSet(key, value)
	}
	return 0
}

// reading returns a call that takes a field's name, a scope, the field's function and its arguments.
func (g *binding) reading(reader func(field string) host.Reader) lua.LGFunction {
	return func(L *lua.LState) int {
		results, err := g.Query(reader(L.CheckString(1)), lua.LVAsString(L.Get(2)), L.Get(3), bind.Arguments(L, 4)...)
		bind.RaiseIf(L, err)
		return bind.Push(L, results...)
	}
}
