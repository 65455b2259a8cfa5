package window

import (
	"errors"
	"time"

	"tallow/core/scene"
)

const (
	tickLength = time.Second / scene.TicksPerSecond
	// After a stall, no more ticks than this are made up; the rest of the lost time is forgotten.
	maxCatchUp = 6
	// After this many turns with nothing new to show, ticks are run two at a time: waking is most of their cost.
	dozeAfter = 30
)

var errDisplayLost = errors.New("the connection to the display was lost")

// A pacer turns the passing of time into whole ticks.
type pacer struct {
	next time.Duration
}

// due returns how many ticks to run at the given time since the start.
func (p *pacer) due(now time.Duration) int {
	if now < p.next {
		return 0
	}
	ticks := int((now-p.next)/tickLength) + 1
	p.next += time.Duration(ticks) * tickLength
	return min(ticks, maxCatchUp)
}

// Play runs game until its Window says Closed. Closing the window only sends it an EventQuit.
// If the display goes away, Play returns an error, and all that is left to do with w is to Close it.
func (w *Window) Play(game scene.Game) (err error) {
	defer watchDisplay()()
	defer func() {
		if cause := recover(); cause == any(errDisplayLost) {
			w.lost, err = true, errDisplayLost
		} else if cause != nil {
			panic(cause)
		}
	}()
	if err := w.Show(game); err != nil {
		return err
	}
	w.input.openPads() // Looking for them is slow, so it comes after the first frame.
	start := time.Now()
	var pace pacer
	still := 0
	for !game.Window().Closed {
		wake := pace.next
		if still > dozeAfter {
			wake += tickLength
		}
		if early := wake - time.Since(start); early > 0 {
			game.Wait(early) // Not sdl.Delay: Go's monitor thread polls hard while a goroutine waits in C.
		}
		before := w.presented
		if err := w.Step(game, pace.due(time.Since(start))); err != nil {
			return err
		}
		if still++; w.presented != before {
			still = 0
		}
	}
	return nil
}

// Step is one turn of Play, with no waiting: waiting input, then ticks, then sound and picture.
func (w *Window) Step(game scene.Game, ticks int) error {
	w.poll(game)
	for range ticks {
		w.input.tickPads(game)
		game.Tick()
	}
	w.speaker.update(game.Audio(), ticks, w.options.Notice)
	return w.Show(game)
}
