package luabind

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/terrain"
	"tallow/luabind/internal/sandbox"
)

type assets struct {
	palette map[rune]color.NRGBA
	// A game's declarations replace the built-in ones of the same name.
	sprites, tiles, sounds map[string]record
	drawn                  map[string]scene.Sprite
	heard                  map[string]*scene.Sound
	fonts                  []*scene.Font
	icon                   scene.Cel
	// pixels counts the game's pictures, and counted names the files among them.
	pixels  int
	counted map[string]bool
	// sourceLanguage is the code of the language that the game is written in.
	sourceLanguage string
}

func (g *Game) bindAssets() {
	g.assets = assets{
		sprites: map[string]record{}, tiles: map[string]record{}, sounds: map[string]record{},
		drawn: map[string]scene.Sprite{}, heard: map[string]*scene.Sound{},
		palette: map[rune]color.NRGBA{}, counted: map[string]bool{},
	}
	functions{
		"sprite": g.assetDeclaration("sprite", g.sprites),
		"tile":   g.assetDeclaration("tile", g.tiles),
		"sound":  g.assetDeclaration("sound", g.sounds),
	}.addTo(g.vm, g.api)
}

func (g *Game) assetDeclaration(kind string, into map[string]record) lua.LGFunction {
	return func(L *lua.LState) int {
		g.mustLoad(L, kind)
		id := sandbox.String(L, 1, kind)
		file, line := sandbox.Where(L)
		r := g.assetRecord(kind, id, file, line)
		if earlier, found := into[id]; found && g.isOwn(earlier) {
			g.note(g.mistake(r, "", "duplicate id; the first is at %s:%d", earlier.text("file"), earlier.line()))
		}
		into[id] = r
		return push(L, L.NewFunction(func(L *lua.LState) int {
			g.mustLoad(L, kind)
			r.RawSetString("spec", sandbox.Table(L, 1, fmt.Sprintf("%s %q", kind, id)))
			return push(L, lua.LString(id))
		}))
	}
}

func (g *Game) assetRecord(kind, id, file string, line int) record {
	L := g.vm.State()
	return g.newRecord(L, lua.LString(kind), lua.LString(id), L.CreateTable(0, 0), lua.LString(file), lua.LNumber(line))
}

// isOwn tells a game's declaration from a built-in one.
func (g *Game) isOwn(r record) bool { return !g.isLibrary(r.text("file")) }

func (g *Game) loadArt() {
	for _, name := range sortedKeys(g.library) {
		if !strings.HasPrefix(name, "art/") {
			continue
		}
		value, err := g.run(builtIn+name, g.library[name], g.libraryGlobals)
		g.note(err)
		if name == "art/palette.lua" {
			g.note(addColors(g.palette, value))
		}
	}
}

// declareGameAssets makes the game's own assets now, so that their mistakes stop a reload.
// The built-in ones are made when first used, unless they are being edited.
func (g *Game) declareGameAssets(game record) {
	g.findLooseFiles()
	due := func(r record) bool { return g.isOwn(r) || g.options.Library != nil }
	for _, id := range sortedKeys(g.sprites) {
		if r := g.sprites[id]; due(r) {
			var err error
			g.drawn[id], err = g.drawSprite(r)
			g.note(err)
		}
	}
	for _, id := range sortedKeys(g.tiles) {
		if r := g.tiles[id]; due(r) {
			g.note(g.checkTile(r))
		}
	}
	for _, id := range sortedKeys(g.sounds) {
		var err error
		g.heard[id], err = g.readSound(g.sounds[id])
		g.note(err)
	}
	g.readFonts(game)
	g.note(g.readIcon(game))
	g.readLanguages(game)
}

// fieldTypes are the fields that a table takes.
type fieldTypes map[string]lua.LValueType

var typeNames = map[lua.LValueType]string{
	lua.LTString: "a string", lua.LTNumber: "a number", lua.LTBool: "true or false", lua.LTTable: "a table",
}

// checkFields returns the unknown and ill-typed fields of a declaration, or of its inner table at
// a path such as "animations.walk.". Entries of a list are allowed if list is set.
func (g *Game) checkFields(r record, path string, spec *lua.LTable, fields fieldTypes, list bool) error {
	var wrong diag.List
	entries := 0
	for key, value := range fieldsOf(spec) {
		name := path + key.String()
		want, known := fields[key.String()]
		switch {
		case key.Type() == lua.LTNumber && !list:
			wrong = append(wrong, g.mistake(r, "", "%s has no field name", sandbox.Describe(value)).WithHint("write it as name = value"))
		case key.Type() == lua.LTNumber:
			if entries++; key != lua.LNumber(entries) {
				return g.mistake(r, strings.TrimSuffix(path, "."), "entry %d of the list is nil", entries)
			}
		case !known:
			names := sortedKeys(fields)
			wrong = append(wrong, g.mistake(r, name, "unknown field %q", name).
				WithHint(cmp.Or(diag.Suggest(key.String(), names), "the fields are "+strings.Join(names, ", "))))
		case value.Type() != want:
			wrong = append(wrong, g.mistake(r, name, "%s must be %s, not %s", name, typeNames[want], sandbox.Describe(value)))
		}
	}
	if wrong == nil {
		return nil
	}
	return wrong
}

var tileFields = fieldTypes{"sprite": lua.LTString, "solid": lua.LTBool, "opaque": lua.LTBool}

func (g *Game) checkTile(r record) error {
	if err := g.checkFields(r, "", r.spec(), tileFields, false); err != nil {
		return err
	}
	if name, given := r.field("sprite").(lua.LString); given && !g.hasSprite(string(name)) {
		wrong := g.noSprite(string(name))
		return g.mistake(r, "sprite", "%s", wrong.Message).WithHint(wrong.Hint)
	}
	return nil
}

func (g *Game) tile(name string) (terrain.Tile, bool) {
	r, declared := g.tiles[name]
	if !declared {
		return terrain.Tile{}, false
	}
	t := terrain.Tile{Sprite: g.Sprite(cmp.Or(lua.LVAsString(r.field("sprite")), name)), Solid: lua.LVAsBool(r.field("solid"))}
	t.Opaque = lua.LVAsBool(r.field("opaque")) || t.Solid && r.field("opaque") == lua.LNil
	return t, true
}
