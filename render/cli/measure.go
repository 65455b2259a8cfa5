package cli

import (
	"fmt"
	"time"

	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/render/window"
)

// measureFlags let `make bench` time the real program from outside. With Frames set, `run` prints
// FIRST after its first frame, RELOADED after the frame that follows an edit, and at the end LONGEST,
// with the milliseconds of the slowest turn after the first frame, and DONE.
type measureFlags struct {
	Frames int  `hidden:"" help:"Stop after this many ticks, with a frame for each and no waiting."`
	Paced  bool `hidden:"" help:"With --frames, keep the usual pace."`
}

// A measured game closes after its ticks.
type measured struct {
	scene.Game
	ticksLeft int
	// began is when the turn under way began, or zero between turns.
	began   time.Time
	longest time.Duration
}

func (m *measured) Tick() {
	if m.ticksLeft--; m.began.IsZero() {
		m.began = time.Now()
	}
	m.Game.Tick()
}

func (m *measured) Wait(d time.Duration) {
	m.endTurn()
	m.Game.Wait(d)
}

func (m *measured) endTurn() {
	if !m.began.IsZero() {
		m.longest, m.began = max(m.longest, time.Since(m.began)), time.Time{}
	}
}

func (m *measured) Window() scene.Window {
	state := m.Game.Window()
	state.Closed = state.Closed || m.ticksLeft <= 0
	return state
}

// measure plays game; report is the player's, through which it learns of reloads.
func (f measureFlags) measure(a *app, w *window.Window, game scene.Game, report *func(story.Event)) error {
	m, milestone := &measured{Game: game, ticksLeft: f.Frames}, "FIRST"
	w.OnPresent = func() {
		m.endTurn()
		if milestone != "" {
			fmt.Fprintln(a.out, milestone)
			milestone = ""
		}
	}
	*report = func(event story.Event) {
		if a.tellAuthor(event); event.Kind == story.EventNotice && event.Text == session.Reloaded {
			milestone = "RELOADED"
		}
	}
	err := w.Show(m)
	if err == nil && f.Paced {
		err = w.Play(m)
	}
	for err == nil && !m.Window().Closed {
		err = w.Step(m, 1)
		m.endTurn()
	}
	fmt.Fprintf(a.out, "LONGEST %.1f\n", m.longest.Seconds()*1000)
	fmt.Fprintln(a.out, "DONE", w.Presented())
	time.Sleep(150 * time.Millisecond) // so that closing is not counted
	return err
}
