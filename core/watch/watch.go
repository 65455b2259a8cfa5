// Package watch tells when a game's files have changed.
//
// Editors save in many ways, and the system may drop events, so an event is taken only as a reason
// to look: what changed is always decided by comparing contents.
package watch

import (
	"sync"
	"sync/atomic"
	"time"

	"tallow/core/bundle"
	"tallow/core/diag"
)

// pace holds the waits of a Watcher.
type pace struct {
	// quiet is how long events must pause before the folder is read, and longest how long a
	// stream of them can put that off.
	quiet, longest time.Duration
	// early, if not 0, is how soon after the first event a Glimpse is taken.
	early time.Duration
	// patience is how long a file may be empty or missing before that is believed.
	patience time.Duration
	// retry is how often the folder is read while events cannot be relied on.
	retry time.Duration
	// heartbeat is how often it is read in any case: shared and network folders send no events.
	heartbeat time.Duration
	// looked, if set, is given the time at which the latest finished look began.
	looked chan time.Time
}

var usualPace = pace{
	quiet: 8 * time.Millisecond, longest: 500 * time.Millisecond, patience: 400 * time.Millisecond,
	retry: 100 * time.Millisecond, heartbeat: 2 * time.Second,
}

// A Watcher follows one game's folder.
type Watcher struct {
	changes chan *bundle.Files
	errors  chan error
	stop    chan struct{}
	once    sync.Once
	running sync.WaitGroup
	folders *folders
	glimpse atomic.Pointer[Glimpse]

	// The rest belongs to the watcher's goroutine.
	pace      pace
	files     *bundle.Files
	doubtFrom time.Time
	failed    bool
	postponed bool
	unjudged  *Glimpse
	// owing is set from a glimpse that was not whole until the next delivery.
	owing bool
	// current is set if files took in all that the last look saw.
	current bool
	// wholeAt is when the whole folder was last read, and wholeTook how long that took.
	wholeAt   time.Time
	wholeTook time.Duration
}

// Watch reports every change made after files was opened. A game that is not in a folder never
// changes. The caller must Close the watcher.
func Watch(files *bundle.Files) (*Watcher, error) { return watch(files, usualPace) }

func watch(files *bundle.Files, pace pace) (*Watcher, error) {
	w := &Watcher{
		changes: make(chan *bundle.Files, 1), errors: make(chan error, 1), stop: make(chan struct{}),
		pace: pace, files: files,
	}
	if files.Dir() == "" {
		return w, nil
	}
	var err error
	if w.folders, err = newFolders(files.Dir()); err != nil {
		return nil, diag.At(files.Dir(), 0, "edits cannot be followed: %v", err).
			WithHint("close some programs, or raise the system's limit on file watchers")
	}
	w.running.Go(w.run)
	return w, nil
}

// Changes delivers the latest snapshot when contents have changed; one that is not taken is
// replaced by the next. After an error it delivers the first good snapshot, changed or not.
// The channel is never closed.
func (w *Watcher) Changes() <-chan *bundle.Files { return w.changes }

// Errors tells, once, that the folder or its game.lua has stayed away. Watching goes on.
// The channel need not be read, and is never closed.
func (w *Watcher) Errors() <-chan error { return w.errors }

// Close stops the watcher and waits for it. It may be called more than once.
func (w *Watcher) Close() {
	w.once.Do(func() {
		close(w.stop)
		w.running.Wait()
		if w.folders != nil {
			w.folders.close()
		}
	})
}

func (w *Watcher) run() {
	w.folders.follow(w.files.Folders())
	// The first look only catches edits made while starting, and should not slow a large game's start.
	const perFile = 50 * time.Microsecond
	timer := time.NewTimer(w.pace.retry + perFile*time.Duration(len(w.files.Names())))
	defer timer.Stop()
	defer w.judge(false)
	var firstEvent, lastEvent time.Time
	var early <-chan time.Time
	for {
		select {
		case <-w.stop:
			return
		case <-w.folders.stirred:
			now := time.Now()
			if firstEvent.IsZero() {
				// A stream of events that has outlasted a look gets no glimpse, which would only displace that look.
				if firstEvent = now; w.pace.early > 0 && now.Sub(lastEvent) > w.pace.quiet {
					early = time.After(w.pace.early)
				}
			}
			if lastEvent = now; now.Sub(firstEvent) > w.pace.quiet {
				w.judge(false)
			}
			if now.Sub(firstEvent) < w.pace.longest {
				timer.Reset(w.pace.quiet)
			}
		case <-early:
			w.lookEarly()
		case <-timer.C:
			firstEvent, early = time.Time{}, nil
			began := time.Now()
			if timer.Reset(w.look()); w.pace.looked != nil {
				replace(w.pace.looked, began)
			}
		}
	}
}

// look reads the folder, delivers what is new, and returns how soon to look again.
func (w *Watcher) look() time.Duration {
	next, changed, err := w.refresh()
	w.judge(err == nil && len(changed) == 0)
	w.current = false
	if err != nil {
		if !w.inDoubt() && !w.failed {
			w.failed = true
			replace(w.errors, err)
		}
		return w.pace.retry
	}
	if w.postponed = w.folders.follow(next.Folders()) && !w.postponed; w.postponed {
		// A new folder may still be filling, and nothing was listening to it until now.
		return w.pace.quiet
	}
	if seemsUnfinished(w.files, next, changed) && w.inDoubt() {
		return w.pace.retry
	}
	if len(changed) > 0 || w.failed || w.owing {
		drain(w.errors)
		replace(w.changes, next)
	}
	w.files, w.doubtFrom, w.failed, w.owing, w.current = next, time.Time{}, false, false, true
	return w.heartbeat()
}

// refresh reads only the files that events have named, if those can be trusted to be all.
func (w *Watcher) refresh() (*bundle.Files, []string, error) {
	// Events that keep coming put a whole reading off, but not for ever.
	const longestWithout = 10
	if touched := w.folders.takeTouched(); w.current && len(touched) > 0 && time.Since(w.wholeAt) < longestWithout*w.heartbeat() {
		return w.files.RefreshOnly(touched)
	}
	w.wholeAt = time.Now()
	defer func() { w.wholeTook = time.Since(w.wholeAt) }()
	return w.files.Refresh()
}

// heartbeat is slower for a game so large that reading its folder would take over a hundredth of the time.
func (w *Watcher) heartbeat() time.Duration { return max(w.pace.heartbeat, 100*w.wholeTook) }

// inDoubt starts the wait for a save to finish, and reports whether it is still running.
func (w *Watcher) inDoubt() bool {
	if w.doubtFrom.IsZero() {
		w.doubtFrom = time.Now()
	}
	return time.Since(w.doubtFrom) < w.pace.patience
}

// seemsUnfinished reports whether a file has vanished or is empty, as in the middle of a save.
func seemsUnfinished(before, now *bundle.Files, changed []string) bool {
	for _, name := range changed {
		if !now.Has(name) {
			return true
		}
		// A new empty file takes nothing away, so it holds up no other edit.
		if (before.Has(name) || len(changed) == 1) && isEmpty(now, name) {
			return true
		}
	}
	return false
}

func isEmpty(files *bundle.Files, name string) bool {
	data, err := files.Read(name)
	return err == nil && len(data) == 0
}

// replace is for a channel of capacity one with a single sender.
func replace[T any](channel chan T, value T) {
	drain(channel)
	channel <- value
}

func drain[T any](channel chan T) {
	select {
	case <-channel:
	default:
	}
}
