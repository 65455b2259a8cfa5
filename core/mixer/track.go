package mixer

import (
	"math"

	"tallow/core/internal/codec"
	"tallow/core/scene"
)

type role uint8

const (
	music role = iota
	loop
	effect
	voice
)

// fastestChange is how far a gain moves in a chunk: from full to nothing takes 30 ms, which does not click.
const fastestChange = 0.1

// A track is one playing of a sound.
type track struct {
	role  role
	sound *scene.Sound
	line  int
	// source is nil once the sound has ended, or if it cannot be played.
	source *resampler

	volume float32
	// presence runs from 0 to 1 as the track fades in, and back when it is leaving, by fadeStep a chunk.
	presence, fadeStep float32
	leaving            bool
	// gain is what the last sample was multiplied by, once started.
	gain    float32
	started bool
}

// newTrack returns a silent track with its error, so that a bad sound is not tried again on every frame.
func newTrack(role role, sound *scene.Sound) (*track, error) {
	t := &track{role: role, sound: sound, volume: 1, fadeStep: 1}
	file, err := codec.Parse(sound.Data)
	if err == nil {
		t.source = newResampler(newPlayhead(file, role == music || role == loop), file.Rate)
	}
	return t, err
}

func (t *track) fadeOver(ticks int) {
	t.fadeStep = min(chunkFrames*scene.TicksPerSecond/(Rate*float32(max(ticks, 0))), 1)
}

// over reports whether the track can be forgotten. One that is listed stays, so as not to start again.
func (t *track) over() bool {
	if t.source == nil {
		return t.leaving || t.role == effect
	}
	return t.leaving && t.presence == 0 && t.gain == 0
}

// addTo mixes the next chunk in, at a volume that is for the track's role.
func (t *track) addTo(chunk, scratch *[2 * chunkFrames]float32, volume float32) error {
	if t.source == nil {
		return nil
	}
	if t.leaving {
		t.presence = max(t.presence-t.fadeStep, 0)
	} else {
		t.presence = min(t.presence+t.fadeStep, 1)
	}
	// On this curve, two tracks that cross keep their power.
	target := volume * t.volume * float32(math.Sin(float64(t.presence)*math.Pi/2))
	if !t.started {
		t.gain, t.started = target, true
	}
	from := t.gain
	t.gain = min(max(target, from-fastestChange), from+fastestChange)

	n := t.source.read(scratch[:])
	for i := 0; i < n; i += 2 {
		gain := from + (t.gain-from)*float32(i+2)/float32(len(chunk))
		chunk[i] += scratch[i] * gain
		chunk[i+1] += scratch[i+1] * gain
	}
	if n == len(scratch) {
		return nil
	}
	err := t.source.playhead.stream.Err()
	t.source = nil
	return err
}
