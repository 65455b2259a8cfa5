package scene

// A Sound is the contents of a WAV, OGG or MP3 file. Players know it by its address.
type Sound struct {
	Name string
	Data []byte
}

// Audio is what should be heard now.
type Audio struct {
	// Music loops; nil is silence. A change fades the old out and the new in, over FadeTicks each.
	Music     *Sound
	FadeTicks int
	// Effects are started once each.
	Effects []*Sound
	// Volumes run from 0 to 1.
	MusicVolume, EffectVolume float64
}
