package session

import "slices"

// A hintWriter is a Game that may give hints of its own, from state.
type hintWriter interface {
	WritesHints() bool
	WrittenHints() ([]string, error)
}

// hintWriter returns nil unless the game does.
func (s *Session) hintWriter() hintWriter {
	if game, ok := s.game.(hintWriter); ok && game.WritesHints() {
		return game
	}
	return nil
}

// writtenHint returns the next of the game's own hints for the present, or "" to leave it to the solver.
func (s *Session) writtenHint() string {
	game := s.hintWriter()
	if game == nil {
		return ""
	}
	hints, err := game.WrittenHints()
	if err != nil {
		s.Fail(err)
	}
	if !slices.Equal(hints, s.hinted) {
		s.hinted, s.asked = hints, 0
	}
	if len(hints) == 0 {
		return ""
	}
	s.asked++
	return hints[min(s.asked, len(hints))-1]
}
