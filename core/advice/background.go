package advice

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"tallow/core/solve"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/walkthrough"
)

const (
	// solveDelay keeps a search out of the way of the first frames, and of a burst of edits.
	solveDelay = 300 * time.Millisecond
	// The times after which the background search and a hint give up.
	solveTime, hintTime = time.Minute, 10 * time.Second
)

// background runs each job on a goroutine and a copy of the game of its own.
type background struct {
	load     Loader
	deadEnds bool
	workers  sync.WaitGroup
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
			b.solve(ctx, solveDelay, load, tell)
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

func (b *background) solve(ctx context.Context, delay time.Duration, load func() (moves.Game, error), tell func(Note)) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(delay):
	}
	// gopher-lua's pool of call frames keeps closed versions alive for two collections, which makes
	// collections rarer still. Two now, while nobody waits, also spare the next reload one.
	runtime.GC()
	defer func() {
		if ctx.Err() == nil {
			runtime.GC()
		}
	}()
	game, err := load()
	if err != nil {
		return
	}
	defer game.Close()
	limited, cancel := context.WithTimeout(ctx, solveTime)
	defer cancel()
	report, err := solve.Solve(limited, game, solve.Options{Nodes: solve.DefaultNodes / 4})
	b.lock.Lock()
	defer b.lock.Unlock()
	if err == nil && ctx.Err() == nil {
		b.compare(report, tell)
	}
}

// compare tells of the first fault that the last search did not have, or that all are gone.
func (b *background) compare(report *solve.Report, tell func(Note)) {
	before, told := b.faults, false
	b.faults = nil
	for _, fault := range report.Faults {
		// A game that has no ending yet is not broken, only unfinished.
		if fault.Kind == solve.Unwinnable && fault.Route == nil && len(report.Unreached.Endings) == 0 {
			continue
		}
		b.faults = append(b.faults, fault.Headline())
		if told || slices.Contains(before, fault.Headline()) {
			continue
		}
		if told, b.route = true, nil; fault.Route != nil {
			b.route = append([]string{fmt.Sprint("/new ", walkthrough.Seed)}, fault.Route.Commands()...)
		}
		tell(Note{Text: fault.Headline(), Routed: b.route != nil})
	}
	if len(before) > 0 && report.Verdict == solve.Proved {
		b.route = nil
		tell(Note{Text: report.Headline()})
	}
}
