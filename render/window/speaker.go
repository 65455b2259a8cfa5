package window

import (
	"runtime"
	"sync/atomic"

	"tallow/core/mixer"
	"tallow/core/scene"
)

// The device is looked at, or looked for, once in this many ticks.
const deviceCheckTicks = 2 * scene.TicksPerSecond

// A speaker keeps a device open for the mixer, from the first sound on. It does so on a goroutine of its own,
// since opening one can take longer than a frame.
type speaker struct {
	open  func(*mixer.Mixer) (device, error)
	mixer mixer.Mixer

	checks  chan struct{}
	ticks   int
	done    chan struct{}
	absent  atomic.Bool
	trouble atomic.Pointer[error]
}

func silent(audio *scene.Audio) bool {
	return audio.Music == nil && audio.Voice.Sound == nil && len(audio.Effects)+len(audio.Shots)+len(audio.Loops) == 0
}

// update says what should be heard, after so many ticks.
func (s *speaker) update(audio scene.Audio, ticks int, notice func(string)) {
	if s.checks == nil && silent(&audio) {
		return
	}
	if s.absent.Load() { // What is missed is not saved up for when a device comes.
		audio.StopAll, audio.Effects, audio.Shots, audio.Voice = true, nil, nil, scene.Voice{}
	}
	s.mixer.Set(audio)
	if s.checks == nil {
		s.checks, s.done = make(chan struct{}), make(chan struct{})
		go s.keepDevice()
	}
	if s.ticks += ticks; s.ticks >= deviceCheckTicks {
		select {
		case s.checks <- struct{}{}:
			s.ticks = 0
		default: // The last check is still going on.
		}
	}
	if err := s.trouble.Swap(nil); err != nil {
		notice("no sound: " + (*err).Error())
	}
	if err := s.mixer.Trouble(); err != nil {
		notice(err.Error())
	}
}

func (s *speaker) keepDevice() {
	defer close(s.done)
	runtime.LockOSThread() // Some audio drivers belong to the thread that opened them.
	defer runtime.UnlockOSThread()
	var d device
	for more := true; more; _, more = <-s.checks {
		if d != nil && d.working() {
			continue
		}
		if d != nil {
			d.close()
		}
		var err error
		d, err = s.open(&s.mixer)
		if wasAbsent := s.absent.Swap(err != nil); err != nil && !wasAbsent {
			s.trouble.Store(&err)
		}
	}
	if d != nil {
		d.close()
	}
}

func (s *speaker) close() {
	if s.checks != nil {
		close(s.checks)
		<-s.done
		s.checks = nil
	}
}
