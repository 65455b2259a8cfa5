package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/peek"
	"tallow/luabind/internal/source"
)

// ChangedVariable returns the diagnostic, without a place, for a handler that assigns to a global or
// to a local made at load. example is its value at load, or nil.
func ChangedVariable(global bool, name string, example lua.LValue) *diag.Diagnostic {
	what := fmt.Sprintf("the file-level local %q", name)
	if global {
		what = fmt.Sprintf("the global %q", name)
	}
	hint := declareHint(name, example)
	if global && (example == nil || example == lua.LNil) {
		hint += ", or write 'local " + name + "' if it is needed only here"
	}
	return diag.At("", 0, "a handler cannot change %s: the change would not be saved", what).WithHint(hint).WithCode(diag.CodeReadOnly)
}

const objectHint = `an object made at load is constant: keep its changing fields in state, and have its methods ` +
	`use them there (the recipe "Classes over state" shows how)`

// ChangedTable is ChangedVariable for a table made at load; path is how it was written, or "".
func ChangedTable(path string, table *lua.LTable) *diag.Diagnostic {
	what, name := "a table made at load", "name"
	if path != "" {
		what = fmt.Sprintf("%q, %s", path, what)
		if last := path[strings.LastIndex(path, ".")+1:]; source.IsName(last) {
			name = last
		} else {
			name = path[:strings.IndexAny(path, ".[")]
		}
	}
	hint := declareHint(name, &lua.LTable{})
	switch root := path[:strings.IndexAny(path+".", ".[")]; {
	case root == "state":
		hint = `"state = { }" hides the engine's state: declare it as state { }, with no "="`
	case root == "self" && !strings.HasPrefix(path, "self.data") || table.Metatable != lua.LNil && table.Metatable != nil:
		hint = objectHint
	}
	return diag.At("", 0, "a handler cannot change %s: the change would not be saved", what).WithHint(hint).WithCode(diag.CodeReadOnly)
}

func declareHint(name string, example lua.LValue) string {
	value := "false"
	switch example := example.(type) {
	case lua.LBool:
		value = example.String()
	case lua.LNumber:
		value = FormatNumber(float64(example))
	case lua.LString:
		if value = `""`; len(example) < 30 {
			value = quote(string(example))
		}
	case *lua.LTable:
		value = "{}"
	}
	return fmt.Sprintf("declare it with state { %s = %s } and use state.%[1]s", name, value)
}

// refuseIfFrozen guards a change to table, which the author wrote as the given operand. The error is
// fatal: a pcall that hid it would leave the author with a handler that silently does nothing.
func (t *thread) refuseIfFrozen(table *lua.LTable, key lua.LValue, operand int) {
	if !t.marks().hasTable(table) {
		return
	}
	if name, ok := key.(lua.LString); ok && t.vm.envs[table] != nil {
		Abort(t.L, ChangedVariable(true, string(name), t.vm.Field(table, key)))
	}
	path := ""
	if f := t.script(); f != nil && !t.vm.isLibrary(f.Fn.Proto.SourceName) {
		path = t.written(operand).Path
	}
	Abort(t.L, ChangedTable(path, table))
}

func setUpvalue(L *lua.LState) int {
	if t := threadOf(L); t.vm.heap.frozen {
		f := peek.Top(L).Parent
		index := peek.Instruction(f.Fn.Proto.Code[f.Pc]).B()
		if t.marks().hasUpvalue(f.Fn.Upvalues[index]) {
			Abort(L, ChangedVariable(false, f.Fn.Proto.DbgUpvalues[index], f.Fn.Upvalues[index].Value()))
		}
	}
	return 1
}

func setGlobal(L *lua.LState) int {
	t, env := threadOf(L), peek.Top(L).Parent.Fn.Env
	t.assign(env, L.Get(1), L.Get(2))
	if e := t.vm.envs[env]; e != nil && L.Get(2) == lua.LNil {
		if e.nils == nil {
			e.nils = map[string]bool{}
		}
		e.nils[L.ToString(1)] = true
	}
	return 0
}
