// Package solving is what the solver asks of Lua: the list of moves, a handler's position, and
// stand-ins for what it cannot try in every way.
package solving

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/solve/moves"
	"tallow/core/walkthrough"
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
	// Flush writes to the world the tables of state that the running one has changed.
	Flush() error
}

// An Aide answers the solver for one loaded game.
type Aide struct {
	*host.Host
	handlers Handlers
	names    sandbox.Names
	standIns map[string]lua.LValue
	dice     func(n int) float64
}

// New gives the library the calls that only matter to a search.
func New(h *host.Host, handlers Handlers) *Aide {
	a := &Aide{Host: h, handlers: handlers, standIns: map[string]lua.LValue{}}
	bind.Functions{"pinpoint": a.pinpoint, "aim": a.aim, "next_kept": a.nextKept}.AddTo(h.VM, h.Engine)
	h.Dice = a.roll
	return a
}

// SetDice has roll stand in for World.Roll; nil ends that.
func (a *Aide) SetDice(roll func(n int) float64) { a.dice = roll }

func (a *Aide) roll(L *lua.LState, n int) float64 {
	if a.dice != nil {
		return a.dice(n)
	}
	a.Pause(L)
	return a.World.Roll(n)
}

// showing names the bindings that do nothing with a string but show it, or return it in another, and aim.
var showing = []string{"speak", "card", "report", "translate", "render", "note_source", "record", "aim"}

// Moves lists all that a player could try, for the solver.
func (a *Aide) Moves() (*moves.List, error) {
	results, err := a.Consult("moves")
	listed, ok := bind.First(results).(*lua.LTable)
	if !ok {
		return nil, err
	}
	list := &moves.List{Topics: map[string][]moves.Topic{}, Names: map[string]func() error{}}
	list.Commands, list.Switches = commandsOf(listed.RawGetString("commands")), commandsOf(listed.RawGetString("switches"))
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
	list.Tables, list.Sets, list.Ordered = a.indexedOnly(files), a.unordered(files), a.readsInventoryOrder(files)
	if replaced := a.ReplacedRules(); replaced != nil {
		list.Doubts = append(list.Doubts, "the game replaces the library's rules with "+strings.Join(replaced, ", "))
	}
	var bindings []lua.LValue
	for _, name := range showing {
		bindings = append(bindings, a.Engine.RawGetString(name))
	}
	a.VM.Shows(bindings...)
	a.VM.Keeps(a.Engine.RawGetString("next_kept"))
	list.Appends = slices.ContainsFunc(files, func(f *source.File) bool { return strings.Contains(f.Text, "table.insert") })
	list.Endings = slices.Compact(slices.Sorted(slices.Values(append(namedEndings(files), bind.Strings(listed.RawGetString("endings"))...))))
	return list, err
}

func commandsOf(list lua.LValue) (commands []moves.Command) {
	for c := range host.Records(list) {
		input := host.AsCommand(c.RawGetString("command"))
		commands = append(commands, moves.Command{
			Text: input.String(), Input: input, Action: bind.Strings(c.RawGetString("action")), Target: c.Text("target"), Item: c.Text("item"),
			Afar: lua.LVAsBool(c.RawGetString("afar")), Rooms: bind.Strings(c.RawGetString("rooms")),
		})
		if fn, ok := c.RawGetString("handler").(*lua.LFunction); ok && !fn.IsG && !host.IsLibrary(fn.Proto.SourceName) {
			commands[len(commands)-1].Line = fmt.Sprintf("%s:%d", fn.Proto.SourceName, fn.Proto.LineDefined)
		}
	}
	return commands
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
	if site, locals = a.VM.Position(&a.names); site == "" || a.World.Diverted() {
		return "", ""
	}
	// A handler reads the hero and its scope with no word to the tracer, so they count as locals.
	return site, fmt.Sprintf("%s%q%q", locals, a.Scope, a.GlobalHero())
}

// Pause lets a search abandon the running handler just before it reads a variable.
func (a *Aide) Pause(L *lua.LState) {
	if a.World.Tracer != nil && a.MayAct() && a.handlers.Flush() == nil && a.World.Tracer.Pause() {
		sandbox.Abort(L, diag.At("", 0, "the solver has cut the handler short"))
	}
}

// Hints reports whether the game allows hints.
func (a *Aide) Hints() bool {
	results, _ := a.Consult("hints_allowed") // it only looks at a field
	return lua.LVAsBool(bind.First(results))
}

// Word puts a hint into words for the player.
func (a *Aide) Word(hint moves.Hint) (string, error) {
	args := []lua.LValue{bind.StringList(a.VM.State(), hint.Action), bind.Optional(hint.Room), lua.LNumber(hint.Asked)}
	if hint.Stand != nil {
		args = append(args, lua.LNumber(hint.Stand.X+1), lua.LNumber(hint.Stand.Y+1))
	}
	results, err := a.Consult("hint", args...)
	return lua.LVAsString(bind.First(results)), err
}

// Walkthroughs returns the commands of each of the game's walkthroughs.
func (a *Aide) Walkthroughs() [][]string { return walkthrough.Routes(a.Files) }

// pinpoint tells a search that the author's script is about to read a body's tile. If that is for its
// x or y, it may return what stands for them.
func (a *Aide) pinpoint(L *lua.LState) int {
	if a.World.Tracer == nil {
		return 0
	}
	file, line := sandbox.Where(L)
	a.World.Tracer.Pinpoint(a.Body(L, 1), fmt.Sprintf("%s:%d", file, line))
	if looser, ok := a.World.Tracer.(moves.Looser); ok && L.ToBool(2) && a.MayAct() && looser.Blurs(a.Body(L, 1)) {
		return bind.Push(L, lua.LNumber(moves.AnyCoordinate))
	}
	return 0
}

// aim returns the place that a move is to: the one given, unless its x and y stand for any.
func (a *Aide) aim(L *lua.LState) int {
	place, _ := L.Get(1).(*lua.LTable)
	if looser, ok := a.World.Tracer.(moves.Looser); ok && place != nil &&
		looser.Aim(float64(lua.LVAsNumber(place.RawGetInt(1))), float64(lua.LVAsNumber(place.RawGetInt(2)))) {
		var tile grid.Point
		if room := a.Stage.Room(lua.LVAsString(L.Get(2))); room != nil {
			tile = room.Entrance // on a wall, the library would look for the nearest free tile
		}
		place = L.CreateTable(2, 0)
		place.Append(lua.LNumber(tile.X + 1))
		place.Append(lua.LNumber(tile.Y + 1))
		return bind.Push(L, place)
	}
	return bind.Push(L, L.Get(1))
}

// nextKept is the iterator for a list that a search has kept.
func (a *Aide) nextKept(L *lua.LState) int {
	looser := a.World.Tracer.(moves.Looser)
	looser.Loop()
	a.Pause(L)
	if item, more := looser.Kept(); more {
		return bind.Push(L, lua.LString(moves.AnyItems), lua.LString(item))
	}
	return bind.Push(L, lua.LNil)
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
