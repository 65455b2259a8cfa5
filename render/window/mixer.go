package window

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/veandco/go-sdl2/mix"
	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
)

const (
	sampleRate   = 44100
	bufferFrames = 1024
	channels     = 16
	// Decoded effects are kept for this many sounds.
	maxEffects = 64
)

// A mixer plays sounds through SDL_mixer.
type mixer struct {
	notice func(string)
	// effects has the one played longest ago first.
	effects []effect

	wanted, playing *scene.Sound
	fadeMillis      int
	music           *mix.Music
	// pinned holds the bytes of playing, which SDL goes on reading.
	pinned runtime.Pinner
}

type effect struct {
	sound *scene.Sound
	// chunk is nil if the sound cannot be decoded.
	chunk *mix.Chunk
}

func openMixer(notice func(string)) (*mixer, error) {
	quietAudioDriver()
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return nil, err
	}
	_ = mix.Init(mix.INIT_OGG | mix.INIT_MP3) // A missing decoder shows when a file needs it.
	if err := mix.OpenAudioDevice(sampleRate, sdl.AUDIO_S16SYS, 2, bufferFrames, "", 0); err != nil {
		mix.Quit()
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
		return nil, err
	}
	mix.AllocateChannels(channels)
	return &mixer{notice: notice}, nil
}

func (m *mixer) close() {
	mix.HaltMusic()
	m.freeMusic()
	for _, e := range m.effects {
		e.chunk.Free()
	}
	mix.CloseAudio()
	mix.Quit()
	sdl.QuitSubSystem(sdl.INIT_AUDIO)
}

func (m *mixer) request(audio scene.Audio) {
	level := func(volume float64) int { return int(min(max(volume, 0), 1) * mix.MAX_VOLUME) }
	mix.VolumeMusic(level(audio.MusicVolume))
	mix.Volume(-1, level(audio.EffectVolume))
	m.wanted, m.fadeMillis = audio.Music, max(audio.FadeTicks, 0)*1000/scene.TicksPerSecond
	for _, sound := range audio.Effects {
		chunk := m.decoded(sound)
		if chunk == nil {
			continue
		}
		channel := mix.GroupAvailable(-1)
		if channel < 0 {
			channel = mix.GroupOldest(-1)
		}
		if _, err := chunk.Play(channel, 0); err != nil {
			m.refuse(sound, err)
		}
	}
}

// sameSound goes by contents, so that reloading a game does not restart its music.
func sameSound(a, b *scene.Sound) bool {
	return a == b || a != nil && b != nil && a.Name == b.Name && bytes.Equal(a.Data, b.Data)
}

func (m *mixer) decoded(sound *scene.Sound) *mix.Chunk {
	found := effect{sound: sound}
	if at := slices.IndexFunc(m.effects, func(e effect) bool { return sameSound(e.sound, sound) }); at >= 0 {
		found.chunk = m.effects[at].chunk
		m.effects = slices.Delete(m.effects, at, at+1)
	} else {
		var pinned runtime.Pinner
		defer pinned.Unpin()
		stream, err := openSound(sound, &pinned)
		if err == nil {
			found.chunk, err = mix.LoadWAVRW(stream, true)
		}
		if err != nil {
			m.refuse(sound, err)
		}
	}
	if len(m.effects) == maxEffects {
		m.effects[0].chunk.Free()
		m.effects = slices.Delete(m.effects, 0, 1)
	}
	m.effects = append(m.effects, found)
	return found.chunk
}

// changeMusic takes one step towards the wanted music, and reports whether it must wait for a fade.
func (m *mixer) changeMusic() (fading bool) {
	fadingOut := mix.FadingMusic() == mix.FADING_OUT
	if sameSound(m.wanted, m.playing) && !fadingOut && (m.music == nil || mix.PlayingMusic()) {
		m.wanted = m.playing
		return false
	}
	if mix.PlayingMusic() {
		if !fadingOut && m.fadeMillis > 0 {
			mix.FadeOutMusic(m.fadeMillis)
		}
		if mix.FadingMusic() == mix.FADING_OUT {
			return true
		}
		mix.HaltMusic()
	}
	m.freeMusic()
	if m.playing = m.wanted; m.playing == nil {
		return false
	}
	stream, err := openSound(m.playing, &m.pinned)
	if err == nil {
		m.music, err = mix.LoadMUSRW(stream, 1)
	}
	if err == nil {
		err = m.music.FadeIn(-1, m.fadeMillis)
	}
	if err != nil {
		m.freeMusic()
		m.refuse(m.playing, err)
	}
	return false
}

func (m *mixer) freeMusic() {
	if m.music != nil {
		m.music.Free()
		m.music = nil
	}
	m.pinned.Unpin()
}

func (m *mixer) refuse(sound *scene.Sound, err error) {
	m.notice(fmt.Sprintf("%s: cannot play the sound: %v", sound.Name, err))
}

func openSound(sound *scene.Sound, pinned *runtime.Pinner) (*sdl.RWops, error) {
	if len(sound.Data) == 0 {
		return nil, errors.New("the file is empty")
	}
	data := sound.Data
	if data[0] == 0xff {
		// The mixer knows a bare MP3 only at the higher sample rates, but any that starts with a tag.
		const emptyTag = "ID3\x03\x00\x00\x00\x00\x00\x0a\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
		data = append([]byte(emptyTag), data...)
	}
	pinned.Pin(&data[0])
	return sdl.RWFromMem(data)
}
