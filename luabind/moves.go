package luabind

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/solve/moves"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
	"tallow/luabind/internal/source"
)

var _ moves.Game = (*Game)(nil)

// solving is what a Game keeps for the solver.
type solving struct {
	named     sandbox.Names
	standIns  map[string]lua.LValue
	fractions map[sourceLine][]float64
}

// Moves lists all that a player could try, for the solver.
func (g *Game) Moves() (*moves.List, error) {
	results, err := g.consult("moves")
	listed, ok := first(results).(*lua.LTable)
	if !ok {
		return nil, err
	}
	list := &moves.List{Topics: map[string][]moves.Topic{}, Names: map[string]func() error{}}
	for c := range recordsOf(listed.RawGetString("commands")) {
		list.Commands = append(list.Commands, moves.Command{
			Text: c.text("text"), Action: stringsOf(c.RawGetString("action")), Target: c.text("target"), Item: c.text("item"),
			Afar: lua.LVAsBool(c.RawGetString("afar")), Rooms: stringsOf(c.RawGetString("rooms")),
		})
	}
	for t := range recordsOf(listed.RawGetString("topics")) {
		list.Topics[t.text("level")] = append(list.Topics[t.text("level")], moves.Topic{
			ID: t.text("id"), Key: t.text("key"), Action: stringsOf(t.RawGetString("action")),
			Offered: func() (bool, error) {
				results, err := g.read("when", "", t.RawGetString("offered"))
				return lua.LVAsBool(first(results)), err
			},
		})
	}
	for id, name := range fieldsOf(listed.RawGetString("names")) {
		list.Names[id.String()] = func() error {
			_, err := g.read("name", "", name)
			return err
		}
	}
	files, err := g.parsed()
	list.Tables, g.fractions = g.indexedOnly(files), comparedFractions(files)
	list.Endings = slices.Compact(slices.Sorted(slices.Values(append(namedEndings(files), stringsOf(listed.RawGetString("endings"))...))))
	return list, err
}

func recordsOf(list lua.LValue) func(func(record) bool) {
	return func(yield func(record) bool) {
		for item := range listOf(list) {
			if t, ok := item.(*lua.LTable); ok && !yield(record{t}) {
				return
			}
		}
	}
}

// parsed returns the game's own scripts.
func (g *Game) parsed() ([]*source.File, error) {
	var files []*source.File
	for _, name := range sortedKeys(g.scripts) {
		text, err := g.files.Read(name)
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
func (g *Game) Position() (site, locals string) {
	if g.named == nil {
		g.named = sandbox.Names{}
	}
	if g.task != nil {
		for _, live := range g.task.action.tables {
			if live.dirty {
				return "", "" // neither the world nor, perhaps, a local has its contents
			}
		}
	}
	return g.vm.Position(g.named)
}

// pause lets a search abandon the running handler just before it reads a variable.
func (g *Game) pause(L *lua.LState) {
	if g.world.Tracer != nil && g.task != nil && g.reader == "" && g.world.Tracer.Pause() {
		sandbox.Abort(L, diag.At("", 0, "the solver has cut the handler short"))
	}
}

// Hints reports whether the game allows hints.
func (g *Game) Hints() bool {
	results, _ := g.consult("hints_allowed") // it only looks at a field
	return lua.LVAsBool(first(results))
}

// Hint puts an action into words for the player.
func (g *Game) Hint(action world.Action, room string, asked int) (string, error) {
	results, err := g.consult("hint", stringList(g.vm.State(), action), optional(room), lua.LNumber(asked))
	return lua.LVAsString(first(results)), err
}

// pinpoint tells a search that the author's script is about to read a body's tile.
func (g *Game) pinpoint(L *lua.LState) int {
	if g.world.Tracer != nil {
		file, line := sandbox.Where(L)
		g.world.Tracer.Pinpoint(g.body(L, 1), fmt.Sprintf("%s:%d", file, line))
	}
	return 0
}

// traceWalk spares a search from trying each tile on which the hero might begin a walk, where the
// end does not depend on it and no other handler is timing it.
func (g *Game) traceWalk(b *world.Body, to grid.Point, reach world.Reach) (found, done bool) {
	w := g.world
	if w.Tracer == nil || b.ID != world.HeroID || reach != world.Onto || g.tasks > 1 || !w.Free(w.Room(), to) {
		return false, false
	}
	if _, found = w.ScriptedRoute(w.Room(), w.Tracer.AnyTile(), to, reach); found {
		w.Put(b, world.Spot{Room: w.Room().ID, Tile: to})
	}
	return found, true
}
