package session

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

// Advice is something that the solver has found out in the background.
type Advice struct {
	Text string
	// Hint is set for the answer to AskHint. Any other advice is for the author.
	Hint bool
	// Routed is set if BeginRoute now leads to the fault that Text names.
	Routed bool
}

const (
	// solveDelay keeps a search out of the way of the first frames, and of a burst of edits.
	solveDelay = 300 * time.Millisecond
	// solvePatience lengthens that for a large game, by so many times its last reload: the search
	// has to load the game again, which cannot be stopped and would hold up the next edit.
	solvePatience = 20
	// The times after which the background search and a hint give up.
	solveTime, hintTime = time.Minute, 10 * time.Second
	// routeSave names the save that BeginRoute makes.
	routeSave = "before-route"
)

// advising is the solver's work beside play. Each job runs on a goroutine and a copy of the game of its own.
type advising struct {
	advice  chan Advice
	workers sync.WaitGroup
	// retire ends the jobs for the version in play.
	retire context.CancelFunc
	// stopSolving ends the search of the version in play, which would slow the loading of the next.
	stopSolving context.CancelFunc
	reloadTime  time.Duration
	hinter      *hinter
	// edited is set by the first reload. Until then a search would only slow the start.
	edited bool

	lock sync.Mutex
	// faults has the headlines of the last search, and route the way to the newest of them.
	faults, route []string
}

// A hinter loads its game when the first hint is asked for.
type hinter struct {
	sync.Mutex
	load   func() (Game, error)
	game   Game
	solver *solve.Hinter
	// retired is closed when its version is no longer in play.
	retired <-chan struct{}
}

// Advice delivers hints that were asked for and, under Config.Solve, news of dead ends.
func (s *Session) Advice() <-chan Advice { return s.advice }

// startAdvising drops all work on an earlier version or language, and starts on the present one.
func (s *Session) startAdvising() {
	game, solvable := s.game.(moves.Game)
	if s.config.LoadQuietly == nil || !solvable {
		return
	}
	if s.retire != nil {
		s.retire()
	} else {
		s.advice = make(chan Advice, 16)
	}
	config, language := s.config, s.language
	load := func() (Game, error) {
		game, err := config.LoadQuietly(config.Files, config.Library)
		if err == nil {
			_ = game.SetLanguage(language) // the game in play has taken it
		}
		return game, err
	}
	ctx, retire := context.WithCancel(context.Background())
	h := &hinter{load: load, retired: ctx.Done()}
	s.retire, s.hinter, s.Hint = retire, h, nil
	s.workers.Go(h.closeWhenRetired)
	if game.Hints() {
		s.Hint = func() string { return <-s.askHint() }
	}
	if config.Solve && s.edited {
		delay := max(solveDelay, solvePatience*s.reloadTime)
		ctx, s.stopSolving = context.WithCancel(ctx)
		s.workers.Go(func() {
			defer survive(func(cause any) { s.advise(Advice{Text: fmt.Sprint("the solver has failed: ", cause)}) })
			s.solve(ctx, delay, load)
		})
	}
}

// survive, deferred, keeps a bug in a background search from ending play.
func survive(tell func(cause any)) {
	if cause := recover(); cause != nil {
		tell(cause)
	}
}

func (s *Session) stopAdvising() {
	if s.retire != nil {
		s.retire()
	}
	s.workers.Wait()
}

// advise never waits: advice that nobody collects is not worth holding a job for.
func (a *advising) advise(advice Advice) {
	select {
	case a.advice <- advice:
	default:
	}
}

// AskHint has a hint for the present moment delivered by Advice, where Hint would wait for it.
// It does nothing if Hint is nil.
func (s *Session) AskHint() {
	if s.Hint != nil {
		answer := s.askHint()
		s.workers.Go(func() { s.advise(Advice{Text: <-answer, Hint: true}) })
	}
}

func (s *Session) askHint() <-chan string {
	answer, h, moment := make(chan string, 1), s.hinter, s.Story.Snapshot()
	none := s.game.Translate("There is no hint for now.")
	s.workers.Go(func() {
		defer survive(func(any) { answer <- none })
		if text, err := h.hint(moment); err == nil {
			answer <- text
		} else {
			answer <- none
		}
	})
	return answer
}

func (h *hinter) hint(moment *story.Snapshot) (string, error) {
	h.Lock()
	defer h.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), hintTime)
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
		h.game, h.solver = game, solve.NewHinter(game.(moves.Game))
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

func (a *advising) solve(ctx context.Context, delay time.Duration, load func() (Game, error)) {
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
	report, err := solve.Solve(limited, game.(moves.Game), solve.Options{Nodes: solve.DefaultNodes / 4})
	a.lock.Lock()
	defer a.lock.Unlock()
	if err == nil && ctx.Err() == nil {
		a.compare(report)
	}
}

// compare tells of the first fault that the last search did not have, or that all are gone.
func (a *advising) compare(report *solve.Report) {
	before, told := a.faults, false
	a.faults = nil
	for _, fault := range report.Faults {
		// A game that has no ending yet is not broken, only unfinished.
		if fault.Kind == solve.Unwinnable && fault.Route == nil && len(report.Unreached.Endings) == 0 {
			continue
		}
		a.faults = append(a.faults, fault.Headline())
		if told || slices.Contains(before, fault.Headline()) {
			continue
		}
		if told, a.route = true, nil; fault.Route != nil {
			a.route = append([]string{fmt.Sprint("/new ", walkthrough.Seed)}, fault.Route.Commands()...)
		}
		a.advise(Advice{Text: fault.Headline(), Routed: a.route != nil})
	}
	if len(before) > 0 && report.Verdict == solve.Proved {
		a.route = nil
		a.advise(Advice{Text: report.Headline()})
	}
}

// BeginRoute returns the commands that start a new game and lead to the fault that Advice last
// told of, or nil. It first saves the present as "before-route".
func (s *Session) BeginRoute() []string {
	s.lock.Lock()
	route := s.route
	s.lock.Unlock()
	if route == nil {
		return nil
	}
	if err := s.Save(routeSave); err != nil {
		s.notify("cannot save: " + err.Error())
	} else {
		s.notify("where you were is saved as " + routeSave)
	}
	return route
}

// playRoute is /route: it plays BeginRoute's commands at once.
func (s *Session) playRoute() error {
	route := s.BeginRoute()
	if route == nil {
		return story.Refusal("The solver has no route to show.")
	}
	for _, command := range route {
		s.emit(story.EventNote, "> "+command)
		if err := s.Do(command); err != nil {
			return err
		}
		s.Story.Settle()
	}
	return nil
}
