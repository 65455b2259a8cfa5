// Package moves is what a game's scripts tell the solver: all that a player could try.
package moves

import (
	"tallow/core/story"
	"tallow/core/world"
)

// A Game is a loaded game that can be solved.
type Game interface {
	story.Rules
	// Moves does not depend on any world.
	Moves() (*List, error)
	// Position describes the handler that is running or waiting. Two with the same site are at
	// the same line by way of the same calls; if their locals are the same too, they will do the
	// same. Both are "" if that cannot be told.
	Position() (site, locals string)
	// Hints reports whether the game allows hints.
	Hints() bool
	// Hint puts an action, or one of the excuses below, into words for the player. room is where to
	// go first, or "". asked counts the times that this hint has just been given. It only reads.
	Hint(action world.Action, room string, asked int) (string, error)
}

// The first and only words of the actions that stand for no hint.
const (
	ExcuseStuck   = "stuck"
	ExcuseOver    = "over"
	ExcuseUnknown = "unknown"
)

// A List leaves out only commands that can get nothing but a stock reply.
type List struct {
	Commands []Command
	// Topics has the options of each conversation, by the value of world.Talk while it is open.
	Topics map[string][]Topic
	// Names are the bodies whose names are functions. Each returns that function's error.
	Names map[string]func() error
	// Tables names the tables of state that the scripts only ever index.
	Tables []string
	// Endings are the ids that the scripts mention.
	Endings []string
}

// A Command is a verb on a body, or an item used on it.
type Command struct {
	// Text is what to type, with full ids.
	Text   string
	Action world.Action
	// Target and Item are ids of bodies. Item, if not "", must be carried.
	Target, Item string
	// Afar is set if the hero need not walk to the target.
	Afar bool
	// Rooms, if not nil, are the only ones in which the command has a handler.
	Rooms []string
}

// A Topic is one option of a conversation.
type Topic struct {
	// ID is that of its story.Option. Key is unique in the game, or "" for the option that leaves.
	ID, Key string
	Action  world.Action
	// Offered reports whether it is on the menu now. It only reads.
	Offered func() (bool, error)
}
