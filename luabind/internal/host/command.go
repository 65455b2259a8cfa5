package host

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/grid"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
)

// AsCommand returns the library's tallow.Command as Go's. Its tiles count from 1.
func AsCommand(v lua.LValue) story.Command {
	c := AsRecord(v)
	if !c.Exists() {
		return story.Command{}
	}
	command := story.Command{
		Kind: story.CommandKind(c.Text("kind")), Verb: c.Text("verb"), Target: c.Text("target"), Item: c.Text("item"),
		Side: world.Direction(c.Text("side")), Ticks: c.Int("ticks"),
	}
	if command.Kind == story.CommandWalk {
		command.Tile = grid.Point{X: c.Int("x") - 1, Y: c.Int("y") - 1}
	}
	return command
}

// CommandTable returns a command as the library's tallow.Command.
func (h *Host) CommandTable(c story.Command) *lua.LTable {
	t := h.VM.State().CreateTable(0, 8)
	t.RawSetString("kind", lua.LString(c.Kind))
	t.RawSetString("verb", bind.Optional(c.Verb))
	t.RawSetString("target", bind.Optional(c.Target))
	t.RawSetString("item", bind.Optional(c.Item))
	t.RawSetString("side", bind.Optional(string(c.Side)))
	t.RawSetString("x", lua.LNumber(c.Tile.X+1))
	t.RawSetString("y", lua.LNumber(c.Tile.Y+1))
	t.RawSetString("ticks", lua.LNumber(c.Ticks))
	return t
}
