package luabind

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// Plan interprets a command.
func (g *Game) Plan(command string) (story.Plan, error) {
	results, err := g.bound.Consult("plan", lua.LString(command))
	t, ok := bind.First(results).(*lua.LTable)
	if !ok {
		return story.Plan{}, err
	}
	r := host.Record{LTable: t}
	number := func(field string) int { return int(lua.LVAsNumber(t.RawGetString(field))) }
	plan := story.Plan{Command: r.Text("command"), Refusal: r.Text("refusal"), Reply: r.Text("reply"), Linger: number("ticks")}
	action := bind.Strings(t.RawGetString("action"))
	if r.Text("reach") == "" {
		plan.Action = action
		return plan, nil
	}
	plan.Errand = &world.Errand{
		Target: r.Text("target"), Goal: grid.Point{X: number("x") - 1, Y: number("y") - 1}, Reach: world.Reach(r.Text("reach")),
		Then: action, Otherwise: bind.Strings(t.RawGetString("otherwise")),
	}
	return plan, nil
}

// Menu returns the open conversation, or nil.
func (g *Game) Menu() (*story.Prompt, error) {
	results, err := g.bound.Consult("menu")
	if options := optionsOf(bind.First(results)); len(options) > 0 {
		return &story.Prompt{Options: options}, nil
	}
	return nil, err
}

// Heading returns the name of the hero's room.
func (g *Game) Heading() (string, error) {
	results, err := g.bound.Consult("heading")
	return lua.LVAsString(bind.First(results)), err
}

// Remark returns an actor's name and one of its idle remarks.
func (g *Game) Remark(b *world.Body, turn int) (speaker, text string, err error) {
	results, err := g.bound.Consult("remark", lua.LString(b.ID), lua.LNumber(turn))
	if len(results) < 2 {
		return "", "", err
	}
	return lua.LVAsString(results[0]), lua.LVAsString(results[1]), nil
}

// Holds evaluates a Lua expression among the game's globals. It may only read.
func (g *Game) Holds(expression string) (bool, error) {
	chunk, err := sandbox.Compile("?", []byte("return "+strings.TrimPrefix(expression, "return ")))
	if err != nil {
		return false, err
	}
	results, err := g.bound.Read(host.Described("a walkthrough's condition"), "", g.bound.VM.Load(chunk, g.bound.Globals))
	if fault := g.bound.World.Fault(); err == nil && fault != nil {
		err = diag.From(fault)
	}
	return lua.LVAsBool(bind.First(results)), err
}
