// Package luabind loads a game's Lua and binds it to the engine. It is the only importer of gopher-lua.
//
//	game, err := luabind.Load(files, luabind.Options{})
//	...
//	defer game.Close()
//	s := story.New(game, story.Settings{})
//
// Games see the public API. The library in scripts/tallow also sees the module "tallow.engine",
// whose functions convert their arguments and call core.
package luabind

import (
	"math"
	"math/rand/v2"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/scene"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

// Options are the optional parts of loading a game.
type Options struct {
	// Library, if not nil, is a folder like scripts/ to use in place of the built-in one.
	Library *bundle.Files
	// Print receives what scripts print.
	Print func(line string)
	// CheckFont, if not nil, says why a font cannot be used.
	CheckFont func(*scene.Font) error

	// thorough resolves the declarations even if a file failed, for Check.
	thorough bool
}

// A Game is one loaded version of a game. It implements story.Rules, and belongs to one goroutine.
type Game struct {
	vm      *sandbox.VM
	files   *bundle.Files
	options Options
	// api holds the public globals, on which globals, the game's own, fall back.
	api, globals, engine *lua.LTable
	// hooks is what the library's entry returned.
	hooks *lua.LTable

	stage      *world.Stage
	world      *world.World
	migrations []story.Migration
	catalog    *locale.Catalog
	covered    *coverage

	modules
	declared
	assets
	tables
	display

	loading bool
	// reader names the function that is running and may only read, such as "solid".
	reader string
	// scope is the room whose things the running function means by their short ids.
	scope string
	// task is the handler that is running, of tasks that are alive.
	task  *task
	tasks int
	// spareDice serve loading and the interface, which have no part in the world's rolls.
	spareDice *rand.Rand
	solving
}

func newGame(files *bundle.Files, options Options) *Game {
	g := &Game{
		files: files, options: options, loading: true, spareDice: rand.New(rand.NewPCG(0, 0)),
		stage: &world.Stage{Defaults: map[string]world.Value{}},
	}
	g.vm = sandbox.New(sandbox.Options{Print: g.print, IsLibrary: g.isLibrary, Random: g.random, Seed: g.seed})
	g.api = g.vm.NewEnv(g.vm.Builtins())
	g.globals = g.vm.NewEnv(g.api)
	g.engine = g.vm.State().CreateTable(0, 80)
	bindPrimitives(g.vm, g.api)
	g.bindEngine()
	g.bindStage()
	g.bindRooms()
	g.bindAssets()
	g.bindState()
	g.bindWorld()
	g.bindWaits()
	g.bindLanguage()
	g.bindDisplay()
	return g
}

// Close frees the game's goroutines.
func (g *Game) Close() { g.vm.Close() }

// Stage returns what the game declares.
func (g *Game) Stage() *world.Stage { return g.stage }

// Use says which world scripts read and change.
func (g *Game) Use(w *world.World) { g.world = w }

// Migrations returns the declared migrations, in rising order of version.
func (g *Game) Migrations() []story.Migration { return g.migrations }

func (g *Game) print(line string) {
	if g.options.Print != nil && (g.world == nil || g.world.Tracer == nil) {
		g.options.Print(line)
	}
}

func (g *Game) random(L *lua.LState, n int) float64 {
	if g.loading || g.reader == readerInterface {
		if n == 0 {
			return g.spareDice.Float64()
		}
		return float64(g.spareDice.IntN(n))
	}
	if g.task == nil || g.reader != "start" && g.reader != "move" {
		g.mustAct(L, "math.random")
	}
	if n == 0 && g.world.Tracer != nil {
		file, line := sandbox.Where(L)
		if limits := g.fractions[sourceLine{file, line}]; limits != nil {
			return g.world.Tracer.Fraction(limits)
		}
	}
	return g.world.Roll(n)
}

func (g *Game) seed(L *lua.LState, seed float64) {
	if g.loading || g.reader == readerInterface {
		g.spareDice = rand.New(rand.NewPCG(math.Float64bits(seed), 0))
		return
	}
	g.mustAct(L, "math.randomseed")
	g.world.Reseed(math.Float64bits(seed))
}

// readerInterface is the reader while the interface draws or takes input.
const readerInterface = "the interface"

// read calls a function that may read the world but not change it.
func (g *Game) read(reader, scope string, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	defer g.resume(g.reader, g.scope)
	g.reader, g.scope = reader, scope
	return g.vm.Call(fn, args...)
}

// query is read for one of the game's own functions, which is not tried again once it has run away.
func (g *Game) query(reader, scope string, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	defer g.resume(g.reader, g.scope)
	g.reader, g.scope = reader, scope
	return g.vm.Query(fn, args...)
}

func (g *Game) resume(reader, scope string) { g.reader, g.scope = reader, scope }

func (g *Game) mustPlay(L *lua.LState, call string) {
	if g.loading || g.world == nil {
		fail(L, "wrap it in a handler: function() ... end", "%s cannot be used while the game is loading", call)
	}
}

func (g *Game) mustAct(L *lua.LState, call string) {
	g.mustPlay(L, call)
	if g.reader != "" || g.task == nil {
		fail(L, "make the change in a handler, such as use or on_enter", "%s cannot be used in %s, which may only read", call, g.readerName())
	}
}

func (g *Game) readerName() string {
	if strings.Contains(g.reader, " ") { // a phrase, not a field's name
		return g.reader
	}
	return `a "` + g.reader + `" function`
}

func (g *Game) mustLoad(L *lua.LState, call string) {
	if !g.loading {
		fail(L, "declare it at the top of a file; use shown or move to bring it in later", "%s can only be declared while the game is loading", call)
	}
}

// fail raises an error at the author's line.
func fail(L *lua.LState, hint, format string, args ...any) {
	sandbox.Raise(L, diag.At("", 0, format, args...).WithHint(hint))
}

type functions map[string]lua.LGFunction

func (f functions) addTo(vm *sandbox.VM, table *lua.LTable) {
	for _, name := range sortedKeys(f) {
		table.RawSetString(name, vm.State().NewFunction(f[name]))
	}
}

func push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}
