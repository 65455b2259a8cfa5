package luabind

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/luabind/internal/sandbox"
	"tallow/scripts"
)

const (
	entryFile     = "game.lua"
	libraryFolder = "tallow/"
	// builtIn starts the names of the library's own chunks; no file of a game can have it.
	builtIn = "<built-in>/"
)

// A script is a file, compiled or found wrong.
type script struct {
	chunk *sandbox.Chunk
	err   error
}

type modules struct {
	// scripts are the game's files and library the built-in ones, by name.
	scripts, library map[string]script
	libraryGlobals   *lua.LTable
	// loaded holds each module's value; lua.LNil while it is still loading.
	loaded map[string]lua.LValue
	failed map[string]error
}

// Load runs a game's files and checks what they declare. An error is a diag.List of every mistake found.
func Load(files *bundle.Files, options Options) (*Game, error) {
	g := load(files, options)
	if len(g.problems) > 0 {
		g.Close()
		return nil, g.problems
	}
	return g, nil
}

// load returns the game however far it got, with its problems. The declarations are resolved only
// if every file ran, since half a game would give false alarms.
func load(files *bundle.Files, options Options) *Game {
	g := newGame(files, options)
	g.compile()
	if g.loadLibrary(); len(g.problems) > 0 {
		return g
	}
	for _, name := range g.scriptNames() {
		_, err := g.run(name, g.scripts[name], g.globals)
		g.note(err)
	}
	if len(g.problems) == 0 || options.thorough {
		_, err := g.vm.Call(g.hooks.RawGetString("build"))
		for _, d := range diag.From(err) {
			d.File = cmp.Or(d.File, entryFile)
		}
		g.note(err)
	}
	slices.SortStableFunc(g.problems, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	roots := g.vm.State().CreateTable(len(g.loaded), 0)
	for _, name := range sortedKeys(g.loaded) {
		roots.Append(g.loaded[name])
	}
	g.vm.Freeze(roots, g.engine, g.handleMetatable)
	g.loading = false
	return g
}

// note keeps each diagnostic of err, once.
func (g *Game) note(err error) {
	for _, d := range diag.From(err) {
		if d.Source == "" && d.Line > 0 {
			d.Source = g.vm.SourceLine(d.File, d.Line)
		}
		if g.noted == nil {
			g.noted = map[diag.Diagnostic]bool{}
		}
		if !g.noted[*d] {
			g.noted[*d] = true
			g.problems = append(g.problems, d)
		}
	}
}

// scriptNames returns the game's own scripts in the order of loading.
func (g *Game) scriptNames() []string {
	names := []string{entryFile}
	for _, name := range sortedKeys(g.scripts) {
		if name != entryFile && !strings.HasPrefix(name, libraryFolder) {
			names = append(names, name)
		}
	}
	return names
}

var builtInLibrary = sync.OnceValue(func() map[string]script {
	var names []string
	_ = fs.WalkDir(scripts.Files, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files always read
		names = append(names, name)
		return nil
	})
	return compileAll(builtIn, names, scripts.Files.ReadFile)
})

func (g *Game) compile() {
	g.scripts = compileAll("", append(slices.Clip(g.files.Names()), entryFile), g.files.Read)
	if folder := g.options.Library; folder != nil {
		g.library = compileAll(builtIn, folder.Names(), folder.Read)
	} else {
		g.library = builtInLibrary()
	}
}

func compileAll(prefix string, names []string, read func(string) ([]byte, error)) map[string]script {
	compiled := map[string]script{}
	var lock sync.Mutex
	var workers sync.WaitGroup
	queue := make(chan string, len(names))
	for _, name := range names {
		if strings.EqualFold(path.Ext(name), ".lua") {
			queue <- name
		}
	}
	close(queue)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for name := range queue {
				var s script
				var text []byte
				if text, s.err = read(name); s.err == nil {
					s.chunk, s.err = sandbox.Compile(prefix+name, text)
				}
				lock.Lock()
				compiled[name] = s
				lock.Unlock()
			}
		})
	}
	workers.Wait()
	return compiled
}

// isLibrary tells the files that a diagnostic should not point into.
func (g *Game) isLibrary(file string) bool { return file == "" || strings.HasPrefix(file, builtIn) }

func (g *Game) loadLibrary() {
	g.loaded = map[string]lua.LValue{"tallow/engine.lua": g.engine, "tallow/api.lua": g.api, "tallow/player.lua": g.playerModule}
	g.failed = map[string]error{}
	g.libraryGlobals = g.vm.NewEnv(g.api)
	for _, name := range []string{"math", "string", "table"} { // a game may change its own
		own := g.vm.State().CreateTable(0, 32)
		for key, value := range fieldsOf(g.vm.Builtins().RawGetString(name)) {
			own.RawSet(key, value)
		}
		g.libraryGlobals.RawSetString(name, own)
	}
	functions{"require": g.requireForLibrary}.addTo(g.vm, g.libraryGlobals)
	functions{"require": g.requireForGame}.addTo(g.vm, g.api)
	for _, name := range sortedKeys(g.scripts) {
		if _, replaces := g.library[name]; strings.HasPrefix(name, libraryFolder) && !replaces {
			g.note(diag.At(name, 0, "the folder tallow is for replacing library modules, and there is none of this name").
				WithHint(cmp.Or(diag.Suggest(name, sortedKeys(g.library)), "move the file to another folder")))
		}
	}
	hooks, err := g.libraryModule(libraryFolder + "init.lua")
	g.note(err)
	if g.hooks, _ = hooks.(*lua.LTable); g.hooks == nil && err == nil {
		g.note(diag.At(libraryFolder+"init.lua", 0, "the library's entry must return its table of hooks"))
	}
	g.loadArt()
}

func (g *Game) libraryModule(name string) (lua.LValue, error) {
	s, replaced := g.scripts[name]
	if !replaced || !strings.HasPrefix(name, libraryFolder) {
		s = g.library[name]
	}
	return g.run(name, s, g.libraryGlobals)
}

// run runs a file once, and returns its value ever after.
func (g *Game) run(name string, s script, globals *lua.LTable) (lua.LValue, error) {
	switch value, started := g.loaded[name]; {
	case g.failed[name] != nil:
		return nil, g.failed[name]
	case value == lua.LNil:
		return nil, diag.At("", 0, "%s is still loading: files require each other in a circle", name)
	case started:
		return value, nil
	case s.err != nil:
		return nil, s.err
	case s.chunk == nil:
		return nil, diag.At("", 0, "there is no module %s", name)
	}
	g.loaded[name] = lua.LNil
	results, err := g.vm.Call(g.vm.Load(s.chunk, globals), lua.LString(moduleName(name)))
	if err != nil {
		g.failed[name] = err
		return nil, err
	}
	g.loaded[name] = lua.LTrue
	if len(results) > 0 && results[0] != lua.LNil {
		g.loaded[name] = results[0]
	}
	return g.loaded[name], nil
}

func moduleName(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(file, ".lua"), "/", ".")
}

func moduleFile(name string) string {
	return strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/") + ".lua"
}

func (g *Game) requireForLibrary(L *lua.LState) int {
	value, err := g.libraryModule(moduleFile(sandbox.String(L, 1, "require")))
	raiseIf(L, err)
	return push(L, value)
}

func (g *Game) requireForGame(L *lua.LState) int {
	name := sandbox.String(L, 1, "require")
	if strings.HasPrefix(moduleFile(name), libraryFolder) {
		fail(L, "all that a game can use is a global", "require: the library's modules are private")
	}
	for _, file := range []string{moduleFile(name), name, name + ".lua", strings.TrimSuffix(moduleFile(name), ".lua") + "/init.lua"} {
		if s, found := g.scripts[file]; found && !strings.HasPrefix(file, libraryFolder) {
			value, err := g.run(file, s, g.globals)
			raiseIf(L, err)
			return push(L, value)
		}
	}
	var known []string
	for _, file := range g.scriptNames() {
		known = append(known, moduleName(file))
	}
	fail(L, diag.Suggest(name, known), "require: the game has no module %q", name)
	return 0
}

func raiseIf(L *lua.LState, err error) {
	if err != nil {
		sandbox.Raise(L, diag.From(err)[0])
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
