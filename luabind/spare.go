package luabind

import (
	"strings"
	"sync"
	"sync/atomic"

	"tallow/core/bundle"
	"tallow/luabind/internal/host"
)

// spare, if not nil, returns a binding that has run the built-in library and no game.
var spare atomic.Pointer[func() *binding]

// Prepare does ahead of time the part of the next Load with Options.Showing that is the same for
// every game. It may be called on any goroutine.
func Prepare() {
	prepared := sync.OnceValue(func() *binding {
		g := newBinding()
		g.loadLibrary(nil)
		return g
	})
	if spare.CompareAndSwap(nil, &prepared) {
		prepared()
	}
}

// takeSpare returns nil if there is none, or if the game changes the library.
func takeSpare(files *bundle.Files, options Options) *binding {
	if !options.Showing || options.Library != nil || len(files.Under(strings.TrimSuffix(host.LibraryFolder, "/"))) > 0 {
		return nil
	}
	if prepared := spare.Swap(nil); prepared != nil {
		return (*prepared)()
	}
	return nil
}
