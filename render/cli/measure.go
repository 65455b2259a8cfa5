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
// FIRST after its first frame, RELOADED after the frame that follows an edit, and DONE at the end.
type measureFlags struct {
	Frames int  `hidden:"" help:"Stop after this many ticks, with a frame for each and no waiting."`
	Paced  bool `hidden:"" help:"With --frames, keep the usual pace."`
}

// A measured game closes after its ticks.
type measured struct {
	scene.Game
	ticksLeft int
}

func (m *measured) Tick() {
	m.ticksLeft--
	m.Game.Tick()
}

func (m *measured) Window() scene.Window {
	state := m.Game.Window()
	state.Closed = state.Closed || m.ticksLeft <= 0
	return state
}

// measure plays game; report is the player's, through which it learns of reloads.
func (f measureFlags) measure(a *app, w *window.Window, game scene.Game, report *func(story.Event)) error {
	milestone := "FIRST"
	w.OnPresent = func() {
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
	m := &measured{game, f.Frames}
	err := w.Show(m)
	if err == nil && f.Paced {
		err = w.Play(m)
	}
	for err == nil && !m.Window().Closed {
		err = w.Step(m, 1)
	}
	fmt.Fprintln(a.out, "DONE", w.Presented())
	time.Sleep(150 * time.Millisecond) // so that closing is not counted
	return err
}
