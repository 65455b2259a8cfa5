package scripts_test

import (
	"fmt"
	"strings"
	"testing"

	"tallow/core/diag"
)

// brief is each diagnostic with its hint, without the source line.
func brief(err error) string {
	var lines []string
	for _, d := range diag.From(err) {
		lines = append(lines, strings.TrimSuffix(d.Error()+" | "+d.Hint, " | "))
	}
	return strings.Join(lines, "\n")
}

func TestMistakesInDeclarations(t *testing.T) {
	in := func(entries string) string { return "room 'r' { map = '@.a#',\n" + entries + "\n}" }
	for source, want := range map[string]string{
		"":                                                              `game.lua:1: game: there are no rooms | declare one: room "hall" { map = [[ ... ]] }`,
		"room 'r' { map = '' }":                                         `game.lua:1: room "r": the map is empty | draw it with "#" for wall and "." for floor`,
		"room 'r' { map = '##' }":                                       `game.lua:1: room "r": the map has no floor to stand on | "." is floor`,
		"room 'r' { map = '@@' }":                                       `game.lua:1: room "r": the map has 2 starts (@) | keep one`,
		"room 'r' { map = { '###', '#@#' } }":                           `game.lua:1: room "r": a list is one tile code to an entry, and "###" looks like a row | write the rows as one string: map = [[ ... ]]`,
		"room 'r' {}":                                                   `game.lua:1: room "r": it has no map | give it rows: map = [[ ... ]]`,
		"room 'r' { map = ('.'):rep(1025) }":                            `game.lua:1: room "r": the map is 1025x1 tiles, and the limit is 1024x1024`,
		"room 'r' { map = { 'f3', 'f3' } }":                             `game.lua:1: room "r": the map's 2 codes do not fill rows of 15: the last row has 2 | add the missing codes, or set width`,
		"room 'r' { width = 2, map = { 'f3', 'zz' } }":                  `game.lua:1: room "r": unknown tile "zz" at 2,1 | say what it is: tiles = { ["zz"] = "floor" }`,
		in("tiles = { a = 'watr' }"):                                    `game.lua:2: room "r": tiles: there is no tile "watr" | did you mean "water"?`,
		in("") + "game { start_at = { 4, 1 } }":                         `game.lua:3: game: start_at: the hero would start in a wall, at 4,1 | choose a floor tile`,
		in("") + "game { start = 'rr' }":                                `game.lua:3: game: there is no room "rr" | did you mean "r"?`,
		in("") + "game {} game {}":                                      `game.lua:3: game is declared twice; the first is at game.lua:3`,
		in("") + "game { hero = { nmae = 'A' } }":                       `game.lua:3: actor "hero": unknown field "nmae" | did you mean "name"?`,
		in("") + "game { hero = 'mra' } actor 'mara' {}":                `game.lua:3: game: hero: there is no actor "mra" | did you mean "mara"?`,
		in("thing 't' { area = 'z' }"):                                  `game.lua:2: thing "t": area: there is no "z" on the map of room "r"`,
		in("thing 't' { area = { 3, 1, 3, 1 } }"):                       `game.lua:2: thing "t": area: it reaches off the map of room "r", which is 4x1 | tiles count from 1,1 at the top left`,
		in("thing 't' { area = { 1, 1, 0, 1 } }"):                       `game.lua:2: thing "t": area: it must be { x, y, w, h } in whole tiles, with w and h at least 1`,
		in("thing 't' { area = 'a', at = 'a' }"):                        `game.lua:2: thing "t": it has both at and area | area takes the place of at: keep one`,
		in("thing 't' { hotspot = { { 1, 1 }, { 2, 2 } } }"):            `game.lua:2: thing "t": hotspot: it must be { x, y, w, h }, or a list of 3 to 1000 points { x, y }`,
		in("thing 't' { hotspot = { 900, 0, 5, 5 } }"):                  `game.lua:2: thing "t": hotspot: it lies outside room "r" | it is in the room's pixels, from 0,0`,
		in("thing 't' { at = 'a', hotspot = 'a' }"):                     `game.lua:2: thing "t": hotspot: "a" is not a shape on a Tiled map | for tiles of a map, use area`,
		in("thing 't' { at = 'a', stand = { 4, 1 } }"):                  `game.lua:2: thing "t": stand: 4,1 is in a wall`,
		in("tint = 'night'"):                                            `game.lua:2: room "r": tint must be a colour such as "#4050a0", or false, not the string "night"`,
		in("weather = 'rian'"):                                          `game.lua:2: room "r": weather: there is no sprite "rian" | did you mean "rain"?`,
		in("footsteps = { 'clik' }"):                                    `game.lua:2: room "r": there is no sound "clik" | did you mean "click"?`,
		in("timer 't' { run = '', every = 0 }"):                         `game.lua:2: timer "t": every must be from 0.1 to 86400, not the number 0`,
		in("sound 'click' { volume = 2 } and nil"):                      `game.lua:2: sound "click": volume must be from 0 to 1, not the number 2`,
		in("") + "say 'hi'":                                             `game.lua:3: say cannot be used while the game is loading | wrap it in a handler: function() ... end`,
		in("") + "state { a = 1 } state.a = 2":                          `game.lua:3: a change to state.a cannot be used while the game is loading | wrap it in a handler: function() ... end`,
		in("") + "state { a = 1 }\nstate { a = 2 }":                     `game.lua:4: state.a is declared twice; the first is at game.lua:3`,
		in("") + "state { f = print }":                                  `game.lua:3: state.f cannot hold a function | state holds booleans, numbers, strings and plain tables of them`,
		in("") + "thing 't' { at = 'a' }":                               `game.lua:3: thing "t": it is in no room | list it inside a room's braces`,
		in("") + "verb 'name' {}":                                       `game.lua:3: verb "name": a verb's id is one lower-case word that is not already a field | choose another id`,
		in("") + "migration { version = 2 }":                            `game.lua:3: migration: it leads to version 2, but the game is at 1 | raise version in game { }`,
		in("") + "require 'tallow.engine'":                              `game.lua:3: require: the library's modules are private | all that a game can use is a global`,
		in("") + "require '../secret'":                                  `game.lua:3: require: the game has no module "../secret"`,
		in("thing 't' { at = 'a',\nlok = 'x' }"):                        `game.lua:3: thing "t": unknown field "lok" | did you mean "look"?`,
		in("thing 't' { at = 'a', calories = 1 }"):                      `game.lua:2: thing "t": unknown field "calories" | your own fields go in data = { }`,
		in("thing 't' { at = 'a', look = 5 }"):                          `game.lua:2: thing "t": look must be a handler: a string, a function or vary { }, not the number 5`,
		in("thing 't' { at = { 9, 1 } }"):                               `game.lua:2: thing "t": at: 9,1 is off the map of room "r", which is 4x1 | tiles count from 1,1 at the top left`,
		in("thing 't' { at = 'z' }"):                                    `game.lua:2: thing "t": at: there is no place "z" in room "r"`,
		in("thing 't' { at = 't' }"):                                    `game.lua:2: thing "t": at: "t" is placed by its own place`,
		in("thing 't' {}"):                                              `game.lua:2: thing "t": it has no place | say where it stands: at = { x, y }`,
		in("thing 'a' { at = '@' }"):                                    `game.lua:2: thing "a": the id clashes with the place "a" on the map of room "r" | rename one of them`,
		in("thing 't' { at = 'a', sprite = 'gaet' }"):                   `game.lua:2: thing "t": there is no sprite "gaet" | did you mean "gate"?`,
		in("item 'i' {},\nactor 'i' {}"):                                `game.lua:3: actor "i": duplicate id; the first is the item at game.lua:2`,
		in("item 'oil' { with = {\noli = 'x' } }"):                      `game.lua:3: item "oil": with: there is no item "oli" | did you mean "oil"?`,
		in("item 'a.b' {}"):                                             `game.lua:2: item "a.b": an id has 1 to 100 characters, with no dot | put what the player sees in name`,
		in("exit 'e' { at = 'a', to = 'attic' }"):                       `game.lua:2: exit "e": there is no room "attic"`,
		in("exit 'e' { at = 'a', to = 'r', arrive = 5 }"):               `game.lua:2: exit "e": arrive must be a place: { x, y }, a marker or an id, not the number 5`,
		in("edges = { eats = 'r' }"):                                    `game.lua:2: room "r": edges: "eats" is not a side | did you mean "east"?`,
		in("fog = { claer = 1 }"):                                       `game.lua:2: room "r": fog: unknown field "claer" | did you mean "clear"?`,
		in("actor 'g' { at = 'a', on_see = 'x' }"):                      `game.lua:2: actor "g": it has on_see but no sight | say how far it sees: sight = 4`,
		in("actor 'g' { topics = { topic 't' {},\ntopic 't' {} } }"):    `game.lua:3: topic "t": duplicate id; the first is the topic at game.lua:2`,
		in("") + "\n-- tallow/verb.lua --\n":                            `tallow/verb.lua: the folder tallow is for replacing library modules, and there is none of this name | did you mean "tallow/verbs.lua"?`,
		in("") + "\n-- a.lua --\nrequire 'b'\n-- b.lua --\nrequire 'a'": `b.lua:1: a.lua is still loading: files require each other in a circle`,
	} {
		game, err := load(filesOf(source), nil)
		if err == nil {
			game.Close()
		}
		if got := brief(err); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}

func TestMistakesInHandlersAreExplainedAndRolledBack(t *testing.T) {
	const frame = `state { n = 0, list = {}, armed = false } timer "fuse" { run = "" } item "lamp" {} screen "safe" { outcomes = { "a" } }
room "hall" { map = "@.m", actor "monk" { at = "m" }, item "rig" { at = "@", use = function() state.n = 1; gain "lamp"
%s
end } }`
	for body, want := range map[string]string{
		`say(nil)`:                `say expects a string, but got nil`,
		`return say {}`:           `say expects a string, but got a table`,
		`say("x", 5)`:             `say expects a table of values after the text, but got the number 5`,
		`say { "one", "many" }`:   `say expects a number n among the values of a plural, but got nil`,
		`actors.monk.say "x"`:     `say is a method, and was called without its object | write :say, with a colon`,
		`actors.monk:sya "x"`:     `actor "monk" has no field "sya" | did you mean "say"?`,
		`actors.monk.name = "x"`:  `cannot change "name" of actor "monk" | keep what changes in state, and declare the field as a function of it`,
		`actors.mnok:say "x"`:     `there is no actor "mnok" | did you mean "monk"?`,
		`things.lamp:say "x"`:     `there is no thing "lamp" in room "hall" | write items.lamp`,
		`card()`:                  `card expects a string, but got nil`,
		`remark(true)`:            `remark expects a string, but got true`,
		`gain "lmap"`:             `gain: there is no item "lmap" | did you mean "lamp"?`,
		`has(1)`:                  `has expects the id of an item, but got the number 1`,
		`consume("lamp", "monk")`: `consume: there is no item "monk" | "monk" is declared with actor`,
		`go "hal"`:                `go: there is no room "hal" | did you mean "hall"?`,
		`go("hall", { 9, 9 })`:    `go: 9,9 is off the map of room "hall", which is 3x1 | tiles count from 1,1 at the top left`,
		`walk "mnok"`:             `walk: there is no place "mnok" in room "hall" | did you mean "monk"?`,
		`walk { 1.5, 1 }`:         `walk: expected a place ({ x, y } in whole tiles, a marker or an id), but got a table`,
		`hero:move("m", "hal")`:   `move: there is no room "hal" | did you mean "hall"?`,
		`hero:is_at()`:            `is_at: expected a place ({ x, y } in whole tiles, a marker or an id), but got nil`,
		`hero:face "up"`:          `face: there is no place "up" in room "hall"`,
		`hero:animate "raech"`:    `animate: the sprite of "hero" has no animation "raech" | did you mean "reach"?`,
		`wait "long"`:             `wait expects a number of seconds from 0 to 86400, but got the string "long"`,
		`wait(0/0)`:               `wait expects a number of seconds from 0 to 86400, but got the number `,
		`choose {}`:               `choose expects a list of options, but got a table`,
		`vary "x"`:                `vary expects a list of lines, but got the string "x"`,
		`cutscene "x"`:            `cutscene expects a function, but got the string "x"`,
		`together(print, 1)`:      `together expects functions, but got the number 1`,
		`camera.shake(1, -1)`:     `camera.shake expects 0 to 64 pixels, but got the number -1`,
		`camera.pan()`:            `camera.pan: expected a place`,
		`timers.fuse:start()`:     `start expects a number of seconds from 0 to 86400, but got nil`,
		`play_sound "nosuch"`:     `play_sound: there is no sound "nosuch"`,
		`play_music(1)`:           `play_music expects the id of a sound, or false, but got the number 1`,
		`win(1)`:                  `win expects the id of an ending, but got the number 1`,
		`screens.sfae:play()`:     `there is no screen "sfae" | did you mean "safe"?`,
		`wordle.play {}`:          `wordle.play expects an answer of 1 to 32 letters, but got nil`,
		`wordle.play { answer = "ab", guesses = { "a" } }`:           `wordle.play expects guesses as long as the answer, but got the string "a"`,
		`wordle.play { answer = "ab", guesses = { "AB" } }`:          `wordle.play expects guesses that leave the board unfinished, but got the string "AB"`,
		`wordle.play { anser = 1 }`:                                  `wordle.play: unknown field "anser" | did you mean "answer"?`,
		`wordle.daily {}`:                                            `wordle.daily expects a list of words, but got a table`,
		`state.arned = true`:                                         `state.arned is not declared | did you mean "armed"?`,
		`state.n = nil`:                                              `state.n cannot be nil | use false for nothing`,
		`state.n = hero`:                                             `state.n cannot hold an object | state holds`,
		`state.list[1] = print`:                                      `state.list cannot hold a function | state holds`,
		`item "late" {}`:                                             `item can only be declared while the game is loading | declare it at the top`,
		`while true do wait(1) end`:                                  `the handler has waited 10000 times without asking the player anything | is this an endless loop?`,
		`local t = {}; t.t = t; state.list = t`:                      `state.list cannot hold a table that contains itself or is more than 32 deep`,
		`while true do table.insert(state.list, 1) end`:              `state.list cannot hold a table of more than 100000 fields`,
		`local function f() together(f, f) end f()`:                  `together: more than 256 functions would be running at once`,
		`together(function() wait(9) end, function() error "x" end)`: `x`,
	} {
		p := play(t, filesOf(fmt.Sprintf(frame, body)))
		p.do()
		p.start("use rig")
		events := p.Settle()
		if len(events) == 0 || !strings.HasPrefix(brief(events[len(events)-1].Err), "game.lua:3: "+want) {
			t.Errorf("%s\n got: %s\nwant: %s", body, transcript(events), want)
		}
		p.holds(`state.n == 0 and not has "lamp" and #state.list == 0`)
	}
}

func TestFunctionsOfStateOnlyRead(t *testing.T) {
	const frame = `state { on = false, list = {} }
room "hall" { map = "@g", item "rig" { at = "@", use = function() state.on = true end }, thing "gate" { at = "g",
%s = function() if state.on then %s end end } }`
	for _, c := range [][3]string{
		{"solid", `state.on = false`, `a change to state.on cannot be used in a "solid" function, which may only read`},
		{"shown", `state.list[1] = 1`, `a change to state.list cannot be used in a "shown" function, which may only read`},
		{"sprite", `say "x"`, `say cannot be used in a "sprite" function, which may only read`},
		{"solid", `return math.random() < 1`, `math.random cannot be used in a "solid" function, which may only read`},
		{"sprite", `return "gaet"`, `thing "gate": there is no sprite "gaet"`},
		{"name", `return 5`, `thing "gate": name gave the number 5, not a string`},
	} {
		p := play(t, filesOf(fmt.Sprintf(frame, c[0], c[1])))
		commands := []string{"use rig"}
		if c[0] == "name" { // a name is asked for only when it is shown
			commands = append(commands, "look")
		}
		if said := p.do(commands...); !strings.HasPrefix(said, "game.lua:3: "+c[2]) {
			t.Errorf("%v: got %s", c, said)
		}
		p.holds(fmt.Sprint("state.on == ", c[0] == "name"))
	}
}

func TestGuardsWhoSetEachOtherOffAreStopped(t *testing.T) {
	p := play(t, filesOf(`
room "a" { map = "@g", actor "one" { at = "g", sight = 3, on_see = function() go "b" end } }
room "b" { map = "@g", actor "two" { at = "g", sight = 3, on_see = function() go "a" end } }`))
	if said := p.do(); !strings.Contains(said, "1000 actions in a row set each other off") {
		t.Errorf("got %.200s", said)
	}
}

func TestRefusals(t *testing.T) {
	p := play(t, filesOf(`room "r" { map = "@.........f", fog = 2,
  item "brass" { at = "@", name = "brass key" }, item "iron" { at = "@", name = "iron key" }, thing "far" { at = "f" },
  item "lamp" {}, item "lit" { at = "@", name = "burning lamp" } }`))
	p.do()
	for command, want := range map[string]string{
		"take key":          "Which do you mean: brass key, iron key?",
		"look far":          `There is no "far" in sight.`,
		"take lamp":         `There is no "lamp" in sight. Did you mean "burning lamp"?`,
		"use iron on brss":  `There is no "brss" in sight. Did you mean "brass"?`,
		"use iron on iron":  "That takes two different things.",
		"give iron":         "Say what to give, and to whom: give X to Y.",
		"take":              "Say what: take X. Type look to see what is here.",
		"xyzzy":             `I don't know the command "xyzzy". Type help for the commands.`,
		"wait 1e9":          "Say how many seconds to wait, up to 3600: wait 2.",
		"/svae":             "There is no /svae. Did you mean /save?",
		"/undo":             "There is nothing to undo.",
		"take {word} %d (%": `There is no "{word} %d (%" in sight.`,
	} {
		same(t, fmt.Sprint(p.Do(command)), want)
	}
}

func TestStateWrittenWithAnEqualsSign(t *testing.T) {
	p := play(t, filesOf(`state = { a = 1 } room "r" { map = "@", on_enter = function() state.a = 2 end }`))
	if said := p.do(); !strings.Contains(said, `declare it as state { }, with no "="`) {
		t.Errorf("got %s", said)
	}
}
