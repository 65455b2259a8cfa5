package window

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tallow/core/scene"
)

func tone(t *testing.T, format string) *scene.Sound {
	t.Helper()
	data, err := os.ReadFile("testdata/tone." + format)
	if err != nil {
		t.Fatal(err)
	}
	return &scene.Sound{Name: "tone." + format, Data: data}
}

// capture sends the sound to a file, and returns a reader of its loudness, from 0 to 1, in each 20 ms so far.
func capture(t *testing.T) func() []float64 {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.raw")
	t.Setenv("SDL_AUDIODRIVER", "disk")
	t.Setenv("SDL_DISKAUDIOFILE", path)
	t.Setenv("SDL_DISKAUDIODELAY", "3")
	return func() (peaks []float64) {
		raw, _ := os.ReadFile(path) // It does not exist until the device is open.
		for span := sampleRate / 50 * 4; len(raw) >= span; raw = raw[span:] {
			peak := 0.0
			for at := 0; at < span; at += 2 {
				peak = max(peak, math.Abs(float64(int16(binary.NativeEndian.Uint16(raw[at:]))))/32768)
			}
			peaks = append(peaks, peak)
		}
		return peaks
	}
}

func playUntil(t *testing.T, w *Window, game *puppet, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never heard " + what)
		}
		step(t, w, game)
		runtime.GC()
	}
}

func audible(peaks []float64) []float64 {
	return slices.DeleteFunc(peaks, func(peak float64) bool { return peak < 0.01 })
}

func endsSilent(peaks []float64) bool {
	return len(peaks) > 10 && slices.Max(peaks) > 0 && slices.Max(peaks[len(peaks)-10:]) == 0
}

func TestEffectsPlayOnceAtTheirVolume(t *testing.T) {
	for _, format := range []string{"wav", "ogg", "mp3"} {
		t.Run(format, func(t *testing.T) {
			heard, w := capture(t), openDummy(t, func(message string) { t.Error(message) })
			game := &puppet{audio: scene.Audio{Effects: []*scene.Sound{tone(t, format)}, EffectVolume: 0.5}}
			playUntil(t, w, game, "the effect end", func() bool { return endsSilent(heard()) })
			if peaks := audible(heard()); len(peaks) < 11 || len(peaks) > 16 || math.Abs(peaks[5]-0.25) > 0.03 {
				t.Errorf("want a quarter second at 0.25, got %.2f", peaks)
			}
		})
	}
}

func TestMusicLoopsAndFades(t *testing.T) {
	for _, format := range []string{"wav", "ogg", "mp3"} {
		t.Run(format, func(t *testing.T) {
			heard, w := capture(t), openDummy(t, func(message string) { t.Error(message) })
			game := &puppet{audio: scene.Audio{Music: tone(t, format), FadeTicks: 30, MusicVolume: 1}}
			playUntil(t, w, game, "a second of music", func() bool { return len(audible(heard())) > 50 })
			game.audio.Music = nil
			playUntil(t, w, game, "the music end", func() bool { return endsSilent(heard()) })
			peaks := audible(heard())
			if peaks[0] > 0.15 || slices.Max(peaks) < 0.45 || peaks[len(peaks)-1] > 0.15 {
				t.Errorf("want a rise to 0.5 and a fall, got %.2f", peaks)
			}
		})
	}
}

func TestSoundTroublesAreNotices(t *testing.T) {
	for driver, want := range map[string]string{"absent": "no sound: ", "dummy": "bad.ogg: cannot play the sound: "} {
		t.Run(driver, func(t *testing.T) {
			t.Setenv("SDL_AUDIODRIVER", driver)
			var notices []string
			w := openDummy(t, func(message string) { notices = append(notices, message) })
			game := &puppet{audio: scene.Audio{Music: &scene.Sound{Name: "bad.ogg", Data: []byte("OggS, but no more")}}}
			playUntil(t, w, game, "a notice", func() bool { return len(notices) > 0 })
			if !strings.HasPrefix(notices[0], want) {
				t.Errorf("got %q", notices)
			}
		})
	}
}

func TestCheckRefusesTruncatedSounds(t *testing.T) {
	for _, format := range []string{"wav", "ogg", "mp3"} {
		sound := tone(t, format)
		if err := sound.Check(); err != nil {
			t.Error(err)
		}
		sound.Data = sound.Data[:len(sound.Data)-9]
		want := sound.Name + ": cannot read the sound: the file is truncated"
		if err := sound.Check(); format != "mp3" && (err == nil || err.Error() != want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
