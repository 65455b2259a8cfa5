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

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/world"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
	"tallow/scripts"
)

// embeddedSounds reads each sound once, when it is first asked for.
var embeddedSounds = sync.OnceValue(func() map[string]func() *scene.Sound {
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

func (s *Store) builtInSounds() map[string]func() *scene.Sound {
	if s.Options.Sounds != nil {
		return s.Options.Sounds.BuiltIn()
	}
	return embeddedSounds()
}

func (s *Store) declareSound(id string, r host.Record) error {
	if err := s.checkFields(r, "", r.Spec(), "sound", false); err != nil {
		return err
	}
	s.Bounded(r, "volume", r.Field("volume"), 0, 1, 1)
	if name, named := r.Field("file").(lua.LString); named {
		return s.fileMistake(r, "file", string(name), s.useSoundFile(id, string(name)))
	}
	if s.soundFiles[id] == nil && s.builtInSounds()[id] == nil {
		return s.Mistake(r, "", "it has no file").WithHint(cmp.Or(s.hintFor(&soundFolder, id), `name one: file = "sounds/`+id+`.ogg"`))
	}
	return nil
}

// useSoundFile reads the file only if it has just been edited, or does not look like a sound.
func (s *Store) useSoundFile(id, name string) error {
	file, err := s.Files.File(name)
	if err != nil {
		return err
	}
	s.soundFiles[id] = file
	if _, ending := splitName(name); s.isFreshEdit(file) || !slices.Contains(soundFolder.endings, ending) {
		_, err = cachedSounds.get(file)
	}
	return err
}

// SoundIn returns the sound in a file, which keeps its address while it is in use, through reloads too.
// One that is damaged is reported and gives nil.
func (s *Store) SoundIn(file *bundle.File) *scene.Sound {
	sound, err := cachedSounds.get(file)
	s.tellOf(err)
	return sound
}

// Sound returns the sound of that id, or nil.
func (s *Store) Sound(id string) *scene.Sound {
	if file := s.soundFiles[id]; file != nil && s.Options.Sounds != nil {
		return s.Options.Sounds.Promise(file)
	} else if file != nil {
		return s.SoundIn(file)
	}
	if read := s.builtInSounds()[id]; read != nil {
		return read()
	}
	return nil
}

// MissingSound returns nil if there is a sound of that id.
func (s *Store) MissingSound(id string) *diag.Diagnostic {
	if _, declared := s.sounds[id]; declared || s.soundFiles[id] != nil || s.builtInSounds()[id] != nil {
		return nil
	}
	hint := cmp.Or(s.hintFor(&soundFolder, id), diag.Suggest(id, slices.AppendSeq(slices.Collect(maps.Keys(s.soundFiles)), maps.Keys(s.builtInSounds()))))
	return diag.At("", 0, "there is no sound %q", id).
		WithHint(cmp.Or(hint, "a file such as sounds/bell.ogg is the sound \"bell\"")).Missing(id)
}

// MustHaveSound returns the sound's translated caption, if it has one.
func (s *Store) MustHaveSound(L *lua.LState, call, id string) string {
	if wrong := s.MissingSound(id); wrong != nil {
		sandbox.Raise(L, wrong.Within(call))
	}
	if r, declared := s.sounds[id]; declared {
		return s.TranslateWords(r.Field("caption"))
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
