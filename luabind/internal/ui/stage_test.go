package ui_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"tallow/core/play"
	"tallow/core/scene"
)

func (s *seat) order(command string) {
	s.Helper()
	if err := s.Do(command, false); err != nil {
		s.Fatal(err)
	}
	s.pass(1)
}

// boxOf returns where a body is drawn; it is empty if it is not.
func (s *seat) boxOf(id string) image.Rectangle {
	for _, f := range s.View.Figures() {
		if f.Body.ID == id {
			return f.Box
		}
	}
	return image.Rectangle{}
}

func TestAreasAndHotspotsAnswerAllOver(t *testing.T) {
	s := sit(t, oneFileGame(t, `room "r" { map = "@.~~~...\n..~.....\n......h.", thing "moat" { area = "~" },
		thing "hut" { at = "h", sprite = false, hotspot = { { 96, 0 }, { 128, 0 }, { 96, 48 } } } }`), play.Config{})
	for tile, want := range map[image.Point]string{
		{3, 1}: "r.moat", {5, 1}: "r.moat", {3, 2}: "r.moat", {5, 2}: "", {7, 1}: "r.hut", {7, 2}: "r.hut", {8, 3}: "",
	} {
		x, y := s.middleOf(tile.X, tile.Y)
		got := ""
		if b := s.View.At(image.Pt(int(x), int(y))); b != nil {
			got = b.ID
		}
		if got != want {
			t.Errorf("at %v is %q, want %q", tile, got, want)
		}
	}
}

func TestAScheduledActorIsSeenToWalkOut(t *testing.T) {
	s := sit(t, oneFileGame(t, `state { late = false } room "inn" { map = "@t" }
		game { start = "r" } room "r" { map = "@b.m...D", exit "door" { at = "D", to = "inn" },
		thing "bell" { at = "b", use = function() state.late = true end },
		actor "monk" { at = "m", schedule = function() if state.late then return "inn", "t" end end } }`), play.Config{})
	from := s.boxOf("monk").Min.X
	s.order("use bell")
	s.want(`actors.monk.room == "inn"`)
	last := from
	for ; !s.boxOf("monk").Empty(); s.pass(1) {
		if step := s.boxOf("monk").Min.X - last; step < 0 || step > 3 {
			t.Fatalf("he jumped by %d", step)
		}
		last = s.boxOf("monk").Min.X
	}
	if last-from < 3*16 {
		t.Errorf("he vanished after %d pixels", last-from)
	}
}

func TestNoHeadIsCutOffInTheTopRow(t *testing.T) {
	s := sit(t, oneFileGame(t, `room "r" { map = "@.`+strings.Repeat(`\n..`, 20)+`" }`), play.Config{})
	if box := s.boxOf("hero"); box.Dy() <= 16 || box.Min.Y < 0 {
		t.Errorf("the hero is drawn at %v", box)
	}
}

// line returns the drawing of the text that contains part.
func (s *seat) line(part string) scene.Op {
	s.Helper()
	s.wantText(part)
	return s.frame.Overlay[slices.IndexFunc(s.frame.Overlay, func(op scene.Op) bool { return strings.Contains(op.Text.String, part) })]
}

func TestALineCoversNeitherSpeaker(t *testing.T) {
	for _, style := range []string{"floating", "bubble", "box"} {
		for _, rows := range []string{`m\n@`, `@\nm`, `@m`, `@m` + strings.Repeat(`\n..`, 9), strings.Repeat(`..\n`, 9) + `m@`} {
			s := sit(t, oneFileGame(t, fmt.Sprintf(`game { theme = { speech = %q } } room "r" { map = "%s",
				actor "monk" { at = "m", talk = function(self) self:say "Wipe your feet, and mind the step." end } }`, style, rows)), play.Config{})
			s.order("talk monk")
			s.pass(5)
			op := s.line("Wipe")
			w, h := typewriter{}.Measure(nil, op.Text)
			words := image.Rect(int(op.X), int(op.Y), int(op.X+w), int(op.Y+h))
			if words.Overlaps(s.boxOf("hero")) || words.Overlaps(s.boxOf("monk")) {
				t.Errorf("%s in %s: %v covers %v or %v", style, rows, words, s.boxOf("hero"), s.boxOf("monk"))
			}
		}
	}
}

func TestAClickFirstCompletesALine(t *testing.T) {
	s := sit(t, oneFileGame(t, `game { markup = true }
		item "a" { look = function() say "Wait{pause=9} for it." say "Next." end } game.on_start = function() gain "a" end room "r" { map = "@" }`), play.Config{})
	s.settle()
	s.order("look a")
	if s.pass(30); s.line("Wait").Text.Hidden == 0 {
		t.Fatal("the line did not pause")
	}
	if s.click("left", 5, 5); s.line("Wait").Text.Hidden != 0 {
		t.Fatal("a click did not complete it")
	}
	s.click("left", 5, 5)
	s.wantText("Next.")
}

func TestAnAskedTopicLooksDifferent(t *testing.T) {
	s := sit(t, oneFileGame(t, `room "r" { map = "@m", actor "m1" { at = "m", topics = { topic "one" {}, topic "two" {}, topic "three" {} } } }`), play.Config{})
	s.order("talk m1")
	s.settle()
	s.order("one")
	s.settle()
	s.keys("up")
	if asked, fresh := s.line("one").Color, s.line("two").Color; asked == fresh {
		t.Errorf("both are %v", asked)
	}
}
