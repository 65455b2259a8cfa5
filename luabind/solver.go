package luabind

import (
	"tallow/core/solve/moves"
	"tallow/core/world"
)

// Moves lists all that a player could try, for the solver.
func (g *Game) Moves() (*moves.List, error) { return g.bound.aide.Moves() }

// Position describes the handler that is running or waiting.
func (g *Game) Position() (site, locals string) { return g.bound.aide.Position() }

// Hints reports whether the game allows hints.
func (g *Game) Hints() bool { return g.bound.aide.Hints() }

// Hint puts an action into words for the player.
func (g *Game) Hint(action world.Action, room string, asked int) (string, error) {
	return g.bound.aide.Hint(action, room, asked)
}
