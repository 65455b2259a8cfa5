package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tallow/core/diag"
	"tallow/core/story"
	"tallow/core/walkthrough"
)

// What a packed game says, in the player's language, when a handler fails.
const (
	FaultApology = "Sorry, something went wrong in the game. That action has been undone, and you can play on."
	FaultRequest = "The game's author would be glad of this report:"
)

type recording struct {
	// recorded is the story's count of inputs when the file was last written.
	recorded int
}

// startRecording keeps a file that is in the way as a backup, and makes sure that a new one can be written.
func (s *Session) startRecording() error {
	name := s.config.Record
	if name == "" {
		return nil
	}
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(name), 0o777)
	case err == nil && info.Mode().IsRegular() && info.Size() > 0:
		err = os.Rename(name, name+".bak")
	}
	if err == nil {
		err = os.WriteFile(name, nil, 0o666)
	}
	if err != nil {
		return diag.At(name, 0, "cannot record here: %v", errors.Unwrap(err))
	}
	return nil
}

// record writes the file again whenever a command has played out, so that a crash loses little.
func (s *Session) record(last bool) {
	if s.config.Record == "" || !last && (s.recorded == s.Story.Inputs() || !s.Story.Settled()) {
		return
	}
	s.recorded = s.Story.Inputs()
	text, err := s.walkthrough("Recorded from play.", s.Story.Journal())
	if err == nil {
		err = os.WriteFile(s.config.Record, []byte(text), 0o666)
	}
	if err != nil {
		s.notify("cannot record: " + err.Error())
	}
}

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
	message := s.game.Translate(FaultApology)
	text, err := s.walkthrough(comment, journal)
	if err != nil {
		return message
	}
	path, err := s.Store.WriteReport(text)
	if err != nil {
		return message
	}
	return message + "\n" + s.game.Translate(FaultRequest) + " " + path
}
