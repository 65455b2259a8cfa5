package luabind

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/world"
	"tallow/luabind/internal/source"
)

// indexedOnly returns the names of the state tables that the scripts use only as state.NAME[key] or
// state.NAME.key. The solver follows each field of those apart, where the whole would have too many values.
func (g *Game) indexedOnly(files []*source.File) []string {
	names := map[string]bool{}
	for name, initial := range g.stage.Defaults {
		if table, ok := initial.(world.Table); ok && !slices.ContainsFunc(table.Tree(), isNested) {
			names[name] = true
		}
	}
	var visit func(n source.Node) bool
	visit = func(n source.Node) bool {
		switch n := n.(type) {
		case *ast.IdentExpr:
			// With these a script could get at a table by another way.
			if slices.Contains([]string{"state", "_G", "getfenv", "setfenv", "load", "loadstring"}, n.Value) {
				clear(names)
			}
		case *ast.FuncCallExpr:
			if isState(n.Func) {
				source.Inspect(n.Args, visit)
				return false
			}
		case *ast.AttrGetExpr:
			if _, indexed := stateName(n.Object); indexed {
				source.Inspect([]ast.Expr{n.Key}, visit)
				return false
			}
			if name, whole := stateName(n); whole {
				delete(names, name)
				return false
			}
		}
		return true
	}
	for _, file := range files {
		source.Inspect(file.Stmts, visit)
	}
	return slices.Sorted(maps.Keys(names))
}

func isNested(e world.Entry) bool {
	_, nested := e.Value.(world.Tree)
	return nested
}

func isState(e ast.Expr) bool {
	name, ok := e.(*ast.IdentExpr)
	return ok && name.Value == "state"
}

// stateName returns NAME if e is state.NAME.
func stateName(e ast.Expr) (string, bool) {
	if get, ok := e.(*ast.AttrGetExpr); ok && isState(get.Object) {
		if name, ok := get.Key.(*ast.StringExpr); ok {
			return name.Value, true
		}
	}
	return "", false
}

// fieldwise returns what stands for a state table while a search follows its fields, or nil.
func (g *Game) fieldwise(name string) lua.LValue {
	if g.world.Tracer == nil || !g.world.Tracer.Fieldwise(name) {
		return nil
	}
	if g.standIns[name] != nil {
		return g.standIns[name]
	}
	metatable := g.vm.State().CreateTable(0, 2)
	functions{
		"__index": func(L *lua.LState) int {
			g.pause(L)
			key, ok := scalar(L.Get(2))
			if !ok {
				return push(L, lua.LNil)
			}
			return push(L, toLua(L, g.world.Get(g.world.Tracer.Field(name, key)), nil))
		},
		"__newindex": func(L *lua.LState) int {
			key, plainKey := scalar(L.Get(2))
			value, plain := scalar(L.Get(3))
			if plainKey && (plain || L.Get(3) == lua.LNil) && g.reader == "" && g.task != nil {
				g.world.Set(g.world.Tracer.Field(name, key), value)
			} else {
				g.world.Tracer.Whole(name)
			}
			return 0
		},
	}.addTo(g.vm, metatable)
	if g.standIns == nil {
		g.standIns = map[string]lua.LValue{}
	}
	g.standIns[name] = &lua.LUserData{Metatable: metatable}
	return g.standIns[name]
}

func scalar(v lua.LValue) (world.Value, bool) {
	if v.Type() == lua.LTTable {
		return nil, false
	}
	value, err := toValue(v)
	return value, err == nil
}
