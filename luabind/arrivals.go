package luabind

import (
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/grid"
	"tallow/core/world"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/source"
)

// arrivals implements world.Stage.Arrivals: it finds the places that exits, go and hero:move name.
// Only a save that does not say how its hero came in has need of it.
func (g *binding) arrivals(room *world.Room) (tiles []grid.Point, all bool) {
	var places []lua.LValue
	for r := range host.Records(g.DeclaredAs("exit")) {
		if r.Field("to") == lua.LString(room.ID) {
			places = append(places, r.Field("arrive"))
		}
	}
	all = true
	note := func(into, place ast.Expr) {
		if id, named := into.(*ast.StringExpr); place != nil && (!named || id.Value == room.ID) {
			v := g.literalPlace(place)
			places, all = append(places, v), all && v != lua.LNil
		}
	}
	var visit func(source.Node) bool
	visit = func(n source.Node) bool {
		switch n := n.(type) {
		case *ast.IdentExpr:
			all = all && n.Value != "go" // under another name it could go anywhere
		case *ast.FuncCallExpr:
			args := append(slices.Clone(n.Args), nil, nil)
			if n.Method == "move" && mayBeHero(n.Receiver) {
				note(args[1], args[0])
			} else if n.Func != nil && source.Path(n.Func) == "go" {
				note(args[0], args[1])
				source.Inspect(n.Args, visit)
				return false
			}
		}
		return true
	}
	for _, script := range g.Scripts {
		source.Inspect(script.Chunk.Statements(), visit)
	}
	for _, place := range places {
		if found, _ := g.Consult("locate", place, lua.LString(room.ID)); len(found) >= 2 && found[0] != lua.LNil {
			tiles = append(tiles, grid.Point{X: int(lua.LVAsNumber(found[0])) - 1, Y: int(lua.LVAsNumber(found[1])) - 1})
		}
	}
	return tiles, all
}

func mayBeHero(receiver ast.Expr) bool {
	root, _, _ := strings.Cut(source.Path(receiver), ".")
	return root != "items" && root != "things" && root != "self"
}

// literalPlace returns a place that is written out and cannot move, or else nil.
func (g *binding) literalPlace(e ast.Expr) lua.LValue {
	switch e := e.(type) {
	case *ast.StringExpr:
		if b := g.Stage.Body(e.Value); b == nil {
			return lua.LString(e.Value)
		}
	case *ast.TableExpr:
		tile := g.VM.State().CreateTable(2, 0)
		for _, field := range e.Fields {
			number, ok := field.Value.(*ast.NumberExpr)
			if !ok || field.Key != nil {
				return lua.LNil
			}
			n, _ := strconv.ParseFloat(number.Value, 64) // what is not decimal lies off the map
			tile.Append(lua.LNumber(n))
		}
		return tile
	}
	return lua.LNil
}
