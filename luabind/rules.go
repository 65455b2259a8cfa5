package luabind

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

// consult calls one of the library's hooks that only read.
func (g *Game) consult(hook string, args ...lua.LValue) ([]lua.LValue, error) {
	return g.read(hook, "", g.hooks.RawGetString(hook), args...)
}

// Plan interprets a command.
func (g *Game) Plan(command string) (story.Plan, error) {
	results, err := g.consult("plan", lua.LString(command))
	t, ok := first(results).(*lua.LTable)
	if !ok {
		return story.Plan{}, err
	}
	r := record{t}
	number := func(field string) int { return int(lua.LVAsNumber(t.RawGetString(field))) }
	plan := story.Plan{Command: r.text("command"), Refusal: r.text("refusal"), Reply: r.text("reply"), Linger: number("ticks")}
	action := stringsOf(t.RawGetString("action"))
	if r.text("reach") == "" {
		plan.Action = action
		return plan, nil
	}
	plan.Errand = &world.Errand{
		Target: r.text("target"), Goal: grid.Point{X: number("x") - 1, Y: number("y") - 1}, Reach: world.Reach(r.text("reach")),
		Then: action, Otherwise: stringsOf(t.RawGetString("otherwise")),
	}
	return plan, nil
}

// Menu returns the open conversation, or nil.
func (g *Game) Menu() (*story.Prompt, error) {
	results, err := g.consult("menu")
	if options := optionsOf(first(results)); len(options) > 0 {
		return &story.Prompt{Options: options}, nil
	}
	return nil, err
}

// Heading returns the name of the hero's room.
func (g *Game) Heading() (string, error) {
	results, err := g.consult("heading")
	return lua.LVAsString(first(results)), err
}

// Remark returns an actor's name and one of its idle remarks.
func (g *Game) Remark(b *world.Body, turn int) (speaker, text string, err error) {
	results, err := g.consult("remark", lua.LString(b.ID), lua.LNumber(turn))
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
	results, err := g.read("a walkthrough's condition", "", g.vm.Load(chunk, g.globals))
	if fault := g.world.Fault(); err == nil && fault != nil {
		err = diag.From(fault)
	}
	return lua.LVAsBool(first(results)), err
}
