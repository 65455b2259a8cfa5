package luabind

import (
	"io"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/fog"
	"tallow/core/grid"
	"tallow/core/path"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

var defaultFog = fog.Settings{Clear: 3, Dim: 5}

// A Console runs Lua outside any game, in the same sandbox, with the primitives and print.
type Console struct {
	Output, Errors io.Writer
	// Interactive shows prompts.
	Interactive bool
}

func (c Console) sandbox() sandbox.Console {
	return sandbox.Console{Output: c.Output, Errors: c.Errors, Interactive: c.Interactive, Setup: bindPrimitives}
}

// Run runs a script, which gets args as `...`.
func (c Console) Run(name string, text []byte, args ...string) error {
	return c.sandbox().Run(name, text, args...)
}

// Prompt evaluates entries until the input ends, and returns how many failed.
func (c Console) Prompt(input io.Reader) (failures int, err error) { return c.sandbox().Prompt(input) }

// bindPrimitives adds the calls that need no game.
func bindPrimitives(vm *sandbox.VM, globals *lua.LTable) {
	add := func(name string, f bind.Functions) {
		table := vm.State().CreateTable(0, len(f))
		f.AddTo(vm, table)
		globals.RawSetString(name, table)
	}
	methods := vm.State().CreateTable(0, 1)
	bind.Functions{"at": fieldAt}.AddTo(vm, methods)
	metatable := vm.State().CreateTable(0, 1)
	metatable.RawSetString("__index", methods)
	newField := func(L *lua.LState, at field) int {
		return bind.Push(L, &lua.LUserData{Value: at, Metatable: metatable})
	}

	add("wordle", speller(nil).calls())
	add("grid", bind.Functions{"new": newGrid})
	add("paths", bind.Functions{"find": findPath, "flood": func(L *lua.LState) int { return newField(L, flood(L)) }})
	add("fog", bind.Functions{"view": func(L *lua.LState) int { return newField(L, fogView(L)) }})
}

func newGrid(L *lua.LState) int {
	rows := sandbox.String(L, 1, "grid.new")
	sandbox.Charge(L, len(rows))
	g, err := grid.Parse(rows)
	if err != nil {
		bind.Fail(L, "", "grid.new: %v", err)
	}
	return bind.Push(L, &lua.LUserData{Value: g, Metatable: lua.LNil})
}

// gridAndTile reads the grid and the tile that every search starts with.
func gridAndTile(L *lua.LState, call string) (*grid.Grid, grid.Point) {
	if data, ok := L.Get(1).(*lua.LUserData); ok {
		if g, ok := data.Value.(*grid.Grid); ok {
			return g, wholeTile(L, 2, call)
		}
	}
	sandbox.Expected(L, 1, call, "a grid from grid.new")
	return nil, grid.Point{}
}

func wholeTile(L *lua.LState, n int, call string) grid.Point {
	return grid.Point{X: sandbox.Int(L, n, call) - 1, Y: sandbox.Int(L, n+1, call) - 1}
}

// settingsAt returns a function that reads an optional table of options, which has only the given names.
func settingsAt(L *lua.LState, n int, call string, names ...string) func(string) lua.LValue {
	if L.Get(n) == lua.LNil {
		return func(string) lua.LValue { return lua.LNil }
	}
	settings := sandbox.Table(L, n, call)
	for key := range bind.Fields(settings) {
		if !slices.Contains(names, key.String()) {
			bind.Fail(L, diag.Suggest(key.String(), names), "%s: unknown option %q", call, key.String())
		}
	}
	return settings.RawGetString
}

func findPath(L *lua.LState) int {
	const call = "paths.find"
	g, from := gridAndTile(L, call)
	width, height := g.Size()
	steps, cost, found := path.Find(g, from, wholeTile(L, 4, call), lua.LVAsBool(settingsAt(L, 6, call, "diagonal")("diagonal")))
	sandbox.Charge(L, width*height/64+10*len(steps))
	if !found {
		sandbox.Charge(L, width*height) // it may have searched everywhere
		return bind.Push(L, lua.LNil)
	}
	list := L.CreateTable(len(steps), 0)
	for _, step := range steps {
		t := L.CreateTable(0, 2)
		t.RawSetString("x", lua.LNumber(step.X+1))
		t.RawSetString("y", lua.LNumber(step.Y+1))
		list.Append(t)
	}
	return bind.Push(L, list, lua.LNumber(cost))
}

// A field answers :at(x, y).
type field func(grid.Point) lua.LValue

func fieldAt(L *lua.LState) int {
	if data, ok := L.Get(1).(*lua.LUserData); ok {
		if at, ok := data.Value.(field); ok {
			L.Remove(1)
			return bind.Push(L, at(wholeTile(L, 1, "at")))
		}
	}
	bind.Fail(L, "write :at(x, y), with a colon", "at is a method, and was called without its field")
	return 0
}

func flood(L *lua.LState) field {
	g, from := gridAndTile(L, "paths.flood")
	width, height := g.Size()
	sandbox.Charge(L, width*height)
	distances := path.Flood(g, from)
	return func(p grid.Point) lua.LValue {
		if steps, reached := distances.At(p); reached {
			return lua.LNumber(steps)
		}
		return lua.LNil
	}
}

func fogView(L *lua.LState) field {
	const call = "fog.view"
	g, from := gridAndTile(L, call)
	option := settingsAt(L, 4, call, "clear", "dim", "walls")
	settings := fog.Settings{Clear: defaultFog.Clear, Dim: defaultFog.Dim, Walls: lua.LVAsBool(option("walls"))}
	read := func(name string, into *float64) {
		if v := option(name); v != lua.LNil {
			var wrong *diag.Diagnostic
			if *into, wrong = host.Radius(v); wrong != nil {
				bind.Fail(L, "", "%s: %s: %s", call, name, wrong.Message)
			}
		}
	}
	read("clear", &settings.Clear)
	read("dim", &settings.Dim)
	view := fog.View(g, from, settings)
	sandbox.Charge(L, view.Bounds().Dx()*view.Bounds().Dy())
	return func(p grid.Point) lua.LValue { return lua.LNumber(view.At(p)) / lua.LNumber(fog.Black) }
}
