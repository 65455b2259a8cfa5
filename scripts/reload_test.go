package scripts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tallow/core/bundle"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/world"
)

const lever = `
state { pulls = 0 }
room "hall" { map = "@.l..", thing "lever" { at = "l", use = function()
  state.pulls = state.pulls + 1
  cutscene(function() say "First."; say "Second."; say "Third." end)
  if choose { "Stay", "Play" } == 2 then wordle.play { answer = "ember" } end
  say "Done."
end } }`

func (p player) tickUntil(line string) {
	p.t.Helper()
	for !p.Story.Settled() {
		p.Story.Tick()
		for _, cue := range p.Story.World().Show.Cues {
			if cue.Kind == world.CueSpeech && cue.Text == line {
				return
			}
		}
	}
	p.t.Fatalf("%q was never on screen", line)
}

func TestTheLineOnScreenShowsItsNewWords(t *testing.T) {
	p := play(t, filesOf(lever))
	p.start("use lever")
	p.tickUntil("Second.")
	same(t, p.edit(strings.Replace(lever, "Second.", "Better.", 1)), "reloaded\nYou: Better.")
	if p.Story.World().Show.Cutscenes != 1 {
		t.Error("the cutscene is no longer open")
	}
	same(t, p.do(), "You: Third.\n1. Stay\n2. Play")
	p.holds("state.pulls == 1")
}

func TestMenusAndBoardsStayOpen(t *testing.T) {
	p := play(t, filesOf(lever))
	p.do("use lever")
	longer := strings.Replace(lever, `say "First.";`, `say "New."; say "First.";`, 1)
	same(t, p.edit(longer), "reloaded")
	same(t, p.do(), "1. Stay\n2. Play")

	p.do("Play", "flame")
	reordered := strings.NewReplacer(`"Stay", "Play" } == 2`, `"Play", "Stay" } == 1`, "ember", "blame").Replace(lever)
	p.edit(reordered)
	if board := p.Story.Prompt().Board.(world.Table).String(); !strings.Contains(board, "BGGGG") {
		t.Errorf("the guess was not scored again: %s", board)
	}

	p.edit(strings.Replace(lever, `"Play"`, `"Gamble"`, 1))
	same(t, p.do(), "1. Stay\n2. Gamble")
	p.holds("state.pulls == 1")
}

func TestABadEditLeavesTheOldVersionPlaying(t *testing.T) {
	p := play(t, filesOf(lever))
	p.do("use lever")
	for _, bad := range []string{lever + " end", "", strings.Replace(lever, `say "First."`, `sya "First."`, 1)} {
		if said := p.edit(bad); !strings.HasPrefix(said, "game.lua:") || p.Broken == nil {
			t.Errorf("got %q", said)
		}
	}
	same(t, p.do("Stay"), "You: Done.")
}

func TestAFailedHandlerRollsBackAndIsTriedAgain(t *testing.T) {
	broken := strings.Replace(lever, `say "Done."`, `gain "prize"`, 1)
	p := play(t, filesOf(broken))
	if said := p.do("use lever", "Stay"); !strings.HasPrefix(said, `game.lua:7: gain: there is no item "prize"`) {
		t.Errorf("got %q", said)
	}
	p.holds("state.pulls == 0")
	p.do("look", "inventory")
	if said := p.edit(broken + " "); !strings.HasPrefix(said, "reloaded\ngame.lua:7:") {
		t.Errorf("got %q", said)
	}
	same(t, p.edit(lever), "reloaded\nYou: Done.")
	p.do()
	p.holds("state.pulls == 1")
	same(t, p.edit(lever+" "), "reloaded")
	p.do("/undo")
	p.holds("state.pulls == 0")
}

func TestDefaultsFollowEditsAndWritesStay(t *testing.T) {
	p := play(t, filesOf(lever+"\nstate { price = 1 }"))
	p.do("use lever", "Stay")
	p.edit(strings.Replace(lever, "pulls = 0", "pulls = 7", 1) + "\nstate { price = 2, fresh = 'yes' }")
	p.holds("state.pulls == 1 and state.price == 2 and state.fresh == 'yes'")

	same(t, p.edit(strings.Replace(lever, "pulls = 0", "pulls = {}", 1)),
		"reloaded\nstate.pulls was a number and is now a table, so it takes its default; a migration can convert it")
	p.do("walk 1 1")
	p.edit(lever)
	p.holds("state.pulls == 1")
}

func TestAWrittenTableGainsNewFields(t *testing.T) {
	const game = `room "r" { map = "@", on_enter = function() state.t.a, state.t.gone, state.t.inner.x = 2, nil, 3 end }`
	p := play(t, filesOf(game+"state { t = { a = 1, gone = 1, inner = {} } }"))
	p.do()
	p.edit(game + "state { t = { 'first', a = 9, b = 5, gone = 1, inner = { x = 0, y = 6 } } }")
	p.holds("state.t.a == 2 and state.t.b == 5 and not state.t.gone and #state.t == 0 and state.t.inner.x + state.t.inner.y == 9")
}

const twoRooms = `
game { start = "hall" }
room "hall" { map = "@.d", actor "dog" { at = "d", use = function(self) go "yard"; self:move { 3, 1 } end } }
-- yard.lua --
state { mood = 0 }
room "yard" { map = ".@..", on_enter = function() state.mood = 5 end }`

func TestNobodyIsLeftInAWall(t *testing.T) {
	p := play(t, filesOf(twoRooms))
	p.do("use dog")
	same(t, p.edit(strings.Replace(twoRooms, ".@..", "@##.", 1)),
		"reloaded\nthe hero was left in a wall and has moved to 1,1\ndog was left in a wall and has moved to 4,1")
}

func TestAnEmptiedFileCostsNothing(t *testing.T) {
	p := play(t, filesOf(twoRooms))
	p.do("use dog")
	before := p.moment()
	emptied, _, _ := strings.Cut(twoRooms, "state {")
	same(t, p.edit(emptied),
		"reloaded\nroom \"yard\" is gone, so the hero is back at the start\nroom \"yard\" is gone, so dog is back where it began")
	p.edit(twoRooms)
	same(t, p.moment(), before)
}

func TestEditsOnDiskArrive(t *testing.T) {
	dir, library := t.TempDir(), t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(filepath.Join(dir, "game.lua"), lever)
	if err := os.CopyFS(library, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	p := play(t, must(bundle.Open(dir)), func(c *session.Config) { c.Watch, c.Library = true, must(bundle.OpenFolder(library)) })
	await := func() {
		select {
		case edit := <-p.Edits():
			p.Reload(edit)
		case <-time.After(time.Minute):
			t.Fatal("the edit never came")
		}
	}
	write(filepath.Join(dir, "game.lua"), strings.Replace(lever, "use =", `look = "Brass.", use =`, 1))
	await()
	same(t, p.do("look lever"), "You: Brass.")

	verbs := filepath.Join(library, "tallow", "verbs.lua")
	write(verbs, strings.Replace(string(must(os.ReadFile(verbs))), "There's no answer.", "Silence.", 1))
	await()
	same(t, p.do("talk lever"), "You: Silence.")
}

func TestAGameReplacesALibraryModuleAndHidesGlobalsOnlyFromItself(t *testing.T) {
	replaced := strings.Replace(string(must(os.ReadFile("tallow/verbs.lua"))), "There's no answer.", "Silence.", 1)
	p := play(t, filesOf("function tr() end\npairs = nil\n"+lever+"\n-- tallow/verbs.lua --\n"+replaced))
	same(t, p.do("talk lever"), "You: Silence.")
	same(t, p.do("inventory"), "You are carrying nothing.")
}

func TestUndoGoesBackHundredsOfActions(t *testing.T) {
	p := play(t, filesOf(`state { n = 0 } room "r" { map = "@", item "i" { at = "@", use = function() state.n = state.n + 1 end } }`))
	for range story.UndoDepth + 20 {
		p.do("use i")
	}
	for p.Story.CanUndo() {
		p.do("/undo")
	}
	p.holds("state.n == 20")
}
