package mixer

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"tallow/core/scene"
)

func chunkOf(name string, fields ...any) []byte {
	var body []byte
	for _, field := range fields {
		body, _ = binary.Append(body, binary.LittleEndian, field)
	}
	return append(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body))), body...)
}

func wav(name string, rate int, samples []float32, more ...byte) *scene.Sound {
	format := chunkOf("fmt ", []uint16{3, 1}, []uint32{uint32(rate), uint32(4 * rate)}, []uint16{4, 32})
	return &scene.Sound{Name: name, Data: chunkOf("RIFF", []byte("WAVE"), format, chunkOf("data", samples), more)}
}

func sine(pitch float64, at, rate int) float64 {
	return 0.4 * math.Sin(2*math.Pi*pitch*float64(at)/float64(rate))
}

func toneAt(rate int, pitch, seconds float64) *scene.Sound {
	samples := make([]float32, int(seconds*float64(rate)))
	for i := range samples {
		samples[i] = float32(sine(pitch, i, rate))
	}
	return wav(fmt.Sprint(pitch, ".wav"), rate, samples)
}

func tone(pitch, seconds float64) *scene.Sound { return toneAt(Rate, pitch, seconds) }

// listen returns the left channel of the next seconds.
func listen(m *Mixer, seconds float64) []float32 {
	both := make([]float32, 2*int(math.Round(seconds*Rate)))
	m.Read(both)
	left := make([]float32, len(both)/2)
	for i := range left {
		left[i] = both[2*i]
	}
	return left
}

// loudness returns how much of a tone is in samples, as a share of its full volume.
func loudness(samples []float32, pitch float64) float64 {
	var sines, cosines float64
	for i, v := range samples {
		sin, cos := math.Sincos(2 * math.Pi * pitch * float64(i) / Rate)
		sines, cosines = sines+sin*float64(v), cosines+cos*float64(v)
	}
	return math.Hypot(sines, cosines) * 2 / float64(len(samples)) / 0.4
}

// expect lets some seconds pass, then checks the loudness of each pitch over a twentieth of a second.
func expect(t *testing.T, m *Mixer, after float64, want map[float64]float64) {
	t.Helper()
	listen(m, after)
	samples := listen(m, 0.05)
	for pitch, level := range want {
		if got := loudness(samples, pitch); math.Abs(got-level) > 0.02 {
			t.Errorf("%v Hz is at %.2f, want %.2f", pitch, got, level)
		}
	}
}

type levels = map[float64]float64

func TestLoopsAreSeamlessAndInTuneAtAnyRate(t *testing.T) {
	for _, rate := range []int{8000, 11020, 22050, 44100, 44110, 48000, 96000, 192000} {
		var m Mixer
		m.Set(scene.Audio{Music: toneAt(rate, 1000, 0.1), MusicVolume: 1})
		for i, v := range listen(&m, 0.5) {
			if want := sine(1000, i, Rate); i > 100 && math.Abs(float64(v)-want) > 0.001 {
				t.Fatalf("from %d Hz, sample %d is %v, want %v", rate, i, v, want)
			}
		}
	}
}

func TestWhatIsTooHighIsNotHeardAsAnotherNote(t *testing.T) {
	var m Mixer
	m.Set(scene.Audio{Music: toneAt(96000, 34100, 1), MusicVolume: 1})
	expect(t, &m, 0.1, levels{Rate - 34100: 0})
}

func TestLoopPointsSkipTheIntroduction(t *testing.T) {
	ramp := make([]float32, 60_000)
	for i := range ramp {
		ramp[i] = float32(i) / 65536
	}
	const start, end = 50_000, 50_100
	sound := wav("ramp", Rate, ramp, chunkOf("smpl", [7]uint32{}, []uint32{1, 0, 0, 0, start, end - 1, 0, 0})...)
	var looped, once Mixer
	looped.Set(scene.Audio{Music: sound, MusicVolume: 1})
	for i, v := range listen(&looped, 1.2) {
		if want := ramp[min(i, start)+max(i-start, 0)%(end-start)]; v != want {
			t.Fatalf("sample %d is %v, want %v", i, v, want)
		}
	}
	once.Set(scene.Audio{Effects: []*scene.Sound{sound}, EffectVolume: 1})
	if got := listen(&once, 1.5); !slices.Equal(got[:len(ramp)], ramp) || slices.Max(got[len(ramp):]) != 0 {
		t.Error("as an effect it did not play through once")
	}
}

func TestMusicCrossFades(t *testing.T) {
	var m Mixer
	audio := scene.Audio{Music: tone(400, 1), FadeTicks: 60, MusicVolume: 1}
	m.Set(audio)
	expect(t, &m, 1, levels{400: 1})
	audio.Music = tone(1000, 1)
	m.Set(audio)
	expect(t, &m, 0.475, levels{400: 0.71, 1000: 0.71})
	expect(t, &m, 0.5, levels{400: 0, 1000: 1})
	audio.MusicVolume = 0.5
	m.Set(audio)
	expect(t, &m, 0.05, levels{1000: 0.5})
	audio.Music = nil
	m.Set(audio)
	if expect(t, &m, 1.05, levels{1000: 0}); len(m.tracks) != 0 {
		t.Errorf("%d tracks are left", len(m.tracks))
	}
}

func TestReloadingInterruptsNothing(t *testing.T) {
	loaded := func() scene.Audio {
		return scene.Audio{
			Music: tone(333, 1), FadeTicks: 9, Loops: []scene.Loop{{Sound: tone(777, 1), Volume: 0.5}},
			Voice: scene.Voice{Sound: tone(555, 1)}, MusicVolume: 1, EffectVolume: 1, VoiceVolume: 1,
		}
	}
	var steady, reloaded Mixer
	steady.Set(loaded())
	var got []float32
	for range 5 {
		reloaded.Set(loaded())
		got = append(got, listen(&reloaded, 0.1)...)
	}
	if want := listen(&steady, 0.5); !slices.Equal(got, want) || slices.Max(want) < 0.4 {
		t.Error("the sound differs")
	}
}

func TestEffectsHaveVolumesAndStop(t *testing.T) {
	var m Mixer
	low, high, rain := tone(400, 5), tone(1000, 5), []scene.Loop{{Sound: tone(2000, 0.1), Volume: 0.5}}
	set := func(audio scene.Audio) {
		audio.EffectVolume, audio.Loops = 0.8, rain
		m.Set(audio)
	}
	set(scene.Audio{Effects: []*scene.Sound{low}})
	set(scene.Audio{Shots: []scene.Shot{{Sound: high, Volume: 0.5}}})
	expect(t, &m, 0, levels{400: 0.8, 1000: 0.4, 2000: 0.4})
	set(scene.Audio{Stop: []*scene.Sound{low}})
	set(scene.Audio{})
	expect(t, &m, 0.04, levels{400: 0, 1000: 0.4, 2000: 0.4})
	set(scene.Audio{Effects: []*scene.Sound{tone(3000, 5)}})
	set(scene.Audio{StopAll: true, Effects: []*scene.Sound{low}})
	expect(t, &m, 0.04, levels{400: 0.8, 1000: 0, 2000: 0.4, 3000: 0})
	rain = nil
	set(scene.Audio{})
	expect(t, &m, 0.04, levels{400: 0.8, 2000: 0})
}

func TestVoiceLowersTheMusicWhileItSounds(t *testing.T) {
	var m Mixer
	audio := scene.Audio{Music: tone(400, 1), Voice: scene.Voice{Sound: tone(1000, 0.5)}, MusicVolume: 1, VoiceVolume: 0.9}
	m.Set(audio)
	expect(t, &m, 0.2, levels{400: underVoice, 1000: 0.9})
	m.Set(audio)
	expect(t, &m, 1, levels{400: 1, 1000: 0})
	m.Set(audio)
	expect(t, &m, 0, levels{1000: 0})
	audio.Voice.Line++
	m.Set(audio)
	expect(t, &m, 0.01, levels{1000: 0.9})
	audio.Voice = scene.Voice{}
	m.Set(audio)
	expect(t, &m, 0.04, levels{1000: 0})
	audio.Voice.Sound, audio.VoiceVolume = tone(1000, 5), 0
	m.Set(audio)
	expect(t, &m, 1, levels{400: 1})
}

func TestACrowdOfEffectsIsBoundedAndDoesNotClip(t *testing.T) {
	var m Mixer
	bell := tone(400, 5)
	for range 10 {
		m.Set(scene.Audio{Effects: slices.Repeat([]*scene.Sound{bell}, 100), EffectVolume: 1})
		listen(&m, 0.08)
	}
	if got := listen(&m, 0.1); len(m.tracks) != maxEffects || slices.Max(got) > 1 {
		t.Errorf("%d tracks reach %v", len(m.tracks), slices.Max(got))
	}
	m = Mixer{}
	m.Set(scene.Audio{Effects: slices.Repeat([]*scene.Sound{bell}, 5), EffectVolume: 1})
	listen(&m, 0.1)
	if got := listen(&m, 0.1); loudness(got, 400) < 2.4 || loudness(got, 1200) > 0.03 {
		t.Errorf("a loud tone is at %.2f, with an overtone at %.2f", loudness(got, 400), loudness(got, 1200))
	}
}

func TestBadSoundsAreToldOnceAndEmptyOnesAreSilent(t *testing.T) {
	var m Mixer
	bad := &scene.Sound{Name: "bad.ogg"}
	for range 3 {
		m.Set(scene.Audio{
			Music: bad, Effects: []*scene.Sound{bad, nil}, Loops: []scene.Loop{{Sound: wav("empty", 8000, nil), Volume: 1}},
			Shots: []scene.Shot{{Sound: tone(400, 1), Volume: math.NaN()}}, MusicVolume: 1, EffectVolume: 1,
		})
		if got := slices.Max(listen(&m, 0.01)); got != 0 {
			t.Errorf("heard %v", got)
		}
	}
	if first, second := m.Trouble(), m.Trouble(); fmt.Sprint(first) != "bad.ogg: cannot play the sound: the file is empty" || second != nil {
		t.Errorf("got %v, then %v", first, second)
	}
}

func TestLongMusicIsStreamed(t *testing.T) {
	var m Mixer
	audio, samples := scene.Audio{Music: toneAt(8000, 400, 120), MusicVolume: 1}, make([]float32, 2048)
	turn := func() { m.Set(audio); m.Read(samples) }
	for range 20 {
		turn()
	}
	if allocations, held := testing.AllocsPerRun(200, turn), cap(m.tracks[0].source.held); allocations > 0 || held > 20_000 {
		t.Errorf("%v allocations a buffer, and %d samples held", allocations, held)
	}
}

func TestSetMayRunBesideRead(t *testing.T) {
	var m Mixer
	bell, done := tone(400, 0.01), make(chan struct{})
	go func() {
		defer close(done)
		listen(&m, 1)
		listen(&m, 1)
	}()
	for range 200 {
		m.Set(scene.Audio{Music: bell, Stop: []*scene.Sound{bell}, Loops: []scene.Loop{{Sound: bell}}, MusicVolume: 1})
	}
	<-done
	expect(t, &m, 0.05, levels{400: 1})
}
