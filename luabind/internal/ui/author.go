package ui

import (
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/path"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

const consoleChunk = "console"

var consoleReader = host.Described("the console")

// routeFlood is the number of steps to each tile from the start of the last route.
type routeFlood struct {
	flooded *grid.Point
	steps   *path.Field
}

// authorCalls serve the console and the overlays.
func (ui *Interface) authorCalls() bind.Functions {
	return bind.Functions{
		"developing": func(L *lua.LState) int { return bind.Push(L, lua.LBool(ui.player.Config.Developing)) },
		"intervene": ui.later(func(L *lua.LState) func() error {
			action := world.Action{L.CheckString(1), L.CheckString(2)}
			if !ui.player.Config.Developing {
				bind.Fail(L, "", "only an author can run an action that no command asks for")
			}
			return func() error { return ui.player.Story.Intervene(action) }
		}),
		"play_route": ui.later(func(*lua.LState) func() error {
			return func() error { return ui.player.Replay(ui.player.Session.BeginRoute()) }
		}),
		"evaluate": func(L *lua.LState) int { return bind.Push(L, bind.Optional(ui.evaluate(L.CheckString(1)))) },
		// entry compiles the line of a "console" action. Such an action in a save does nothing for a player.
		"entry": func(L *lua.LState) int {
			if ui.player == nil || !ui.player.Config.Developing {
				return 0
			}
			chunk, err := sandbox.Compile(consoleChunk, []byte(L.CheckString(1)))
			bind.RaiseIf(L, err)
			return bind.Push(L, ui.VM.Load(chunk, ui.Globals))
		},
		"state": func(L *lua.LState) int {
			var lines []string
			for _, name := range slices.Sorted(maps.Keys(ui.Stage.Defaults)) {
				lines = append(lines, name+" = "+showValue(L, bind.ToLua(L, ui.World.Get(world.Key{Space: world.SpaceState, Name: name}), nil), 0))
			}
			return bind.Push(L, bind.StringList(L, lines))
		},
		"flood":     ui.floodCall,
		"footprint": ui.footprintCall,
	}
}

// evaluate returns what an expression prints and gives. A line that would change the game is run as an action.
func (ui *Interface) evaluate(line string) string {
	chunk, err := sandbox.Compile(consoleChunk, []byte("return "+line))
	if err != nil {
		if chunk, err = sandbox.Compile(consoleChunk, []byte(line)); err != nil {
			return diag.From(err)[0].Message
		}
	}
	var shown []string
	usual := ui.Print
	ui.Print = func(printed string) { shown = append(shown, printed) }
	results, err := ui.Read(consoleReader, ui.World.Room().ID, ui.VM.Load(chunk, ui.Globals))
	ui.Print = usual
	if err != nil {
		d := diag.From(err)[0]
		if d.Code != diag.CodeReadOnly {
			return strings.TrimSpace(d.Message + "\n" + d.Hint)
		}
		ui.player.Later(func() error { return ui.player.Story.Intervene(world.Action{"console", line}) })
		return ""
	}
	for _, value := range results {
		shown = append(shown, showValue(ui.VM.State(), value, 0))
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
	for key, value := range bind.Fields(v) {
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

// footprintCall returns a table of what a body covers: x and y of each of its tiles in turn, the same in
// units for the corners of each polygon of its hotspot, its place to stand, and whether it is flat.
func (ui *Interface) footprintCall(L *lua.LState) int {
	b, t := ui.Body(L, 1), L.NewTable()
	list := func(points []image.Point, each func(int) lua.LNumber) *lua.LTable {
		numbers := L.CreateTable(2*len(points), 0)
		for _, p := range points {
			numbers.Append(each(p.X))
			numbers.Append(each(p.Y))
		}
		return numbers
	}
	fromOne := func(n int) lua.LNumber { return lua.LNumber(n + 1) }
	var tiles []image.Point
	for _, p := range ui.World.Tiles(b) {
		if b.Area.Wide() && image.Point(p).Mul(ui.Stage.TileSize).In(ui.player.View.Window().Inset(-ui.Stage.TileSize)) {
			tiles = append(tiles, image.Point(p))
		}
	}
	polygons := L.NewTable()
	if f, present := ui.player.View.FigureOf(b); present {
		for _, polygon := range f.Outline() {
			polygons.Append(list(polygon, func(n int) lua.LNumber { return lua.LNumber(ui.player.Pen.Units(float32(n))) }))
		}
	}
	if stand, has := ui.World.StandOf(b); has {
		t.RawSetString("stand", list([]image.Point{image.Point(stand)}, fromOne))
	}
	t.RawSetString("tiles", list(tiles, fromOne))
	t.RawSetString("polygons", polygons)
	t.RawSetString("flat", lua.LBool(b.Flat))
	return bind.Push(L, t)
}

// floodCall returns a tile's steps from the start of the last route, and whether the route crosses it.
func (ui *Interface) floodCall(L *lua.LState) int {
	route, room, tile := ui.World.Show.LastRoute, ui.World.Room(), bind.TileAt(L, 1)
	if len(route) == 0 {
		return 0
	}
	if ui.flooded != &route[0] {
		floor := room.Floor.Clone()
		for _, b := range ui.World.AppendPresent(nil, room) {
			if !ui.World.Blocks(b) {
				continue
			}
			for _, tile := range ui.World.Tiles(b) {
				floor.Set(tile, false)
			}
		}
		ui.routeFlood = routeFlood{&route[0], path.Flood(floor, route[0])}
	}
	steps, reached := ui.steps.At(tile)
	if !reached {
		return 0
	}
	return bind.Push(L, lua.LNumber(steps), lua.LBool(slices.Contains(route, tile)))
}
