// Package solving is what the solver asks of Lua: the list of moves, a handler's position, and
// stand-ins for what it cannot try in every way.
package solving

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/solve/moves"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
	"tallow/luabind/internal/source"
)

// Handlers tells of the handlers that are alive.
type Handlers interface {
	// Alive counts those that have started and not ended.
	Alive() int
	// Unwritten reports whether the running one has changed a table of state since it last waited.
	Unwritten() bool
}

// An Aide answers the solver for one loaded game.
type Aide struct {
	*host.Host
	handlers  Handlers
	named     sandbox.Names
	standIns  map[string]lua.LValue
	fractions map[sourceLine][]float64
}

// New gives the library the calls that only matter to a search.
func New(h *host.Host, handlers Handlers) *Aide {
	a := &Aide{Host: h, handlers: handlers, named: sandbox.Names{}, standIns: map[string]lua.LValue{}}
	bind.Functions{"pinpoint": a.pinpoint}.AddTo(h.VM, h.Engine)
	h.Fraction = a.fraction
	return a
}

func (a *Aide) fraction(L *lua.LState) (float64, bool) {
	if a.World.Traced() {
		file, line := sandbox.Where(L)
		if limits := a.fractions[sourceLine{file, line}]; limits != nil {
			return a.World.Tracer.Fraction(limits), true
		}
	}
	return 0, false
}

// Moves lists all that a player could try, for the solver.
func (a *Aide) Moves() (*moves.List, error) {
	results, err := a.Consult("moves")
	listed, ok := bind.First(results).(*lua.LTable)
	if !ok {
		return nil, err
	}
	list := &moves.List{Topics: map[string][]moves.Topic{}, Names: map[string]func() error{}}
	for c := range host.Records(listed.RawGetString("commands")) {
		list.Commands = append(list.Commands, moves.Command{
			Text: host.AsCommand(c.RawGetString("command")).String(), Action: bind.Strings(c.RawGetString("action")), Target: c.Text("target"), Item: c.Text("item"),
			Afar: lua.LVAsBool(c.RawGetString("afar")), Rooms: bind.Strings(c.RawGetString("rooms")),
		})
	}
	for t := range host.Records(listed.RawGetString("topics")) {
		list.Topics[t.Text("level")] = append(list.Topics[t.Text("level")], moves.Topic{
			ID: t.Text("id"), Key: t.Text("key"), Action: bind.Strings(t.RawGetString("action")),
			Offered: func() (bool, error) {
				results, err := a.Read(host.InField("when"), "", t.RawGetString("offered"))
				return lua.LVAsBool(bind.First(results)), err
			},
		})
	}
	for id, name := range bind.Fields(listed.RawGetString("names")) {
		list.Names[id.String()] = func() error {
			_, err := a.Read(host.InField("name"), "", name)
			return err
		}
	}
	files, err := a.parsed()
	list.Tables, a.fractions = a.indexedOnly(files), comparedFractions(files)
	list.Endings = slices.Compact(slices.Sorted(slices.Values(append(namedEndings(files), bind.Strings(listed.RawGetString("endings"))...))))
	return list, err
}

// parsed returns the game's own scripts.
func (a *Aide) parsed() ([]*source.File, error) {
	var files []*source.File
	for _, name := range slices.Sorted(maps.Keys(a.Scripts)) {
		text, err := a.Files.Read(name)
		if err != nil {
			return nil, err
		}
		file, err := source.Parse(name, text)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// namedEndings returns the ids that scripts give to win and lose as they stand.
func namedEndings(files []*source.File) []string {
	var ids []string
	for _, file := range files {
		source.Inspect(file.Stmts, func(n source.Node) bool {
			if call, ok := n.(*ast.FuncCallExpr); ok && len(call.Args) == 1 {
				callee, _ := call.Func.(*ast.IdentExpr)
				id, _ := call.Args[0].(*ast.StringExpr)
				if callee != nil && id != nil && (callee.Value == "win" || callee.Value == "lose") {
					ids = append(ids, id.Value)
				}
			}
			return true
		})
	}
	return ids
}

// Position describes the handler that is running or waiting.
func (a *Aide) Position() (site, locals string) {
	if a.handlers.Unwritten() {
		return "", "" // neither the world nor, perhaps, a local has the table's contents
	}
	return a.VM.Position(a.named)
}

// Pause lets a search abandon the running handler just before it reads a variable.
func (a *Aide) Pause(L *lua.LState) {
	if a.World.Tracer != nil && a.MayAct() && a.World.Tracer.Pause() {
		sandbox.Abort(L, diag.At("", 0, "the solver has cut the handler short"))
	}
}

// Hints reports whether the game allows hints.
func (a *Aide) Hints() bool {
	results, _ := a.Consult("hints_allowed") // it only looks at a field
	return lua.LVAsBool(bind.First(results))
}

// Hint puts an action into words for the player.
func (a *Aide) Hint(action world.Action, room string, asked int) (string, error) {
	results, err := a.Consult("hint", bind.StringList(a.VM.State(), action), bind.Optional(room), lua.LNumber(asked))
	return lua.LVAsString(bind.First(results)), err
}

// pinpoint tells a search that the author's script is about to read a body's tile.
func (a *Aide) pinpoint(L *lua.LState) int {
	if a.World.Tracer != nil {
		file, line := sandbox.Where(L)
		a.World.Tracer.Pinpoint(a.Body(L, 1), fmt.Sprintf("%s:%d", file, line))
	}
	return 0
}

// TraceWalk spares a search from trying each tile on which the hero might begin a walk, where the
// end does not depend on it and no other handler is timing it.
func (a *Aide) TraceWalk(b *world.Body, to grid.Point, reach world.Reach) (found, done bool) {
	w := a.World
	if w.Tracer == nil || b != w.Hero() || reach != world.Onto || a.handlers.Alive() > 1 || !w.Free(w.Room(), to) {
		return false, false
	}
	if _, found = w.ScriptedRoute(w.Room(), w.Tracer.AnyTile(), to, reach); found {
		w.Put(b, world.Spot{Room: w.Room().ID, Tile: to})
	}
	return found, true
}
