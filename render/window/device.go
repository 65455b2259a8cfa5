package window

// extern void tallowFillAudio(void *unused, void *samples, int size);
import "C"

import (
	"cmp"
	"errors"
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/mixer"
)

const bufferFrames = 1024

// A device is a sound card that plays what a mixer gives it.
type device interface {
	// working is false once it has been unplugged.
	working() bool
	close()
}

type sdlDevice struct {
	id      sdl.AudioDeviceID
	mixer   *mixer.Mixer
	samples [2 * bufferFrames]float32
}

// playing is the device that SDL's audio thread calls for.
var playing atomic.Pointer[sdlDevice]

//export tallowFillAudio
func tallowFillAudio(_, buffer unsafe.Pointer, size C.int) {
	d := playing.Load()
	for out := unsafe.Slice((*int16)(buffer), size/2); len(out) > 0; {
		samples := d.samples[:min(len(out), len(d.samples))]
		d.mixer.Read(samples)
		for i, v := range samples {
			out[i] = int16(v * math.MaxInt16)
		}
		out = out[len(samples):]
	}
}

// openDevice tries each driver in turn, and returns the first one's error if none works.
func openDevice(m *mixer.Mixer, drivers []string) (device, error) {
	quietALSA()
	spec := sdl.AudioSpec{
		Freq: mixer.Rate, Format: sdl.AUDIO_S16SYS, Channels: 2, Samples: bufferFrames, Callback: sdl.AudioCallback(C.tallowFillAudio),
	}
	var first error
	for _, driver := range drivers {
		d, err := &sdlDevice{mixer: m}, sdl.AudioInit(driver)
		if err == nil {
			d.id, err = sdl.OpenAudioDevice("", false, &spec, nil, 0)
		}
		if d.id != 0 {
			playing.Store(d)
			sdl.PauseAudioDevice(d.id, false)
			return d, nil
		}
		first = cmp.Or(first, err)
	}
	sdl.AudioQuit()
	return nil, cmp.Or(first, errors.New("there is no audio driver"))
}

func (d *sdlDevice) working() bool {
	return sdl.GetAudioDeviceStatus(d.id) == sdl.AUDIO_PLAYING
}

func (d *sdlDevice) close() {
	sdl.CloseAudioDevice(d.id)
	sdl.AudioQuit()
	playing.Store(nil)
}
