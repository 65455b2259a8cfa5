package scripts_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tallow/core/diag"
	"tallow/core/session"
	"tallow/core/walkthrough"
)

func TestASaveInsideAFatalActionCanBeEscaped(t *testing.T) {
	p := play(t, filesOf(`room "r" { map = "@", item "trap" { at = "@", use = function() say "Oh."; choose { "Pray" }; lose() end } }`))
	p.do()
	p.start("use trap")
	p.start("/save line")
	same(t, p.do("/load line", "Pray", "Retry"), "== r ==\nUndone.")
	same(t, p.do("use trap", "/save menu", "/load menu", "Pray", "Retry"), "== r ==\nUndone.\n1. Pray")
	same(t, p.do("Pray", "Retry"), "== r ==\nUndone.")
}

func TestAMigrationRunsOnceHoweverTheVersionIsEdited(t *testing.T) {
	const game = `game { version = %d } state { gold = 0 } room "r" { map = "@.", on_enter = function() state.gold = 5 end } %s`
	const migration = `migration { version = 2, convert = function(saved) saved.gold = saved.gold * 100 end }`
	p := play(t, filesOf(fmt.Sprintf(game, 1, "")))
	p.do()
	p.edit(fmt.Sprintf(game, 2, ""))
	p.edit(fmt.Sprintf(game, 2, migration))
	p.holds("state.gold == 500")
	p.do("walk 2 1")
	p.edit(fmt.Sprintf(game, 1, ""))
	p.do("walk 1 1")
	p.edit(fmt.Sprintf(game, 2, migration))
	p.holds("state.gold == 500")
}

func TestARenameReplacesALeftover(t *testing.T) {
	for range 20 {
		p := play(t, filesOf(`state { a = 0, b = 0 } room "r" { map = "@", on_enter = function() state.a, state.b = 1, 2 end }`))
		p.edit(`game { version = 2 } state { b = 0 } room "r" { map = "@" } migration { version = 2, state = { a = "b" } }`)
		p.holds("state.b == 1")
	}
}

func TestWhatAScriptPutsOnAWallStaysThere(t *testing.T) {
	p := play(t, filesOf(`room "r" { map = "@g#", actor "ghost" { at = "g", look = function(self) self:move { 3, 1 } end } }`))
	same(t, p.do("look ghost", "/save s", "/load s"), "== r ==")
	p.holds("actors.ghost:is_at { 3, 1 }")
}

func TestAWayThatKeepsClosingIsGivenUp(t *testing.T) {
	p := play(t, filesOf(`room "r" { map = "..a..\n@###x\n..b..",
  thing "up" { at = "a", solid = function() return hero.y == 1 and hero.x == 2 end },
  thing "down" { at = "b", solid = function() return hero.y == 3 and hero.x == 2 end },
  thing "goal" { at = "x", use = "Got it." } }`))
	same(t, p.do("use goal"), "You: I can't get there.")
}

func TestEachReportReplaysItsOwnFault(t *testing.T) {
	files := filesOf(`room "r" { map = "@", item "die" { at = "@",
  use = function() error(math.random(1e9)) end, look = function() error "second" end } }`)
	dir := t.TempDir()
	seeded := func(c *session.Config) { c.Saves, c.Seed = dir, new(uint64(3)) }
	player, author := play(t, files, seeded, func(c *session.Config) { c.Packed = true }), play(t, files, seeded)
	for _, command := range []string{"use die", "look die"} {
		_, name, _ := strings.Cut(player.do(command), dir)
		err := must(walkthrough.Parse("report.play", must(os.ReadFile(dir+name)))).Run(play(t, files))
		if want := author.do(command); !strings.HasSuffix(diag.Detail(err), want) {
			t.Errorf("got %s\nwant %s", diag.Detail(err), want)
		}
	}
}

func TestAnAnswerAloneIsWorthAnAutosave(t *testing.T) {
	dir := t.TempDir()
	files := filesOf(`state { n = 0 } room "r" { map = "@", on_enter = function() state.n = choose { "a", "b" } end }`)
	s := must(session.Open(session.Config{Saves: dir, Autosave: true}, must(load(files, nil))))
	player{s, t}.do("b")
	s.Close()
	play(t, files, savingIn(dir), func(c *session.Config) { c.Resume = session.AutosaveName }).holds("state.n == 2")
}
