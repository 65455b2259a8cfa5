package session

import (
	"fmt"

	"tallow/core/diag"
	"tallow/core/story"
	"tallow/core/walkthrough"
)

func (s *Session) walkthrough(comment string, journal story.Journal) (string, error) {
	return walkthrough.Format(comment, journal, s.language, s.Story.Rolled())
}

// apologise writes a report that replays a fault, and returns what to tell the player.
func (s *Session) apologise(fault error) string {
	stage := s.game.Stage()
	comment := fmt.Sprintf("An error in %s, version %g. To see it again: tallow test GAME THIS_FILE\n%s",
		stage.Title, stage.Version, diag.Detail(fault))
	journal := s.Story.Journal()
	journal.Steps = append([]story.Step(nil), journal.Steps...)
	for i := range journal.Steps {
		journal.Steps[i].Output = nil // the author's wording may have changed since
	}
	defer s.Story.RestartJournal() // or the next report would stop at this fault
	message := s.words(faultApology)
	text, err := s.walkthrough(comment, journal)
	if err != nil {
		return message
	}
	path, err := s.Store.WriteReport(text)
	if err != nil {
		return message
	}
	return message + "\n" + s.words(faultRequest) + " " + path
}
