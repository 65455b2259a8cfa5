package session

import (
	"encoding/json"
	"fmt"
	"strings"

	"tallow/core/diag"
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
	// unsaved says whether the player has done anything since a game was begun or loaded.
	unsaved bool
	// arrived is set by a load or a reload, after which a terminal describes an open screen again.
	arrived bool
	// unknown is what the loaded save held that this release does not know.
	unknown map[string]json.RawMessage
}

// Save stores the present moment, whatever is going on.
func (s *Session) Save(name string) error {
	moment, err := json.Marshal(s.Story.Snapshot())
	if err != nil {
		return err
	}
	file := &save.File{Version: s.game.Stage().Version, Story: moment, Unknown: s.unknown}
	file.Title, _ = s.game.Heading() // a save with no title is better than none
	if s.Thumbnail != nil {
		file.Thumbnail = s.Thumbnail()
	}
	return s.Store.Write(name, file)
}

// Load goes to a save. If it is refused, play goes on as it was.
func (s *Session) Load(name string) error {
	read := s.Store.Read
	if original, ok := strings.CutSuffix(name, " (backup)"); ok {
		read, name = s.Store.ReadBackup, original
	}
	file, err := read(name)
	if err != nil {
		return err
	}
	if err := s.restore(file.Story); err != nil {
		cause := diag.From(err)[0]
		return &diag.Diagnostic{File: name + ".json", Message: "cannot load the save: " + cause.Error(), Hint: cause.Hint}
	}
	s.unknown = file.Unknown
	return nil
}

// Moment returns the snapshot in a save's story.
func Moment(data []byte) (*story.Snapshot, error) {
	var snapshot story.Snapshot
	if err := json.Unmarshal(data, &snapshot); err != nil {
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
		s.saving = saving{room: s.Story.World().Room().ID, arrived: true}
	}
	return err
}

// autosaveOnArrival waits for the fade, so that the thumbnail shows the new room.
func (s *Session) autosaveOnArrival() {
	w := s.Story.World()
	if room := w.Room().ID; room != s.room && (s.Thumbnail == nil || w.Show.Fade() == 0) {
		s.room = room
		s.autosave()
	}
}

// autosave never replaces a game in progress with one that has not begun, or that is over.
func (s *Session) autosave() {
	if ending, _ := s.Story.Ending(); !s.config.Autosave || !s.unsaved || ending != "" {
		return
	}
	if err := s.Save(AutosaveName); err != nil {
		s.notify("cannot autosave: " + err.Error())
	}
}
