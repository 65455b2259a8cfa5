package analysis

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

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
		return f.paid(f.field(field, f.needed(field.Object), f.value(field.Key), true))
	}
	return f.value(e)
}

func (f *frame) value(e ast.Expr) Value { return f.paid(f.evaluate(e)) }

func (f *frame) evaluate(e ast.Expr) Value {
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
	case *ast.Comma3Expr:
		return f.varargs
	case *ast.IdentExpr:
		return f.variable(e)
	case *ast.AttrGetExpr:
		return f.field(e, f.needed(e.Object), f.value(e.Key), false)
	case *ast.FuncCallExpr:
		return f.call(e)
	case *ast.TableExpr:
		return f.constructor(e)
	case *ast.FunctionExpr:
		f.with(f.uncalled(), func() { f.function(e, false) })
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
	f.onlyIf(goesOn, stops, func() { right = f.value(e.Rhs) })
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
	const mostJoins, longest, longestPlainly = 64, 64 << 10, 256
	left, right := f.needed(e.Lhs), f.needed(e.Rhs)
	if !left.Complete || !right.Complete || len(left.Options)*len(right.Options) > mostJoins {
		return Value{
			Joined:     slices.ContainsFunc(slices.Concat(left.Options, right.Options), hasWords) || left.Joined || right.Joined,
			Translated: left.Translated || right.Translated,
		}
	}
	joined := nothing
	for _, a := range left.Options {
		for _, b := range right.Options {
			x, y := textOf(a.Lua), textOf(b.Lua)
			if x == nil || y == nil || len(*x)+len(*y) > longest || f.spent() && len(*x)+len(*y) > longestPlainly {
				return Value{}
			}
			f.spend((len(*x) + len(*y)) / 64)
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
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.ToUpper(r) != unicode.ToLower(r) })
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

// field reads object[key] for e, which is a field or a method call.
func (f *frame) field(e ast.Expr, object, key Value, needed bool) Value {
	result := Value{Complete: object.Complete}
	for _, o := range object.Options {
		v := f.paid(f.fieldOf(e, o, key, needed && object.sure() != nil))
		if o.Loose {
			v = v.loosened()
		}
		if len(result.Options)+len(v.Options) > mostOptions {
			v = Value{Joined: v.Joined}
		}
		result.Options = append(result.Options, v.Options...)
		result.Complete, result.Joined = result.Complete && v.Complete, result.Joined || v.Joined
		result.Translated = result.Translated || v.Translated
	}
	return result
}

func (f *frame) hostField(e ast.Expr, object lua.LValue, key Value, write bool) (v Value, own bool) {
	defer f.telling()()
	f.spend(len(key.Options))
	return f.host.Field(f.site(e), object, key, write)
}

func (f *frame) fieldOf(e ast.Expr, o Option, key Value, needed bool) Value {
	only := key.Only()
	if o.Table != nil {
		if name, ok := only.(lua.LString); ok {
			return f.paid(o.Table.Fields[string(name)]).loosened().or(Value{})
		}
		return f.entriesOf(exactly(o), true)
	}
	if o.Loose {
		key = f.paid(key).loosened()
	}
	if v, own := f.hostField(e, o.Lua, key, false); own {
		return v
	}
	table, isTable := o.Lua.(*lua.LTable)
	switch {
	case !isTable && o.Lua.Type() != lua.LTString:
		return Value{}
	case only == nil:
		return f.entriesOf(exactly(o), true)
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
