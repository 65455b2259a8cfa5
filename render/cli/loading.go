package cli

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"tallow/core/bundle"
	"tallow/core/session"
)

// loaderToShow returns the loader of the versions that a window shows. It puts garbage collection off until
// each is likely to be on screen, since someone is waiting. After a reload it then collects, twice, as it takes
// that to free what gopher-lua's pools hold of the old version. And it prepares for the next edit.
func (a *app) loaderToShow(config session.Config) session.Loader {
	const percent, showing = 400, 50 * time.Millisecond
	var loads atomic.Int64
	usual := debug.SetGCPercent(percent)
	relax := time.AfterFunc(time.Hour, func() {
		latest := loads.Load()
		for n := 0; n < 2 && latest > 1 && loads.Load() == latest; n++ {
			runtime.GC()
		}
		if loads.Load() == latest {
			if debug.SetGCPercent(usual); latest > 1 && a.Prepare != nil {
				a.Prepare()
			}
		}
	})
	return func(files, library *bundle.Files) (session.Game, error) {
		loads.Add(1)
		relax.Stop()
		debug.SetGCPercent(percent)
		defer relax.Reset(showing)
		if a.LoadToShow == nil {
			return config.Load(files, library)
		}
		return a.LoadToShow(files, library, config.Packed, a.notice)
	}
}

// loadMeanwhile loads the game while the caller opens the window.
// s.config.Files is not to be used until the function that it returns has.
func (s *sitting) loadMeanwhile() func() (session.Game, error) {
	load := sync.OnceValues(func() (_ session.Game, err error) {
		if s.find != nil {
			if s.config.Files, err = s.find(); err != nil {
				return nil, err
			}
		}
		return s.config.Load(s.config.Files, s.config.Library)
	})
	go load() //nolint:errcheck // The caller gets it.
	return load
}
