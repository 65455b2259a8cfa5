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

// Plan interprets a typed command.
func (g *Game) Plan(command string) (story.Plan, error) {
	return planOf(g.bound.Consult("plan_text", lua.LString(command)))
}

// PlanCommand implements story.Planner.
func (g *Game) PlanCommand(command story.Command) (story.Plan, error) {
	return planOf(g.bound.Consult("plan", g.bound.CommandTable(command)))
}

// planOf reads the library's tallow.Plan.
func planOf(results []lua.LValue, err error) (story.Plan, error) {
	p := host.AsRecord(bind.First(results))
	if !p.Exists() {
		return story.Plan{}, err
	}
	command := host.AsCommand(p.RawGetString("command"))
	plan := story.Plan{Command: command.String(), Refusal: p.Text("refusal"), Reply: p.Text("reply"), Linger: command.Ticks}
	action := bind.Strings(p.RawGetString("action"))
	if p.Text("reach") == "" {
		plan.Action = action
		return plan, nil
	}
	plan.Errand = &world.Errand{
		Target: p.Text("target"), Goal: grid.Point{X: p.Int("x") - 1, Y: p.Int("y") - 1}, Reach: world.Reach(p.Text("reach")),
		Then: action, Otherwise: bind.Strings(p.RawGetString("otherwise")),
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
	if line := host.AsRecord(bind.First(results)); line.Exists() {
		return line.Text("name"), line.Text("text"), nil
	}
	return "", "", err
}

// RemarkDelivery implements story.Director.
func (g *Game) RemarkDelivery(b *world.Body, turn int) (d world.Delivery) {
	results, _ := g.bound.Consult("remark", lua.LString(b.ID), lua.LNumber(turn)) // Remark has given any error
	if line := host.AsRecord(bind.First(results)); line.Exists() {
		d = deliveryOf(line)
	}
	return d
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
