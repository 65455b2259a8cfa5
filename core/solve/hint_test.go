package solve_test

import (
	"strings"
	"testing"

	"tallow/core/diag"
	"tallow/core/solve"
	"tallow/luabind"
)

func TestHints(t *testing.T) {
	source := cellar(t, `oil = "It isn't rusty, it's locked."`, `oil = function() consume "oil" end`,
		`start = "cellar",`, `start = "cellar", hints = { ["give oil to lamp"] = { "It is dark.", "Fill the lamp." }, ["monk.gate"] = "Ask for help." },`)
	hinter := solve.NewHinter(load(t, source))
	for _, c := range [][2]string{
		{"", "Try taking flask of oil."},
		{"take oil; use gate", "It is dark."},
		{"take oil; use gate; look gate", "Fill the lamp."},
		{"take oil; use gate; walk lamp; use oil on lamp", "Ask for help."},
		{"take oil; use gate; walk lamp; use oil on lamp; talk monk; gate", "Try looking at painting. (The vault)"},
		{"take oil; use oil on gate", "The game can no longer be won from here. Undo, or load an earlier save."},
	} {
		s, _ := play(t, load(t, source), strings.Split(c[0], "; ")...)
		if got := must(hinter.Hint(t.Context(), s.Snapshot())); got != c[1] {
			t.Errorf("after %q: %q, want %q", c[0], got, c[1])
		}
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
