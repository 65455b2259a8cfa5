package world

import (
	"cmp"
	"math"
	"unicode/utf8"

	"tallow/core/scene"
)

// A Delivery is how a spoken cue is shown and heard. The rules never depend on it.
type Delivery struct {
	Spans scene.Spans
	// Beats are in the order of the text.
	Beats []Beat
	// Mood names an animation of the speaker's portrait.
	Mood string
	// Script names the line for its recording.
	Script Script

	// Voiced says that a recording is played. Talking is the ticks for which the speaker's mouth moves.
	Voiced  bool
	Talking int
	// Complete says that the player has asked for all its letters at once.
	Complete bool
}

// A Script is a line as its author wrote it, and the id of whoever says it; "" is the narrator.
type Script struct{ Speaker, Context, Words string }

// A Beat is a change of pace at a byte of a text: a pause of so many ticks, and then a Speed that
// is a multiple of the usual. Zero is the player's own.
type Beat struct {
	At, Pause int
	Speed     float64
}

// letterTicks is the usual time from one letter to the next.
const letterTicks = 1.5

// Shown returns how many bytes of the cue's text have appeared after some ticks, and how many ticks
// that took. Unless typed, only the letters that have a Speed take any.
func (c *Cue) Shown(ticks float64, typed bool) (bytes int, took float64) {
	beats, speed := c.Beats, 0.0
	for at := range c.Text + " " {
		for ; len(beats) > 0 && beats[0].At <= at; beats = beats[1:] {
			took, speed = took+float64(beats[0].Pause), beats[0].Speed
		}
		if took > ticks || at == len(c.Text) {
			return at, took
		}
		if typed || speed > 0 {
			took += letterTicks / cmp.Or(speed, 1)
		}
	}
	return len(c.Text), took
}

// ReadingTicks returns the time that the cue's text needs on screen, with its pauses and slow letters.
func (c *Cue) ReadingTicks() int {
	if len(c.Beats) == 0 {
		return ReadingTicks(c.Text)
	}
	_, typing := c.Shown(math.Inf(1), true)
	return ReadingTicks(c.Text) + max(0, int(typing-letterTicks*float64(utf8.RuneCountInString(c.Text))))
}

// Talks reports whether the cue is speech whose speaker is still talking.
func (c *Cue) Talks() bool { return c.Kind == CueSpeech && c.Elapsed < c.Talking && !c.Over() }
