package adapt

import (
	"fmt"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/dice"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/world"
)

// A Kind says how a Play is brought about.
type Kind uint8

// The kinds of Play.
const (
	Opening Kind = iota // by starting the game
	Walk                // by stepping to Command.Tile
	Typed               // by Command
	Topic               // by picking the option Name
	Answer              // by Answers alone: it is the rest of a handler that was cut
	Timer               // by waiting for the timer Name
	Seen                // by waiting for the patrol Name
	Asked               // by typing Name, which changes nothing
)

// A Play is the Detail of a result: what a player does to get it, and what it does.
type Play struct {
	Kind    Kind
	Command story.Command
	Name    string
	// Key names a Topic, and Speaker is whose it is.
	Key, Speaker string
	// Tiles are where the hero may be at first; nil for anywhere in the zone. Picked is set if a handler has asked which.
	Tiles  []grid.Point
	Picked bool
	// Answers are typed at the handlers' prompts.
	Answers []string
	Rolls   []dice.Roll
	// Action is the first that ran.
	Action world.Action
	// Asking is set if a handler is left waiting at a prompt.
	Asking bool
	Talk   world.Value
	Ending string
	Err    error
}

// The beginnings of the marks that results have.
const (
	MarkRoom   = "room:"
	MarkItem   = "item:"
	MarkTopic  = "topic:"
	MarkEnding = "ending:"
	// MarkTrusted is followed by the id of a screen whose outcomes were taken at their word.
	MarkTrusted = "trusted:"
	// MarkGuessed is followed by the id of a screen that was won without the player knowing how.
	MarkGuessed = "guessed:"
)

// WalkTo returns the command that walks to a tile.
func WalkTo(p grid.Point) story.Command { return story.Command{Kind: story.CommandWalk, Tile: p} }

// Approach returns the command that walks to a body.
func Approach(id string) story.Command {
	return story.Command{Kind: story.CommandVerb, Verb: "walk", Target: id}
}

// Wait returns the command that stands still.
func Wait(ticks int) story.Command { return story.Command{Kind: story.CommandWait, Ticks: ticks} }

// MoveName returns the name of the moves in which the player starts an action, or "" if a walk does.
func (m *Model) MoveName(action world.Action) string {
	for _, c := range slices.Concat(m.List.Commands, m.List.Switches) {
		if slices.Equal(c.Action, action) {
			return fmt.Sprintf("%q", c.Text)
		}
	}
	if len(action) == 3 && action[0] == "with" {
		// Of two carried items, only one way round is listed.
		if i := slices.IndexFunc(m.List.Commands, func(c moves.Command) bool { return c.Item == action[2] && c.Target == action[1] }); i >= 0 {
			return fmt.Sprintf("%q", m.List.Commands[i].Text)
		}
	}
	for _, topics := range m.List.Topics {
		if i := slices.IndexFunc(topics, func(t moves.Topic) bool { return t.Key != "" && slices.Equal(t.Action, action) }); i >= 0 {
			return fmt.Sprintf("topic %q", topics[i].Key)
		}
	}
	return ""
}

// Afar reports whether the hero need not walk over to give a command.
func (m *Model) Afar(command story.Command) bool {
	return slices.ContainsFunc(m.List.Commands, func(c moves.Command) bool { return c.Input == command && c.Afar })
}

// HandlerLine returns the "file:line" of the handler of the move with a name, or "".
func (m *Model) HandlerLine(name string) string {
	if i := slices.IndexFunc(m.List.Commands, func(c moves.Command) bool { return fmt.Sprintf("%q", c.Text) == name }); i >= 0 {
		return m.List.Commands[i].Line
	}
	return ""
}

// VariableLine returns the "file:line" at which a name of state is declared, or "".
func (m *Model) VariableLine(key world.Key) string {
	switch key.Space {
	case SpaceField:
		return m.List.Lines[m.fieldOf[key].table]
	case world.SpaceState:
		return m.List.Lines[key.Name]
	default:
		return ""
	}
}
