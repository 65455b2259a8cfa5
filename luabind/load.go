package luabind

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/story"
	"tallow/luabind/internal/assets"
	"tallow/luabind/internal/check"
	"tallow/luabind/internal/filing"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/solving"
	"tallow/luabind/internal/ui"
)

// A binding joins the parts of one loaded game, and is the library's module "tallow.engine".
type binding struct {
	*host.Host
	assets   *assets.Store
	ui       *ui.Interface
	aide     *solving.Aide
	coverage check.Coverage

	migrations []story.Migration
	// plans have what each room's map names.
	plans map[string]*assets.Plan
	tables
	// task is the handler that is running, of tasks that are alive.
	task  *task
	tasks int
}

func newBinding() *binding {
	g := &binding{Host: host.New()}
	bindPrimitives(g.VM, g.API)
	g.assets = assets.New(g.Host)
	g.ui = ui.New(g.Host, g.assets)
	g.aide = solving.New(g.Host, g)
	filing.Bind(g.Host)
	g.bindEngine()
	g.bindStage()
	g.bindRooms()
	g.bindCast()
	g.bindState()
	g.bindWorld()
	g.bindWaits()
	g.bindLanguage()
	g.bindWordle()
	return g
}

// loadLibrary runs all that comes before a game's own scripts. folder is nil for the built-in library.
func (g *binding) loadLibrary(folder *bundle.Files) {
	g.Library = host.CompileLibrary(folder)
	g.LoadLibrary()
	g.assets.LoadArt()
}

// firstShowing is the one load whose pictures cannot have been decoded for an earlier version.
var firstShowing sync.Once

// load returns the game however far it got, with its problems. Unless thorough, the declarations
// are resolved only if every file ran, since half a game would give false alarms.
func load(files *bundle.Files, options Options, thorough bool) *binding {
	if options.Showing {
		firstShowing.Do(func() { go assets.DecodeLikelyStart(files) })
	}
	scripts := host.CompileScripts(files)
	g := takeSpare(files, options)
	fresh := g == nil
	if fresh {
		g = newBinding()
	}
	g.Files, g.Scripts, g.Print = files, scripts, options.Print
	g.assets.Options = assets.Options{
		Eager: options.Library != nil, Checked: options.Checked, Showing: options.Showing, CheckFont: options.CheckFont, Sounds: options.Sounds,
	}
	if fresh {
		g.loadLibrary(options.Library)
	}
	if len(g.Problems) > 0 {
		return g
	}
	restore, prefetch := g.YieldGlobals(), g.assets.PrefetchStart()
	for _, name := range g.ScriptNames() {
		_, err := g.Run(name, g.Scripts[name], g.Globals)
		if g.Note(err); options.Showing {
			prefetch()
		}
	}
	restore()
	if len(g.Problems) == 0 || thorough {
		_, err := g.VM.Call(g.Hooks.RawGetString("build"))
		for _, d := range diag.From(err) {
			d.File = cmp.Or(d.File, host.EntryFile)
		}
		g.Note(err)
	}
	g.SortProblems()
	roots := g.VM.State().CreateTable(len(g.Loaded), 0)
	for _, name := range slices.Sorted(maps.Keys(g.Loaded)) {
		roots.Append(g.Loaded[name])
	}
	if registry, ok := g.Hooks.RawGetString("registry").(*lua.LTable); ok && options.Showing && options.Library == nil {
		g.VM.PutOff(registry)
	}
	g.VM.Freeze(roots, g.Engine, g.HandleMetatable)
	g.Loading = false
	g.Stage.Arrivals = g.arrivals
	return g
}

func (g *binding) checker() *check.Checker { return check.New(g.Host, g.assets, g.stateLines) }
