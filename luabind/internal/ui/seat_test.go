package ui_test

import (
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"tallow/core/bundle"
	"tallow/core/grid"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/luabind"
)

// A typewriter measures text as if every letter were half an em wide.
type typewriter struct{}

func (typewriter) Measure(_ []*scene.Font, text scene.Text) (w, h float32) {
	for line := range strings.SplitSeq(text.String, "\n") {
		width, lines := float32(utf8.RuneCountInString(line))*text.Size/2, float32(1)
		if text.Wrap > 0 && width > text.Wrap+0.01 {
			width, lines = text.Wrap, float32(math.Ceil(float64(width/text.Wrap)))
		}
		w, h = max(w, width), h+lines*1.2*text.Size
	}
	return w, h
}

// A seat plays a game as someone at the window does, by what is on the screen.
type seat struct {
	testing.TB
	*play.Player
	frame  scene.Frame
	faults []string
}

func oneFileGame(tb testing.TB, script string) *bundle.Files {
	tb.Helper()
	files, err := bundle.FromFS(fstest.MapFS{"game.lua": {Data: []byte(script)}})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

func shippedGame(tb testing.TB, name string) *bundle.Files {
	tb.Helper()
	files, err := bundle.FromFS(os.DirFS("../../../games/" + name))
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

// sit starts a game. The test fails on any fault that it does not take from faults.
func sit(tb testing.TB, files *bundle.Files, config play.Config) *seat {
	tb.Helper()
	load := func(files, _ *bundle.Files) (session.Game, error) { return luabind.Load(files, luabind.Options{}) }
	game, err := load(files, nil)
	if err != nil {
		tb.Fatal(err)
	}
	played, err := session.Open(session.Config{Files: files, Load: load, Saves: tb.TempDir(), Seed: new(uint64(1))}, game)
	if err != nil {
		tb.Fatal(err)
	}
	s := &seat{TB: tb}
	config.Measurer = typewriter{}
	config.Snapshot = func(f *scene.Frame) (*image.NRGBA, error) {
		return image.NewNRGBA(image.Rect(0, 0, f.Width, f.Height)), nil
	}
	config.Report = func(event story.Event) {
		if event.Kind == story.EventFault {
			s.faults = append(s.faults, event.Err.Error())
		}
	}
	s.Player = play.New(played, config)
	tb.Cleanup(func() {
		played.Close()
		if len(s.faults) > 0 {
			tb.Errorf("faults: %q", s.faults)
		}
	})
	s.pass(1)
	return s
}

func (s *seat) pass(ticks int) {
	for range ticks {
		s.Tick()
		s.Audio()
		s.frame.Reset()
		s.Draw(&s.frame)
	}
}

// settle waits until the game wants the player.
func (s *seat) settle() {
	s.Helper()
	for ticks := 0; !s.Story.Settled(); ticks++ {
		if s.pass(1); ticks > 10_000 {
			s.Fatalf("the game never settled; the screen says %q", s.texts())
		}
	}
	s.pass(20)
}

func (s *seat) keys(names ...string) {
	for _, name := range names {
		s.Handle(scene.Event{Kind: scene.EventKey, Name: name})
		if len(name) == 1 {
			s.Handle(scene.Event{Kind: scene.EventText, Name: name})
		}
		s.Handle(scene.Event{Kind: scene.EventRelease, Name: name})
		s.pass(1)
	}
}

func (s *seat) write(text string) { s.keys(append(strings.Split(text, ""), "return")...) }

func (s *seat) click(button string, x, y float32) {
	s.Handle(scene.Event{Kind: scene.EventMove, X: x, Y: y})
	s.Handle(scene.Event{Kind: scene.EventClick, Name: button, X: x, Y: y})
	s.pass(1)
}

// middleOf returns the middle of a tile, counted from 1, in the frame.
func (s *seat) middleOf(x, y int) (float32, float32) {
	size, corner := s.Story.World().Stage.TileSize, s.View.Window().Min
	return float32(x*size - size/2 - corner.X), float32(y*size - size/2 - corner.Y)
}

func (s *seat) clickTile(x, y int) {
	px, py := s.middleOf(x, y)
	s.click("left", px, py)
}

// press clicks the topmost text that is exactly label.
func (s *seat) press(label string) {
	s.Helper()
	for _, op := range slices.Backward(s.frame.Overlay) {
		if op.Kind == scene.KindText && op.Text.String == label {
			w, h := typewriter{}.Measure(nil, op.Text)
			s.click("left", op.X+w/2, op.Y+h/2)
			return
		}
	}
	s.Fatalf("there is no %q to press among %q", label, s.texts())
}

func (s *seat) texts() (texts []string) {
	for _, op := range s.frame.Overlay {
		if op.Kind == scene.KindText {
			texts = append(texts, op.Text.String)
		}
	}
	return texts
}

func (s *seat) shows(part string) bool { return strings.Contains(strings.Join(s.texts(), "\n"), part) }

func (s *seat) wantText(part string) {
	s.Helper()
	if !s.shows(part) {
		s.Fatalf("the screen lacks %q; it says %q", part, s.texts())
	}
}

func (s *seat) wantHeroAt(x, y int) {
	s.Helper()
	if got := s.Story.World().Tile(); got != (grid.Point{X: x - 1, Y: y - 1}) {
		s.Fatalf("the hero is at %d,%d, not %d,%d", got.X+1, got.Y+1, x, y)
	}
}

func (s *seat) want(expression string) {
	s.Helper()
	if holds, err := s.Session.Holds(expression); !holds {
		s.Fatalf("%s does not hold (%v); the screen says %q", expression, err, s.texts())
	}
}

func (s *seat) edit(script string) {
	s.Reload(session.Edit{Files: oneFileGame(s.TB, script)})
	s.pass(1)
}

func (s *seat) takeFault() string {
	s.Helper()
	if len(s.faults) != 1 {
		s.Fatalf("want one fault, got %q", s.faults)
	}
	fault := s.faults[0]
	s.faults = nil
	return fault
}
