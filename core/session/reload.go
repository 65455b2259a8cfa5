package session

import (
	"errors"
	"slices"

	"tallow/core/advice"
	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/story"
)

// Reloaded is the text of the notice that an edit is in play.
const Reloaded = "reloaded"

// An Edit is a change to a game's files or to the library's, or the news that they are gone.
type Edit struct {
	Files, Library *bundle.Files
	Err            error
	// early, if not nil, tells whether the editor had finished when the edit was handed over.
	early interface{ Whole() bool }
}

var errUnfinished = errors.New("the edit is unfinished")

// Edits delivers each saved edit, for Reload. It is nil if none will come.
func (s *Session) Edits() <-chan Edit { return s.edits }

// Reload puts an edit into play and reports whether that worked. If not, the old version plays on,
// Broken says why, and a fault is among the events; or else the editor was still writing, and another edit follows.
func (s *Session) Reload(edit Edit) bool {
	if s.adviser != nil {
		s.adviser.Yield()
	}
	s.collect()
	err := s.reload(edit)
	if errors.Is(err, errUnfinished) {
		return false
	}
	if s.Broken = err; s.Broken != nil {
		s.events = append(s.events, story.Event{Kind: story.EventFault, Err: s.Broken})
		return false
	}
	s.events = append(s.events, story.Event{Kind: story.EventNotice, Text: Reloaded})
	s.arrived = true
	s.version = advice.Version{Files: s.config.Files, Library: s.config.Library, Edited: true}
	s.startAdvising()
	return true
}

func (s *Session) reload(edit Edit) error {
	if edit.Err != nil {
		return edit.Err
	}
	if edit.Files != nil {
		s.warnOfSkipped(edit.Files)
		s.config.Files = edit.Files
	}
	if edit.Library != nil {
		s.config.Library = edit.Library
	}
	files := s.config.Files
	if files != nil {
		files = files.Since(s.version.Files) // so that a picture or a sound that is only half written is refused
	}
	game, err := s.config.Load(files, s.config.Library)
	if edit.early != nil && !edit.early.Whole() {
		if err == nil {
			game.Close()
		}
		return errUnfinished
	}
	if err != nil {
		return err
	}
	if err = game.SetLanguage(s.language); err == nil {
		err = s.Story.Reload(game, s.Try)
	}
	if err != nil {
		game.Close()
		return err
	}
	if id := game.Stage().ID; id != s.game.Stage().ID {
		s.Store = s.config.store(id)
	}
	s.game.Close()
	s.game, s.room = game, s.Story.World().Room().ID
	return nil
}

// warnOfSkipped tells of each thing that an edit has added to the folder but not to the game.
func (s *Session) warnOfSkipped(files *bundle.Files) {
	var known diag.List
	if s.config.Files != nil {
		known = s.config.Files.Skipped()
	}
	for _, warning := range files.Skipped() {
		if !slices.ContainsFunc(known, func(d *diag.Diagnostic) bool { return d.File == warning.File }) {
			s.notify(warning.Detail())
		}
	}
}
