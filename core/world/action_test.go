package world_test

import (
	"strings"
	"testing"

	"tallow/core/world"
)

func TestRenamingAnActionLeavesItsPlainWords(t *testing.T) {
	r := world.Renames{
		Objects: map[string]string{"water": "bucket", "on": "off", "north": "pole"},
		Rooms:   map[string]string{"hall": "lobby"}, Timers: map[string]string{"water": "tide"},
	}
	for from, want := range map[string]string{
		"verb water water": "verb water bucket", "with water hall.pot": "with bucket lobby.pot", "edge north": "edge north",
		"step off water on on": "step off bucket on off", "timer water": "timer tide", "jump hall": "jump lobby", "console water": "console water",
	} {
		if got := strings.Join(r.Action(strings.Fields(from)), " "); got != want {
			t.Errorf("%s became %s, want %s", from, got, want)
		}
	}
}
