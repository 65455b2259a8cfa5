package scripts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/session"
	"tallow/core/walkthrough"
)

func savingIn(dir string) func(*session.Config) { return func(c *session.Config) { c.Saves = dir } }

// The saves in testdata/saves were made by a release. Never change one; add more.
func TestReleasedSavesOpen(t *testing.T) {
	for _, fixture := range []struct{ save, game, commands, holds string }{
		{"1-mid-line", "../games/cellar", "Goodbye", `state.gate_open and state.knocks == 1 and has "lit_lamp" and actors.monk:is_at "m"`},
		{"1-mid-board", "../games/cellar", "ember", `hero.room == "vault" and state.knows_word`},
		{"1-mid-walk", "testdata/roaming.txtar", "wait 5", `state.bells == 3 and state.friend and hero:is_at "plate"`},
		{"1-cast", "testdata/cast.txtar", "use crank", `hero == actors.pike and has "key" and actors.mara:is_at "hall.plate" and state.met`},
		{"1-tables", "testdata/state.txtar", "look", `state.odd[true] == "yes" and state.odd[5] == "\255" and state.list[2].n == 6`},
	} {
		files, err := bundle.Open(fixture.game)
		if err != nil {
			files = filesOf(string(must(os.ReadFile(fixture.game))))
		}
		p := play(t, files, savingIn("testdata/saves"))
		p.do("/load "+fixture.save, fixture.commands)
		p.holds(fixture.holds)
	}
}

const firstVersion = `
game { id = "g", start = "cell" }
state { knocks = 0, door = false, retired = 0 }
timer "drip" { run = "Drip." }
room "cell" { map = "@kmc..",
  item "key" { at = "k" },
  thing "crate" { at = "c", solid = false },
  actor "monk" { at = "m", topics = {
    topic "job" { once = true, reply = function()
      state.knocks, state.door, state.retired = 3, true, 9
      things.crate:move { 6, 1 }
      timers.drip:start(1)
    end },
    topic "riddle" { reply = function() say(choose { "Left", "Right" } == 2 and choose { "Up" } and "Good." or "Bad.") end },
  } },
}`

const secondVersion = `
game { id = "g", version = 2, start = "jail" }
state { tries = 0, door = "shut", added = true }
migration {
  version = 2, state = { knocks = "tries" }, rooms = { cell = "jail" }, timers = { drip = "leak" },
  objects = { key = "pick", monk = "friar", ["monk.job"] = "friar.work" },
  convert = function(saved) saved.door = saved.door and "open" or nil end,
}
timer "leak" { run = "Leak." }
room "new" { map = "@" }
room "jail" { map = "@kmc..",
  actor "friar" { at = "m", topics = {
    topic "riddle" { reply = function() say(choose { "Right", "Middle", "Left" } == 1 and choose { "Up" } and "Good." or "Bad.") end },
    topic "work" { once = true },
  } },
  thing "crate" { at = "c", solid = false },
  item "pick" { at = "k" },
}`

func TestASaveOpensInAPatchedGame(t *testing.T) {
	dir := t.TempDir()
	old := play(t, filesOf(firstVersion), savingIn(dir))
	old.do("take key", "talk monk", "job", "riddle", "Right", "/save s")

	p := play(t, filesOf(secondVersion), savingIn(dir))
	same(t, p.do("/load s"), "== jail ==\n1. Up")
	same(t, p.do("Up"), "You: Good.\n1. riddle\n2. Goodbye")
	same(t, p.do("Goodbye", "wait 2"), "You: Leak.")
	p.holds(`state.tries == 3 and state.door == "open" and state.added and has "pick" and things.crate:is_at { 6, 1 }`)

	p.do("/save s")
	if !strings.Contains(string(must(os.ReadFile(filepath.Join(dir, "s.json")))), `"retired": 9`) {
		t.Error("the variable that this version does not know was dropped")
	}
	before := old.moment()
	same(t, diag.Detail(old.Load("s")), "s.json: cannot load the save: it is from a newer version of the game (2; this is 1)")
	same(t, old.moment(), before)
}

func TestWhatALaterReleaseAddedIsKept(t *testing.T) {
	dir := t.TempDir()
	p := play(t, filesOf(firstVersion), savingIn(dir))
	p.do("take key", "/save s")
	path := filepath.Join(dir, "s.json")
	later := strings.NewReplacer(`"format"`, `"cloud": 1, "format"`, `"clock"`, `"weather": [2], "clock"`,
		`"variables": {`, `"variables": {"mood": {"cat": 3},`).Replace(string(must(os.ReadFile(path))))
	if err := os.WriteFile(path, []byte(later), 0o666); err != nil {
		t.Fatal(err)
	}
	p.do("/load s", "walk 1 1", "/save other")
	saved := string(must(os.ReadFile(filepath.Join(dir, "other.json"))))
	for _, key := range []string{`"cloud": 1`, `"weather"`, `"cat": 3`} {
		if !strings.Contains(saved, key) {
			t.Errorf("%s was dropped", key)
		}
	}
}

func TestAutosave(t *testing.T) {
	dir := t.TempDir()
	autosaving := func(c *session.Config) { c.Saves, c.Autosave = dir, true }
	p := play(t, filesOf(twoRooms), autosaving)
	p.do("use dog")
	same(t, must(p.Store.Read(session.AutosaveName)).Title, "yard")

	glance := must(session.Open(p.Config(), must(load(filesOf(twoRooms), nil))))
	glance.Settle()
	glance.Close()
	same(t, must(p.Store.Read(session.AutosaveName)).Title, "yard") // a sitting with no play replaces nothing

	brief := must(session.Open(p.Config(), must(load(filesOf(twoRooms), nil))))
	player{brief, t}.do("walk 2 1")
	brief.Close()
	same(t, must(p.Store.Read(session.AutosaveName)).Title, "hall")
	p.do("/load autosave (backup)")
	p.holds(`hero.room == "yard"`)
}

func TestAPlayersErrorReportReplays(t *testing.T) {
	dir := t.TempDir()
	files := filesOf(strings.Replace(lever, `say "Done."`, `if state.pulls == 2 then error "jammed" end`, 1))
	p := play(t, files, func(c *session.Config) { c.Saves, c.Packed = dir, true })
	said := p.do("use lever", "Stay", "/save s", "/load s", "use lever", "Play", "ember")
	if !strings.Contains(said, "Sorry, something went wrong") || strings.Contains(said, "jammed") {
		t.Fatalf("got %q", said)
	}
	p.holds("state.pulls == 1")
	_, name, _ := strings.Cut(said, dir)
	report := must(os.ReadFile(dir + name))
	err := must(walkthrough.Parse("report.play", report)).Run(play(t, files))
	if !strings.Contains(diag.Detail(err), "game.lua:7: jammed") {
		t.Errorf("got %v from\n%s", err, report)
	}
}

func TestRollsFollowTheSeedAndTheSave(t *testing.T) {
	files := filesOf(`room "r" { map = "@", item "die" { at = "@", use = function() say(math.random(1e9)) end } }`)
	seeded := func(seed uint64) player { return play(t, files, func(c *session.Config) { c.Seed = &seed }) }
	p := seeded(7)
	first := p.do("use die")
	second := p.do("/save s", "use die")
	same(t, seeded(7).do("use die"), first)
	same(t, p.do("/load s", "use die"), second)
	same(t, p.do("/undo", "use die"), second)
	if first == second || seeded(8).do("use die") == first {
		t.Error("the rolls do not vary")
	}
}

func TestALossStraightAfterALoadCanBeRetried(t *testing.T) {
	p := play(t, filesOf(strings.Replace(lever, `say "Done."`, `lose "crushed"`, 1)))
	same(t, p.do("use lever", "/save s", "/load s", "Stay"), "THE END: crushed\n1. Retry")
	same(t, p.do("Retry"), "== hall ==\nUndone.\n1. Stay\n2. Play")
	same(t, p.do("Stay", "/save lost", "/load lost", "Retry"), "== hall ==\nUndone.")
	p.holds("state.pulls == 0")
}
