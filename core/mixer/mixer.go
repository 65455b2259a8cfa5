// Package mixer turns a game's scene.Audio into samples, in pure Go, so that every front end sounds the same.
//
//	var m mixer.Mixer
//	m.Set(game.Audio()) // once a frame
//	m.Read(samples)     // whenever the device wants more
//
// Sounds are decoded as they play, so a long piece costs no more memory than its file.
package mixer

import (
	"bytes"
	"fmt"
	"slices"
	"sync"

	"tallow/core/scene"
)

// Rate is the samples in a second, in each of the two channels.
const Rate = 44100

const (
	// Everything is mixed in chunks of this many frames, so the result does not depend on the device's buffer.
	chunkFrames = 128
	// When more effects than this play, the oldest ends.
	maxEffects = 32

	// Under a voice, music falls to this share of its volume; it takes so many seconds to fall and to return.
	underVoice, duckSeconds, returnSeconds = 0.35, 0.15, 0.6
)

// A Mixer is silent until it is Set. One goroutine may call Read while another calls the rest.
type Mixer struct {
	mu sync.Mutex
	// wanted is the latest Audio, with every Stop and Shot that Read has not yet seen.
	wanted   scene.Audio
	changed  bool
	troubles []error
	told     map[string]bool

	// The rest belongs to Read.
	audio  scene.Audio
	tracks []*track
	// ducked runs from 0 to 1 as music gives way to a voice.
	ducked float32
	// limited is the share taken off the whole, to keep many loud sounds from clipping.
	limited        float32
	chunk, scratch [2 * chunkFrames]float32
	unread         []float32
}

// Set says what should be heard from now on. It keeps none of audio's slices, and never waits for a Read.
func (m *Mixer) Set(audio scene.Audio) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.wanted
	shots := slices.DeleteFunc(before.Shots, func(shot scene.Shot) bool { return stops(&audio, shot.Sound) })
	for _, sound := range audio.Effects {
		shots = append(shots, scene.Shot{Sound: sound, Volume: 1})
	}
	shots = append(shots, audio.Shots...)
	audio.Effects, audio.Shots = nil, slices.Delete(shots, 0, max(len(shots)-maxEffects, 0))
	if audio.StopAll = audio.StopAll || before.StopAll; audio.StopAll {
		audio.Stop = before.Stop[:0]
	} else {
		audio.Stop = append(before.Stop, audio.Stop...)
	}
	audio.Loops = append(before.Loops[:0], audio.Loops...)
	m.wanted, m.changed = audio, true
}

// Trouble returns, once, each reason why a sound could not be played, and otherwise nil.
func (m *Mixer) Trouble() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.troubles) == 0 {
		return nil
	}
	first := m.troubles[0]
	m.troubles = m.troubles[1:]
	return first
}

func (m *Mixer) complain(sound *scene.Sound, cause error) {
	err := fmt.Errorf("%s: cannot play the sound: %w", sound.Name, cause)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.told == nil {
		m.told = map[string]bool{}
	}
	if !m.told[err.Error()] {
		m.told[err.Error()], m.troubles = true, append(m.troubles, err)
	}
}

// Read fills samples with what is heard next: left and right in turn, from -1 to 1.
func (m *Mixer) Read(samples []float32) {
	if m.takeWanted() {
		m.apply()
	}
	for len(samples) > 0 {
		if len(m.unread) == 0 {
			m.mixChunk()
			m.unread = m.chunk[:]
		}
		n := copy(samples, m.unread)
		samples, m.unread = samples[n:], m.unread[n:]
	}
}

func (m *Mixer) takeWanted() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.changed {
		return false
	}
	spare := m.audio
	m.audio, m.changed = m.wanted, false
	m.wanted = scene.Audio{Loops: spare.Loops[:0], Stop: spare.Stop[:0], Shots: spare.Shots[:0]}
	return true
}

func same(a, b *scene.Sound) bool {
	return a == b || a != nil && b != nil && a.Name == b.Name && bytes.Equal(a.Data, b.Data)
}

func stops(audio *scene.Audio, sound *scene.Sound) bool {
	return audio.StopAll || slices.ContainsFunc(audio.Stop, func(s *scene.Sound) bool { return same(s, sound) })
}

// level keeps a volume from 0 to 1; NaN is silent.
func level(volume float64) float32 {
	if !(volume > 0) {
		return 0
	}
	return float32(min(volume, 1))
}

// apply starts and ends tracks to suit m.audio.
func (m *Mixer) apply() {
	audio := &m.audio
	for _, t := range m.tracks {
		t.leaving = t.role != effect || t.leaving || stops(audio, t.sound)
		if t.role == music {
			t.fadeOver(audio.FadeTicks)
		}
	}
	if t := m.keep(music, audio.Music, 0); t != nil {
		t.volume = level(audio.MusicVolume)
		t.fadeOver(audio.FadeTicks)
	}
	for _, l := range audio.Loops {
		if t := m.keep(loop, l.Sound, 0); t != nil {
			t.volume = level(l.Volume)
			t.fadeOver(l.FadeTicks)
		}
	}
	m.keep(voice, audio.Voice.Sound, audio.Voice.Line)
	for _, shot := range audio.Shots {
		if shot.Sound != nil {
			m.start(effect, shot.Sound).volume = level(shot.Volume)
		}
	}
	playing := 0
	for _, t := range slices.Backward(m.tracks) {
		if t.role == effect && !t.leaving {
			playing++
			t.leaving = playing > maxEffects
		}
	}
}

// keep returns the track that plays sound, which it starts if need be, or nil for no sound.
// Music that is still fading out comes back from where it is.
func (m *Mixer) keep(role role, sound *scene.Sound, line int) *track {
	if sound == nil {
		return nil
	}
	for _, t := range m.tracks {
		if t.role == role && t.line == line && same(t.sound, sound) {
			t.sound, t.leaving = sound, false
			return t
		}
	}
	t := m.start(role, sound)
	t.line = line
	return t
}

func (m *Mixer) start(role role, sound *scene.Sound) *track {
	t, err := newTrack(role, sound)
	if err != nil {
		m.complain(sound, err)
	}
	m.tracks = append(m.tracks, t)
	return t
}

func (m *Mixer) mixChunk() {
	const seconds = float32(chunkFrames) / Rate
	volumes := [...]float32{
		music: 1 - m.ducked*(1-underVoice), loop: level(m.audio.EffectVolume),
		effect: level(m.audio.EffectVolume), voice: level(m.audio.VoiceVolume),
	}
	clear(m.chunk[:])
	speaking := false
	for _, t := range m.tracks {
		speaking = speaking || t.role == voice && t.source != nil && volumes[voice] > 0
		if err := t.addTo(&m.chunk, &m.scratch, volumes[t.role]); err != nil {
			m.complain(t.sound, err)
		}
	}
	m.tracks = slices.DeleteFunc(m.tracks, (*track).over)
	if speaking {
		m.ducked = min(m.ducked+seconds/duckSeconds, 1)
	} else {
		m.ducked = max(m.ducked-seconds/returnSeconds, 0)
	}
	m.limit()
}

// limit turns the chunk down as far as it must to fit, and lets go over about a fifth of a second.
func (m *Mixer) limit() {
	const release = 1.0 / (Rate * 0.2)
	for i := 0; i < len(m.chunk); i += 2 {
		left, right := m.chunk[i], m.chunk[i+1]
		m.limited = max(m.limited-release, 0)
		if peak := max(left, -left, right, -right); peak*(1-m.limited) > 1 {
			m.limited = 1 - 1/peak
		}
		m.chunk[i], m.chunk[i+1] = min(max(left*(1-m.limited), -1), 1), min(max(right*(1-m.limited), -1), 1)
	}
}
