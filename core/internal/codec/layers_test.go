package codec

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// agreesWithMPG123 checks a file of Layer I or II, with another program than lame, which misreads Layer I.
func (s studio) agreesWithMPG123(t *testing.T, name string, data []byte) {
	t.Helper()
	_, got := decode(t, data)
	s.run(t, "mpg123 -w decoded.wav "+name)
	want := s.run(t, "sox decoded.wav -t f32 -L - channels 2")
	if len(got) != len(want)/4 {
		t.Fatalf("%d samples, want %d", len(got), len(want)/4)
	}
	expectSamples(t, got, want, 0.0002)
	if peak := slices.Max(got); peak < 0.05 {
		t.Errorf("its peak is only %v", peak)
	}
}

func TestLayerTwo(t *testing.T) {
	s := newStudio(t)
	for _, rate := range []int{16000, 22050, 24000, 32000, 44100, 48000} {
		s.run(t, fmt.Sprintf("sox -R in.wav -r %d resampled.wav", rate))
		settings := []string{"-m m -b 32", "-m m -b 64", "-m m -b 160", "-m j -b 64", "-m j -b 128", "-m s -p -b 160"}
		if rate >= 32000 {
			settings = append(settings, "-m s -b 384", "-m j -b 192")
		}
		for _, setting := range settings {
			t.Run(fmt.Sprint(rate, " ", setting), func(t *testing.T) {
				name, data := s.record(t, "twolame "+setting+" resampled.wav out.mp2")
				s.agreesWithMPG123(t, name, data)
			})
		}
	}
}

// No common program writes Layer I, so its frames are filled with random choices.
func TestLayerOne(t *testing.T) {
	s, random := newStudio(t), rand.New(rand.NewPCG(1, 2))
	// Each is 448 kilobits a second at 48 kHz, which makes frames of 448 bytes.
	for _, c := range []struct{ mode, own, joined int }{{0xc0, 32, 0}, {0x00, 64, 0}, {0x50, 16, 24}} {
		var data []byte
		for range 20 {
			frame, at := make([]byte, 448), 0
			put := func(value, width int) {
				for bit := width - 1; bit >= 0; bit, at = bit-1, at+1 {
					frame[at/8] |= byte(value>>bit&1) << (7 - at%8)
				}
			}
			put(0xffff, 16)
			put(0xe400|c.mode, 16)
			widths, scales := []int{}, 0
			for i := range c.own + c.joined {
				choice := random.IntN(4)
				if put(choice, 4); choice > 0 {
					widths, scales = append(widths, choice+1), scales+1+min(i/c.own, 1)
				}
			}
			for range scales {
				put(18+random.IntN(20), 6)
			}
			for i := range 12 * len(widths) {
				width := widths[i%len(widths)]
				put(random.IntN(1<<width-1), width)
			}
			data = append(data, frame...)
		}
		if err := os.WriteFile(filepath.Join(string(s), "out.mp1"), data, 0o600); err != nil {
			t.Fatal(err)
		}
		s.agreesWithMPG123(t, "out.mp1", data)
	}
}
