package window

import (
	"runtime"
	"slices"
	"time"

	"tallow/core/scene"
)

// A speaker passes the game's wishes to a mixer on a goroutine of its own, started at the first sound:
// opening a device, decoding a file and stopping music can each take longer than a frame.
type speaker struct {
	requests chan scene.Audio
	notices  chan string
	done     chan struct{}
	last     scene.Audio
}

func (s *speaker) update(audio scene.Audio, notice func(string)) {
	if s.requests == nil {
		if audio.Music == nil && len(audio.Effects) == 0 {
			return
		}
		s.requests, s.notices, s.done = make(chan scene.Audio, 32), make(chan string, 32), make(chan struct{})
		go s.run()
	}
	select {
	case message := <-s.notices:
		notice(message)
	default:
	}
	if len(audio.Effects) == 0 && audio.Music == s.last.Music &&
		audio.MusicVolume == s.last.MusicVolume && audio.EffectVolume == s.last.EffectVolume {
		return
	}
	audio.Effects = slices.Clone(audio.Effects)
	select {
	case s.requests <- audio:
		s.last = audio
	default: // The mixer is far behind. Late effects are worthless; the rest is sent again next time.
	}
}

func (s *speaker) run() {
	defer close(s.done)
	runtime.LockOSThread() // Some audio drivers belong to the thread that opened them.
	defer runtime.UnlockOSThread()
	notice := func(message string) {
		select {
		case s.notices <- message:
		default:
		}
	}
	m, err := openMixer(notice)
	if err != nil {
		notice("no sound: " + err.Error())
		for range s.requests { //nolint:revive // Requests are dropped until the window closes.
		}
		return
	}
	defer m.close()
	var again <-chan time.Time
	for {
		select {
		case audio, open := <-s.requests:
			if !open {
				return
			}
			m.request(audio)
		case <-again:
		}
		again = nil
		if fading := m.changeMusic(); fading {
			again = time.After(tickLength)
		}
	}
}

func (s *speaker) close() {
	if s.requests != nil {
		close(s.requests)
		<-s.done
		s.requests = nil
	}
}
