package world_test

import (
	"testing"

	"tallow/core/world"
)

func TestLettersAppearByTheBeats(t *testing.T) {
	c := &world.Cue{Text: "aébc", Delivery: world.Delivery{Beats: []world.Beat{{At: 3, Pause: 30}, {At: 3, Speed: 0.5}, {At: 4}}}}
	for _, want := range []struct {
		ticks float64
		typed bool
		bytes int
	}{{0, false, 3}, {29, false, 3}, {30, false, 4}, {33, false, 5}, {0, true, 1}, {2, true, 3}, {32, true, 3}, {33, true, 4}, {36, true, 5}} {
		if got, _ := c.Shown(want.ticks, want.typed); got != want.bytes {
			t.Errorf("%+v: got %d", want, got)
		}
	}
	if got, plain := c.ReadingTicks(), world.ReadingTicks(c.Text); got != plain+31 {
		t.Errorf("it lasts %d ticks, and without beats %d", got, plain)
	}
}
