package ui_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tallow/core/play"
	"tallow/core/scene"
	"tallow/luabind"
)

// yard is a game of two rooms; its argument goes among the first one's fields.
func yard(fields string) string {
	return `game { id = "yard", start = "yard" }
state { n = 0 }
room "lane" { map = ".....\n.....\n.....", edges = { west = "yard" } }
room "yard" { edges = { east = "lane" }, map = [[
  ##########
  #@.......#
  #.........
  #......#.#
  #....###.#
  #....#.#.#
  ##########]],
` + fields + "}"
}

func sitInYard(t *testing.T, fields string) *seat {
	t.Helper()
	return sit(t, oneFileGame(t, yard(fields)), play.Config{Developing: true})
}

func TestCellarByGamepadAlone(t *testing.T) {
	s := sit(t, shippedGame(t, "cellar"), play.Config{Title: true})
	do := func(sentence string) {
		t.Helper()
		s.settle()
		for try := 0; !s.shows(sentence); try++ {
			if s.keys("pad_r"); try%8 == 7 && !s.shows(" on ") {
				s.keys("pad_y")
			}
			if try > 80 {
				t.Fatalf("could not build the sentence %q: %q", sentence, s.texts())
			}
		}
		s.keys("pad_a")
		s.settle()
	}
	steer := func(direction string, ticks int) {
		s.Handle(scene.Event{Kind: scene.EventKey, Name: direction})
		s.pass(ticks)
		s.Handle(scene.Event{Kind: scene.EventRelease, Name: direction})
		s.settle()
	}
	s.keys("pad_a")
	do("Take flask of oil")
	do("Use flask of oil")
	do("Use flask of oil on lamp")
	do("Use iron gate")
	do("Talk to Brother Odo")
	s.keys("pad_down", "pad_a")
	s.settle()
	s.keys("pad_a") // the menu is where it was left, which is now Goodbye
	do("Walk to iron gate")
	steer("pad_right", 300)
	do("Use chest")
	s.keys("pad_a")
	for _, letter := range "EMBER" {
		for try := 0; s.Focus() != "letter:"+string(letter); try++ {
			if s.keys("pad_right"); try%10 == 9 && s.Focus() != "letter:"+string(letter) {
				s.keys("pad_down")
			}
			if try > 200 {
				t.Fatalf("the keys never reach %c", letter)
			}
		}
		s.keys("pad_a")
	}
	s.keys("pad_y")
	s.settle()
	s.wantText("The End")
}

func TestClicksWalkAndANewOneCancelsTheVerb(t *testing.T) {
	s := sitInYard(t, `item "coin" { at = { 9, 6 } }`)
	s.clickTile(6, 6) // a wall
	s.settle()
	s.wantHeroAt(5, 6)

	s.press("Take")
	s.clickTile(9, 6)
	s.wantText("Take coin")
	s.pass(25)
	s.clickTile(2, 2)
	s.settle()
	s.wantHeroAt(2, 2)
	s.want(`not has "coin"`)

	s.clickTile(10, 3)
	s.settle()
	if room := s.Story.World().Room().ID; room != "lane" {
		t.Errorf("a click on the edge left the hero in %s", room)
	}
}

func TestPointingNamesAndRightClickLooks(t *testing.T) {
	s := sitInYard(t, `fog = 2, thing "pot" { at = { 3, 3 }, name = "clay pot", look = "Cracked." },
		thing "far" { at = { 9, 2 }, name = "far thing" }`)
	s.Handle(scene.Event{Kind: scene.EventKey, Name: "space"})
	s.pass(1)
	if s.wantText("clay pot"); s.shows("far thing") {
		t.Error("a thing in black fog is labelled")
	}
	s.Handle(scene.Event{Kind: scene.EventRelease, Name: "space"})
	x, y := s.middleOf(3, 3)
	s.click("right", x, y)
	s.wantText("Cracked.")
	if s.clickTile(5, 5); s.shows("Cracked.") {
		t.Error("a click did not move on")
	}
	s.settle()
	s.wantHeroAt(2, 2)
	s.keys("l")
	s.wantText("You: Cracked.")
}

func TestArrowKeysWalkWhileHeld(t *testing.T) {
	s := sitInYard(t, `thing "pot" { at = { 6, 3 }, use = function() state.n = 1 end }`)
	s.keys("down")
	s.settle()
	s.wantHeroAt(2, 3)
	s.Handle(scene.Event{Kind: scene.EventKey, Name: "d"})
	s.pass(200)
	s.wantHeroAt(5, 3)
	s.Handle(scene.Event{Kind: scene.EventRelease, Name: "d"})
	s.keys("right", "4", "return")
	s.settle()
	s.want("state.n == 1")
}

func TestLinesStayOnScreenAndApart(t *testing.T) {
	for _, corner := range []string{"1, 1", "15, 1", "1, 10", "15, 10", "8, 5"} {
		for _, words := range []int{1, 12, 150} {
			s := sit(t, oneFileGame(t, fmt.Sprintf(`game { id = "g", start_at = { %[1]s } }
				room "r" { map = ("...............\n"):rep(10), actor "a" { at = { %[1]s } }, actor "b" { at = { %[1]s } },
				on_enter = function() actors.a:remark "word word"; actors.b:remark(("word "):rep(9)); say(("word "):rep(%d)) end }`,
				corner, words)), play.Config{})
			var boxes []image.Rectangle
			for _, op := range s.frame.Overlay {
				if op.Kind != scene.KindText || !strings.HasPrefix(op.Text.String, "word") {
					continue
				}
				w, h := typewriter{}.Measure(nil, op.Text)
				box := image.Rect(int(op.X*100), int(op.Y*100), int((op.X+w)*100), int((op.Y+h)*100))
				for _, other := range boxes {
					if box.Overlaps(other) {
						t.Errorf("at %s, with %d words: %v overlaps %v", corner, words, box, other)
					}
				}
				if boxes = append(boxes, box); !box.In(image.Rect(0, 0, 240*100, 160*100)) {
					t.Errorf("at %s, with %d words: %v is off the screen", corner, words, box)
				}
			}
			if len(boxes) == 0 || words < 100 && len(boxes) != 3 {
				t.Errorf("at %s, with %d words: %d lines show", corner, words, len(boxes))
			}
		}
	}
}

func TestPauseSaveAndLoadInTheMiddleOfALine(t *testing.T) {
	s := sitInYard(t, `on_enter = function() say "First."; state.n = 1; say "Second." end`)
	s.keys("escape")
	s.pass(1000)
	s.press("Save")
	s.write("my game")
	s.wantText("First.")
	s.settle()
	s.keys("escape")
	s.press("Load")
	s.press("my game")
	s.wantText("First.")
	s.want("state.n == 0")
}

func TestEscapeSkipsACutsceneAndRetryFollowsALoss(t *testing.T) {
	s := sitInYard(t, `on_enter = function() cutscene(function() walk { 5, 2 }; say "Long."; state.n = 1 end) end,
		thing "pit" { at = { 5, 3 }, solid = false, on_step = function() lose "fell" end }`)
	if s.shows("Walk") {
		t.Error("the bar shows in a cutscene")
	}
	s.keys("escape")
	s.wantHeroAt(5, 2)
	s.want("state.n == 1")
	s.keys("down")
	s.settle()
	s.press("Retry")
	s.wantHeroAt(5, 2)
	s.wantText("Walk")
}

func TestLongMenusAndInventoriesScroll(t *testing.T) {
	s := sit(t, oneFileGame(t, `state { n = 0 }
		local options = {}
		for i = 1, 40 do options[i] = "Option " .. i; item("thing" .. i) {} end
		room "r" { map = "@.", on_enter = function() for i = 1, 40 do gain("thing" .. i) end; state.n = choose(options) end }`), play.Config{})
	s.keys("up")
	s.wantText("Option 40")
	s.keys("up", "return")
	s.want("state.n == 39")
	for range 40 {
		s.Handle(scene.Event{Kind: scene.EventWheel, Name: "up"})
	}
	s.click("left", 135, 170)
	s.wantText("Use thing1")
}

func TestOptionsApplyAndAreKept(t *testing.T) {
	s := sitInYard(t, "")
	s.keys("escape")
	s.press("Options")
	s.press("Full screen")
	s.press("Wait for a click")
	s.keys("up", "up", "up", "left")
	kept, err := s.Session.Store.ReadOptions()
	if err != nil || !kept.Fullscreen || !kept.WaitForClick || kept.EffectVolume != 0.9 {
		t.Errorf("kept %+v, %v", kept, err)
	}
	if !s.Window().FullScreen || s.Audio().EffectVolume != 0.9 {
		t.Error("the options were not applied")
	}
}

func TestReloadKeepsTheBoardAndABadEditShowsItsLine(t *testing.T) {
	const lock = `on_enter = function() choose { "Go" }; state.n = wordle.play { answer = "%s" } and 1 or 2 end`
	s := sitInYard(t, fmt.Sprintf(lock, "ember"))
	s.keys("1", "f", "l", "a")
	s.edit(yard("\n\noops oops"))
	s.wantText(s.takeFault())
	s.wantText("game.lua:14:")
	if s.edit(yard(fmt.Sprintf(lock, "flame"))); s.shows("game.lua") {
		t.Error("the error outlasted its mending")
	}
	s.press("M")
	s.write("e")
	s.settle()
	s.want("state.n == 1")
}

func TestAnAuthorsScreen(t *testing.T) {
	s := sitInYard(t, `on_enter = function() state.n = tonumber(screens.pad:play()) + #ask "Name?" end }
		screen "pad" {
			draw = function(_, view) draw.button("10", "Ten", 10, 10, 40, 12); draw.button("20", "Twenty", 60, 10, 40, 12) end,
			input = function(_, view, event) if event.kind == "press" then view.chosen = event.name end end,
			update = function(_, view) return input.held "space" and view.chosen end,`)
	s.keys("right", "right", "return")
	s.Handle(scene.Event{Kind: scene.EventKey, Name: "space"})
	s.pass(2)
	s.wantText("Name?")
	s.write("/quit")
	s.want("state.n == 24")
}

func TestMistakesInDrawingAreExplained(t *testing.T) {
	for call, want := range map[string]string{
		`draw.box(1, 2, 3, 4, "reed")`:                 `draw.box`,
		`draw.box(0 / 0, 2, 3, 4, "#fff")`:             `draw.box`,
		`draw.sprite("tourch", 1, 2)`:                  `there is no sprite "tourch"`,
		`draw.sprite("torch", 1, 2, 9, 9, "spin")`:     `has no animation "spin"`,
		`draw.text("a", 1, 2, { colour = "#fff" })`:    `a style has no field "colour"`,
		`draw.measure("a", { size = 0 })`:              `size must be above 0`,
		`while true do draw.area("a", 1, 2, 3, 4) end`: `at most 20000`,
		`state.n = 1`:        `may only read`,
		`play_sound "clack"`: `there is no sound "clack"`,
	} {
		s := sitInYard(t, `on_enter = function() screens.bad:play() end } screen "bad" { draw = function() `+call+` end`)
		s.pass(5)
		if fault := s.takeFault(); !strings.HasPrefix(fault, "game.lua:12: ") || !strings.Contains(fault, want) {
			t.Errorf("%s gave %q", call, fault)
		}
		s.wantText(want)
		s.keys("escape", "escape")
		s.wantText("Paused")
	}
	s := sitInYard(t, `on_enter = function() draw.box(1, 2, 3, 4, "#fff") end`)
	if fault := s.takeFault(); !strings.Contains(fault, "draw.box can only be used in a screen's draw function") {
		t.Error(fault)
	}
}

func TestAuthorsToolsAreOnlyForAuthors(t *testing.T) {
	s := sitInYard(t, "")
	s.keys("f12")
	s.write("state.n = 41")
	s.write("state.n + 1")
	s.wantText("42")
	s.keys("escape", "f3")
	s.wantText("n = 41")
	s.keys("escape", "f2")
	s.clickTile(9, 6)
	s.wantText("11")
	s.keys("f4")
	s.press("lane")
	s.settle()
	if room := s.Story.World().Room().ID; room != "lane" {
		t.Errorf("jumped to %s", room)
	}

	packed := sit(t, oneFileGame(t, yard("")), play.Config{})
	before := fmt.Sprint(packed.texts())
	if packed.keys("f2", "f3", "f4", "f12"); fmt.Sprint(packed.texts()) != before {
		t.Errorf("a player sees %q", packed.texts())
	}
	if err := packed.Story.Intervene([]string{"console", "state.n = 1"}); err != nil {
		t.Fatal(err)
	}
	packed.want("state.n == 0")
}

func TestAThemeIsCheckedAtLoad(t *testing.T) {
	for fields, want := range map[string]string{
		`theme = { acent = "#fff" }`:       `theme has no field "acent"`,
		`theme = { accent = "blue" }`:      `theme.accent must be a colour`,
		`theme = { text_size = 0 }`:        `theme.text_size must be a size from 3 to 60`,
		`theme = { title_sprite = "orb" }`: `theme.title_sprite must be a sprite's name`,
		`endings = { "Well done." }`:       `each ending needs an id and a string`,
	} {
		_, err := luabind.Load(oneFileGame(t, "game {\n"+fields+`} room "r" { map = "@" }`), luabind.Options{})
		if err == nil || !strings.HasPrefix(err.Error(), "game.lua:2: game: "+want) {
			t.Errorf("%s gave %v", fields, err)
		}
	}
}
