package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/luabind/internal/numeral"
	"tallow/luabind/internal/source"
)

// values reads a list of expressions, and returns at least n values.
func (f *frame) values(list []ast.Expr, n int) []Value {
	values := make([]Value, max(n, len(list)))
	for i := range values {
		if i < len(list) {
			values[i] = f.value(list[i])
		} else if !endsOpen(list) {
			values[i] = Known(lua.LNil)
		}
	}
	return values
}

func endsOpen(list []ast.Expr) bool {
	if len(list) == 0 {
		return false
	}
	switch list[len(list)-1].(type) {
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		return true
	}
	return false
}

func (f *frame) literal(e ast.Expr, v lua.LValue) Value {
	return exactly(Option{Lua: v, At: Place{f.file, e.Line()}})
}

// needed reads an expression for which nil would be an error.
func (f *frame) needed(e ast.Expr) Value {
	if field, ok := e.(*ast.AttrGetExpr); ok {
		return f.field(field, f.needed(field.Object), f.value(field.Key), true)
	}
	return f.value(e)
}

func (f *frame) value(e ast.Expr) Value {
	f.effort++
	switch e := e.(type) {
	case *ast.StringExpr:
		return f.literal(e, lua.LString(e.Value))
	case *ast.NumberExpr:
		n, _ := numeral.Parse(e.Value)
		return f.literal(e, lua.LNumber(n))
	case *ast.TrueExpr:
		return Known(lua.LTrue)
	case *ast.FalseExpr:
		return Known(lua.LFalse)
	case *ast.NilExpr:
		return Known(lua.LNil)
	case *ast.IdentExpr:
		return f.variable(e)
	case *ast.AttrGetExpr:
		return f.field(e, f.needed(e.Object), f.value(e.Key), false)
	case *ast.FuncCallExpr:
		return f.call(e)
	case *ast.TableExpr:
		return f.constructor(e)
	case *ast.FunctionExpr:
		f.function(e, false)
	case *ast.LogicalOpExpr:
		return f.logical(e)
	case *ast.UnaryNotOpExpr:
		if mayPass, mayFail := f.value(e.Expr).truth(); mayPass != mayFail {
			return Known(lua.LBool(mayFail))
		}
	case *ast.RelationalOpExpr:
		return f.comparison(e)
	case *ast.StringConcatOpExpr:
		return f.concatenation(e)
	default:
		source.Children(e, func(operand source.Node) { f.needed(operand.(ast.Expr)) })
	}
	return Value{}
}

func (f *frame) logical(e *ast.LogicalOpExpr) Value {
	left := f.value(e.Lhs)
	goesOn, stops := left.truth()
	if e.Operator == "or" {
		goesOn, stops = stops, goesOn
	}
	var right Value
	f.onlyIf(goesOn, func() { right = f.value(e.Rhs) })
	switch {
	case !goesOn:
		return left
	case !stops:
		return right
	case e.Operator == "and":
		return Value{Options: []Option{{Lua: lua.LFalse}, {Lua: lua.LNil}}, Complete: true}.or(right)
	}
	return left.keep(true).or(right)
}

func (f *frame) comparison(e *ast.RelationalOpExpr) Value {
	if e.Operator != "==" && e.Operator != "~=" {
		f.needed(e.Lhs)
		f.needed(e.Rhs)
		return Value{}
	}
	left, right := f.value(e.Lhs).sure(), f.value(e.Rhs).sure()
	if left == nil || right == nil || left.Type() == lua.LTTable && right.Type() == lua.LTTable {
		return Value{}
	}
	return Known(lua.LBool((left == right) == (e.Operator == "==")))
}

func (f *frame) concatenation(e *ast.StringConcatOpExpr) Value {
	const mostJoins, longest = 64, 64 << 10
	left, right := f.needed(e.Lhs), f.needed(e.Rhs)
	if !left.Complete || !right.Complete || len(left.Options)*len(right.Options) > mostJoins {
		return Value{Joined: slices.ContainsFunc(slices.Concat(left.Options, right.Options), hasWords) || left.Joined || right.Joined}
	}
	joined := nothing
	for _, a := range left.Options {
		for _, b := range right.Options {
			x, y := textOf(a.Lua), textOf(b.Lua)
			if x == nil || y == nil || len(*x)+len(*y) > longest {
				return Value{}
			}
			loose := a.Loose || b.Loose || len(left.Options) > 1 && len(right.Options) > 1
			joined.Options = append(joined.Options, Option{Lua: lua.LString(*x + *y), At: Place{f.file, e.Lhs.Line()}, Loose: loose})
		}
	}
	return joined
}

func textOf(v lua.LValue) *string {
	switch v := v.(type) {
	case lua.LString:
		return new(string(v))
	case lua.LNumber:
		return new(numeral.Format(float64(v)))
	}
	return nil
}

func hasWords(o Option) bool {
	text, _ := o.Text()
	return strings.ToUpper(text) != strings.ToLower(text)
}

func (f *frame) constructor(e *ast.TableExpr) Value {
	table := &Constructor{Fields: map[string]Value{}}
	for _, field := range e.Fields {
		key, named := field.Key.(*ast.StringExpr)
		if fn, ok := field.Value.(*ast.FunctionExpr); ok && named && f.IsHandler != nil && f.IsHandler(key.Value) {
			f.function(fn, true)
			continue
		}
		if field.Key != nil {
			f.value(field.Key)
		}
		v := f.value(field.Value)
		if f.escape(v); named {
			table.Names, table.Fields[key.Value] = append(table.Names, key.Value), v
		} else if field.Key == nil {
			table.Items = append(table.Items, v)
		} else {
			table.Items = append(table.Items, v.loosened())
		}
	}
	return exactly(Option{Table: table, At: Place{f.file, e.Line()}})
}

func (f *frame) variable(e *ast.IdentExpr) Value {
	var v Value
	if b := f.find(e.Value); b != nil {
		v = b.value
	} else if v = f.global(e); f.handlerLevel == 0 && len(f.facts.assigned[e.Value]) > 0 {
		return v.loosened().or(Value{}) // it may have been something else at the time
	}
	if f.dead {
		return v.loosened()
	}
	return v
}

func (f *frame) global(e *ast.IdentExpr) Value {
	name := e.Value
	assignments := f.facts.assigned[name]
	if v := f.vm.Field(f.globals, lua.LString(name)); v != nil {
		f.checkDefinedInTime(e, assignments)
		return Known(v)
	}
	if f.vm.HasGlobal(name, f.globals) {
		return Known(lua.LNil)
	}
	later := f.facts.declared[nameInFile{f.file, name}]
	if len(assignments) > 0 && later == 0 || f.handlerLevel == 0 && f.facts.tested[name] || f.facts.tested["_G."+name] {
		return Value{}
	}
	var locals []string
	for b := f.bindings; b != nil; b = b.outer {
		locals = append(locals, b.name)
	}
	for local, line := range f.facts.declared {
		if local.file == f.file && line <= e.Line() {
			locals = append(locals, local.name)
		}
	}
	hint := f.vm.SuggestGlobal(name, f.globals, locals...)
	if later >= e.Line() {
		hint = fmt.Sprintf("the local at line %d is not declared yet here; move it up, or write 'local function'", later)
	}
	if !f.dead || hint != "" {
		f.report(e, name, diag.At("", 0, "unknown global %q", name).WithHint(hint))
	}
	return Value{}
}

// checkDefinedInTime reports a global that a file's top level reads above its only definitions:
// `use = open_door` would silently give nil.
func (f *frame) checkDefinedInTime(e *ast.IdentExpr, assignments []Place) {
	engines := f.vm.Field(f.vm.Field(f.globals.Metatable, lua.LString("__index")), lua.LString(e.Value))
	if f.level > 0 || len(assignments) == 0 || f.facts.tested[e.Value] || engines != nil {
		return
	}
	for _, at := range assignments {
		if at.File != f.file || at.Line <= e.Line() {
			return
		}
	}
	f.report(e, "", diag.At("", 0, "%q is still nil here: it is defined at line %d", e.Value, assignments[0].Line).
		WithHint("move the definition above this line"))
}

// field reads object[key] for e, which is a field or a method call.
func (f *frame) field(e ast.Expr, object, key Value, needed bool) Value {
	result := Value{Complete: object.Complete}
	for _, o := range object.Options {
		f.effort++
		v := f.fieldOf(e, o, key, needed && object.sure() != nil)
		if o.Loose {
			v = v.loosened()
		}
		result = result.or(v)
	}
	return result
}

func (f *frame) fieldOf(e ast.Expr, o Option, key Value, needed bool) Value {
	only := key.Only()
	if o.Table != nil {
		if name, ok := only.(lua.LString); ok {
			return o.Table.Fields[string(name)].loosened().or(Value{})
		}
		return exactly(o).entries(true)
	}
	if o.Loose {
		key = key.loosened()
	}
	if v, own := f.host.Field(f.site(e), o.Lua, key, false); own {
		return v
	}
	table, isTable := o.Lua.(*lua.LTable)
	switch {
	case !isTable && o.Lua.Type() != lua.LTString:
		return Value{}
	case only == nil:
		return exactly(o).entries(true)
	}
	found := Known(cmp.Or(f.vm.Field(o.Lua, only), lua.LNil))
	if found.Only() == lua.LNil {
		if isTable && f.computesFields(table) {
			return Value{}
		}
		if name, ok := only.(lua.LString); ok && key.sure() != nil && !o.Loose {
			f.checkMissing(e, o.Lua, string(name), needed)
		}
	}
	if key.sure() == nil || f.handlerLevel == 0 && found.Only().Type() != lua.LTFunction {
		return found.loosened()
	}
	return found
}

// computesFields tells whether an __index function may supply what the table lacks.
func (f *frame) computesFields(table *lua.LTable) bool {
	var v lua.LValue = table
	for range lua.MaxTableGetLoop {
		t, ok := v.(*lua.LTable)
		if !ok {
			break
		}
		v = f.vm.Field(t.Metatable, lua.LString("__index"))
	}
	return v != nil
}

// checkMissing reports a field that a table made at load lacks. A game's own table may lack it on
// purpose, so there it takes a use that nil would break, and a likely misspelling.
func (f *frame) checkMissing(e ast.Expr, owner lua.LValue, name string, needed bool) {
	path := "a string"
	if field, ok := e.(*ast.AttrGetExpr); ok {
		path = source.Path(field.Object)
	} else if owner.Type() == lua.LTTable {
		path = source.Path(e.(*ast.FuncCallExpr).Receiver)
	}
	engines := owner.Type() == lua.LTString || owner != f.globals && owner == f.Lookup(f.globals, path) && len(f.facts.assigned[rootOf(path)]) == 0
	if f.dead || f.facts.tested[source.Path(e)] || !engines && (!needed || !f.certain()) {
		return
	}
	if hint := f.vm.SuggestField(name, owner); engines || hint != "" {
		f.report(e, name, diag.At("", 0, "%s has no field %q", cmp.Or(path, "the table"), name).WithHint(hint))
	}
}

func rootOf(path string) string {
	root, _, _ := strings.Cut(path, ".")
	return root
}

func (f *frame) call(e *ast.FuncCallExpr) Value {
	var callee Value
	var args []Value
	if e.Receiver != nil {
		args = []Value{f.needed(e.Receiver)}
		callee = f.field(e, args[0], Known(lua.LString(e.Method)), true)
	} else {
		callee = f.needed(e.Func)
	}
	args = append(args, f.values(e.Args, 0)...)
	call := Call{Site: f.site(e), Callee: callee.Only(), Method: e.Method, Args: args}
	if endsOpen(e.Args) {
		call.Args = append(call.Args, Value{})
	}
	_, tree := f.origin(call.Callee)
	call.Scripted = tree != nil || call.Callee == nil && e.Method == ""
	result := f.host.Call(call)
	if call.Callee != nil && f.mutators[call.Callee] && len(e.Args) > 0 {
		f.changes(e, e.Args[0], args[0])
		f.addTo(args[0], args[1:])
	}
	if tree != nil && f.certain() {
		return f.enter(call.Callee, args, endsOpen(e.Args), f.depth+1)
	}
	if call.Callee == nil {
		f.callAny(callee, args)
	}
	f.escape(args...)
	return result
}

// addTo notes what table.insert may put in a list.
func (f *frame) addTo(list Value, entries []Value) {
	for _, o := range list.Options {
		if o.Table != nil && len(entries) > 0 {
			o.Table.store(Value{}, entries[len(entries)-1])
		}
	}
}

// callAny reads each function that a call may reach, as in actions[name]().
func (f *frame) callAny(callee Value, args []Value) {
	loose := make([]Value, len(args))
	for i, arg := range args {
		loose[i] = arg.loosened()
	}
	for _, o := range callee.Options {
		if f.effort++; f.certain() {
			f.enter(o.Lua, loose, true, f.depth+1)
		}
	}
}
