package solve_test

import (
	"os"
	"strings"
	"testing"

	"tallow/core/diag"
	"tallow/core/solve"
	"tallow/luabind"
)

// hints returns what asking some times gives after some commands.
func hints(t *testing.T, hinter *solve.Hinter, game *luabind.Game, commands string, times int) string {
	t.Helper()
	s, _ := play(t, game, strings.Split(commands, "; ")...)
	var said []string
	for range times {
		said = append(said, must(hinter.Hint(t.Context(), s.Snapshot())))
	}
	return strings.Join(said, " | ")
}

func TestHintsRiseAndFollowThePlayer(t *testing.T) {
	source := cellar(t, `oil = "It isn't rusty, it's locked."`, `oil = function() consume "oil" end`,
		`start = "cellar",`, `start = "cellar", hints = { ["give oil to lamp"] = { "It is dark.", "Fill the lamp." }, ["monk.gate"] = "Ask for help." },`)
	hinter, game := solve.NewHinter(load(t, source)), load(t, source)
	for _, c := range [][2]string{
		{"", "There is something to do here. | Think about flask of oil. | Try taking flask of oil. | Try taking flask of oil."},
		{"take oil; use gate", "It is dark."},
		{"take oil; use gate; look gate", "Fill the lamp."},
		{"take oil; use gate; walk lamp; use oil on lamp", "Ask for help."},
		{"take oil; use gate; walk lamp; use oil on lamp; talk monk; gate",
			"There is something to do elsewhere: The vault. | Think about painting. | Try looking at painting. (The vault)"},
		{"take oil; use oil on gate", "The game can no longer be won from here. Undo, or load an earlier save."},
	} {
		if got := hints(t, hinter, game, c[0], strings.Count(c[1], "|")+1); got != c[1] {
			t.Errorf("after %q: %q, want %q", c[0], got, c[1])
		}
	}
}

func TestAHintSaysWhereToStandIfThatMatters(t *testing.T) {
	for name, want := range map[string]string{
		"move-sokoban-corner":      "Try using box. Stand at 1,2 first.",
		"step-edge-row":            "Try going east. Stand at 3,1 first.",
		"dark-look-through-window": "Try looking at sign. Stand at 4,1 first.",
		"counter-visits":           "Try using c1. (b)",
	} {
		source := string(must(os.ReadFile("testdata/small/" + name + ".lua")))
		if got := hints(t, solve.NewHinter(load(t, source)), load(t, source), "", 3); !strings.HasSuffix(got, "| "+want) {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAHintOpensTheWayFirst(t *testing.T) {
	const source = `state { open = false }
room "yard" { map = "s@......l.D", item "string" { at = "s" }, thing "lever" { at = "l", solid = false, use = function() state.open = true end },
  exit "door" { at = "D", to = "hall", when = function() return state.open end } }
room "hall" { map = "D.k", exit "door" { at = "D", to = "yard" }, thing "kite" { at = "k", with = { string = function() win() end } } }`
	if got := hints(t, solve.NewHinter(load(t, source)), load(t, source), "", 3); !strings.HasSuffix(got, "Try using lever.") {
		t.Error(got)
	}
}

func TestAHintThatCouldNeverShowIsAMistake(t *testing.T) {
	for entry, want := range map[string]string{
		`["use oil on lamb"] = "Fill it."`: `"use oil on lamb" names no object "lamb"`,
		`["monk.gaet"] = "Ask."`:           `did you mean "monk.gate"?`,
		`["tkae oil"] = "Take it."`:        `did you mean "take"?`,
		`["take oil"] = { 1 }`:             `"take oil" must be a string or a list of strings`,
		`"Take the oil."`:                  `is not a command`,
	} {
		_, err := luabind.Load(filesOf(cellar(t, `start = "cellar",`, `start = "cellar", hints = { `+entry+` },`)), luabind.Options{})
		if got := diag.Detail(err); !strings.HasPrefix(got, "game.lua:1:") || !strings.Contains(got, want) {
			t.Errorf("%s: %s", entry, got)
		}
	}
	load(t, cellar(t, `start = "cellar",`, `start = "cellar", hints = { wait = "", ["walk east"] = "", ["use vault.chest"] = "", ["walk stairs"] = "" },`))
}
