package luabind

import (
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/locale"
)

func (g *Game) bindLanguage() {
	functions{
		"translate": func(L *lua.LState) int {
			id, context := L.CheckString(1), L.OptString(2, "")
			if many := L.OptString(3, ""); many != "" {
				return push(L, lua.LString(g.catalog.Plural(context, id, many, float64(L.CheckNumber(4)))))
			}
			return push(L, lua.LString(g.catalog.Text(context, id)))
		},
		"fill": func(L *lua.LState) int {
			lookup := L.CheckFunction(2)
			return push(L, lua.LString(locale.Fill(L.CheckString(1), func(name string) (string, bool) {
				results, err := g.vm.Call(lookup, lua.LString(name))
				raiseIf(L, err)
				return lua.LVAsString(first(results)), first(results) != lua.LNil
			})))
		},
	}.addTo(g.vm, g.engine)
}

// Languages returns the codes of the game's catalogues.
func (g *Game) Languages() []string {
	var codes []string
	for _, name := range g.files.Names() {
		if code, ok := strings.CutSuffix(path.Base(name), ".po"); ok && path.Dir(name) == "lang" {
			codes = append(codes, code)
		}
	}
	return codes
}

// SetLanguage picks the catalogue lang/CODE.po for all later text; "" is the game's own language.
func (g *Game) SetLanguage(code string) error {
	if code == "" {
		g.catalog = nil
		return nil
	}
	name := "lang/" + code + ".po"
	if !g.files.Has(name) {
		return diag.At("", 0, "the game has no language %q", code).WithHint(diag.Suggest(code, g.Languages()))
	}
	catalog, err := locale.Load(g.files.Read, name)
	if err == nil {
		g.catalog = catalog
	}
	return err
}

// Translate returns a text in the present language.
func (g *Game) Translate(text string) string { return g.catalog.Text("", text) }
