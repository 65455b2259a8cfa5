package watch

import (
	"slices"
	"time"

	"tallow/core/bundle"
)

// Eagerly is Watch for a caller who takes long over each change, and wants to begin at once. A
// snapshot may then be of a save that is still going on: see Glimpse.
func Eagerly(files *bundle.Files) (*Watcher, error) {
	eager := usualPace
	eager.early = time.Millisecond
	return watch(files, eager)
}

// A Glimpse is a snapshot that was taken before events had paused.
type Glimpse struct {
	files  *bundle.Files
	judged chan struct{}
	whole  bool
}

// Glimpse returns nil unless the snapshot that Changes has just given is one.
func (w *Watcher) Glimpse(files *bundle.Files) *Glimpse {
	if g := w.glimpse.Load(); g != nil && g.files == files {
		return g
	}
	return nil
}

// Whole waits a few milliseconds at most, and reports whether the save had ended. If not, another
// snapshot follows. It is true of nil.
func (g *Glimpse) Whole() bool {
	if g == nil {
		return true
	}
	<-g.judged
	return g.whole
}

// lookEarly delivers what the events so far have changed, if that is quick to find and looks finished.
func (w *Watcher) lookEarly() {
	touched := w.folders.peekTouched()
	if !w.current || w.owing || slices.ContainsFunc(touched, func(name string) bool { return !w.files.Has(name) }) {
		return
	}
	if next, changed, err := w.files.RefreshOnly(touched); err == nil && len(changed) > 0 && !seemsUnfinished(w.files, next, changed) {
		w.files, w.unjudged = next, &Glimpse{files: next, judged: make(chan struct{})}
		w.glimpse.Store(w.unjudged)
		replace(w.changes, next)
	}
}

// judge settles the glimpse that is waiting, if any.
func (w *Watcher) judge(whole bool) {
	if g := w.unjudged; g != nil {
		g.whole, w.owing, w.unjudged = whole, !whole, nil
		close(g.judged)
	}
}
