package main

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"testing"
)

func decode(wav []byte) []float64 {
	var samples []float64
	for i := wavHeaderSize; i < len(wav); i += 2 {
		samples = append(samples, float64(int16(binary.LittleEndian.Uint16(wav[i:]))))
	}
	return samples
}

func TestFilesAreWhatTheGeneratorMakes(t *testing.T) {
	if files, _ := filepath.Glob("../../*.wav"); len(files) != len(sounds) {
		t.Errorf("%d files for %d sounds", len(files), len(sounds))
	}
	for name, compose := range sounds {
		file, err := os.ReadFile("../../" + name + ".wav")
		if err != nil {
			t.Fatal(err)
		}
		made := compose().wav()
		if len(file) != len(made) || !bytes.Equal(file[:wavHeaderSize], made[:wavHeaderSize]) {
			t.Fatalf("%s.wav has another length or format: run the generator", name)
		}
		want := decode(made)
		for i, got := range decode(file) {
			// Processors that fuse multiplication and addition may round the other way.
			if math.Abs(got-want[i]) > 1 {
				t.Fatalf("%s.wav differs at sample %d: run the generator", name, i)
			}
		}
	}
}

func TestSoundsStartAndEndWithoutAClick(t *testing.T) {
	const audible = math.MaxInt16 / 25
	for name, compose := range sounds {
		samples := decode(compose().wav())
		first, last := samples[0], samples[len(samples)-1]
		jump := max(math.Abs(first), math.Abs(last))
		if name == "theme" {
			jump = math.Abs(first - last)
		}
		if jump > audible {
			t.Errorf("%s starts at %v and ends at %v", name, first, last)
		}
	}
}

func TestPitch(t *testing.T) {
	for note, want := range map[string]float64{"A4": 440, "C4": 261.63, "C#5": 554.37, "A#2": 116.54, "Bb2": 116.54} {
		if got := pitch(note); math.Abs(got-want) > 0.01 {
			t.Errorf("pitch(%s) = %v, want %v", note, got, want)
		}
	}
}
