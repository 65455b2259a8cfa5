package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"tallow/core/save"
	"tallow/core/story"
)

// The saves that the engine names itself.
const (
	AutosaveName  = "autosave"
	quickSaveName = "quicksave"
)

type saving struct {
	// room is the hero's room at the last autosave.
	room string
	// inputs is the story's count of inputs when a game was begun or loaded.
	inputs int
	// arrived is set by a load or a reload, after which a terminal describes an open screen again.
	arrived bool
	// unknown is what the loaded save held that this release does not know.
	unknown map[string]json.RawMessage
}

// begin notes that a game has just been begun or loaded.
func (s *Session) begin() {
	s.heading = ""
	s.saving = saving{room: s.Story.World().Room().ID, inputs: s.Story.Inputs()}
}

// Save stores the present moment, whatever is going on. A save of that name which the game refuses
// is first put aside.
func (s *Session) Save(name string) error {
	s.awaitBehind()
	file, err := s.prepareSave(name)
	if err == nil {
		err = s.Store.Write(name, file)
	}
	if err == nil {
		s.noteWritten(name, file)
	}
	return err
}

func (s *Session) noteWritten(name string, file *save.File) {
	s.written[name] = [2]digest{digestOf(file.Story), s.written[name][0]}
}

func (s *Session) prepareSave(name string) (*save.File, error) {
	moment, err := json.Marshal(s.Story.Snapshot())
	if err != nil {
		return nil, err
	}
	file := &save.File{Version: s.game.Stage().Version, Story: moment, Unknown: s.unknown}
	file.Title, _ = s.game.Heading() // a save with no title is better than none
	if lines := s.Story.Earlier(); len(lines) > 0 {
		file.Log, _ = json.Marshal(lines) // strings always encode
	}
	if s.Thumbnail != nil {
		file.Thumbnail = s.Thumbnail()
	}
	return file, s.keepRefused(name)
}

// Load goes to a save. If it is refused, play goes on as it was.
func (s *Session) Load(name string) error {
	s.awaitBehind()
	read := s.Store.Read
	if original, ok := strings.CutSuffix(name, " (backup)"); ok {
		read, name = s.Store.ReadBackup, original
	}
	file, err := read(name)
	if err != nil {
		return s.unloaded(name, err)
	}
	if err := s.restore(file.Story); err != nil {
		delete(s.written, name)
		return s.unloaded(name, refusal(name, err))
	}
	var lines []story.Line
	if json.Unmarshal(file.Log, &lines) == nil { // a save is good without them
		s.Story.Recall(lines)
	}
	s.unknown = file.Unknown
	return nil
}

// Moment returns the snapshot in a save's story.
func Moment(data []byte) (*story.Snapshot, error) {
	var snapshot story.Snapshot
	err := json.Unmarshal(data, &snapshot)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("it is damaged: %q cannot hold this %.40s", cmp.Or(wrong.Field, "story"), wrong.Value)
	} else if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return &snapshot, nil
}

func (s *Session) restore(data []byte) error {
	snapshot, err := Moment(data)
	if err == nil {
		err = s.Story.Restore(snapshot)
	}
	if err == nil {
		s.begin()
		s.arrived = true
	}
	return err
}
