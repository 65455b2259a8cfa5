package main

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tallow/core/mixer"
	"tallow/core/scene"
)

const castleFolder = "../../../../games/castle/sounds/"

// The two sides of a seam are coded apart, and may differ by this much: 54 dB below full.
const codingNoise = 0.002

// roughness is the greatest change of slope in the left channel: a click shows as a spike.
func roughness(samples []float32) (most float64) {
	for i := 4; i < len(samples); i += 2 {
		most = max(most, math.Abs(float64(samples[i]-2*samples[i-2]+samples[i-4])))
	}
	return most
}

func TestTheDemosSoundsPlayCleanly(t *testing.T) {
	all, size := castleSounds(), 0
	if files, _ := filepath.Glob(castleFolder + "*.ogg"); len(files) != len(all) {
		t.Errorf("%d files for %d sounds", len(files), len(all))
	}
	for name := range all {
		data, err := os.ReadFile(castleFolder + name + ".ogg")
		if err != nil {
			t.Fatal(err)
		}
		size += len(data)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sound := &scene.Sound{Name: name, Data: data}
			_, event := castleEvents[name]
			loops := !event && !strings.HasPrefix(name, "step_")
			audio := scene.Audio{Effects: []*scene.Sound{sound}, EffectVolume: 1}
			if loops {
				audio = scene.Audio{Music: sound, MusicVolume: 1}
			}
			var m mixer.Mixer
			m.Set(audio)
			const tick = 2 * mixer.Rate / scene.TicksPerSecond
			heard := make([]float32, (sound.Ticks()+30)*tick)
			m.Read(heard)
			if peak := max(slices.Max(heard), -slices.Min(heard)); peak < 0.03 || peak > 0.7 || m.Trouble() != nil {
				t.Errorf("its peak is %v", peak)
			}
			// A loop comes round an eighth of a second before its file ends.
			end := sound.Ticks() * tick
			around := func(from, to int) float64 { return roughness(heard[max(end+from*tick, 0) : end+to*tick]) }
			if seam, near := around(-9, -7), max(around(-20, -9), around(-7, 4)); loops && seam > max(1.5*near, codingNoise) {
				t.Errorf("it clicks where it loops: %v, with %v nearby", seam, near)
			}
			if last := slices.Max(heard[end-tick:]); loops != (last > 0.003) {
				t.Errorf("after its end it is at %v", last)
			}
		})
	}
	if size > 3500<<10 {
		t.Errorf("the sounds take %d KB", size>>10)
	}
}

func TestChordsAndTheirVoices(t *testing.T) {
	for name, want := range map[string][]int{"G": {43, 55, 59, 62}, "Bb": {46, 58, 62, 65}, "Cm": {48, 55, 60, 63}, "D7": {50, 57, 60, 62}} {
		if c := chordNamed(name); !slices.Equal(append(c.notes("R"), c.notes("C")...), want) {
			t.Errorf("%s is %v and %v, want %v", name, c.notes("R"), c.notes("C"), want)
		}
	}
	if got := (part{under: true}).notes("A5", chordNamed("G")); got[0] != semitones(pitch("D5")) {
		t.Errorf("under A5 in G comes note %d", got[0])
	}
}
