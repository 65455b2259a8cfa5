package codec

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A studio makes sounds with sox, lame and twolame. They and mpg123 say what the sounds should decode to.
// It starts with in.wav: half a second of plucked notes in noise, different in each channel.
type studio string

func newStudio(t testing.TB) studio {
	t.Helper()
	for _, program := range []string{"sox", "lame", "twolame", "mpg123"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s: %v", program, err)
		}
	}
	s := studio(t.TempDir())
	s.run(t, "sox -R -n -r 44100 -c 2 -b 16 in.wav synth 0.125 pluck C4 pluck E5 synth 0.125 pinknoise mix repeat 3 vol 0.5")
	return s
}

func (s studio) run(t testing.TB, command string) []byte {
	t.Helper()
	words := strings.Fields(command)
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir = string(s)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return out
}

// record runs a command and returns the file that its word beginning with "out." names.
func (s studio) record(t testing.TB, command string) (name string, data []byte) {
	t.Helper()
	s.run(t, command)
	name = regexp.MustCompile(`out\.\w+`).FindString(command)
	data, err := os.ReadFile(filepath.Join(string(s), name))
	if err != nil {
		t.Fatal(err)
	}
	return name, data
}

func drain(s *Stream) (samples []float32) {
	for block := s.Next(); block != nil; block = s.Next() {
		samples = append(samples, block...)
	}
	return samples
}

func decode(t *testing.T, data []byte) (*File, []float32) {
	t.Helper()
	f, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	s := f.Open()
	samples := drain(s)
	if s.Err() != nil || int64(len(samples)) != 2*f.Frames {
		t.Fatalf("decoded %d of %d frames, with %v", len(samples)/2, f.Frames, s.Err())
	}
	if s.Rewind(); !slices.Equal(drain(s), samples) {
		t.Error("it differs after a rewind")
	}
	return f, samples
}

// expectSamples compares samples with the little-endian floats that sox wrote.
func expectSamples(t *testing.T, got []float32, want []byte, tolerance float64) {
	t.Helper()
	for i, v := range got {
		if w := math.Float32frombits(binary.LittleEndian.Uint32(want[4*i:])); math.Abs(float64(v-w)) > tolerance {
			t.Fatalf("sample %d is %v, want %v", i, v, w)
		}
	}
}

func TestDecodesAsOtherProgramsDo(t *testing.T) {
	commands := []string{"lame -b 320 -p -m s in.wav out.mp3", "lame -V 2 --tt Title --add-id3v2 in.wav out.mp3"}
	commands = append(commands, "lame --freeformat -b 100 in.wav out.mp3", "lame --freeformat -b 500 in.wav out.mp3")
	for rate := range strings.FieldsSeq("8 11.025 12 16 22.05 24 32 44.1 48") {
		commands = append(commands, "lame -b 64 --resample "+rate+" in.wav out.mp3", "lame -V 4 -m m --resample "+rate+" in.wav out.mp3")
	}
	for _, format := range []string{
		"-b 8 out.wav", "-b 24 out.wav", "-b 24 -t wavpcm out.wav", "-b 32 -r 96000 out.wav", "-B out.wav", "-c 1 -r 7001 out.wav",
		"-e float -b 32 out.wav", "-e float -b 64 out.wav", "-e a-law out.wav", "-e u-law out.wav", "-c 6 out.wav",
		"-e ima-adpcm out.wav", "-e ima-adpcm -c 1 out.wav", "-e ms-adpcm out.wav", "-e ms-adpcm -c 1 out.wav",
		"-C -1 out.ogg", "-C 10 out.ogg", "-c 1 -r 8000 out.ogg", "-c 6 out.ogg",
		"-C 0 out.flac", "-C 8 out.flac", "-b 24 out.flac pad 0.2", "-b 8 -c 1 -r 11025 out.flac", "-b 24 -r 24000 out.flac", "-c 6 out.flac",
	} {
		commands = append(commands, "sox -R in.wav "+format)
	}
	s := newStudio(t)
	for _, command := range commands {
		t.Run(command, func(t *testing.T) {
			name, data := s.record(t, command)
			f, got := decode(t, data)
			if seconds := float64(f.Frames) / float64(f.Rate); math.Abs(seconds-0.5) > 0.001 && !strings.Contains(command, "pad") {
				t.Errorf("it lasts %v seconds", seconds)
			}
			mix := "channels 2"
			if strings.Contains(command, "-c 6") {
				mix = map[bool]string{
					false: "remix 1v0.41421,3v0.29289,5v0.29289 2v0.41421,3v0.29289,6v0.29289",
					true:  "remix 1v0.41421,2v0.29289,4v0.29289 3v0.41421,2v0.29289,5v0.29289",
				}[name == "out.ogg"]
			} else if name == "out.mp3" {
				name = "decoded.wav"
				s.run(t, "lame --decode out.mp3 "+name)
			}
			want := s.run(t, "sox "+name+" -t f32 -L - "+mix)
			if len(want)/4 < len(got) {
				t.Fatalf("%d samples, want %d", len(got), len(want)/4)
			}
			// sox rounds each step of IMA ADPCM in its own way.
			expectSamples(t, got, want, map[bool]float64{false: 0.0002, true: 0.004}[strings.Contains(command, "ima")])
		})
	}
}

func TestWrappingsChangeNothing(t *testing.T) {
	s := newStudio(t)
	tag := append([]byte("ID3\x03\x00\x00\x00\x00\x01\x00"), bytes.Repeat([]byte{0xff, 0xfb, 0x90, 0}, 32)...)
	trailer := append([]byte("TAG"), make([]byte, 125)...)
	for _, command := range []string{"sox in.wav out.wav", "sox in.wav out.ogg", "sox in.wav out.flac", "lame in.wav out.mp3"} {
		name, data := s.record(t, command)
		_, want := decode(t, data)
		variants := map[string][]byte{"tagged": slices.Concat(tag, data, trailer)}
		switch name {
		case "out.wav":
			variants["streamed"] = slices.Concat(data[:40], []byte{255, 255, 255, 255}, data[44:])
			variants["with an odd chunk"] = slices.Concat(data[:12], []byte("note\x01\x00\x00\x00x\x00"), data[12:])
		case "out.flac":
			variants["streamed"] = slices.Concat(data[:22], make([]byte, 4), data[26:])
		case "out.ogg":
			if _, got := decode(t, slices.Concat(data, data)); !slices.Equal(got, slices.Concat(want, want)) {
				t.Error("two Ogg files joined do not play one after the other")
			}
		}
		for how, variant := range variants {
			if _, got := decode(t, variant); !slices.Equal(got, want) {
				t.Errorf("%s differs when %s", name, how)
			}
		}
	}
}

func TestLoopPoints(t *testing.T) {
	s := newStudio(t)
	s.run(t, "sox -n -r 44100 -b 16 tone.wav synth 0.5 sine 440 vol 0.5")
	for command, want := range map[string][3]int64{
		"sox in.wav --comment LOOPSTART=100 --add-comment LOOPLENGTH=50 out.ogg": {100, 150, 0},
		"sox in.wav --comment loop_start=100 --add-comment LoopEnd=900 out.flac": {100, 900, 0},
		"sox in.wav --comment LOOPSTART=99999 out.ogg":                           {0, 22050, 0},
		"lame tone.wav out.mp3":    {0, 22050, 0},
		"lame -t tone.wav out.mp3": {1105, 1105 + 22050, 20},
	} {
		_, data := s.record(t, command)
		if f, _ := decode(t, data); f.LoopStart != want[0] || max(f.LoopEnd-want[1], want[1]-f.LoopEnd) > want[2] {
			t.Errorf("%s loops from %d to %d, want %v", command, f.LoopStart, f.LoopEnd, want[:2])
		}
	}
}

func TestWhatCannotBePlayedIsNamed(t *testing.T) {
	s := newStudio(t)
	made := func(command string) []byte { _, data := s.record(t, command); return data }
	wav, ogg, flac := made("sox in.wav out.wav"), made("sox in.wav out.ogg"), made("sox in.wav out.flac")
	spoil := func(data []byte, at int, with string) []byte {
		return slices.Concat(data[:at], []byte(with), data[at+len(with):])
	}
	for i, c := range []struct {
		cause string
		data  []byte
	}{
		{"the file is empty", nil},
		{"it is larger than 64 MB", make([]byte, maxBytes+1)},
		{"its format is not known", bytes.Repeat([]byte("<html>"), 20)},
		{"the file is truncated", wav[:len(wav)-9]},
		{"the file is truncated", ogg[:len(ogg)-9]},
		{"the file is truncated", flac[:len(flac)-9]},
		{"the file is damaged", spoil(ogg, len(ogg)-100, "spoilt")},
		{"it is an Ogg file, but Opus", spoil(ogg, 28, "OpusHead")},
		{"it is a WAV file in the GSM encoding", made("sox in.wav -e gsm -c 1 out.wav")},
		{"it is a WAV file in an encoding that is not known (number 353", spoil(wav, 20, "\x61\x01")},
		{"it has no channels", spoil(wav, 22, "\x00")},
		{"it has 0 samples a second", spoil(wav, 24, "\x00\x00")},
		{"it is an AIFF file", made("sox in.wav out.aiff")},
		{"it holds no MP3 sound", append([]byte("ID3\x03"), make([]byte, 900)...)},
	} {
		if _, err := Parse(c.data); err == nil || !strings.HasPrefix(err.Error(), c.cause) {
			t.Errorf("case %d: got %v, want %q", i, err, c.cause)
		}
	}
}

var everyKind = []string{
	"sox in.wav out.wav", "sox in.wav -e float out.wav", "sox in.wav -e ima-adpcm out.wav", "sox in.wav -e ms-adpcm out.wav",
	"sox in.wav out.ogg", "sox in.wav out.flac", "lame in.wav out.mp3", "lame -t --resample 8 in.wav out.mp3",
	"lame --freeformat -b 100 in.wav out.mp3", "twolame -m j -b 96 in.wav out.mp2",
}

// The decoders are called directly, since a Stream would hide a panic.
func TestDamageNeverPanicsOrGivesNaN(t *testing.T) {
	s, random := newStudio(t), rand.New(rand.NewPCG(5, 6))
	for _, command := range everyKind {
		_, whole := s.record(t, command)
		for range 150 {
			data := slices.Clone(whole)
			for range 1 + random.IntN(20) {
				data[random.IntN(min(len(data), 1<<(6+random.IntN(11))))] = byte(random.Uint32() >> random.IntN(40))
			}
			f, err := Parse(data[:len(data)-random.IntN(2)*random.IntN(len(data))])
			if err != nil {
				continue
			}
			for d, more := f.open(), true; more; {
				var block []float32
				if block, more, _ = d.next(); slices.ContainsFunc(block, func(v float32) bool { return math.IsNaN(float64(v - v/2)) }) {
					t.Fatalf("%s gave a sample that is not a number", command)
				}
			}
		}
	}
}

// BenchmarkDecode reports the share of a core that playing takes.
func BenchmarkDecode(b *testing.B) {
	s := newStudio(b)
	for _, command := range everyKind {
		_, data := s.record(b, command)
		b.Run(command, func(b *testing.B) {
			f, err := Parse(data)
			if err != nil {
				b.Fatal(err)
			}
			stream := f.Open()
			for b.Loop() {
				for stream.Rewind(); stream.Next() != nil; {
					continue
				}
			}
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)*float64(f.Rate)/float64(f.Frames), "%core")
		})
	}
}
