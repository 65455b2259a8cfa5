// Package moves is what a game's scripts tell the solver: all that a player could try.
package moves

import (
	"tallow/core/grid"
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

// A Probe is a Game that lets the solver further in. Without one, fewer games can be proved.
type Probe interface {
	// Inspect has scripts compute with symbols from now on; nil ends that.
	Inspect(symbols Symbols)
	// Dice has roll stand in for World.Roll; nil ends that.
	Dice(roll func(n int) float64)
	// Walkthroughs returns the commands of each of the author's walkthroughs.
	Walkthroughs() [][]string
	// Word is Game.Hint with all that the solver knows.
	Word(hint Hint) (string, error)
}

// A Hint is the next thing to do.
type Hint struct {
	Action world.Action
	// Room is where, if not in the hero's room.
	Room string
	// Stand, if not nil, is the tile to do it from, where not every one will do.
	Stand *grid.Point
	// Asked counts the times that this hint has just been given.
	Asked int
}

// Symbols are numbers that stand for values which the solver has not settled, so that one run of a
// script holds for many of them. A blank is a piece of a string that stands for such a value.
type Symbols interface {
	IsSymbol(n float64) bool
	// Shifts reports whether symbol+by is the symbol for the value plus by.
	Shifts(symbol, by float64) bool
	// Below compares the value with a number by < or <=, and Equals by ==.
	Below(symbol, limit float64, orEqual bool) bool
	Equals(symbol, n float64) bool
	// Settle returns the value, for any other use.
	Settle(symbol float64) float64
	// Blank returns what stands for the value in a string.
	Blank(symbol float64) string
	// Spell is told of a string, perhaps with blanks, that is used for more than being shown.
	Spell(text string)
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
	// Switches change the hero. Each does nothing where it cannot.
	Switches []Command
	// Topics has the options of each conversation, by the value of world.Talk while it is open.
	Topics map[string][]Topic
	// Names are the bodies whose names are functions. Each returns that function's error.
	Names map[string]func() error
	// Tables names the tables of state that the scripts only ever index.
	Tables []string
	// Endings are the ids that the scripts mention.
	Endings []string
	// Sets names the lists of state whose order no script depends on.
	Sets []string
	// Ordered is set if a script may depend on the order of an inventory.
	Ordered bool
	// Appends is set if a script may call table.insert.
	Appends bool
	// Lines has the "file:line" at which each name of state is declared.
	Lines map[string]string
	// Doubts are the reasons why the List may not cover all that can happen. Any of them rules out a proof.
	Doubts []string
}

// A Command is a verb on a body, or an item used on it.
type Command struct {
	// Text is what to type, with full ids, and Input the same as data.
	Text   string
	Input  story.Command
	Action world.Action
	// Target and Item are ids of bodies. Item, if not "", must be carried.
	Target, Item string
	// Afar is set if the hero need not walk to the target.
	Afar bool
	// Line is the "file:line" of its handler, if that is known.
	Line string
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

// A Looser is Symbols, and a world.Tracer, that at times allows a game more than it can do, so that a
// search has fewer cases: a list may then hold any items ever put in one, and a tile be any of its room.
type Looser interface {
	// Keep reports whether a list that is given some items is to hold nothing but AnyItems.
	// Any use of such a list other than adding to it and ipairs must Spell that.
	Keep(items []string) bool
	// Kept returns one item that such a list may hold, if it is to have another. Call Loop, then Pause, first.
	Kept() (item string, more bool)
	Loop()
	// Blurs reports whether the x and the y of b are to be AnyCoordinate.
	Blurs(b *world.Body) bool
	// Aim reports whether x and y are that symbol, in which case whoever is moved next may be on any tile.
	Aim(x, y float64) bool
}

const (
	// AnyItems is all that is in a list which a Looser has kept.
	AnyItems = "\uf8ff\ue000any\uf8ff\ue000"
	// AnyCoordinate is a Looser's symbol for an x or a y. It means the same in every run.
	AnyCoordinate = 5 << 50
)
