package luabind

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/locale"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

func (g *binding) bindLanguage() {
	bind.Functions{
		"translate": func(L *lua.LState) int {
			id, context := L.CheckString(1), L.OptString(2, "")
			g.coverage.NoteText(L, id)
			if many := L.OptString(3, ""); many != "" {
				return bind.Push(L, lua.LString(g.assets.Catalog.Plural(context, id, many, float64(L.CheckNumber(4)))))
			}
			return bind.Push(L, lua.LString(g.assets.Catalog.Text(context, id)))
		},
		"note_source": func(L *lua.LState) int {
			if g.task != nil {
				g.task.action.sources[L.CheckString(1)] = L.CheckString(2)
			}
			return 0
		},
		"source_of": func(L *lua.LState) int {
			g.MustAct(L, "source_of")
			return bind.Push(L, lua.LString(cmp.Or(g.task.action.sources[L.CheckString(1)], L.CheckString(1))))
		},
		"fill": func(L *lua.LState) int {
			lookup := L.CheckFunction(2)
			return bind.Push(L, lua.LString(locale.Fill(L.CheckString(1), func(name string) (string, bool) {
				results, err := g.VM.Call(lookup, lua.LString(name))
				bind.RaiseIf(L, err)
				sandbox.Charge(L, len(lua.LVAsString(bind.First(results)))) // the whole must stay small
				return lua.LVAsString(bind.First(results)), bind.First(results) != lua.LNil
			})))
		},
	}.AddTo(g.VM, g.Engine)
}
