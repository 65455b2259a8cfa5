// Package advice runs the solver beside play: it finds hints for a player, and tells an author of
// the dead ends that an edit has made.
package advice

import (
	"tallow/core/bundle"
	"tallow/core/solve/moves"
	"tallow/core/story"
)

// A Note is something that the solver has found out in the background.
type Note struct {
	Text string
	// Hint is set for a hint that was asked for. Any other note is for the author.
	Hint bool
	// Routed is set if the adviser's Route now leads to the fault that Text names.
	Routed bool
}

// A Version is a game as it is in play.
type Version struct {
	Files, Library *bundle.Files
	Language       string
	// Edited is set once the game has been reloaded.
	Edited bool
}

// A Loader returns a copy of a version for the solver alone. It may be called on any goroutine.
type Loader func(Version) (moves.Game, error)

// An Adviser serves one sitting, whose goroutine calls its methods. None of them but Close waits
// for a search. The functions that it is given may be called on any goroutine, and do not block.
type Adviser interface {
	// Follow drops all work on an earlier version, and tells of what it finds in this one.
	Follow(version Version, tell func(Note))
	// Yield says that an edit is about to be loaded, which a search should not slow.
	Yield()
	// Hint calls answer once, with a hint for a moment of the version last followed.
	Hint(moment *story.Snapshot, answer func(text string, err error))
	// Route returns the commands that start a new game and lead to the fault last told of, or nil.
	Route() []string
	// Close ends all work, and waits for that.
	Close()
}
