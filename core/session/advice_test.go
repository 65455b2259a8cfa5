package session_test

import (
	"errors"
	"slices"
	"testing"

	"tallow/core/advice"
	"tallow/core/session"
	"tallow/core/story"
)

// A scripted adviser notes what it is asked, and gives its hints in order.
type scripted struct {
	calls []string
	tell  func(advice.Note)
	hints []string
}

func (a *scripted) Follow(version advice.Version, tell func(advice.Note)) {
	a.calls, a.tell = append(a.calls, map[bool]string{false: "follow", true: "follow an edit"}[version.Edited]), tell
}

func (a *scripted) Yield()          { a.calls = append(a.calls, "yield") }
func (a *scripted) Close()          { a.calls = append(a.calls, "close") }
func (a *scripted) Route() []string { return []string{"/new 1", "walk out"} }

func (a *scripted) Hint(_ *story.Snapshot, answer func(string, error)) {
	if len(a.hints) == 0 {
		answer("", errors.New("none is left"))
		return
	}
	answer(a.hints[0], nil)
	a.hints = a.hints[1:]
}

func TestTheGivenAdviserFollowsTheGame(t *testing.T) {
	adviser := &scripted{hints: []string{"Ring it.", "Go east."}}
	s := open(t, twoRooms, newMemory(), func(c *session.Config) { c.Adviser = adviser })
	if got := s.play("/hint"); got != "Ring it." {
		t.Errorf("/hint gave %q", got)
	}
	s.AskHint()
	s.AskHint()
	adviser.tell(advice.Note{Text: "dead end", Routed: true})
	for _, want := range []session.Advice{
		{Text: "Go east.", Hint: true}, {Text: "There is no hint for now.", Hint: true}, {Text: "dead end", Routed: true},
	} {
		if got := <-s.Advice(); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}

	s.play("use bell", "/route")
	s.expect("state.rung == 0")
	s.play("/load before-route")
	s.expect("state.rung == 1")

	s.Reload(session.Edit{Files: filesOf("oops")})
	s.Reload(session.Edit{Files: filesOf(twoRooms)})
	s.Close()
	if want := []string{"follow", "yield", "yield", "follow an edit", "close"}; !slices.Equal(adviser.calls, want) {
		t.Errorf("the adviser was told %q, want %q", adviser.calls, want)
	}
}
