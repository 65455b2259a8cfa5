package luabind

import (
	"cmp"
	"io/fs"
	"path"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/world"
	"tallow/scripts"
)

var soundFields = fieldTypes{"file": lua.LTString, "caption": lua.LTString}

var keptSounds keeper[scene.Sound]

// builtInSounds reads each sound once, when it is first asked for.
var builtInSounds = sync.OnceValue(func() map[string]func() *scene.Sound {
	sounds := map[string]func() *scene.Sound{}
	names, _ := fs.Glob(scripts.Files, "sounds/*.wav") // it fails only for a malformed pattern
	for _, name := range names {
		sounds[strings.TrimSuffix(path.Base(name), ".wav")] = sync.OnceValue(func() *scene.Sound {
			data, _ := scripts.Files.ReadFile(name) // embedded files always read
			return &scene.Sound{Name: builtIn + name, Data: data}
		})
	}
	return sounds
})

func (g *Game) readSound(r record) (*scene.Sound, error) {
	if err := g.checkFields(r, "", r.spec(), soundFields, false); err != nil {
		return nil, err
	}
	if r.field("file") == lua.LNil {
		if read := builtInSounds()[r.text("id")]; read != nil {
			return read(), nil
		}
		return nil, g.mistake(r, "", "it has no file").WithHint(`name one: file = "sounds/` + r.text("id") + `.ogg"`)
	}
	name := lua.LVAsString(r.field("file"))
	data, err := g.files.Read(name)
	if err != nil {
		return nil, g.fileMistake(r, "file", name, err)
	}
	return keptSounds.get(name, data, func() (*scene.Sound, error) {
		sound := &scene.Sound{Name: name, Data: data}
		return sound, sound.Check()
	})
}

// Sound returns the sound of that id, or nil.
func (g *Game) Sound(id string) *scene.Sound {
	if sound, declared := g.heard[id]; declared {
		return sound
	}
	if read := builtInSounds()[id]; read != nil {
		return read()
	}
	return nil
}

// missingSound returns nil if there is a sound of that id.
func (g *Game) missingSound(id string) *diag.Diagnostic {
	if _, declared := g.sounds[id]; declared || builtInSounds()[id] != nil {
		return nil
	}
	hint := diag.Suggest(id, append(sortedKeys(g.sounds), sortedKeys(builtInSounds())...))
	return diag.At("", 0, "there is no sound %q", id).
		WithHint(cmp.Or(hint, "a file such as sounds/bell.ogg is the sound \"bell\""))
}

// mustHaveSound returns the sound's caption, if it has one.
func (g *Game) mustHaveSound(L *lua.LState, call, id string) string {
	if wrong := g.missingSound(id); wrong != nil {
		fail(L, wrong.Hint, "%s: %s", call, wrong.Message)
	}
	if r, declared := g.sounds[id]; declared {
		return lua.LVAsString(r.field("caption"))
	}
	return ""
}

func (g *Game) musicOf(r record) world.Derived[string] {
	own := derive(g, r, "music", r.field("music"), func(v lua.LValue) (string, *diag.Diagnostic) {
		if !lua.LVAsBool(v) {
			return "", nil
		}
		return v.String(), g.missingSound(v.String())
	})
	return world.Derived[string]{Func: func() (string, error) {
		if chosen, ok := g.world.Get(musicKey).(string); ok {
			return chosen, nil
		}
		return own.In(g.world), nil
	}}
}
