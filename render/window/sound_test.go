//go:build unix

package window

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"tallow/core/mixer"
	"tallow/core/scene"
)

// hum is a sound that holds one level for so many frames.
func hum(level int16, frames int) *scene.Sound {
	data := []byte("RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x44\xac\x00\x00\x88\x58\x01\x00\x02\x00\x10\x00data\xff\xff\xff\xff")
	data, _ = binary.Append(data, binary.LittleEndian, slices.Repeat([]int16{level}, frames))
	return &scene.Sound{Name: "hum.wav", Data: data}
}

func TestSDLPlaysWhatIsMixed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.raw")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = pipe.Close() })
	t.Setenv("SDL_AUDIODRIVER", "absent,disk")
	t.Setenv("SDL_DISKAUDIOFILE", path)
	t.Setenv("SDL_DISKAUDIODELAY", "1")
	w := openDummy(t, func(message string) { t.Error(message) })
	step(t, w, &puppet{audio: scene.Audio{
		Music: hum(1000, 100), Effects: []*scene.Sound{hum(16000, 5000)}, MusicVolume: 1, EffectVolume: 0.5,
	}})

	_ = pipe.SetReadDeadline(time.Now().Add(time.Minute))
	counts, samples := map[int16]int{}, make([]int16, 2*1000)
	for counts[999] < 10_000 {
		if err := binary.Read(pipe, binary.NativeEndian, samples); err != nil {
			t.Fatalf("heard %v, and then %v", counts, err)
		}
		for _, v := range samples {
			counts[v]++
		}
	}
	go io.Copy(io.Discard, pipe) //nolint:errcheck // SDL cannot close while it waits to write.
	if delete(counts, 0); counts[8999] != 2*5000 || len(counts) != 2 {
		t.Errorf("heard so many samples at each level: %v", counts)
	}
}

// A plug is a device that works until it is pulled.
type plug struct{ pulled, closed chan struct{} }

func (p plug) close() { close(p.closed) }

func (p plug) working() bool {
	select {
	case <-p.pulled:
		return false
	default:
		return true
	}
}

func TestADeviceIsTakenUpWheneverItComes(t *testing.T) {
	offers := make(chan device, 1)
	s := &speaker{open: func(*mixer.Mixer) (device, error) {
		select {
		case d := <-offers:
			return d, nil
		default:
			return nil, errors.New("no card")
		}
	}}
	var notices []string
	audio := scene.Audio{Music: hum(8192, 100), MusicVolume: 1, EffectVolume: 1}
	update := func() { s.update(audio, 0, func(message string) { notices = append(notices, message) }) }
	// The second check cannot begin until the first is over.
	check := func() { s.checks <- struct{}{}; s.checks <- struct{}{}; update() }
	update()
	for round := range 2 {
		check()
		audio.Effects = []*scene.Sound{hum(8192, 100_000)}
		check()
		audio.Effects = nil

		p := plug{make(chan struct{}), make(chan struct{})}
		offers <- p
		check()
		samples := make([]float32, 8)
		if s.mixer.Read(samples); len(offers) > 0 || samples[0] != 0.25 {
			t.Errorf("round %d: heard %v, want the music and no effect from before", round, samples)
		}
		close(p.pulled)
		check()
		<-p.closed
	}
	if s.close(); !slices.Equal(notices, slices.Repeat([]string{"no sound: no card"}, 3)) {
		t.Errorf("got %q, want one notice for each absence", notices)
	}
}

func TestTicksBringACheckOfTheDevice(t *testing.T) {
	s := &speaker{checks: make(chan struct{}, 9)}
	for range 3 * deviceCheckTicks {
		s.update(scene.Audio{}, 1, nil)
	}
	if len(s.checks) != 3 {
		t.Errorf("%d checks", len(s.checks))
	}
}

func TestABadSoundIsANotice(t *testing.T) {
	s := &speaker{checks: make(chan struct{})}
	var notices []string
	for range 3 {
		s.update(scene.Audio{Music: &scene.Sound{Name: "bad.ogg"}}, 1, func(message string) { notices = append(notices, message) })
		s.mixer.Read(make([]float32, 2))
	}
	if want := []string{"bad.ogg: cannot play the sound: the file is empty"}; !slices.Equal(notices, want) {
		t.Errorf("got %q", notices)
	}
}
