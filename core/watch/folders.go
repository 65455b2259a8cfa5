package watch

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fsnotify/fsnotify"

	"tallow/core/bundle"
)

// folders listens to a tree of folders, and boils its events down to "something stirred", and where.
type folders struct {
	top       string
	stirred   chan struct{}
	notifier  *fsnotify.Watcher
	listening sync.WaitGroup
	// eventsLost means that fsnotify's own list of watches may be wrong.
	eventsLost atomic.Bool
	watched    map[string]os.FileInfo

	lock sync.Mutex
	// touched has the names in the events since takeTouched; "." stands for any file.
	touched map[string]bool
}

func newFolders(top string) (*folders, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	f := &folders{top: top, stirred: make(chan struct{}, 1), notifier: notifier, touched: map[string]bool{".": true}}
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
				name, _ := filepath.Rel(f.top, event.Name) // An empty name is no file's, and so stands for any too.
				f.stir(filepath.ToSlash(name))
			}
		case _, open := <-f.notifier.Errors:
			if !open {
				return
			}
			f.eventsLost.Store(true)
			f.stir(".")
		}
	}
}

func (f *folders) stir(name string) {
	f.lock.Lock()
	f.touched[name] = true
	f.lock.Unlock()
	replace(f.stirred, struct{}{})
}

func (f *folders) peekTouched() []string {
	f.lock.Lock()
	defer f.lock.Unlock()
	return slices.Collect(maps.Keys(f.touched))
}

func (f *folders) takeTouched() []string {
	f.lock.Lock()
	defer f.lock.Unlock()
	defer clear(f.touched)
	return slices.Collect(maps.Keys(f.touched))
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
