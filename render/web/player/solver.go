//go:build js

package player

import (
	"errors"
	"syscall/js"
	"time"

	"tallow/core/advice"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/render/web/internal/layout"
)

// workerPatience is how long a hint may take, the start of its worker included.
const workerPatience = time.Minute

var errNoAnswer = errors.New("the search has ended without an answer")

// A job is what a worker is sent: a Moment to give a hint for, or else a version to follow.
type job struct {
	Files    layout.Version
	Language string
	Edited   bool
	DeadEnds bool

	Moment *story.Snapshot
	Number int
}

// A finding is what a worker sends back: the hint of that Number, or else a Note with its Route.
// The page sends Lost for a worker that has failed.
type finding struct {
	Number       int
	Note         advice.Note
	Route        []string
	Failed, Lost bool
}

// solveForPage is the whole of a worker.
func solveForPage(load Loader) {
	send, jobs := inbox[job]()
	host.Call("connect", send)
	report := func(f finding) { host.Call("report", encode(f)) }
	var game remote
	var adviser advice.Adviser
	for j := range jobs {
		if j.Moment != nil {
			adviser.Hint(j.Moment, func(text string, err error) {
				report(finding{Number: j.Number, Note: advice.Note{Text: text}, Failed: err != nil})
			})
			continue
		}
		if adviser == nil {
			adviser = advice.InBackground(func(version advice.Version) (moves.Game, error) {
				if version.Files == nil {
					return nil, errNoAnswer
				}
				loaded, err := load(version.Files, true, &game.sounds, nil)
				if err != nil {
					return nil, err
				}
				_ = loaded.SetLanguage(version.Language) // The game in play has taken it.
				return loaded.(moves.Game), nil
			}, j.DeadEnds)
		}
		files, _ := game.open(j.Files) // With none, each job fails.
		adviser.Follow(advice.Version{Files: files, Language: j.Language, Edited: j.Edited}, func(note advice.Note) {
			go func() { report(finding{Note: note, Route: adviser.Route()}) }() // Route waits until telling is over.
		})
	}
}

// workers is an advice.Adviser whose searches run off the page's one thread. Hints have a worker to
// themselves, because a worker reads no message while it searches.
type workers struct {
	// files is the version in play, or the one that is being reloaded.
	files    layout.Version
	deadEnds bool

	following        job
	tell             func(advice.Note)
	hinter, searcher js.Value
	send             js.Func
	asked            int
	waiting          map[int]func(string, error)
	route            []string
}

func newWorkers(files layout.Version, deadEnds bool) *workers {
	send, findings := inbox[finding]()
	w := &workers{files: files, deadEnds: deadEnds, send: send, waiting: map[int]func(string, error){}}
	go func() {
		for f := range findings {
			w.take(f)
		}
	}()
	return w
}

func (w *workers) take(f finding) {
	answer := w.waiting[f.Number]
	delete(w.waiting, f.Number)
	switch {
	case f.Lost:
		w.Close()
	case f.Number == 0:
		w.route = f.Route
		w.tell(f.Note)
	case answer != nil && f.Failed:
		answer("", errNoAnswer)
	case answer != nil:
		answer(f.Note.Text, nil)
	}
}

func (w *workers) post(worker *js.Value, j job) {
	if worker.IsUndefined() {
		*worker = host.Call("startWorker", w.send)
	}
	worker.Call("postMessage", map[string]any{"job": encode(j)})
}

func (w *workers) Follow(version advice.Version, tell func(advice.Note)) {
	w.endHints()
	w.tell = tell
	w.following = job{Files: w.files, Language: version.Language, Edited: version.Edited}
	if w.deadEnds && version.Edited {
		search := w.following
		search.DeadEnds = true
		w.post(&w.searcher, search)
	}
}

// Yield has nothing to do, since no search shares the page's thread.
func (*workers) Yield() {}

func (w *workers) Hint(moment *story.Snapshot, answer func(string, error)) {
	if w.hinter.IsUndefined() {
		w.post(&w.hinter, w.following)
	}
	w.asked++
	number := w.asked
	w.waiting[number] = answer
	w.post(&w.hinter, job{Moment: moment, Number: number})
	time.AfterFunc(workerPatience, func() {
		if w.waiting[number] != nil {
			w.endHints()
		}
	})
}

func (w *workers) Route() []string { return w.route }

func (w *workers) Close() {
	w.endHints()
	terminate(&w.searcher)
}

func (w *workers) endHints() {
	terminate(&w.hinter)
	for number, answer := range w.waiting {
		delete(w.waiting, number)
		answer("", errNoAnswer)
	}
}

func terminate(worker *js.Value) {
	if !worker.IsUndefined() {
		worker.Call("terminate")
		*worker = js.Undefined()
	}
}
