package luabind

import (
	"fmt"
	"maps"
	"slices"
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

// bindWaits gives the library the calls that suspend a handler.
func (g *binding) bindWaits() {
	cue := func(build func(L *lua.LState) world.Cue) lua.LGFunction {
		return func(L *lua.LState) int {
			c := build(L)
			g.await(L, &story.Request{Cue: &c})
			return 0
		}
	}
	bind.Functions{
		"speak": g.speak,
		"pause": cue(func(L *lua.LState) world.Cue { return world.Cue{Kind: world.CuePause, Ticks: L.CheckInt(1)} }),
		"fade": cue(func(L *lua.LState) world.Cue {
			return world.Cue{Kind: world.CueFade, Level: float64(L.CheckNumber(1)), Ticks: L.CheckInt(2)}
		}),
		"reveal": cue(func(L *lua.LState) world.Cue {
			g.World.Show.Darkness = 0
			return world.Cue{Kind: world.CueFade, Level: 1, Ticks: L.CheckInt(1), Ambient: true}
		}),
		"shake": cue(func(L *lua.LState) world.Cue {
			return world.Cue{Kind: world.CueShake, Ticks: L.CheckInt(1), Level: float64(L.CheckNumber(2))}
		}),
		"pan": cue(func(L *lua.LState) world.Cue {
			c := world.Cue{Kind: world.CuePan, Ticks: L.CheckInt(1)}
			if L.GetTop() > 1 {
				c.Steps = []grid.Point{bind.TileAt(L, 2)}
			}
			return c
		}),
		"animate": cue(g.animation),
		"show_board": cue(func(L *lua.LState) world.Cue {
			return world.Cue{Kind: world.CueBoard, Text: L.CheckString(1), Board: g.board(L, L.Get(2)), Ticks: L.CheckInt(3)}
		}),
		"report": func(L *lua.LState) int {
			g.await(L, &story.Request{Event: &story.Event{Kind: story.EventKind(L.CheckString(1)), Text: L.CheckString(2)}})
			return 0
		},
		"today": func(L *lua.LState) int {
			return bind.Push(L, g.await(L, &story.Request{Prompt: &story.Prompt{Screen: story.ScreenDate}}))
		},
		"finish": func(L *lua.LState) int {
			g.World.Set(world.Ending, L.CheckString(1))
			g.World.Set(world.Won, L.ToBool(2))
			g.await(L, &story.Request{End: true})
			return 0
		},
		"cutscene": func(L *lua.LState) int {
			g.World.Show.Cutscenes += L.CheckInt(1)
			return 0
		},
		"walk": g.walk, "ask": g.ask, "together": g.together, "play_sound": g.playSound, "stop_sound": g.stopSound,
	}.AddTo(g.VM, g.Engine)
}

// walk takes the walker, a tile, how near to come, and perhaps the body whose tile it is.
func (g *binding) walk(L *lua.LState) int {
	b, goals, reach := g.Body(L, 1), []grid.Point{bind.TileAt(L, 2)}, world.Reach(L.CheckString(4))
	toward := goals
	if L.Get(5) != lua.LNil {
		toward = g.World.Tiles(g.Body(L, 5))
		goals = toward
		if stand, has := g.World.StandOf(g.Body(L, 5)); has {
			goals, reach = []grid.Point{stand}, world.Onto
		}
	}
	if len(goals) == 1 {
		if found, done := g.aide.TraceWalk(b, goals[0], reach); done {
			return bind.Push(L, lua.LBool(found))
		}
	}
	from := g.World.Spot(b)
	room := g.Stage.Room(from.Room)
	width, height := room.Floor.Size()
	sandbox.Charge(L, width*height/4)
	steps, found := g.World.ScriptedRouteToAny(room, from.Tile, goals, reach)
	if len(steps) > 0 {
		g.await(L, &story.Request{Cue: &world.Cue{Kind: world.CueWalk, Who: b, Steps: steps}})
	}
	if found && !g.World.Traced() {
		tile := g.World.Spot(b).Tile
		g.World.Face(b, world.Heading(tile, world.NearestOf(toward, tile)))
	}
	return bind.Push(L, lua.LBool(found))
}

func (g *binding) animation(L *lua.LState) world.Cue {
	b, name := g.Body(L, 1), L.CheckString(2)
	sprite := g.assets.Sprite(b.Sprite.In(g.World))
	animation, found := sprite[name+"_"+facingNames[g.World.Facing(b)]]
	if !found {
		animation, found = sprite[name]
	}
	for _, facing := range world.Directions {
		if !found {
			animation, found = sprite[name+"_"+facingNames[facing]]
		}
	}
	if !found || name == "" {
		bind.Fail(L, diag.Suggest(name, slices.Sorted(maps.Keys(sprite))), "animate: the sprite of %q has no animation %q", b.ID, name)
	}
	return world.Cue{Kind: world.CueAnimate, Who: b, Text: name, Ticks: animation.Ticks()}
}

var facingNames = map[world.Direction]string{world.North: "up", world.East: "right", world.South: "down", world.West: "left"}

func (g *binding) together(L *lua.LState) int {
	if g.task.action.tasks+L.GetTop() > mostTogether {
		sandbox.Abort(L, diag.At("", 0, "together: more than %d functions would be running at once", mostTogether))
	}
	g.await(L, &story.Request{Cue: &world.Cue{Kind: world.CuePause}}) // any limit is met here, before tasks exist
	request := &story.Request{}
	for _, fn := range bind.Arguments(L, 1) {
		request.Fork = append(request.Fork, g.newTask(g.task.action, g.Scope, g.task.script.Fork(fn)))
	}
	g.task.action.waits--
	g.await(L, request)
	return 0
}

func (g *binding) board(L *lua.LState, v lua.LValue) world.Value {
	board, err := bind.ToValue(v)
	if err != nil {
		bind.Fail(L, "a board holds booleans, numbers, strings and plain tables of them", "the screen's board cannot hold %v", err)
	}
	return board
}

func (g *binding) ask(L *lua.LState) int {
	question := L.CheckTable(1)
	prompt := &story.Prompt{
		Options: optionsOf(question.RawGetString("options")),
		Screen:  lua.LVAsString(question.RawGetString("screen")),
		Text:    lua.LVAsString(question.RawGetString("text")),
		Moves:   int(lua.LVAsNumber(question.RawGetString("moves"))),
	}
	if prompt.Screen != "" {
		prompt.Board = g.board(L, question.RawGetString("board"))
	}
	if routes := question.RawGetString("outcomes"); routes != lua.LNil {
		prompt.Outcomes = func() ([]story.Outcome, error) { return g.outcomes(prompt.Screen, routes) }
	}
	return bind.Push(L, g.await(L, &story.Request{Prompt: prompt}))
}

func optionsOf(list lua.LValue) []story.Option {
	var options []story.Option
	for item := range bind.List(list) {
		if t, ok := item.(*lua.LTable); ok {
			option := host.Record{LTable: t}
			options = append(options, story.Option{
				ID: option.Text("id"), Text: option.Text("text"), Action: bind.Strings(t.RawGetString("action")),
				Asked: option.Bool("asked"),
			})
		}
	}
	return options
}

// outcomes returns none if the screen declares none for its present board.
func (g *binding) outcomes(screen string, routes lua.LValue) ([]story.Outcome, error) {
	results, err := g.Read(host.InField("outcomes"), "", routes)
	var outcomes []story.Outcome
	for name, moves := range bind.Fields(bind.First(results)) {
		t, ok := moves.(*lua.LTable)
		if !ok || t.Len() == 0 {
			return nil, fmt.Errorf("screen %q: outcome %q must be a list of moves", screen, name)
		}
		outcomes = append(outcomes, story.Outcome{Name: name.String(), Moves: bind.Strings(t), Known: t.RawGetString("known") != lua.LFalse})
	}
	slices.SortFunc(outcomes, func(a, b story.Outcome) int { return strings.Compare(a.Name, b.Name) })
	return outcomes, err
}
