package session

// This file has what a Config stands for where it names no store, edits or adviser of its own:
// those of a program on the player's computer. The rest of the package knows none of them.

import (
	"sync"

	"tallow/core/advice"
	"tallow/core/bundle"
	"tallow/core/save"
	"tallow/core/solve/moves"
	"tallow/core/watch"
)

func (c *Config) store(gameID string) *save.Store {
	if c.Store != nil {
		return c.Store(gameID)
	}
	return save.Open(c.Saves, gameID)
}

// adviser returns nil if there is to be none.
func (c *Config) adviser() advice.Adviser {
	load := c.LoadQuietly
	if c.Adviser != nil || load == nil {
		return c.Adviser
	}
	loadVersion := func(version advice.Version) (moves.Game, error) {
		game, err := load(version.Files, version.Library)
		if err != nil {
			return nil, err
		}
		_ = game.SetLanguage(version.Language) // the game in play has taken it
		return game.(moves.Game), nil
	}
	if c.Solve && c.Searcher != nil {
		return advice.Apart(loadVersion, c.Searcher)
	}
	return advice.InBackground(loadVersion, c.Solve)
}

// edits returns the edits to play, if any, and a function that ends them. Some may come despite an error.
func (c *Config) edits() (edits <-chan Edit, stop func(), err error) {
	if c.Edits != nil || !c.Watch {
		return c.Edits, func() {}, nil
	}
	w := &watching{edits: make(chan Edit), stop: make(chan struct{})}
	err = w.follow(c.Files, func(files *bundle.Files) Edit { return Edit{Files: files} })
	if err == nil && c.Library != nil {
		err = w.follow(c.Library, func(files *bundle.Files) Edit { return Edit{Library: files} })
	}
	return w.edits, sync.OnceFunc(func() {
		close(w.stop)
		w.followers.Wait()
	}), err
}

// watching joins the changes to several folders into one stream of edits.
type watching struct {
	edits     chan Edit
	stop      chan struct{}
	followers sync.WaitGroup
}

func (w *watching) follow(files *bundle.Files, edited func(*bundle.Files) Edit) error {
	watcher, err := watch.Eagerly(files)
	if err != nil {
		return err
	}
	w.followers.Go(func() {
		defer watcher.Close()
		var edit Edit
		var ready chan<- Edit // nil until there is an edit to hand over
		for {
			select {
			case files := <-watcher.Changes():
				edit, ready = edited(files), w.edits
				edit.early = watcher.Glimpse(files)
			case err := <-watcher.Errors():
				edit, ready = Edit{Err: err}, w.edits
			case ready <- edit:
				ready = nil
			case <-w.stop:
				return
			}
		}
	})
	return nil
}
