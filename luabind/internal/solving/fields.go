package solving

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/source"
)

// indexedOnly returns the names of the state tables that the scripts use only as state.NAME[key] or
// state.NAME.key. The solver follows each field of those apart, where the whole would have too many values.
func (a *Aide) indexedOnly(files []*source.File) []string {
	names := map[string]bool{}
	for name, initial := range a.Stage.Defaults {
		if table, ok := initial.(world.Table); ok && !slices.ContainsFunc(table.Tree(), isNested) {
			names[name] = true
		}
	}
	var visit func(n source.Node) bool
	visit = func(n source.Node) bool {
		if get, ok := n.(*ast.AttrGetExpr); ok {
			if _, indexed := stateName(get.Object); indexed {
				source.Inspect([]ast.Expr{get.Key}, visit)
				return false
			}
			if name, whole := stateName(get); whole {
				delete(names, name)
				return false
			}
		}
		return !escapesState(n, visit, func() { clear(names) })
	}
	for _, file := range files {
		source.Inspect(file.Stmts, visit)
	}
	return slices.Sorted(maps.Keys(names))
}

// backDoor is the name by which a script could get at anything without naming it.
const backDoor = "_G"

// escapesState calls escaped if n could reach a table of state other than as state.NAME. It reports
// whether n is a declaration of state, whose values it has then visited.
func escapesState(n source.Node, visit func(source.Node) bool, escaped func()) bool {
	switch n := n.(type) {
	case *ast.IdentExpr:
		if isState(n) || n.Value == backDoor {
			escaped()
		}
	case *ast.FuncCallExpr:
		if isState(n.Func) {
			source.Inspect(n.Args, visit)
			return true
		}
	}
	return false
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

// Fieldwise returns what stands for a state table while a search follows its fields, or nil.
func (a *Aide) Fieldwise(name string) lua.LValue {
	if a.World.Tracer == nil || !a.World.Tracer.Fieldwise(name) {
		return nil
	}
	if a.standIns[name] != nil {
		return a.standIns[name]
	}
	metatable := a.VM.State().CreateTable(0, 2)
	bind.Functions{
		"__index": func(L *lua.LState) int {
			a.Pause(L)
			key, ok := scalar(L.Get(2))
			if !ok {
				return bind.Push(L, lua.LNil)
			}
			return bind.Push(L, bind.ToLua(L, a.World.Get(a.World.Tracer.Field(name, key)), nil))
		},
		"__newindex": func(L *lua.LState) int {
			key, plainKey := scalar(L.Get(2))
			value, plain := scalar(L.Get(3))
			if plainKey && (plain || L.Get(3) == lua.LNil) && a.MayAct() {
				a.World.Set(a.World.Tracer.Field(name, key), value)
			} else {
				a.World.Tracer.Whole(name)
			}
			return 0
		},
	}.AddTo(a.VM, metatable)
	a.standIns[name] = &lua.LUserData{Metatable: metatable}
	return a.standIns[name]
}

func scalar(v lua.LValue) (world.Value, bool) {
	if v.Type() == lua.LTTable {
		return nil, false
	}
	value, err := bind.ToValue(v)
	return value, err == nil
}
