package session_test

import (
	"bytes"
	"strings"
	"testing"
)

const (
	version2 = `game { id = "bells", version = 2 }` + twoRooms
	version1 = `game { id = "bells", version = 1 }` + twoRooms
)

func TestARefusedSaveOutlivesAnyAmountOfPlay(t *testing.T) {
	const failing = `game { id = "bells", version = 3 } migration { version = 3, convert = function() error "no" end }` + twoRooms
	for name, c := range map[string]struct{ game, from, to, reason string }{
		"an older game":       {game: version1, reason: "it is from a newer version of the game (2; this is 1)"},
		"a failing migration": {game: failing, reason: "game.lua:1: no"},
		"another game":        {game: `game { id = "other" }` + twoRooms, reason: `the save belongs to another game: "bells", not "other"`},
		"a newer format":      {version2, `"format": 1`, `"format": 9`, "the save is from a newer release"},
		"a damaged file":      {version2, `"story"`, `story`, "the save is damaged"},
		"a damaged story":     {version2, `"world": {`, `"world": 7, "was": {`, "it is damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			shelf := newMemory()
			s := open(t, version2, shelf)
			s.play("use bell", "walk out", "walk back", "use bell")
			s.Close()
			refused := bytes.Replace(shelf.files["autosave.json"], []byte(c.from), []byte(c.to), 1)
			backup := shelf.files["autosave.json.bak"]
			shelf.files["autosave.json"] = refused

			for range 2 {
				s = open(t, c.game, shelf)
				s.play("walk out", "walk back", "walk out", "walk back")
				listed := s.play("/saves")
				if strings.Count(listed, "\n") != 1 || !strings.Contains(listed, "\nautosave (kept 1): cannot be loaded: "+c.reason) {
					t.Errorf("/saves gave:\n%s", listed)
				}
				if s.Do("/save autosave (kept 1)") == nil {
					t.Error("the kept save could be written over")
				}
				s.Close()
			}
			if !bytes.Equal(shelf.files["autosave.json.kept-1.bak"], refused) || !bytes.Equal(shelf.files["autosave.json.kept-1.bak.bak"], backup) {
				t.Fatalf("the save or its backup is lost from %q", shelf.Names())
			}

			s = open(t, version2, shelf)
			defer s.Close()
			s.play("/load autosave (kept 1) (backup)")
			if s.expect("state.rung == 1"); c.from == "" {
				s.play("/load autosave (kept 1)")
				s.expect("state.rung == 2")
			}
		})
	}
}

func TestARefusedBackupIsKeptToo(t *testing.T) {
	shelf := newMemory()
	s := open(t, version2, shelf)
	s.play("use bell", "/save a")
	s.Close()
	newer := shelf.files["a.json"]
	clear(shelf.files)
	s = open(t, version1, shelf)
	defer s.Close()
	s.play("/save a")
	shelf.files["a.json.bak"] = newer
	if s.play("/save a", "/save a"); !bytes.Equal(shelf.files["a.json.kept-1.bak"], newer) || len(s.Saves()) != 2 {
		t.Errorf("the shelf holds %q", shelf.Names())
	}
}

func TestJudgingSavesLeavesPlayAsItWas(t *testing.T) {
	const asking = `state { n = 0, log = {} } room "r" { map = "@b", thing "bell" { at = "b", use = function()
		state.n = state.n + 1 table.insert(state.log, "a") choose { "Yes", "No" } table.insert(state.log, "b") end } }`
	s := open(t, asking, newMemory())
	defer s.Close()
	s.play("/save start", "use bell", "/save asked", "/saves", "1")
	s.expect(`state.n == 1 and table.concat(state.log) == "ab"`)
}
