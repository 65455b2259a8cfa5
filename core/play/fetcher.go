package play

import (
	"tallow/core/bundle"
	"tallow/core/scene"
)

// A SoundFetcher is a front end whose files are far away, so that play must not wait for music or an effect.
type SoundFetcher interface {
	// Promise returns a Sound with no Data, which the front end fetches when it meets it in a scene.Audio.
	Promise(file *bundle.File) *scene.Sound
	// BuiltIn returns the promises of the built-in sounds, by id.
	BuiltIn() map[string]func() *scene.Sound
}
