package advice_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"tallow/core/advice"
	"tallow/core/bundle"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/luabind"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cellar can always be won, unless the gate is given a reply to the oil that uses it up.
func cellar(reply string) string {
	return `game { id = "cellar", start = "cellar" } room "attic" { map = "@" }
room "cellar" { map = "o@gl", item "oil" { at = "o", name = "flask of oil" },
  thing "gate" { at = "g", solid = false, with = { oil = ` + reply + ` } }, thing "lamp" { at = "l", with = { oil = function() win() end } } }`
}

func filesOf(source string) *bundle.Files {
	return must(bundle.FromFS(fstest.MapFS{"game.lua": {Data: []byte(source)}}))
}

func loadSession(files, _ *bundle.Files) (session.Game, error) {
	return luabind.Load(files, luabind.Options{})
}

// The bubble's clock stands still while anything works, and it fails if a goroutine outlives the session.
func TestASessionSolvesInTheBackground(t *testing.T) {
	sound, wasteful := cellar(`"No."`), cellar(`function() consume "oil" end`)
	synctest.Test(t, func(t *testing.T) {
		config := session.Config{Files: filesOf(sound), Load: loadSession, LoadQuietly: loadSession, Solve: true, Saves: t.TempDir()}
		s := must(session.Open(config, must(loadSession(config.Files, nil))))
		defer s.Close()
		expect := func(want session.Advice) {
			t.Helper()
			var got session.Advice
			select {
			case got = <-s.Advice():
			case <-time.After(time.Second):
			}
			if got != want {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
		reload := func(source string) { s.Reload(session.Edit{Files: filesOf(source)}) }
		s.Settle()
		expect(session.Advice{})
		s.AskHint()
		expect(session.Advice{Text: "There is something to do here.", Hint: true})

		reload(wasteful)
		reload(sound)
		expect(session.Advice{})
		reload(wasteful)
		expect(session.Advice{Text: "dead end: no win remains after use oil on gate (in cellar)", Routed: true})
		reload(wasteful + "-- a comment")
		expect(session.Advice{})

		var said []string
		err := s.Do("/route")
		for _, event := range s.Settle() {
			if event.Kind != story.EventNotice {
				said = append(said, event.String())
			}
		}
		if err != nil || !strings.HasSuffix(strings.Join(said, "\n"), "> take oil\nTaken: flask of oil.\n> use oil on gate") {
			t.Errorf("the route gave %q, %v", said, err)
		}
		if err := s.Load("before-route"); err != nil {
			t.Error(err)
		}

		reload(sound)
		expect(session.Advice{Text: "proved: the game can always be won"})
	})
}

func TestASearcherIsBelievedUnlessItCannotBegin(t *testing.T) {
	wasteful := filesOf(cellar(`function() consume "oil" end`))
	for want, err := range map[string]error{
		"found apart": nil, "the solver has failed: killed": errors.New("killed"),
		"dead end: no win remains after use oil on gate (in cellar)": advice.ErrNotSearched,
	} {
		synctest.Test(t, func(t *testing.T) {
			config := session.Config{Files: wasteful, Load: loadSession, LoadQuietly: loadSession, Solve: true, Saves: t.TempDir()}
			config.Searcher = func(context.Context, advice.Version) (*advice.Findings, error) {
				return &advice.Findings{Faults: []advice.Fault{{Text: "found apart"}}}, err
			}
			s := must(session.Open(config, must(loadSession(wasteful, nil))))
			defer s.Close()
			s.Reload(session.Edit{Files: wasteful})
			if got := <-s.Advice(); got.Text != want {
				t.Errorf("got %q, want %q", got.Text, want)
			}
		})
	}
}
