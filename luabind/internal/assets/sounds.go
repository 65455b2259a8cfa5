package assets

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/world"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
	"tallow/scripts"
)

var keptSounds keeper[scene.Sound]

// builtInSounds reads each sound once, when it is first asked for.
var builtInSounds = sync.OnceValue(func() map[string]func() *scene.Sound {
	sounds := map[string]func() *scene.Sound{}
	names, _ := fs.Glob(scripts.Files, "sounds/*.wav") // it fails only for a malformed pattern
	for _, name := range names {
		sounds[strings.TrimSuffix(path.Base(name), ".wav")] = sync.OnceValue(func() *scene.Sound {
			data, _ := scripts.Files.ReadFile(name) // embedded files always read
			return &scene.Sound{Name: host.BuiltIn + name, Data: data}
		})
	}
	return sounds
})

func (s *Store) readSound(r host.Record) (*scene.Sound, error) {
	if err := s.checkFields(r, "", r.Spec(), "sound", false); err != nil {
		return nil, err
	}
	if r.Field("file") == lua.LNil {
		if read := builtInSounds()[r.Text("id")]; read != nil {
			return read(), nil
		}
		return nil, s.Mistake(r, "", "it has no file").WithHint(`name one: file = "sounds/` + r.Text("id") + `.ogg"`)
	}
	name := lua.LVAsString(r.Field("file"))
	data, err := s.Files.Read(name)
	if err != nil {
		return nil, s.fileMistake(r, "file", name, err)
	}
	return keptSounds.get(name, data, func() (*scene.Sound, error) {
		sound := &scene.Sound{Name: name, Data: data}
		return sound, sound.Check()
	})
}

// Sound returns the sound of that id, or nil.
func (s *Store) Sound(id string) *scene.Sound {
	if sound, declared := s.heard[id]; declared {
		return sound
	}
	if read := builtInSounds()[id]; read != nil {
		return read()
	}
	return nil
}

// MissingSound returns nil if there is a sound of that id.
func (s *Store) MissingSound(id string) *diag.Diagnostic {
	if _, declared := s.sounds[id]; declared || builtInSounds()[id] != nil {
		return nil
	}
	hint := diag.Suggest(id, append(slices.Sorted(maps.Keys(s.sounds)), slices.Sorted(maps.Keys(builtInSounds()))...))
	return diag.At("", 0, "there is no sound %q", id).
		WithHint(cmp.Or(hint, "a file such as sounds/bell.ogg is the sound \"bell\"")).Missing(id)
}

// MustHaveSound returns the sound's caption, if it has one.
func (s *Store) MustHaveSound(L *lua.LState, call, id string) string {
	if wrong := s.MissingSound(id); wrong != nil {
		sandbox.Raise(L, wrong.Within(call))
	}
	if r, declared := s.sounds[id]; declared {
		return lua.LVAsString(r.Field("caption"))
	}
	return ""
}

// Sounded binds a field that names a sound, or with false none.
func (s *Store) Sounded(r host.Record, field string) world.Derived[string] {
	return host.Derive(s.Host, r, field, r.Field(field), func(v lua.LValue) (string, *diag.Diagnostic) {
		if !lua.LVAsBool(v) {
			return "", nil
		}
		return v.String(), s.MissingSound(v.String())
	})
}

// OwnSounds returns the declarations of the game's own sounds, in order of id.
func (s *Store) OwnSounds() (own []host.Record) {
	for _, id := range slices.Sorted(maps.Keys(s.sounds)) {
		if s.isOwn(s.sounds[id]) {
			own = append(own, s.sounds[id])
		}
	}
	return own
}
