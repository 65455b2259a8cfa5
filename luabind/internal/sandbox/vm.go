// Package sandbox runs Lua 5.1 that cannot reach outside, cannot run away, and explains its errors.
//
//	chunk, err := sandbox.Compile("game.lua", text)
//	vm := sandbox.New(sandbox.Options{})
//	defer vm.Close()
//	env := vm.NewEnv(vm.Builtins())
//	_, err = vm.Call(vm.Load(chunk, env))
//	vm.Freeze(env)
//
// A VM and its tasks belong to one goroutine at a time. A binding may call Lua with L.Call, which can
// block, or with VM.Call, which is protected; never with L.PCall, which detaches live locals from
// their closures when it catches an error.
package sandbox

import (
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/textfile"
)

// Options connect a VM to its host. Each may be left nil.
type Options struct {
	// Print receives each line that `print` writes, without the newline.
	Print func(string)
	// IsLibrary tells the files that diagnostics never point into.
	IsLibrary func(file string) bool
	// Scripts returns the chunks that are to be loaded, in order, so that a hint can name one that has not been.
	Scripts func() []*Chunk
	// Random returns a whole number in [0, n), or for n == 0 a fraction in [0, 1).
	// Without it the VM has a stream of its own, which math.randomseed resets.
	Random func(L *lua.LState, n int) float64
	// Seed is told of each call of math.randomseed.
	Seed func(L *lua.LState, seed float64)
}

// A VM is one Lua heap.
type VM struct {
	options    Options
	root       *lua.LState // never runs; threads are made from it
	host       *thread     // lent out by State
	current    *thread     // the running thread, or nil
	idle       []*thread
	workers    []*worker
	tasks      map[*Task]struct{} // those that have begun and not ended
	entry      *lua.LFunction
	builtins   *lua.LTable
	stringMeta *lua.LTable
	envs       map[*lua.LTable]*environment
	chunks     map[string]*Chunk
	heap       heap
	inspector  inspector
	loading    ledger // shared by every run until Freeze
	random     *rand.PCG
	runaways   map[lua.LValue]*diag.Diagnostic
	caught     *failure // the last one that pcall or Call stopped
}

type environment struct {
	parent *lua.LTable
	nils   map[string]bool // globals that were assigned nil, and so are known
	// library is set if a chunk of the library was loaded with it, and authors has the others.
	library bool
	authors []*Chunk
}

// New returns a VM with the standard library. Close it to release its goroutines.
func New(options Options) *VM {
	vm := &VM{
		options:  options,
		tasks:    map[*Task]struct{}{},
		envs:     map[*lua.LTable]*environment{},
		chunks:   map[string]*Chunk{},
		runaways: map[lua.LValue]*diag.Diagnostic{},
		random:   rand.NewPCG(0, 0),
		root: lua.NewState(lua.Options{
			SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: maxCallDepth,
			RegistrySize: 256, RegistryGrowStep: 8 << 10, RegistryMaxSize: maxStackSlots,
		}),
	}
	vm.root.G.MainThread = vm.root
	scrub(vm.root)
	vm.entry = vm.root.NewFunction(enter)
	vm.host = vm.newThread()
	vm.host.run = &vm.host.own
	vm.host.run.begin(vm)
	vm.openLibrary()
	return vm
}

// Close stops every unfinished task. The VM must not be used afterwards.
func (vm *VM) Close() {
	for task := range vm.tasks {
		task.Stop()
	}
	for _, w := range vm.workers {
		w.stop()
	}
	for _, t := range append(vm.idle, vm.host, &thread{L: vm.root}) {
		if !t.L.IsClosed() {
			t.L.Close()
		}
	}
	vm.workers, vm.idle = nil, nil
}

// State returns a state for making tables, functions and userdata. Run code with Call or Start.
func (vm *VM) State() *lua.LState { return vm.host.L }

// Builtins returns the standard globals, the root of every chain of environments.
func (vm *VM) Builtins() *lua.LTable { return vm.builtins }

// NewEnv returns a table of globals that falls back on parent, which scripts cannot reach through it.
// An unknown global is nil until Freeze and an error afterwards; `_G.name` is never an error.
func (vm *VM) NewEnv(parent *lua.LTable) *lua.LTable {
	env, meta := vm.root.CreateTable(0, 8), vm.root.CreateTable(0, 2)
	meta.RawSetString("__index", parent)
	meta.RawSetString("__metatable", lua.LFalse)
	env.Metatable = meta
	env.RawSetString("_G", env)
	vm.envs[env] = &environment{parent: parent}
	return env
}

// Load returns the function that runs chunk with the globals env.
func (vm *VM) Load(chunk *Chunk, env *lua.LTable) *lua.LFunction {
	vm.chunks[chunk.name] = chunk
	vm.noteCopy(chunk, env)
	fn := vm.root.NewFunctionFromProto(chunk.program.Main)
	fn.Env = env
	return fn
}

// SourceLine returns the text of a line of a loaded chunk, or "".
func (vm *VM) SourceLine(file string, line int) string {
	if chunk := vm.chunks[file]; chunk != nil {
		return textfile.Line(chunk.text(), line)
	}
	return ""
}

// Call calls fn and returns its results. The error is a *diag.Diagnostic, which has no File if no
// author's code was running. A call made from a binding spends its caller's budget.
func (vm *VM) Call(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	t := vm.acquire(vm.current)
	t.task = nil
	defer vm.release(t)
	if failed := t.call(fn, args); failed != nil {
		vm.caught = failed
		return nil, failed.diagnostic(vm)
	}
	var results []lua.LValue
	if n := t.L.GetTop(); n > 0 {
		results = make([]lua.LValue, n)
		for i := range results {
			results[i] = t.L.Get(i + 1)
		}
	}
	return results, nil
}

// Query is Call for a function that is asked again and again, such as a condition. Once it has spent
// most of a budget by itself and run out, it fails at once, so that it cannot stall every frame.
func (vm *VM) Query(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if d := vm.runaways[fn]; d != nil {
		return nil, new(*d)
	}
	left := maxSteps
	if vm.current != nil {
		left = vm.current.run.left
	}
	results, err := vm.Call(fn, args...)
	if err != nil && vm.caught.spent && left > maxSteps/2 {
		vm.runaways[fn] = new(*vm.caught.given)
	}
	return results, err
}

func (vm *VM) isLibrary(file string) bool {
	return vm.options.IsLibrary != nil && vm.options.IsLibrary(file)
}
