package scripts_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind"
)

// A recording must mean what was clicked, even where the game has taken the engine's words.
func TestACommandAsDataIsRecordedInWordsThatMeanTheSame(t *testing.T) {
	files := filesOf(`verb "wait" { reply = "No." } verb "switch" { reply = "Click." } timer "t" { run = "" }
		room "a" { map = "...\n.@n\np..", thing "north" { at = "n", name = "Room 2" }, actor "pike" { at = "p", playable = true } }`)
	for want, command := range map[string]story.Command{
		"wait 2":       {Kind: story.CommandWait, Ticks: 120},
		"walk 2 1":     {Kind: story.CommandHead, Side: world.North},
		"walk west":    {Kind: story.CommandHead, Side: world.West},
		"wait north":   {Kind: story.CommandVerb, Verb: "wait", Target: "a.north"},
		"switch pike":  {Kind: story.CommandVerb, Verb: "switch", Target: "pike"},
		"play as pike": {Kind: story.CommandSwitch, Target: "pike"},
	} {
		clicked, typed := play(t, files), play(t, files)
		clicked.do()
		if err := clicked.Story.Submit(command); err != nil {
			t.Fatal(err)
		}
		said := clicked.do()
		same(t, clicked.Story.Journal().Steps[0].Command, want)
		same(t, typed.do(want), said)
		same(t, typed.moment(), clicked.moment())
	}
}

func TestACommandAsDataCannotReachWhatTextCannot(t *testing.T) {
	p := play(t, filesOf(`room "a" { map = "@....k", fog = 1, item "key" { at = "k" } } room "b" { map = "@o", item "oil" { at = "o" } }`))
	p.do()
	for _, command := range []story.Command{
		{Kind: story.CommandVerb, Verb: "take", Target: "key"}, {Kind: story.CommandVerb, Verb: "walk", Target: "oil"},
		{Kind: story.CommandCombine, Item: "oil", Target: "key"}, {Kind: story.CommandVerb, Verb: "look", Target: "nothing"},
		{Kind: story.CommandSwitch, Target: "key"},
	} {
		if err := p.Story.Submit(command); !errors.As(err, new(story.Refusal)) {
			t.Errorf("%v gave %v", command, err)
		}
	}
}

// Every command that the list of moves leaves out must change nothing.
func TestTheListOfMovesLeavesOutOnlyStockReplies(t *testing.T) {
	const mark = `function() state.n = state.n + 1 end`
	game := must(luabind.Load(filesOf(strings.ReplaceAll(`state { n = 0 } verb "push" { reply = MARK } verb "pull" {}
		game { on_start = function() gain("x", "y", "z") end, with = { z = MARK } }
		item "x" { with = { y = MARK, "No." } } item "y" { with = { MARK } } item "z" { take = MARK, with = "No." }
		room "a" { map = "@", pull = MARK, with = { x = MARK }, thing "t" { at = "@", solid = false, pull = "No.", with = { y = "No." } },
			actor "pike" { at = "@", playable = true, with = { x = "No." } } }`, "MARK", mark)), luabind.Options{}))
	defer game.Close()
	listed := map[string]bool{}
	for _, c := range must(game.Moves()).Commands {
		listed[strings.Join(c.Action, " ")] = true
	}
	ids, acted := []string{"x", "y", "z", "a.t", "pike"}, 0
	for _, target := range ids {
		for _, first := range []string{"verb look", "verb take", "verb use", "verb talk", "verb push", "verb pull", "with x", "with y", "with z"} {
			action := append(strings.Fields(first), target)
			s := story.New(game, story.Settings{})
			before := string(must(json.Marshal(s.World())))
			if err := story.Perform(game, s.World(), action, nil); err != nil {
				t.Fatal(err)
			}
			if action[1] == target || string(must(json.Marshal(s.World()))) == before {
				continue
			}
			if acted++; !listed[strings.Join(action, " ")] && !listed["with "+target+" "+action[1]] {
				t.Errorf("%v changes the world, and is not listed", action)
			}
		}
	}
	if acted < 15 || listed["verb look a.t"] {
		t.Errorf("%d commands changed the world, of %v", acted, listed)
	}
}
