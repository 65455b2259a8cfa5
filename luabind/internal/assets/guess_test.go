package assets

import (
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
)

func TestTheLikelyBackgroundIsThatOfTheStartingRoom(t *testing.T) {
	const rooms = "room \"hall\" {\n  background = \"hall.png\",\n}\nroom \"bare\" {}\nroom \"hall2\" { background = \"2.png\" }"
	for script, want := range map[string]string{
		``:                                    "hall.png",
		`game { start = "hall2" }`:            "2.png",
		`game { start = "bare" }`:             "",
		`game { start = "hal" }`:              "",
		`room "own" { background = "o.png" }`: "o.png",
	} {
		files, err := bundle.FromFS(fstest.MapFS{"game.lua": {Data: []byte(script)}, "a.lua": {Data: []byte(rooms)}})
		if err != nil {
			t.Fatal(err)
		}
		if got := likelyBackground(files); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}
