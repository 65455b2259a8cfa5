package luabind

import (
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/path"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

const (
	consoleChunk  = "console"
	consoleReader = "the console"
)

// routeFlood is the number of steps to each tile from the start of the last route.
type routeFlood struct {
	flooded *grid.Point
	steps   *path.Field
}

// authorCalls serve the console and the overlays.
func (g *Game) authorCalls() functions {
	return functions{
		"developing": func(L *lua.LState) int { return push(L, lua.LBool(g.player.Config.Developing)) },
		"intervene": g.later(func(L *lua.LState) func() error {
			action := world.Action{L.CheckString(1), L.CheckString(2)}
			return func() error { return g.player.Story.Intervene(action) }
		}),
		"play_route": g.later(func(*lua.LState) func() error {
			return func() error { return g.player.Replay(g.player.Session.BeginRoute()) }
		}),
		"evaluate": func(L *lua.LState) int { return push(L, optional(g.evaluate(L.CheckString(1)))) },
		// entry compiles the line of a "console" action. Such an action in a save does nothing for a player.
		"entry": func(L *lua.LState) int {
			if g.player == nil || !g.player.Config.Developing {
				return 0
			}
			chunk, err := sandbox.Compile(consoleChunk, []byte(L.CheckString(1)))
			raiseIf(L, err)
			return push(L, g.vm.Load(chunk, g.globals))
		},
		"state": func(L *lua.LState) int {
			var lines []string
			for _, name := range sortedKeys(g.stage.Defaults) {
				lines = append(lines, name+" = "+showValue(L, toLua(L, g.world.Get(world.Key{Space: world.SpaceState, Name: name}), nil), 0))
			}
			return push(L, stringList(L, lines))
		},
		"flood": g.floodCall,
	}
}

// evaluate returns what an expression prints and gives. A line that would change the game is run as an action.
func (g *Game) evaluate(line string) string {
	chunk, err := sandbox.Compile(consoleChunk, []byte("return "+line))
	if err != nil {
		if chunk, err = sandbox.Compile(consoleChunk, []byte(line)); err != nil {
			return diag.From(err)[0].Message
		}
	}
	var shown []string
	usual := g.options.Print
	g.options.Print = func(printed string) { shown = append(shown, printed) }
	results, err := g.read(consoleReader, g.world.Room().ID, g.vm.Load(chunk, g.globals))
	g.options.Print = usual
	if err != nil {
		d := diag.From(err)[0]
		if !strings.Contains(d.Message, consoleReader) {
			return strings.TrimSpace(d.Message + "\n" + d.Hint)
		}
		g.player.Later(func() error { return g.player.Story.Intervene(world.Action{"console", line}) })
		return ""
	}
	for _, value := range results {
		shown = append(shown, showValue(g.vm.State(), value, 0))
	}
	return strings.Join(shown, "\n")
}

// showValue writes a value as Lua would, with the inside of large or deep tables left out.
func showValue(L *lua.LState, v lua.LValue, depth int) string {
	const deepest, longest, longestString = 3, 20, 200
	if s, ok := v.(lua.LString); ok {
		return strconv.Quote(string(s[:min(len(s), longestString)]))
	}
	if v.Type() != lua.LTTable {
		return sandbox.ToString(L, v)
	}
	var fields []string
	for key, value := range fieldsOf(v) {
		if depth == deepest || len(fields) == longest {
			fields = append(fields, "…")
			break
		}
		field := showValue(L, value, depth+1)
		if key != lua.LNumber(len(fields)+1) {
			field = sandbox.ToString(L, key) + " = " + field
		}
		fields = append(fields, field)
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

// floodCall returns a tile's steps from the start of the last route, and whether the route crosses it.
func (g *Game) floodCall(L *lua.LState) int {
	route, room, tile := g.world.Show.LastRoute, g.world.Room(), tileAt(L, 1)
	if len(route) == 0 {
		return 0
	}
	if g.flooded != &route[0] {
		floor := room.Floor.Clone()
		for _, b := range g.world.AppendPresent(nil, room) {
			if g.world.Blocks(b) {
				floor.Set(g.world.Spot(b).Tile, false)
			}
		}
		g.routeFlood = routeFlood{&route[0], path.Flood(floor, route[0])}
	}
	steps, reached := g.steps.At(tile)
	if !reached {
		return 0
	}
	return push(L, lua.LNumber(steps), lua.LBool(slices.Contains(route, tile)))
}
