package advice

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"tallow/core/solve"
	"tallow/core/solve/moves"
	"tallow/core/story"
)

const (
	// solveDelay keeps a search out of the way of the first frames, and of a burst of edits.
	solveDelay = 300 * time.Millisecond
	// hintTime is how long the search for a hint may take.
	hintTime = 10 * time.Second
)

// background runs each job on a goroutine and a copy of the game of its own.
type background struct {
	load     Loader
	deadEnds bool
	// apart, if set, searches in place of a goroutine.
	apart   Searcher
	workers sync.WaitGroup
	// retire ends the jobs for the version in play, and stopSolving its search alone.
	retire, stopSolving context.CancelFunc
	hinter              *hinter

	lock sync.Mutex
	// faults has the headlines of the last search, and route the way to the newest of them.
	faults, route []string
}

// InBackground returns an Adviser that works on goroutines of this process. With deadEnds it
// searches the whole game after each edit; otherwise it only gives hints.
func InBackground(load Loader, deadEnds bool) Adviser {
	return &background{load: load, deadEnds: deadEnds, retire: func() {}, stopSolving: func() {}}
}

// Apart is InBackground with deadEnds, but leaves that search to a Searcher whenever it can begin one.
func Apart(load Loader, search Searcher) Adviser {
	return &background{load: load, deadEnds: true, apart: search, retire: func() {}, stopSolving: func() {}}
}

func (b *background) Follow(version Version, tell func(Note)) {
	b.retire()
	load := func() (moves.Game, error) { return b.load(version) }
	ctx, retire := context.WithCancel(context.Background())
	b.retire, b.hinter = retire, &hinter{load: load, retired: ctx.Done()}
	b.workers.Go(b.hinter.closeWhenRetired)
	// Until the first edit, a search would only slow the start.
	if b.deadEnds && version.Edited {
		ctx, b.stopSolving = context.WithCancel(ctx)
		b.workers.Go(func() {
			defer survive(func(cause any) { tell(Note{Text: fmt.Sprint("the solver has failed: ", cause)}) })
			b.solve(ctx, version, tell)
		})
	}
}

// survive, deferred, keeps a bug in a background search from ending play.
func survive(tell func(cause any)) {
	if cause := recover(); cause != nil {
		tell(cause)
	}
}

func (b *background) Yield() { b.stopSolving() }

func (b *background) Close() {
	b.retire()
	b.workers.Wait()
}

func (b *background) Route() []string {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.route
}

func (b *background) Hint(moment *story.Snapshot, answer func(string, error)) {
	h := b.hinter
	b.workers.Go(func() {
		defer survive(func(cause any) { answer("", fmt.Errorf("the solver has failed: %v", cause)) })
		answer(h.hint(moment))
	})
}

// A hinter loads its game when the first hint is asked for.
type hinter struct {
	sync.Mutex
	load   func() (moves.Game, error)
	game   moves.Game
	solver *solve.Hinter
	// retired is closed when its version is no longer in play.
	retired <-chan struct{}
}

// hintLimit is longer in a browser, which runs a search several times slower, and perhaps on a phone.
func hintLimit() time.Duration {
	if runtime.GOOS == "js" {
		return 4 * hintTime
	}
	return hintTime
}

func (h *hinter) hint(moment *story.Snapshot) (string, error) {
	h.Lock()
	defer h.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), hintLimit())
	defer cancel()
	select {
	case <-h.retired:
		return "", context.Canceled
	default:
	}
	go func() {
		select {
		case <-h.retired:
			cancel()
		case <-ctx.Done():
		}
	}()
	if h.game == nil {
		game, err := h.load()
		if err != nil {
			return "", err
		}
		h.game, h.solver = game, solve.NewHinter(game)
	}
	return h.solver.Hint(ctx, moment)
}

func (h *hinter) closeWhenRetired() {
	<-h.retired
	h.Lock()
	defer h.Unlock()
	if h.game != nil {
		h.game.Close()
	}
}

func (b *background) solve(ctx context.Context, version Version, tell func(Note)) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(solveDelay):
	}
	found, err := (*Findings)(nil), ErrNotSearched
	if b.apart != nil {
		found, err = b.apart(ctx, version)
	}
	if errors.Is(err, ErrNotSearched) && ctx.Err() == nil {
		found, err = b.searchHere(ctx, version), nil
	}
	b.lock.Lock()
	defer b.lock.Unlock()
	switch {
	case ctx.Err() != nil:
	case err != nil:
		tell(Note{Text: fmt.Sprint("the solver has failed: ", err)})
	case found != nil:
		b.compare(found, tell)
	}
}

func (b *background) searchHere(ctx context.Context, version Version) *Findings {
	// gopher-lua's pool of call frames keeps closed versions alive for two collections, which makes
	// collections rarer still. Two now, while nobody waits, also spare the next reload one.
	runtime.GC()
	defer func() {
		if ctx.Err() == nil {
			runtime.GC()
		}
	}()
	game, err := b.load(version)
	if err != nil {
		return nil
	}
	defer game.Close()
	return Search(ctx, game)
}

// compare tells of the first fault that the last search did not have, or that all are gone.
func (b *background) compare(found *Findings, tell func(Note)) {
	before, told := b.faults, false
	b.faults = nil
	for _, fault := range found.Faults {
		if b.faults = append(b.faults, fault.Text); !told && !slices.Contains(before, fault.Text) {
			told, b.route = true, fault.Route
			tell(Note{Text: fault.Text, Routed: b.route != nil})
		}
	}
	if len(before) > 0 && found.Proof != "" {
		b.route = nil
		tell(Note{Text: found.Proof})
	}
}
