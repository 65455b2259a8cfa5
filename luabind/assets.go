package luabind

import (
	"fmt"
	"image/color"
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/terrain"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
	"tallow/scripts"
)

type assets struct {
	palette map[rune]color.NRGBA
	// A game's declarations replace the built-in ones of the same name.
	sprites, tiles, sounds map[string]record
	drawn                  map[string]scene.Sprite
	heard                  map[string]*scene.Sound
}

func (g *Game) bindAssets() {
	g.assets = assets{
		sprites: map[string]record{}, tiles: map[string]record{}, sounds: map[string]record{},
		drawn: map[string]scene.Sprite{}, heard: map[string]*scene.Sound{}, palette: map[rune]color.NRGBA{},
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
		return push(L, L.NewFunction(func(L *lua.LState) int {
			g.mustLoad(L, kind)
			r := record{L.CreateTable(0, 5)}
			r.RawSetString("kind", lua.LString(kind))
			r.RawSetString("id", lua.LString(id))
			r.RawSetString("spec", sandbox.Table(L, 1, fmt.Sprintf("%s %q", kind, id)))
			r.RawSetString("file", lua.LString(file))
			r.RawSetString("line", lua.LNumber(line))
			if earlier, found := into[id]; found && !g.isLibrary(earlier.text("file")) {
				g.note(g.mistake(r, "", "duplicate id; the first is at %s:%d", earlier.text("file"), earlier.line()))
			}
			into[id] = r
			return push(L, lua.LString(id))
		}))
	}
}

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

func addColors(palette map[rune]color.NRGBA, colors lua.LValue) error {
	for key, value := range fieldsOf(colors) {
		c, err := picture.ParseColor(value.String())
		letters := []rune(key.String())
		if err != nil || len(letters) != 1 {
			return fmt.Errorf("palette: %q must be one character with a colour such as \"#aa3333\"", key.String())
		}
		palette[letters[0]] = c
	}
	return nil
}

// declareGameAssets checks the game's own assets now; the built-in ones are made when first used.
func (g *Game) declareGameAssets(record) {
	for _, id := range sortedKeys(g.sprites) {
		if r := g.sprites[id]; !g.isLibrary(r.text("file")) {
			var err error
			g.drawn[id], err = g.drawSprite(r)
			g.note(err)
		}
	}
}

// Sprite returns the sprite of that name, or nil.
func (g *Game) Sprite(name string) scene.Sprite {
	sprite, made := g.drawn[name]
	if r, declared := g.sprites[name]; declared && !made {
		sprite, _ = g.drawSprite(r)
		g.drawn[name] = sprite
	}
	return sprite
}

func (g *Game) spriteOf(r record) world.Derived[string] {
	return derive(g, r, "sprite", r.field("sprite"), func(v lua.LValue) (string, *diag.Diagnostic) {
		name := lua.LVAsString(v)
		if v == lua.LNil {
			name = r.text("id")
		}
		switch _, declared := g.sprites[name]; {
		case declared || v == lua.LFalse:
			return name, nil
		case v == lua.LNil:
			return "placeholder_" + r.text("kind"), nil
		}
		return "", diag.At("", 0, "there is no sprite %q", v.String()).WithHint(diag.Suggest(name, sortedKeys(g.sprites)))
	})
}

func (g *Game) tile(name string) (terrain.Tile, bool) {
	r, declared := g.tiles[name]
	if !declared {
		return terrain.Tile{}, false
	}
	t := terrain.Tile{Sprite: g.Sprite(lua.LVAsString(r.field("sprite"))), Solid: lua.LVAsBool(r.field("solid"))}
	t.Opaque = lua.LVAsBool(r.field("opaque")) || t.Solid && r.field("opaque") == lua.LNil
	return t, true
}

// Sound returns the sound of that id, or nil.
func (g *Game) Sound(id string) *scene.Sound {
	if sound, read := g.heard[id]; read {
		return sound
	}
	name := path.Join("sounds", id+".wav")
	data, err := scripts.Files.ReadFile(name)
	if r, declared := g.sounds[id]; declared {
		name = lua.LVAsString(r.field("file"))
		data, err = g.files.Read(name)
	}
	if err != nil {
		return nil
	}
	g.heard[id] = &scene.Sound{Name: name, Data: data}
	return g.heard[id]
}

// mustHaveSound returns the sound's caption, if it has one.
func (g *Game) mustHaveSound(L *lua.LState, call, id string) string {
	if g.Sound(id) == nil {
		fail(L, diag.Suggest(id, sortedKeys(g.sounds)), "%s: there is no sound %q", call, id)
	}
	if r, declared := g.sounds[id]; declared {
		return lua.LVAsString(r.field("caption"))
	}
	return ""
}

func (g *Game) musicOf(r record) world.Derived[string] {
	own := derive(g, r, "music", r.field("music"), func(v lua.LValue) (string, *diag.Diagnostic) {
		if id := lua.LVAsString(v); !lua.LVAsBool(v) || g.Sound(id) != nil {
			return id, nil
		}
		return "", diag.At("", 0, "there is no sound %q", v.String()).WithHint(diag.Suggest(v.String(), sortedKeys(g.sounds)))
	})
	return world.Derived[string]{Func: func() (string, error) {
		if chosen, ok := g.world.Get(musicKey).(string); ok {
			return chosen, nil
		}
		return own.In(g.world), nil
	}}
}
