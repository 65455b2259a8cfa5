package session

import "tallow/core/save"

// behind is an autosave on its way to the disk, if result is not nil.
type behind struct {
	file   *save.File
	result <-chan error
}

// Autosave saves as Close does. It never replaces a game in progress with one that has not begun, or that is over.
func (s *Session) Autosave() {
	if s.awaitBehind(); s.worthAutosaving() {
		s.tellUnsaved(s.Save(AutosaveName))
	}
}

func (s *Session) worthAutosaving() bool {
	ending, _ := s.Story.Ending()
	return s.config.Autosave && s.Story.Inputs() != s.inputs && ending == ""
}

func (s *Session) tellUnsaved(err error) {
	if err != nil {
		s.notify(s.words(cannotAutosave, "{reason}", err.Error()))
	}
}

// autosaveOnArrival waits for the fade, so that the thumbnail shows the new room.
func (s *Session) autosaveOnArrival() {
	if len(s.behind.result) > 0 {
		s.awaitBehind()
	}
	w := s.Story.World()
	if w.Room().ID == s.room || s.Thumbnail != nil && w.Show.Fade() != 0 {
		return
	}
	s.room = w.Room().ID
	if s.config.AutosaveBehind {
		s.autosaveBehind()
	} else {
		s.Autosave()
	}
}

func (s *Session) autosaveBehind() {
	if s.awaitBehind(); !s.worthAutosaving() {
		return
	}
	file, err := s.prepareSave(AutosaveName)
	if s.tellUnsaved(err); err == nil {
		s.behind = behind{file, s.Store.WriteBehind(AutosaveName, file)}
	}
}

func (s *Session) awaitBehind() {
	if b := s.behind; b.result != nil {
		s.behind = behind{}
		err := <-b.result
		if s.tellUnsaved(err); err == nil {
			s.noteWritten(AutosaveName, b.file)
		}
	}
}
