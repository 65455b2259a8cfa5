package assets

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/voice"
	"tallow/core/world"
)

// Recording returns that of a line in the present language, or nil.
func (s *Store) Recording(line world.Script) *scene.Sound {
	for _, speaker := range []string{line.Speaker, voice.Anyone} {
		line.Speaker = speaker
		if name := s.recordings()[voice.ID(line)]; name != "" {
			if file, err := s.Files.File(name); err == nil {
				return s.SoundIn(file)
			}
		}
	}
	return nil
}

// HasVoices reports whether any line has been recorded in the present language.
func (s *Store) HasVoices() bool { return len(s.recordings()) > 0 }

// SpokenLanguage returns the code of the present language, even if it is the game's own.
func (s *Store) SpokenLanguage() string { return cmp.Or(s.language, s.sourceLanguage) }

func (s *Store) recordings() map[string]string {
	if code := s.SpokenLanguage(); s.voices == nil || s.voicesLanguage != code {
		s.voices, s.voicesLanguage = voice.Recordings(s.Files.Names(), code), code
	}
	return s.voices
}

// VoiceFiles returns every recording, in any language.
func (s *Store) VoiceFiles() (files []*bundle.File) {
	for _, name := range s.Files.Names() {
		if voice.IsRecording(name) {
			if file, err := s.Files.File(name); err == nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// MissingMood returns nil if a portrait has an animation for a mood, or there is no portrait.
func (s *Store) MissingMood(portrait, mood string) *diag.Diagnostic {
	sprite := s.Sprite(portrait)
	if sprite == nil || len(sprite[mood]) > 0 {
		return nil
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(sprite)), func(name string) bool { return name == "" })
	return diag.At("", 0, "mood: the portrait %q has no animation %q", portrait, mood).Missing(mood).
		WithHint(cmp.Or(diag.Suggest(mood, names), "it has "+cmp.Or(strings.Join(names, ", "), "none")))
}
