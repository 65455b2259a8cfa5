package ui_test

import (
	"reflect"
	"strings"
	"testing"

	"tallow/core/play"
	"tallow/core/scene"
	"tallow/luabind"
	"tallow/scripts"
)

func TestOverlaysAndKeysGiveOrdinaryCommands(t *testing.T) {
	s := sitWith(t, `keys = { n = "use pot", w = "look pot" }`, `thing "pot" { at = { 3, 2 }, look = "A pot.", use = function() state.n = state.n + 1 end } }
		for i, command in ipairs { "use pot", "/quit" } do
			overlay("o" .. i) { shown = function() return state.n < 2 end,
				draw = function() draw.button("go", command .. state.n, 50 * i, 2, 48, 12) end,
				input = function(_, _, event) return event.kind == "press" and event.name == "go" and command end }
		end
		local _ = {`)
	if s.press("/quit0"); s.Window().Closed {
		t.Error("an overlay gave a command with a slash")
	}
	s.press("use pot0")
	s.settle()
	s.wantText("use pot1")
	s.keys("n")
	s.settle()
	if s.want("state.n == 2"); s.shows("use pot") {
		t.Error("a hidden overlay is drawn")
	}
	s.Handle(scene.Event{Kind: scene.EventKey, Name: "z", Control: true})
	s.want("state.n == 1")
	s.keys("w")
	s.wantText("A pot.")
}

func TestTheBuiltInFacesRunAsAGamesOwn(t *testing.T) {
	for _, c := range []struct{ module, game, own, declaration string }{
		{"bar", `interface = "both"`, "", `overlay "bar"`},
		{"tray", `interface = "one_click"`, "", `overlay "bar"`},
		{"title", `credits = "Us"`, `, title_screen = "mine"`, `screen "mine"`},
	} {
		source, err := scripts.Files.ReadFile("tallow/ui/" + c.module + ".lua")
		if err != nil {
			t.Fatal(err)
		}
		const coin = `item "coin" {}, on_enter = function() gain "coin" end`
		config := play.Config{Title: c.module == "title"}
		builtIn := sit(t, oneFileGame(t, yardWith(c.game, coin)), config)
		copied := sit(t, oneFileGame(t, yardWith(c.game+c.own, coin)+"\n"+c.declaration+"((function() "+string(source)+" end)())"), config)
		want, got := builtIn.frame.Overlay, copied.frame.Overlay
		if len(want) < 5 || len(got) < len(want) || !reflect.DeepEqual(got[len(got)-len(want):], want) {
			t.Errorf("a copy of %s.lua draws %q, and the library's %q", c.module, copied.texts(), builtIn.texts())
		}
	}
}

func TestReturnLeavesTheTitleWhereverThePointerRests(t *testing.T) {
	s := sit(t, oneFileGame(t, yardWith(`id = "y"`, "")), play.Config{Title: true})
	s.Handle(scene.Event{Kind: scene.EventMove, X: 5, Y: 5})
	s.pass(1)
	s.keys("return")
	s.wantText("Walk")
}

func TestAGamesOwnTitleScreen(t *testing.T) {
	script := yardWith(`title_screen = "t", theme = { title_music = "theme" }, credits = { { "Story", "Ann" } }`, "") + `
		screen "t" { outcomes = { "continue", "credits", "options" },
			draw = function() for i, id in ipairs { "continue", "credits", "options", "oops" } do draw.button(id, id, 9, i * 20, 60, 12) end end,
			input = function(_, _, event) return event.kind == "press" and event.name end }`
	s := sit(t, oneFileGame(t, script), play.Config{Title: true})
	if s.Audio().Music == nil {
		t.Error("the title is silent")
	}
	s.press("credits")
	s.wantText("Ann")
	s.press("Back")
	s.press("options")
	s.edit(script)
	s.wantText("Text size")
	s.keys("escape")
	s.press("oops")
	if fault := s.takeFault(); !strings.Contains(fault, `not the string "oops"`) {
		t.Error(fault)
	}
	s.keys("escape")
	s.press("continue")
	if s.wantText("Walk"); s.Audio().Music != nil {
		t.Error("the title's music plays on")
	}
}

func TestAchievementsOutlastUndoAndCreditsFollowAWin(t *testing.T) {
	s := sitWith(t, `credits = "Made by us."`, `thing "pot" { at = { 3, 2 }, use = function() achieve "potter"; win() end } }
		achievement "potter" { name = "Potter", text = "Use the pot." }
		achievement "hush" { name = "Hush", secret = true`)
	for round := range 2 {
		s.press("Use")
		s.clickTile(3, 2)
		s.settle()
		if s.wantText("Made by us."); s.shows("Achievement: Potter") != (round == 0) {
			t.Errorf("in round %d the screen says %q", round, s.texts())
		}
		s.pass(600)
		s.press("New game")
	}
	s.keys("escape")
	s.press("Achievements")
	if s.wantText("Use the pot."); s.shows("Hush") {
		t.Error("a secret is shown")
	}
	if err := s.Session.Do("/achievements"); err != nil {
		t.Fatal(err)
	}
	if got := s.Session.Drain()[0].Text; got != "[x] Potter: Use the pot.\n[ ] ???: It is a secret." {
		t.Errorf("the terminal says %q", got)
	}
}

func TestWrittenHintsGrowPlainerAndFollowState(t *testing.T) {
	s := sitWith(t, `hints = function() if state.n == 0 then return { "Gentle.", "Plain." } elseif state.n == 1 then return "Next." end end`,
		`thing "pot" { at = { 3, 2 }, use = function() state.n = state.n + 1 end }`)
	for _, want := range []string{"Gentle.", "Plain.", "Plain.", "", "Next.", "", "There is no hint for now."} {
		if want == "" {
			if err := s.Replay([]string{"use pot"}); err != nil {
				t.Fatal(err)
			}
		} else if got := s.Session.Hint(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestKeptStateOutlastsANewGame(t *testing.T) {
	s := sitWith(t, `keep = { "best" }`, `thing "pot" { at = { 3, 2 }, use = function() state.n, state.best = 1, { 7 } end } } state { best = { 0 }`)
	if err := s.Replay([]string{"use pot", "/new"}); err != nil {
		t.Fatal(err)
	}
	s.want("state.n == 0 and state.best[1] == 7")
}

func TestSkinsAndCursorsAreTheGamesSprites(t *testing.T) {
	s := sitWith(t, `interface = "both", theme = { panel_sprite = "skin", cursor = { default = "dot", talk = "mouth" } }`,
		`actor "monk" { at = { 5, 3 } } } sprite "skin" { "yyy\nyry\nyyy" } sprite "dot" { "y" } sprite "mouth" { "rr"`)
	drawn := func(width int) (count int) {
		for _, op := range s.frame.Overlay {
			if op.Kind == scene.KindImage && op.Source.Dx() == width {
				count++
			}
		}
		return count
	}
	if s.point(5, 3); drawn(2) != 1 || !s.Window().HideCursor {
		t.Error("the cursor for talking is not in use")
	}
	if s.keys("escape"); drawn(1) != 10 {
		t.Errorf("want nine parts of a panel and a cursor, got %d", drawn(1))
	}
	s.Handle(scene.Event{Kind: scene.EventMove, X: -1, Y: -1})
	if s.pass(1); s.Window().HideCursor {
		t.Error("there is no pointer outside the picture")
	}
}

func TestWordleFollowsTheGamesLanguage(t *testing.T) {
	s := sitWith(t, `language = "tr"`, `on_enter = function()
		state.n = (wordle.play { answer = "kir", tries = 1 } and 1 or 0) + (wordle.play { answer = "kâr", ignore_accents = true } and 2 or 0) end`)
	for _, key := range []string{"K", "I", "R", "Enter"} {
		s.press(key)
	}
	s.settle()
	s.write("kar")
	s.settle()
	s.want(`state.n == 2 and wordle.fold "i" == "İ"`)
}

func TestTheInterfacesFieldsAreCheckedAtLoad(t *testing.T) {
	for fields, want := range map[string]string{
		`interface = "oneclick"`:                 `interface must be "verbs", "both" or "one_click"`,
		`title_screen = "front"`:                 `there is no screen "front"`,
		`keys = { escape = "look hero" }`:        `keys.escape is not a key that a game can use`,
		`keys = { n = "yse book" }`:              `keys.n has no verb "yse"`,
		`keys = { n = "use book" }`:              `keys.n names no object "book"`,
		`credits = { { 1 } }`:                    `each entry of credits must be`,
		`keep = { "best" }`:                      `best`,
		`theme = { font = "comic" }`:             `theme.font must be one of "smooth", "pixel"`,
		`theme = { cursor = { lok = "torch" } }`: `"lok" is not a verb`,
		`theme = { title_image = "a.png" }`:      `a.png`,
		`} item "a" { default = "shove"`:         `there is no verb "shove"`,
	} {
		_, err := luabind.Load(oneFileGame(t, "game { "+fields+` } room "r" { map = "@" }`), luabind.Options{})
		if err == nil || !strings.HasPrefix(err.Error(), "game.lua:1: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", fields, err)
		}
	}
}

func TestAGamesOwnNamesHideTheInterfaces(t *testing.T) {
	s := sitWith(t, `keys = "Jingle.", credits = "None.", keep = "Mine.", interface = "No."`, `thing "pot" { at = { 3, 2 }, default = "Late." } }
		for _, id in ipairs { "keys", "credits", "keep", "interface", "default" } do verb(id) {} end
		interface, overlay = interface or { mine = true }, overlay or 3
		local _ = {`)
	s.want("interface.mine and overlay == 3")
	s.point(3, 2)
	s.wantText("Walk to pot")
}

func TestTheInterfacesTextsAreInTheCatalogue(t *testing.T) {
	game, err := luabind.Load(oneFileGame(t, `game { credits = { { "Story", "Ann" }, "Thanks" },
		hints = function() if has "a" then return { "Gentle.", "Plain." } end return "Only." end }
		item "a" {} room "r" { map = "@" } achievement "x" { name = "Star", text = "Shine." }
		overlay "o" { draw = function() draw.text(tr "Purse", 0, 0) end }`), luabind.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	messages, _ := game.Texts()
	found := map[string]bool{}
	for _, message := range messages {
		found[message.ID] = true
	}
	for _, want := range []string{"Story", "Thanks", "Gentle.", "Plain.", "Only.", "Star", "Shine.", "Purse", "Walk up", "Honk!", "Credits"} {
		if !found[want] {
			t.Errorf("%q is missing", want)
		}
	}
}
