package ui_test

import (
	"image"
	"strings"
	"testing"

	"tallow/core/play"
	"tallow/core/scene"
)

// sitWith is sitInYard with more of the game's own fields.
func sitWith(t *testing.T, game, fields string) *seat {
	t.Helper()
	return sit(t, oneFileGame(t, yardWith(game, fields)), play.Config{})
}

func yardWith(game, fields string) string {
	return strings.Replace(yard(fields), `id = "yard",`, `id = "yard", `+game+",", 1)
}

func (s *seat) point(x, y int) {
	px, py := s.middleOf(x, y)
	s.Handle(scene.Event{Kind: scene.EventMove, X: px, Y: py})
	s.pass(1)
}

func (s *seat) room() string { return s.Story.World().Room().ID }

func (s *seat) touch(ticks int, x, y float32) {
	s.Handle(scene.Event{Kind: scene.EventTouch, Name: "down", X: x, Y: y})
	s.pass(ticks)
	s.Handle(scene.Event{Kind: scene.EventTouch, Name: "up", X: x, Y: y})
	s.pass(1)
}

func TestAClickDoesTheDefaultVerb(t *testing.T) {
	const objects = `actor "monk" { at = { 3, 2 }, talk = "Talked." }, item "coin" { at = { 4, 2 } },
		thing "lever" { at = { 5, 2 }, use = "Used." }, thing "wall" { at = { 6, 2 }, look = "Looked." },
		thing "bell" { at = { 7, 2 }, default = function() return has "coin" and "talk" or nil end, talk = "Rang." },
		exit "gate" { at = { 8, 2 }, to = "lane" }`
	for _, style := range []string{"both", "one_click"} {
		s := sitWith(t, `interface = "`+style+`"`, objects)
		for i, sentence := range []string{"Talk to monk", "Take coin", "Use lever", "Look at wall", "Talk to bell", "Go to lane"} {
			s.point(3+i, 2)
			s.wantText(sentence)
			s.clickTile(3+i, 2)
			s.settle()
			s.pass(30)
		}
		s.keys("l")
		for _, line := range []string{"Talked.", "Used.", "Looked.", "Rang."} {
			s.wantText(line)
		}
		if s.want(`has "coin"`); s.room() != "lane" || s.shows("Walk") != (style == "both") {
			t.Errorf("%s ended in %s, showing %q", style, s.room(), s.texts())
		}
	}
	s := sitInYard(t, objects)
	s.point(3, 2)
	s.wantText("Walk to monk")
}

// The solver counts on every command, so none may be out of a player's reach.
func TestOneClickOffersEveryVerbThatAnswers(t *testing.T) {
	s := sitWith(t, `interface = "one_click", talk = function() state.n = state.n + 10 end, take = "No."`,
		`thing "plate" { at = { 5, 3 }, solid = false, use = "Used.", on_step = function() state.n = state.n + 1 end,
			with = function() state.n = 100 end },
		item "map" { at = { 3, 4 }, default = "use", use = "Read." }`)
	offered := func(x, y int, label string) {
		t.Helper()
		s.point(x, y)
		s.press(label)
		s.settle()
	}
	if s.point(5, 3); s.shows("Take") {
		t.Errorf("a verb with only the game's stock reply is offered: %q", s.texts())
	}
	offered(5, 3, "Talk")
	offered(5, 3, "Walk")
	s.want("state.n == 11")
	offered(3, 4, "Take")
	s.Handle(scene.Event{Kind: scene.EventMove, X: 10, Y: 150}) // the bag
	s.pass(20)
	s.Handle(scene.Event{Kind: scene.EventMove, X: 30, Y: 150})
	s.pass(1)
	s.press("Use on…")
	s.clickTile(5, 3)
	s.settle()
	s.want("state.n == 100")
}

func TestADoubleClickLeavesOnlyIfNothingIsOnTheWay(t *testing.T) {
	const gate = `exit "gate" { at = { 9, 6 }, to = "lane" }`
	for name, c := range map[string]struct {
		fields string
		x, y   int
		leaves bool
	}{
		"an exit": {gate, 9, 6, true},
		"an edge": {"", 10, 3, true},
		"a plate": {gate + `, thing "plate" { at = { 9, 5 }, solid = false, on_step = function() state.n = 1 end }`, 9, 6, false},
		"a timer": {gate + `, timer "t" { every = 1, run = function() state.n = 1 end }`, 9, 6, false},
	} {
		s := sitInYard(t, c.fields)
		s.clickTile(c.x, c.y)
		s.pass(5)
		s.clickTile(c.x, c.y)
		s.pass(20)
		if s.want("state.n == 0"); (s.room() == "lane") != c.leaves {
			t.Errorf("with %s the hero is in the %s", name, s.room())
		}
	}
}

func TestADoubleClickKeepsItsAnswer(t *testing.T) {
	s := sitWith(t, `interface = "both"`, `thing "pot" { at = { 5, 3 }, look = "Cracked." }`)
	s.clickTile(5, 3)
	s.clickTile(5, 3)
	s.wantText("Cracked.")
}

func TestAFingerTapsHoldsAndMayMiss(t *testing.T) {
	s := sitWith(t, `interface = "one_click"`, `thing "pot" { at = { 5, 3 }, look = "Cracked.", use = function() state.n = 1 end }`)
	x, y := s.middleOf(5, 3)
	s.touch(40, x, y)
	s.wantText("Cracked.")
	s.settle()
	s.want("state.n == 0")
	s.touch(2, x+10, y)
	s.settle()
	s.want("state.n == 1")

	x, y = s.middleOf(2, 6)
	s.Handle(scene.Event{Kind: scene.EventTouch, Name: "down", X: x, Y: y})
	s.pass(40)
	s.wantText("→ lane")
	s.Handle(scene.Event{Kind: scene.EventTouch, Name: "cancel"})

	s.touch(2, 215, 150) // beside the pause button
	if s.wantText("Paused"); s.shows("Quit") {
		t.Fatal("the rows are no taller for a finger")
	}
	for y := float32(120); y > 40; y -= 5 {
		s.Handle(scene.Event{Kind: scene.EventTouch, Name: map[bool]string{true: "down", false: "move"}[y == 120], X: 120, Y: y})
	}
	s.Handle(scene.Event{Kind: scene.EventTouch, Name: "up", X: 120, Y: 40})
	s.pass(1)
	s.wantText("Quit")
}

func TestAGainIsSeenButAnUndoIsNoGain(t *testing.T) {
	s := sitWith(t, `interface = "both"`, `item "coin" { at = { 3, 2 } }, thing "well" { at = { 2, 3 }, use = function() consume "coin" end }`)
	s.clickTile(3, 2)
	s.pass(60)
	s.wantText("+ coin")
	s.pass(200)
	s.clickTile(2, 3)
	s.settle()
	s.Handle(scene.Event{Kind: scene.EventKey, Name: "z", Control: true})
	s.pass(60)
	if s.want(`has "coin"`); s.shows("+ coin") {
		t.Error("an undo showed as a gain")
	}
}

func TestEachTipIsTaughtOnce(t *testing.T) {
	script := yardWith(`interface = "both", hints = function() return "Think." end`, "")
	s := sit(t, oneFileGame(t, script), play.Config{})
	s.pass(200)
	s.wantText("Right-click")
	s.keys("space")
	s.pass(540)
	s.wantText("Press H")
	s.pass(540)
	s.Player = play.New(s.Session, s.Config)
	if s.pass(200); s.shows("click") || s.shows("Space") || s.shows("hint") {
		t.Errorf("taught again: %q", s.texts())
	}
}

func TestNamesNeverOverlap(t *testing.T) {
	s := sitInYard(t, `(function()
		local things = {}
		for i = 0, 13 do things[i + 1] = thing("t" .. i) { name = "rather odd thing", at = { 3 + i % 7, 2 + math.floor(i / 7) } } end
		return things end)()`)
	s.Handle(scene.Event{Kind: scene.EventKey, Name: "space"})
	s.pass(1)
	var boxes []image.Rectangle
	for _, op := range s.frame.Overlay {
		if op.Kind != scene.KindText || op.Y >= 160 {
			continue
		}
		w, h := typewriter{}.Measure(nil, op.Text)
		box := image.Rect(int(op.X*100), int(op.Y*100), int((op.X+w)*100), int((op.Y+h)*100))
		for _, other := range boxes {
			if box.Overlaps(other) {
				t.Errorf("%v overlaps %v", box, other)
			}
		}
		boxes = append(boxes, box)
	}
	if len(boxes) != 15 {
		t.Errorf("want 14 things and an edge: %q", s.texts())
	}
}

func TestAViewWidensOnlyIfAsked(t *testing.T) {
	for game, want := range map[string]image.Point{
		`widen = false`: {240, 180}, `widen = true`: {320, 180}, `widen = true, interface = "one_click"`: {284, 160},
	} {
		s := sitWith(t, game, "")
		s.SetScreen(scene.Screen{Pixels: image.Pt(1920, 1080), Windowed: image.Pt(960, 540)})
		s.pass(30)
		if got := image.Pt(s.frame.Width, s.frame.Height); got != want || s.View.Window().Dx() != want.X {
			t.Errorf("%s gave %v", game, got)
		}
		if kept, _ := s.Session.Store.ReadOptions(); kept.WindowWidth != 960 || s.Window().Size.Y != 540 {
			t.Errorf("the window's size was not kept: %+v", kept)
		}
		s.clickTile(5, 3)
		s.settle()
		s.wantHeroAt(5, 3)
	}
}
