package luabind

import (
	"cmp"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/luabind/internal/sandbox"
)

func (g *Game) bindLanguage() {
	functions{
		"translate": func(L *lua.LState) int {
			id, context := L.CheckString(1), L.OptString(2, "")
			g.noteText(L, id)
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
				sandbox.Charge(L, len(lua.LVAsString(first(results)))) // the whole must stay small
				return lua.LVAsString(first(results)), first(results) != lua.LNil
			})))
		},
	}.addTo(g.vm, g.engine)
}

const languageFolder = "lang"

func catalogFile(code string) string { return languageFolder + "/" + code + ".po" }

// readLanguages checks every catalogue, so that a broken one shows before a player picks it.
func (g *Game) readLanguages(game record) {
	g.sourceLanguage = cmp.Or(lua.LVAsString(game.field("language")), "en")
	if err := locale.CheckCode(g.sourceLanguage); err != nil {
		g.note(g.mistake(game, "language", "language: %v", err))
	}
	for _, code := range g.catalogCodes() {
		// An empty file is waiting for `tallow translate`.
		if data, err := g.files.Read(catalogFile(code)); err != nil || len(data) > 0 {
			_, err = locale.Load(g.files.Read, catalogFile(code))
			g.note(err)
		}
	}
	if len(g.problems) == 0 {
		g.note(g.SetLanguage(""))
	}
}

func (g *Game) catalogCodes() []string {
	var codes []string
	for _, name := range g.files.Names() {
		if code, ok := strings.CutSuffix(path.Base(name), ".po"); ok && path.Dir(name) == languageFolder {
			codes = append(codes, code)
		}
	}
	return codes
}

// Languages returns the codes of the game's translations. Its own language, "", is not among them.
func (g *Game) Languages() []string {
	return slices.DeleteFunc(g.catalogCodes(), func(code string) bool { return code == g.sourceLanguage })
}

// languageName returns what a language calls itself; "" is the game's own.
func (g *Game) languageName(code string) string { return locale.Name(cmp.Or(code, g.sourceLanguage)) }

// SetLanguage picks the catalogue that best fits code for all later text. "" is the game's own
// language, which needs a catalogue only to translate or reword the library's texts.
func (g *Game) SetLanguage(code string) error {
	codes := append(g.Languages(), g.sourceLanguage)
	found := locale.Match(cmp.Or(code, g.sourceLanguage), codes)
	if found == "" {
		return diag.At("", 0, "the game has no language %q", code).WithHint("it has " + strings.Join(codes, ", "))
	}
	if data, _ := g.files.Read(catalogFile(found)); len(data) == 0 && found == g.sourceLanguage {
		g.catalog = nil
		return nil
	}
	catalog, err := locale.Load(g.files.Read, catalogFile(found))
	if err == nil {
		g.catalog = catalog
	}
	return err
}

// Translate returns a text in the present language.
func (g *Game) Translate(text string) string { return g.catalog.Text("", text) }
