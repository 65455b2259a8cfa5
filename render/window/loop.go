package window

import (
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
)

const (
	tickLength = time.Second / scene.TicksPerSecond
	// After a stall, no more ticks than this are made up; the rest of the lost time is forgotten.
	maxCatchUp = 6
)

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
func (w *Window) Play(game scene.Game) error {
	if err := w.Show(game); err != nil {
		return err
	}
	w.input.openPads() // Looking for them is slow, so it comes after the first frame.
	start := time.Now()
	var pace pacer
	for !game.Window().Closed {
		if early := pace.next - time.Since(start); early > 0 {
			// time.Sleep would hand the locked thread over and back, which doubles the cost of idling.
			sdl.Delay(uint32((early + time.Millisecond - 1) / time.Millisecond))
		}
		if err := w.Step(game, pace.due(time.Since(start))); err != nil {
			return err
		}
	}
	return nil
}

// Step is one turn of Play, with no waiting: waiting input, then ticks, then sound and picture.
func (w *Window) Step(game scene.Game, ticks int) error {
	w.poll(game)
	for range ticks {
		w.input.repeatPad(game)
		game.Tick()
	}
	w.speaker.update(game.Audio(), w.options.Notice)
	return w.Show(game)
}
