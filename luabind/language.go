package luabind

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/markup"
	"tallow/luabind/internal/sandbox"
)

func (g *binding) bindLanguage() {
	bind.Functions{
		"translate": func(L *lua.LState) int {
			id, _, _ := host.Words(L.Get(1))
			g.coverage.NoteText(L, id)
			return bind.Push(L, lua.LString(g.assets.TranslateWords(L.Get(1))))
		},
		"render": func(L *lua.LState) int {
			line := g.render(L, g.valuesAt(L, 5))
			if line.Spans == "" && line.Beats == nil {
				return bind.Push(L, lua.LString(line.Text))
			}
			return bind.Push(L, lua.LString(line.Text), &lua.LUserData{Value: line, Metatable: lua.LNil})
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
	}.AddTo(g.VM, g.Engine)
}

// render translates the text that the arguments give with its context, plural, count and speaker.
func (g *binding) render(L *lua.LState, values markup.Values) markup.Line {
	id, context := L.CheckString(1), L.OptString(2, "")
	g.coverage.NoteText(L, id)
	if context == "" {
		context = g.assets.Catalog.ContextFor(L.OptString(6, ""), id)
	}
	if many := L.OptString(3, ""); many != "" {
		return g.assets.Rendered(g.assets.Catalog.Plural(context, id, many, float64(L.CheckNumber(4))), values)
	}
	return g.assets.Rendered(g.assets.Catalog.Text(context, id), values)
}

// valuesAt reads an optional function that gives the value for a name.
func (g *binding) valuesAt(L *lua.LState, n int) markup.Values {
	if L.Get(n) == lua.LNil {
		return nil
	}
	lookup := L.CheckFunction(n)
	return func(name string) (string, bool) {
		results, err := g.VM.Call(lookup, lua.LString(name))
		bind.RaiseIf(L, err)
		sandbox.Charge(L, len(lua.LVAsString(bind.First(results)))) // the whole must stay small
		return lua.LVAsString(bind.First(results)), bind.First(results) != lua.LNil
	}
}
