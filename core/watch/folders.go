package watch

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/fsnotify/fsnotify"

	"tallow/core/bundle"
)

// folders listens to a tree of folders, and boils its events down to "something stirred".
type folders struct {
	top       string
	stirred   chan struct{}
	notifier  *fsnotify.Watcher
	listening sync.WaitGroup
	// eventsLost means that fsnotify's own list of watches may be wrong.
	eventsLost atomic.Bool
	watched    map[string]os.FileInfo
}

func newFolders(top string) (*folders, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	f := &folders{top: top, stirred: make(chan struct{}, 1), notifier: notifier}
	f.listening.Go(f.listen)
	return f, nil
}

// listen has a goroutine to itself, because adding a watch can block while an event is unread.
func (f *folders) listen() {
	for {
		select {
		case event, open := <-f.notifier.Events:
			if !open {
				return
			}
			if event.Name == f.top || !bundle.Ignored(filepath.Base(event.Name)) {
				replace(f.stirred, struct{}{})
			}
		case _, open := <-f.notifier.Errors:
			if !open {
				return
			}
			f.eventsLost.Store(true)
			replace(f.stirred, struct{}{})
		}
	}
}

// follow watches the top folder and exactly those named, and reports whether any is new.
// A folder that the system will not watch is left to the heartbeat.
func (f *folders) follow(names []string) (added bool) {
	wanted := map[string]os.FileInfo{}
	for _, name := range append(names, ".") {
		path := filepath.Join(f.top, name)
		if info, err := os.Stat(path); err == nil {
			wanted[path] = info
		}
	}
	// A watch goes with its folder when that is moved, so stale ones are dropped before any is added.
	sound, trusted := map[string]bool{}, !f.eventsLost.Swap(false)
	for _, path := range f.notifier.WatchList() {
		if sound[path] = trusted && os.SameFile(f.watched[path], wanted[path]); !sound[path] {
			_ = f.notifier.Remove(path) // The system may have dropped it already.
		}
	}
	for path := range wanted {
		if !sound[path] && f.notifier.Add(path) == nil {
			added = true
		}
	}
	f.watched = wanted
	return added
}

func (f *folders) close() {
	_ = f.notifier.Close() // There is nothing to be done about a failure.
	f.listening.Wait()
}
