package host

import (
	"cmp"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

const (
	// EntryFile loads first.
	EntryFile = "game.lua"
	// LibraryFolder holds the library's modules, and in a game those that replace them.
	LibraryFolder = "tallow/"
	// BuiltIn starts the names of the library's own chunks; no file of a game can have it.
	BuiltIn = "<built-in>/"
)

// A Script is a file, compiled or found wrong.
type Script struct {
	Chunk *sandbox.Chunk
	Err   error
}

// Modules are a game's scripts and the library's, by the names of their files.
type Modules struct {
	Scripts, Library map[string]Script
	LibraryGlobals   *lua.LTable
	// Loaded holds each module's value; lua.LNil while it is still loading.
	Loaded map[string]lua.LValue
	Failed map[string]error
}

// ScriptNames returns the game's own scripts in the order of loading.
func (h *Host) ScriptNames() []string {
	names := []string{EntryFile}
	for _, name := range slices.Sorted(maps.Keys(h.Scripts)) {
		if name != EntryFile && !strings.HasPrefix(name, LibraryFolder) {
			names = append(names, name)
		}
	}
	return names
}

// Chunks returns those of the game's own scripts that compiled, in the order of loading.
func (h *Host) Chunks() (chunks []*sandbox.Chunk) {
	for _, name := range h.ScriptNames() {
		if chunk := h.Scripts[name].Chunk; chunk != nil {
			chunks = append(chunks, chunk)
		}
	}
	return chunks
}

// CompileScripts reads a game's, by the names of their files.
func CompileScripts(files *bundle.Files) map[string]Script {
	return compileAll("", append(files.Names(), EntryFile), files.Read)
}

// CompileLibrary reads a folder that takes the place of the built-in library, or with nil that library.
func CompileLibrary(folder *bundle.Files) map[string]Script {
	if folder == nil {
		return builtInLibrary()
	}
	return compileAll(BuiltIn, folder.Names(), folder.Read)
}

func compileAll(prefix string, names []string, read func(string) ([]byte, error)) map[string]Script {
	compiled := map[string]Script{}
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
				var s Script
				var text []byte
				if text, s.Err = read(name); s.Err == nil {
					s.Chunk, s.Err = sandbox.Compile(prefix+name, text)
				}
				diag.Classify(s.Err, diag.CodeSyntax)
				lock.Lock()
				compiled[name] = s
				lock.Unlock()
			}
		})
	}
	workers.Wait()
	return compiled
}

// IsLibrary tells the files that a diagnostic should not point into.
func IsLibrary(file string) bool { return file == "" || strings.HasPrefix(file, BuiltIn) }

// IsLibraryOrReplacement is IsLibrary, but true also of a game's own copy of a module.
func IsLibraryOrReplacement(file string) bool {
	return IsLibrary(file) || strings.HasPrefix(file, LibraryFolder)
}

// LoadLibrary runs the library, with any modules that the game replaces.
func (h *Host) LoadLibrary() {
	h.Loaded = map[string]lua.LValue{"tallow/engine.lua": h.Engine, "tallow/api.lua": h.API, "tallow/player.lua": h.Player}
	h.Failed = map[string]error{}
	h.LibraryGlobals = h.VM.NewEnv(h.API)
	for _, name := range []string{"math", "string", "table"} { // a game may change its own
		own := h.VM.State().CreateTable(0, 32)
		for key, value := range bind.Fields(h.VM.Builtins().RawGetString(name)) {
			own.RawSet(key, value)
		}
		h.LibraryGlobals.RawSetString(name, own)
	}
	for _, name := range []string{"ipairs", "pairs", "type"} { // the busiest, which are then found at once
		h.LibraryGlobals.RawSetString(name, h.VM.Builtins().RawGetString(name))
	}
	bind.Functions{"require": h.requireForLibrary}.AddTo(h.VM, h.LibraryGlobals)
	bind.Functions{"require": h.requireForGame}.AddTo(h.VM, h.API)
	for _, name := range slices.Sorted(maps.Keys(h.Scripts)) {
		if _, replaces := h.Library[name]; strings.HasPrefix(name, LibraryFolder) && !replaces {
			h.Note(diag.At(name, 0, "the folder tallow is for replacing library modules, and there is none of this name").
				WithHint(cmp.Or(diag.Suggest(name, slices.Sorted(maps.Keys(h.Library))), "move the file to another folder")))
		}
	}
	hooks, err := h.libraryModule(LibraryFolder + "init.lua")
	h.Note(err)
	if h.Hooks, _ = hooks.(*lua.LTable); h.Hooks == nil && err == nil {
		h.Note(diag.At(LibraryFolder+"init.lua", 0, "the library's entry must return its table of hooks"))
	}
}

func (h *Host) libraryModule(name string) (lua.LValue, error) {
	s, replaced := h.Scripts[name]
	if !replaced || !strings.HasPrefix(name, LibraryFolder) {
		s = h.Library[name]
	}
	return h.Run(name, s, h.LibraryGlobals)
}

// Run runs a file once, and returns its value ever after.
func (h *Host) Run(name string, s Script, globals *lua.LTable) (lua.LValue, error) {
	switch value, started := h.Loaded[name]; {
	case h.Failed[name] != nil:
		return nil, h.Failed[name]
	case value == lua.LNil:
		return nil, diag.At("", 0, "%s is still loading: files require each other in a circle", name)
	case started:
		return value, nil
	case s.Err != nil:
		return nil, s.Err
	case s.Chunk == nil:
		return nil, diag.At("", 0, "there is no module %s", name)
	}
	h.Loaded[name] = lua.LNil
	results, err := h.VM.Call(h.VM.Load(s.Chunk, globals), lua.LString(moduleName(name)))
	if err != nil {
		diag.Classify(err, diag.CodeScript)
		h.Failed[name] = err
		return nil, err
	}
	h.Loaded[name] = lua.LTrue
	if len(results) > 0 && results[0] != lua.LNil {
		h.Loaded[name] = results[0]
	}
	return h.Loaded[name], nil
}

func moduleName(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(file, ".lua"), "/", ".")
}

// ModuleFile returns the file that require looks for first.
func ModuleFile(name string) string {
	return strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/") + ".lua"
}

func (h *Host) requireForLibrary(L *lua.LState) int {
	value, err := h.libraryModule(ModuleFile(sandbox.String(L, 1, "require")))
	bind.RaiseIf(L, err)
	return bind.Push(L, value)
}

func (h *Host) requireForGame(L *lua.LState) int {
	name := sandbox.String(L, 1, "require")
	if strings.HasPrefix(ModuleFile(name), LibraryFolder) {
		bind.Fail(L, "all that a game can use is a global", "require: the library's modules are private")
	}
	for _, file := range []string{ModuleFile(name), name, name + ".lua", strings.TrimSuffix(ModuleFile(name), ".lua") + "/init.lua"} {
		if s, found := h.Scripts[file]; found && !strings.HasPrefix(file, LibraryFolder) {
			value, err := h.Run(file, s, h.Globals)
			bind.RaiseIf(L, err)
			return bind.Push(L, value)
		}
	}
	var known []string
	for _, file := range h.ScriptNames() {
		known = append(known, moduleName(file))
	}
	bind.Fail(L, diag.Suggest(name, known), "require: the game has no module %q", name)
	return 0
}
