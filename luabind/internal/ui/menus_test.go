package ui_test

import (
	"slices"
	"testing"

	"tallow/core/play"
	"tallow/core/scene"
)

// place returns the left and the middle of the topmost text that is exactly label.
func (s *seat) place(label string) (x, y float32) {
	s.Helper()
	for _, op := range slices.Backward(s.frame.Overlay) {
		if op.Kind == scene.KindText && op.Text.String == label {
			return op.X, op.Y + op.Text.Size/2
		}
	}
	s.Fatalf("there is no %q among %q", label, s.texts())
	return 0, 0
}

func TestAnOptionsArrowsGoTheirOwnWayAndItsRowStaysPut(t *testing.T) {
	const less, more = 142, 192
	s := sitInYard(t, "")
	s.keys("escape")
	s.press("Options")
	_, y := s.place("Music")
	for _, step := range []struct{ x, want float64 }{{more, 1}, {60, 1}, {less, 0.9}, {less, 0.8}, {more, 0.9}} {
		if s.click("left", float32(step.x), y); s.Session.Options().MusicVolume != step.want {
			t.Fatalf("a click at %v gave %v, want %v", step.x, s.Session.Options().MusicVolume, step.want)
		}
	}
	_, y = s.place("Text size")
	for range 3 {
		s.click("left", more, y)
	}
	if got := s.Session.Options().TextSize; got != 2 {
		t.Errorf("three clicks in one place made the text's size %v", got)
	}
}

func TestASaveKeepsAnyTitle(t *testing.T) {
	s := sitInYard(t, "")
	s.keys("escape")
	s.press("Save")
	s.write("Wren's hall 1/2")
	s.wantText("Saved.")
	s.keys("down")
	s.settle()
	s.keys("escape")
	s.press("Load")
	s.press("Wren's hall 1/2")
	s.wantHeroAt(2, 2)
}

func TestAReboundKeyIsKeptAndSwapsWithItsOldUse(t *testing.T) {
	s := sitInYard(t, `thing "pot" { at = { 3, 2 }, look = "Cracked." }`)
	s.keys("f1")
	s.press("Look")
	s.keys("l", "escape")
	s.Player = play.New(s.Session, s.Config)
	s.keys("tab", "l")
	s.wantText("Cracked.")
	s.keys("x")
	s.wantText("What was said")
	s.keys("escape", "f1", "up")
	s.press("Go back to the usual keys")
	s.keys("escape", "l")
	s.wantText("What was said")
}

func TestWalkingKeysGoByPosition(t *testing.T) {
	s := sitInYard(t, "")
	for _, key := range [][2]string{{"3", "keypad_3"}, {"6", "keypad_6"}, {"z", "w"}, {"q", "a"}} {
		s.Handle(scene.Event{Kind: scene.EventKey, Name: key[0], Position: key[1]})
		s.Handle(scene.Event{Kind: scene.EventRelease, Name: key[0], Position: key[1]})
		s.pass(1)
		s.settle()
	}
	s.wantHeroAt(3, 2)
}

func TestCaptionsShowOverAScreenAndAHintBesideTheBoard(t *testing.T) {
	s := sitWith(t, `hints = function() return "It is what a fire leaves behind it, while it still glows." end`,
		`thing "lock" { at = { 3, 2 }, look = function() play_sound "honk"; wordle.play { answer = "ember" } end }`)
	options := s.Session.Options()
	options.Captions = true
	if err := s.Session.SetOptions(options); err != nil {
		t.Fatal(err)
	}
	s.keys("tab", "x")
	if texts := s.texts(); texts[len(texts)-1] != "[Honk!]" {
		t.Errorf("the screen says %q", texts)
	}
	s.keys("f10")
	s.press("Hint")
	s.pass(1)
	const gridsRight = 120 + 5*18/2
	if x, _ := s.place(s.Session.Hint()); x < gridsRight {
		t.Errorf("the hint starts at %v, over the grid", x)
	}
}

func TestAHeldKeyHurriesLines(t *testing.T) {
	s := sitInYard(t, `on_enter = function() for _ = 1, 6 do say "A line that takes a while to read." end; state.n = 1 end`)
	s.Handle(scene.Event{Kind: scene.EventKey, Name: "space"})
	s.pass(240)
	s.want("state.n == 1")
}

func TestAButtonAndAKeySwitchHero(t *testing.T) {
	s := sitInYard(t, `actor "pike" { at = { 5, 3 }, playable = true }`)
	s.click("left", 220, 170)
	s.settle()
	s.wantHeroAt(5, 3)
	s.keys("c")
	s.settle()
	s.wantHeroAt(2, 2)
}
