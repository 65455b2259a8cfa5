package luabind

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

// The limits on one action. They do not depend on whether it is watched or replayed.
const (
	mostWaits    = 10_000 // between two answers of the player's
	mostTogether = 256
)

// An action is what the tasks of one world.Action share.
type action struct {
	tables       map[string]*liveTable
	waits, tasks int
	// sources has the original of each text that tr has translated.
	sources map[string]string
}

// A task implements story.Task.
type task struct {
	game    *binding
	action  *action
	script  *sandbox.Task
	scope   string
	request *story.Request
	ended   bool
}

func (g *binding) start(words world.Action) story.Task {
	if g.tasks == 0 {
		g.tidyLives()
	}
	args := make([]lua.LValue, len(words))
	for i, word := range words {
		args[i] = lua.LString(word)
	}
	return g.newTask(&action{tables: map[string]*liveTable{}, sources: map[string]string{}}, "", g.VM.Start(g.Hooks.RawGetString("act"), args...))
}

func (g *binding) newTask(a *action, scope string, script *sandbox.Task) *task {
	g.tasks++
	a.tasks++
	return &task{game: g, action: a, scope: scope, script: script}
}

func (t *task) Resume(answer string) (*story.Request, error) {
	g := t.game
	if t.request != nil && t.request.Prompt != nil && t.request.Prompt.Screen != story.ScreenDate {
		t.script.Refill()
		t.action.waits = 0
	}
	outer, outerScope := g.task, g.Scope
	g.task, g.InHandler, g.Scope, t.request = t, true, t.scope, nil
	g.UpdateHero()
	done, err := t.script.Resume(lua.LString(answer))
	t.scope, g.task, g.InHandler, g.Scope = g.Scope, outer, outer != nil, outerScope
	if !done {
		return t.request, nil
	}
	t.end()
	if err == nil {
		_, err = g.flush(t.action)
	}
	return nil, err
}

func (t *task) Stop() {
	t.script.Stop()
	t.end()
}

func (t *task) end() {
	if !t.ended {
		t.ended = true
		t.game.tasks--
		t.action.tasks--
	}
}

// Alive implements solving.Handlers.
func (g *binding) Alive() int { return g.tasks }

// Flush implements solving.Handlers.
func (g *binding) Flush() (err error) {
	if g.task != nil {
		_, err = g.flush(g.task.action)
	}
	return err
}

// await suspends the running handler until the story has served the request, and returns its answer.
func (g *binding) await(L *lua.LState, request *story.Request) lua.LValue {
	g.MustAct(L, "waiting")
	t := g.task
	if t.action.waits++; t.action.waits > mostWaits {
		sandbox.Abort(L, diag.At("", 0, "the handler has waited %d times without asking the player anything", mostWaits).
			WithHint("is this an endless loop? For something that repeats, use a timer or a patrol"))
	}
	size, err := g.flush(t.action)
	if err != nil {
		sandbox.Abort(L, diag.From(err)[0])
	}
	sandbox.Charge(L, 10*size)
	if request.Cue != nil { // a replay must pass through every tick of it
		sandbox.Charge(L, 2*cmp.Or(request.Ticks, request.Cue.Ticks))
	}
	t.request = request
	return bind.First(sandbox.Block(L))
}
