package codec

import (
	"bytes"
	"runtime"
	"slices"
	"testing"

	"github.com/jfreymuth/vorbis"
)

// vorbisParts returns the audio and the headers of a recording that sox makes with these options.
func vorbisParts(t *testing.T, s studio, options string) (packets, [3][]byte) {
	t.Helper()
	_, data := s.record(t, "sox -R in.wav "+options+" out.ogg")
	links, err := oggLinks(data)
	if err != nil {
		t.Fatal(err)
	}
	audio, headers, err := links[0].headers()
	if err != nil {
		t.Fatal(err)
	}
	return audio, headers
}

func decodeWith(t *testing.T, audio packets, first, setup []byte) (samples []float32, setUpBytes uint64) {
	t.Helper()
	var d vorbis.Decoder
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if d.ReadHeader(first) != nil || d.ReadHeader(setup) != nil {
		t.Fatal("the headers were refused")
	}
	runtime.ReadMemStats(&after)
	for packet, found := audio.next(nil); found; packet, found = audio.next(nil) {
		block, err := d.Decode(packet)
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, block...)
	}
	return samples, after.TotalAlloc - before.TotalAlloc
}

func TestAMendedSetupSoundsTheSameInLessMemory(t *testing.T) {
	s := newStudio(t)
	for _, quality := range []string{"-1", "0", "1", "3", "5", "7", "10"} {
		for _, form := range []string{"-r 44100", "-r 32000", "-r 16000", "-r 8000", "-c 1"} {
			audio, headers := vorbisParts(t, s, "-C "+quality+" "+form)
			want, before := decodeWith(t, audio, headers[0], headers[2])
			got, after := decodeWith(t, audio, headers[0], mendSetup(headers[2]))
			if len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("quality %s, %s: the samples differ", quality, form)
			}
			if quality == "0" && form == "-r 44100" && after > before/2 {
				t.Errorf("the decoder takes %d bytes, and took %d", after, before)
			}
		}
	}
}

func TestACodebookKeepsItsEntriesIfTheirNumbersAreUsed(t *testing.T) {
	header := func(classbook int) []byte {
		var c setupCopier
		c.put(7*8, 0)
		for _, field := range [][2]int{
			{8, 0}, {24, 0x564342}, {16, 1}, {24, 8}, {1, 0}, {1, 1}, // one sparse codebook of eight entries,
			{3, 0}, {6, 1}, {6, 1}, {3, 0}, // of which two are used,
			{4, latticeLookup}, {scaleBits, 0}, {8, 0},
			{6 + 16, 0}, {6, 0}, {16, 1}, {5, 1}, {4 + 13 + 2 + 4, 0}, // one floor,
			{6 + 16 + 3*24 + 6, 0}, {8, classbook}, {4, 0}, // and one residue
		} {
			c.put(field[0], field[1])
		}
		return c.to
	}
	if bytes.Equal(mendSetup(header(1)), header(1)) {
		t.Error("the unused entries were kept")
	}
	if !bytes.Equal(mendSetup(header(0)), header(0)) {
		t.Error("the entries of a residue's book of classes were numbered anew")
	}
}
