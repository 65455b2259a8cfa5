package session

import (
	"time"

	"tallow/core/bundle"
	"tallow/core/save"
	"tallow/core/story"
	"tallow/core/watch"
)

// Reloaded is the text of the notice that an edit is in play.
const Reloaded = "reloaded"

// An Edit is a change to a game's files or to the library's, or the news that they are gone.
type Edit struct {
	Files, Library *bundle.Files
	Err            error
}

type watching struct {
	edits    chan Edit
	stop     chan struct{}
	watchers []*watch.Watcher
}

func (s *Session) startWatching() {
	if !s.config.Watch {
		return
	}
	s.edits, s.stop = make(chan Edit), make(chan struct{})
	err := s.follow(s.config.Files, func(files *bundle.Files) Edit { return Edit{Files: files} })
	if err == nil && s.config.Library != nil {
		err = s.follow(s.config.Library, func(files *bundle.Files) Edit { return Edit{Library: files} })
	}
	if err != nil {
		s.notify("edits will not be reloaded: " + err.Error())
	}
}

func (s *Session) follow(files *bundle.Files, edited func(*bundle.Files) Edit) error {
	watcher, err := watch.Watch(files)
	if err != nil {
		return err
	}
	s.watchers = append(s.watchers, watcher)
	go func(edits chan<- Edit, stop <-chan struct{}) {
		var edit Edit
		var ready chan<- Edit // nil until there is an edit to hand over
		for {
			select {
			case files := <-watcher.Changes():
				edit, ready = edited(files), edits
			case err := <-watcher.Errors():
				edit, ready = Edit{Err: err}, edits
			case ready <- edit:
				ready = nil
			case <-stop:
				return
			}
		}
	}(s.edits, s.stop)
	return nil
}

func (s *Session) stopWatching() {
	if s.stop != nil {
		close(s.stop)
	}
	for _, watcher := range s.watchers {
		watcher.Close()
	}
	s.watching = watching{}
}

// Edits delivers each saved edit, for Reload. It is nil unless the session watches.
func (s *Session) Edits() <-chan Edit { return s.edits }

// Reload puts an edit into play and reports whether that worked. If not, the old version plays on,
// Broken says why, and a fault is among the events.
func (s *Session) Reload(edit Edit) bool {
	if s.stopSolving != nil {
		s.stopSolving()
	}
	s.collect()
	began := time.Now()
	if s.Broken = s.reload(edit); s.Broken != nil {
		s.events = append(s.events, story.Event{Kind: story.EventFault, Err: s.Broken})
		return false
	}
	s.events = append(s.events, story.Event{Kind: story.EventNotice, Text: Reloaded})
	s.arrived = true
	s.edited, s.reloadTime = true, time.Since(began)
	s.startAdvising()
	return true
}

func (s *Session) reload(edit Edit) error {
	if edit.Err != nil {
		return edit.Err
	}
	if edit.Files != nil {
		s.config.Files = edit.Files
	}
	if edit.Library != nil {
		s.config.Library = edit.Library
	}
	game, err := s.config.Load(s.config.Files, s.config.Library)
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
		s.Store = save.Open(s.config.Saves, id)
	}
	s.game.Close()
	s.game, s.room = game, s.Story.World().Room().ID
	return nil
}
