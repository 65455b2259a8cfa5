//go:build js

package player

import (
	"path"
	"slices"
	"strings"
	"syscall/js"
	"time"
	"unsafe"

	"tallow/core/bundle"
	"tallow/core/mixer"
	"tallow/core/scene"
)

const (
	// An effect that takes longer than this to fetch no longer belongs to what is seen, and is dropped.
	latestEffect = 2 * time.Second
	// When more bytes of sound than this are held, those that have not been wanted for a while go.
	soundRoom, soundRest = 32 << 20, 5 * time.Second
)

// A promise stands for a sound that may not have been fetched.
type promise struct {
	empty    scene.Sound
	file     *bundle.File
	kept     *scene.Sound
	fetching bool
	wanted   time.Time
}

type lateShot struct {
	scene.Shot
	asked time.Time
}

// sounds is a play.SoundFetcher, which mixes each sound from when it has arrived.
type sounds struct {
	builtIn map[string]func() *scene.Sound
	byFile  map[*bundle.File]*promise
	bySound map[*scene.Sound]*promise
	held    int
	late    []lateShot
	trouble error

	mixer   mixer.Mixer
	samples []float32
}

func (s *sounds) setBuiltIn(files []*bundle.File) {
	s.builtIn = map[string]func() *scene.Sound{}
	for _, file := range files {
		s.builtIn[strings.TrimSuffix(path.Base(file.Name()), ".wav")] = func() *scene.Sound { return s.Promise(file) }
	}
}

func (s *sounds) BuiltIn() map[string]func() *scene.Sound { return s.builtIn }

func (s *sounds) Promise(file *bundle.File) *scene.Sound {
	if s.byFile == nil {
		s.byFile, s.bySound = map[*bundle.File]*promise{}, map[*scene.Sound]*promise{}
	}
	p := s.byFile[file]
	if p == nil {
		p = &promise{empty: scene.Sound{Name: file.Name()}, file: file}
		s.byFile[file], s.bySound[&p.empty] = p, p
	}
	return &p.empty
}

// arrived returns the sound to play, or nil while it is on its way.
func (s *sounds) arrived(sound *scene.Sound) *scene.Sound {
	p := s.bySound[sound]
	if p == nil {
		return sound
	}
	if p.wanted = time.Now(); p.kept == nil && !p.fetching {
		p.fetching = true
		go s.fetch(p)
	}
	return p.kept
}

func (s *sounds) fetch(p *promise) {
	data, err := p.file.Fetch()
	if err != nil {
		s.trouble = err
		return
	}
	p.kept, p.fetching = &scene.Sound{Name: p.empty.Name, Data: data}, false
	s.held += len(data)
	for _, other := range s.byFile {
		if s.held > soundRoom && other.kept != nil && time.Since(other.wanted) > soundRest && other != p {
			s.held, other.kept = s.held-len(other.kept.Data), nil
		}
	}
}

// play says what should be heard from now on, and returns why something cannot be, once.
func (s *sounds) play(audio scene.Audio) (trouble error) {
	audio.Music, audio.Voice.Sound = s.arrived(audio.Music), s.arrived(audio.Voice.Sound)
	audio.Loops, audio.Stop = slices.Clone(audio.Loops), slices.Clone(audio.Stop)
	for i := range audio.Loops {
		audio.Loops[i].Sound = s.arrived(audio.Loops[i].Sound)
	}
	s.late = slices.DeleteFunc(s.late, func(shot lateShot) bool {
		return audio.StopAll || slices.Contains(audio.Stop, shot.Sound) || time.Since(shot.asked) > latestEffect
	})
	for i, sound := range audio.Stop {
		if p := s.bySound[sound]; p != nil {
			audio.Stop[i] = p.kept
		}
	}
	for _, sound := range audio.Effects {
		s.late = append(s.late, lateShot{scene.Shot{Sound: sound, Volume: 1}, time.Now()})
	}
	for _, shot := range audio.Shots {
		s.late = append(s.late, lateShot{shot, time.Now()})
	}
	audio.Effects, audio.Shots = nil, nil
	s.late = slices.DeleteFunc(s.late, func(shot lateShot) bool {
		if shot.Sound = s.arrived(shot.Sound); shot.Sound != nil {
			audio.Shots = append(audio.Shots, shot.Shot)
		}
		return shot.Sound != nil
	})
	s.mixer.Set(audio)
	if trouble, s.trouble = s.trouble, nil; trouble != nil {
		return trouble
	}
	return s.mixer.Trouble()
}

// mix is called by the page with a number of frames, and returns the address of their samples.
// It goes on while play waits for a file.
func (s *sounds) mix(_ js.Value, args []js.Value) any {
	count := 2 * args[0].Int()
	s.samples = slices.Grow(s.samples[:0], count)[:count]
	s.mixer.Read(s.samples)
	return unsafe.Pointer(&s.samples[0])
}
