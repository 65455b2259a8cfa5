package diag

import (
	"errors"
	"fmt"
	"testing"
)

func TestDetailShowsPlaceSourceAndHint(t *testing.T) {
	d := At("game.lua", 12, "no item %q", "lmap").WithHint(Suggest("lmap", []string{"oil", "lamp"}))
	d.Source = `    gain "lmap"`
	want := "game.lua:12: no item \"lmap\"\n  12 | gain \"lmap\"\n  hint: did you mean \"lamp\"?"
	if got := Detail(fmt.Errorf("wrapped: %w", d)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Detail(errors.New("plain")); got != "plain" {
		t.Errorf("got %q", got)
	}
}

func TestNearest(t *testing.T) {
	names := []string{"say", "gate_open", "knocks", "x", "Lamp"}
	for word, want := range map[string]string{
		"sya": "say", "gate_opne": "gate_open", "gateopen": "gate_open", "knock": "knocks",
		"lamp": "Lamp", "y": "", "elephant": "", "say": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
