// Package host holds what all the bindings of one loaded game share: its VM and scripts, the world
// that they work on, what the running function may do, and the mistakes found so far.
package host

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

// A Host belongs to one goroutine.
type Host struct {
	VM    *sandbox.VM
	Files *bundle.Files
	// API holds the public globals, on which Globals, the game's own, fall back.
	API, Globals *lua.LTable
	// Engine and Player are the library's private modules "tallow.engine" and "tallow.player".
	Engine, Player *lua.LTable
	// Hooks is what the library's entry returned.
	Hooks *lua.LTable
	// HandleMetatable is that of the objects which scripts are given for declarations.
	HandleMetatable *lua.LTable
	// Print, if not nil, receives what scripts print.
	Print func(line string)

	Stage *world.Stage
	World *world.World

	// Loading is set until the declarations have been resolved.
	Loading bool
	// InHandler is set while a handler is running, and not while it waits.
	InHandler bool
	// Scope is the room whose things the running function means by their short ids.
	Scope string
	// Problems are the mistakes found in loading, each once.
	Problems diag.List
	Modules

	// reading is the zero Reader unless the running function may only read.
	reading     Reader
	followsHero bool
	noted       map[diag.Diagnostic]bool
	texts       map[string]lua.LValue
	// spareDice serve loading and the interface, which have no part in the world's rolls.
	spareDice *rand.Rand
	// Dice rolls for handlers, as World.Roll does.
	Dice func(L *lua.LState, n int) float64
}

// New returns a host that has no files yet.
func New() *Host {
	h := &Host{
		Loading: true, spareDice: rand.New(rand.NewPCG(0, 0)), texts: map[string]lua.LValue{},
		Stage: &world.Stage{Defaults: map[string]world.Value{}, Rhythms: map[string]world.Rhythm{}}, noted: map[diag.Diagnostic]bool{},
	}
	h.VM = sandbox.New(sandbox.Options{Print: h.print, IsLibrary: IsLibrary, Random: h.random, Seed: h.seed, Scripts: h.Chunks})
	h.API = h.VM.NewEnv(h.VM.Builtins())
	h.Globals = h.VM.NewEnv(h.API)
	L := h.VM.State()
	h.Engine, h.Player, h.HandleMetatable = L.CreateTable(0, 80), L.CreateTable(0, 60), L.CreateTable(0, 6)
	return h
}

func (h *Host) print(line string) {
	if h.Print != nil && (h.World == nil || !h.World.Traced()) {
		h.Print(line)
	}
}

func (h *Host) random(L *lua.LState, n int) float64 {
	if h.Loading || h.InInterface() {
		if n == 0 {
			return h.spareDice.Float64()
		}
		return float64(h.spareDice.IntN(n))
	}
	if !h.InHandler || h.reading.right != mayRoll {
		h.MustAct(L, "math.random")
	}
	return h.Dice(L, n)
}

func (h *Host) seed(L *lua.LState, seed float64) {
	if h.Loading || h.InInterface() {
		h.spareDice = rand.New(rand.NewPCG(math.Float64bits(seed), 0))
		return
	}
	h.MustAct(L, "math.randomseed")
	h.World.Reseed(math.Float64bits(seed))
}

// Body returns the body whose id is argument n.
func (h *Host) Body(L *lua.LState, n int) *world.Body {
	b := h.Stage.Body(L.CheckString(n))
	if b == nil {
		L.ArgError(n, "no such object")
	}
	return b
}

// Room returns the room whose id is argument n.
func (h *Host) Room(L *lua.LState, n int) *world.Room {
	room := h.Stage.Room(L.CheckString(n))
	if room == nil {
		L.ArgError(n, "no such room")
	}
	return room
}
