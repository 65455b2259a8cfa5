package analysis

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (f *frame) call(e *ast.FuncCallExpr) Value {
	var callee Value
	var args []Value
	if e.Receiver != nil {
		args = []Value{f.needed(e.Receiver)}
		callee = f.paid(f.field(e, args[0], Known(lua.LString(e.Method)), true))
	} else {
		callee = f.needed(e.Func)
	}
	call := Call{Site: f.site(e), Callee: callee.Only(), Method: e.Method}
	var guard doubt
	if f.isBuiltin(call.Callee, "pcall") || f.isBuiltin(call.Callee, "xpcall") {
		guard = protected
	}
	args = append(args, f.arguments(e, guard)...)
	if call.Args = args; endsOpen(e.Args) {
		call.Args = append(call.Args, Value{})
	}
	_, tree := f.origin(call.Callee)
	call.Scripted = tree != nil || call.Callee == nil && e.Method == ""
	done := f.telling()
	result := f.host.Call(call)
	done()
	if call.Callee != nil && f.mutators[call.Callee] && len(e.Args) > 0 {
		f.changes(e, e.Args[0], args[0])
		f.addTo(args[0], args[1:])
	}
	switch {
	case tree != nil && f.certain():
		return f.enter(call.Callee, args, endsOpen(e.Args), f.depth+1, f.doubt)
	case f.isBuiltin(call.Callee, "type") && len(args) == 1:
		return typeOf(args[0])
	case call.Callee == nil:
		f.callAny(callee, args)
		f.escape(args...)
	case slices.ContainsFunc(args, func(v Value) bool { return len(v.Options) > 1 }):
		f.escape(args...)
	default: // The engine calls the functions that it is given.
		f.with(guard, func() { f.hand(args) })
	}
	return result
}

func (f *frame) isBuiltin(v lua.LValue, name string) bool {
	return v != nil && v == f.vm.Builtins().RawGetString(name)
}

// arguments reads those of a call. A function that is written among them is there to be called.
func (f *frame) arguments(e *ast.FuncCallExpr, guard doubt) []Value {
	defer func(before bool) { f.declaring = before }(f.declaring)
	f.declaring = f.level == 0 && f.isDeclaration(e)
	args := make([]Value, len(e.Args))
	for i, arg := range e.Args {
		if fn, ok := arg.(*ast.FunctionExpr); ok {
			f.with(guard, func() { f.function(fn, false) })
		} else {
			args[i] = f.value(arg)
		}
	}
	return args
}

// isDeclaration tells a call such as `room "hall" { }`, of a global that the engine provides.
func (f *frame) isDeclaration(e *ast.FuncCallExpr) bool {
	if first, ok := e.Func.(*ast.FuncCallExpr); ok {
		e = first
	}
	name, ok := e.Func.(*ast.IdentExpr)
	return ok && f.find(name.Value) == nil && f.isEngines(name.Value) && f.vm.Builtins().RawGetString(name.Value) == lua.LNil
}

func typeOf(v Value) Value {
	switch {
	case v.sure() != nil:
		if v.sure().Type() == lua.LTUserData {
			return Value{}
		}
		return Known(lua.LString(v.sure().Type().String()))
	case v.Complete && len(v.Options) == 1 && v.Options[0].Table != nil && !v.Options[0].Loose:
		return Known(lua.LString("table"))
	}
	return Value{}
}

// addTo notes what table.insert may put in a list.
func (f *frame) addTo(list Value, entries []Value) {
	for _, o := range list.Options {
		if o.Table != nil && len(entries) > 0 {
			f.store(o.Table, Value{}, entries[len(entries)-1])
		}
	}
}

// callAny reads each function that a call may reach, as in actions[name]().
func (f *frame) callAny(callee Value, args []Value) {
	if !f.certain() {
		return
	}
	loose, doubt := make([]Value, len(args)), f.doubt
	for i, arg := range args {
		loose[i] = f.paid(arg).loosened()
	}
	if len(callee.Options) > 1 {
		doubt |= unreached
	}
	for _, o := range callee.Options {
		f.spend(1)
		f.enter(o.Lua, loose, true, f.depth+1, doubt)
	}
}
