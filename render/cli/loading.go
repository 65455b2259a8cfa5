package cli

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"tallow/core/bundle"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/render/text"
)

// firstLoad returns the loader for the version that a window opens with.
func (a *app) firstLoad(config session.Config) session.Loader {
	if a.LoadToShow == nil {
		return config.Load
	}
	return func(files, library *bundle.Files) (session.Game, error) {
		return a.LoadToShow(files, library, config.Packed, a.notice)
	}
}

// hurried makes loaders put garbage collection off until their game is likely to be shown, since someone is waiting.
// After a reload they then collect twice, as it takes that to free what gopher-lua's pools hold of the old version.
func hurried() func(session.Loader) session.Loader {
	const percent, showing = 400, 50 * time.Millisecond
	var loads atomic.Int64
	usual := debug.SetGCPercent(percent)
	relax := time.AfterFunc(time.Hour, func() {
		latest := loads.Load()
		for n := 0; n < 2 && latest > 1 && loads.Load() == latest; n++ {
			runtime.GC()
		}
		if loads.Load() == latest {
			debug.SetGCPercent(usual)
		}
	})
	return func(load session.Loader) session.Loader {
		return func(files, library *bundle.Files) (session.Game, error) {
			loads.Add(1)
			relax.Stop()
			debug.SetGCPercent(percent)
			defer relax.Reset(showing)
			return load(files, library)
		}
	}
}

// loadMeanwhile loads the game while the caller opens the window, and the usual fonts if there is time to spare.
// setter is not to be used until the function that it returns has.
func loadMeanwhile(config session.Config, load session.Loader, setter *text.Setter) func() (session.Game, error) {
	var game session.Game
	var err error
	var wanted atomic.Bool
	loaded := make(chan struct{})
	go func() {
		defer close(loaded)
		game, err = load(config.Files, config.Library)
		for _, bold := range []bool{false, true} {
			if !wanted.Load() {
				setter.Measure(nil, scene.Text{String: "a", Size: 1, Bold: bold})
			}
		}
	}()
	return func() (session.Game, error) {
		wanted.Store(true)
		<-loaded
		return game, err
	}
}
