package luabind

import (
	"fmt"

	"tallow/core/solve/moves"
	"tallow/core/world"
)

// Moves lists all that a player could try, for the solver.
func (g *Game) Moves() (*moves.List, error) {
	list, err := g.bound.aide.Moves()
	if list != nil {
		if len(g.Kept()) > 0 {
			list.Doubts = append(list.Doubts, "a new game may start with values kept from the last (keep)")
		}
		list.Lines = map[string]string{}
		for name, at := range g.bound.stateLines {
			list.Lines[name] = fmt.Sprintf("%s:%d", at.File, at.Line)
		}
	}
	return list, err
}

// Position describes the handler that is running or waiting.
func (g *Game) Position() (site, locals string) { return g.bound.aide.Position() }

// Hints reports whether the game allows hints.
func (g *Game) Hints() bool { return g.bound.aide.Hints() }

// Hint puts an action into words for the player.
func (g *Game) Hint(action world.Action, room string, asked int) (string, error) {
	return g.Word(moves.Hint{Action: action, Room: room, Asked: asked})
}

var _ moves.Probe = (*Game)(nil)

// Word is Hint with all that the solver knows.
func (g *Game) Word(hint moves.Hint) (string, error) { return g.bound.aide.Word(hint) }

// Inspect has scripts compute with the solver's symbols; nil ends that.
func (g *Game) Inspect(symbols moves.Symbols) { g.bound.VM.Inspect(symbols) }

// Dice has roll stand in for the world's dice; nil ends that.
func (g *Game) Dice(roll func(n int) float64) { g.bound.aide.SetDice(roll) }

// Walkthroughs returns the commands of each of the author's walkthroughs.
func (g *Game) Walkthroughs() [][]string { return g.bound.aide.Walkthroughs() }
