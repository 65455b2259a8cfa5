package scene

import (
	"tallow/core/diag"
	"tallow/core/internal/codec"
)

// A Sound is the contents of a WAV, Ogg Vorbis, MP3 or FLAC file. Data never changes once played.
type Sound struct {
	Name string
	Data []byte
}

// Audio is what should be heard now. Sounds with the same name and contents are the same sound,
// so reloading a game interrupts nothing.
type Audio struct {
	// Music loops; nil is silence. A change fades the new in while the old fades out, over FadeTicks.
	Music     *Sound
	FadeTicks int
	// Loops play for as long as they are listed.
	Loops []Loop

	// Stop ends the effects that are playing those sounds, and StopAll every effect.
	// Neither touches what the same Audio starts.
	Stop    []*Sound
	StopAll bool
	// Effects are started once each, and so are Shots, which have a volume of their own.
	Effects []*Sound
	Shots   []Shot

	// Voice plays once from when it changes, and stops when it changes again. It lowers the music while it sounds.
	Voice Voice

	// Volumes run from 0 to 1. EffectVolume is for loops too.
	MusicVolume, EffectVolume, VoiceVolume float64
}

// A Shot is one playing of an effect.
type Shot struct {
	Sound *Sound
	// Volume runs from 0 to 1.
	Volume float64
}

// A Loop is a sound that repeats with no gap, such as rain.
type Loop struct {
	Sound *Sound
	// Volume runs from 0 to 1, and may change while it plays.
	Volume float64
	// FadeTicks is how long it takes to come in, and to go.
	FadeTicks int
}

// A Voice is a spoken line. The zero value is silence.
type Voice struct {
	Sound *Sound
	// Line is any number that differs when the same recording is to be heard again.
	Line int
}

// Check returns a *diag.Diagnostic if s cannot be played.
func (s *Sound) Check() error {
	if _, err := codec.Parse(s.Data); err != nil {
		return diag.At(s.Name, 0, "cannot read the sound: %v", err).WithHint("use a WAV, Ogg Vorbis, MP3 or FLAC file")
	}
	return nil
}

// Ticks returns how long s lasts, rounded up, or zero if it cannot be played. It reads through the file.
func (s *Sound) Ticks() int {
	file, err := codec.Parse(s.Data)
	if err != nil {
		return 0
	}
	return int((file.Frames*TicksPerSecond + int64(file.Rate) - 1) / int64(file.Rate))
}
