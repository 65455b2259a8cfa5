package repair

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/source"
)

// clobbersItsTarget tells whether gopher-lua, compiling e straight into a local's register, loses
// the result or the locals above it: `ok = f() and g()`, `s = (s:gsub(a, b))`, `x = (...)`.
func clobbersItsTarget(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.LogicalOpExpr, *ast.Comma3Expr:
		return true
	case *ast.FuncCallExpr:
		return e.AdjustRet
	case *ast.StringConcatOpExpr, *ast.UnaryLenOpExpr, *ast.TableExpr: // may become calls of hooks
		return true
	case *ast.ArithmeticOpExpr:
		return e.Operator == "%" || e.Operator == "^"
	}
	return false
}

// throughTemporaries evaluates every part of an assignment, then stores from right to left.
// gopher-lua stores as it goes, so that `a, b = b, a` gives two copies of b.
func (r *rewriter) throughTemporaries(s *ast.AssignStmt) ast.Stmt {
	line := s.Line()
	if len(s.Lhs) > maxLocals {
		tooManyLocals(line)
	}
	var stmts []ast.Stmt
	hold := func(e ast.Expr) ast.Expr {
		if r.needsNoCopy(e, s) {
			return r.expression(e)
		}
		held := temporary(len(s.Lhs) + len(stmts))
		stmts = append(stmts, local(line, []string{held}, r.expression(e)))
		return name(line, held)
	}
	values, stores := make([]string, len(s.Lhs)), make([]ast.Stmt, len(s.Lhs))
	for i, target := range s.Lhs {
		values[i] = temporary(i)
		switch target := target.(type) {
		case *ast.IdentExpr:
			stores[i] = r.setVariable(target, name(line, values[i]))
		case *ast.AttrGetExpr:
			stores[i] = r.setField(target, hold(target.Object), hold(target.Key), name(line, values[i]))
		}
	}
	slices.Reverse(stores)
	stmts = append(stmts, local(line, values, r.expressions(s.Rhs)...))
	return do(line, append(stmts, stores...)...)
}

// keyedTakesOneValue keeps the results of f out of the list in `{ "a", k = f() }`.
func keyedTakesOneValue(field *ast.Field) *ast.Field {
	if field.Key != nil {
		source.OneValue(field.Value)
	}
	return field
}

// closeOnBreak makes a loop's own block own an upvalue, by a closure that is never made. Only then
// does `break` close the locals that inner blocks have lent to closures.
func closeOnBreak(line int, body []ast.Stmt) []ast.Stmt {
	const owned = "(owned)"
	closure := at(line, &ast.FunctionExpr{
		ParList: &ast.ParList{},
		Stmts:   []ast.Stmt{at(line, &ast.ReturnStmt{Exprs: []ast.Expr{name(line, owned)}})},
	})
	never := at(line, &ast.IfStmt{Condition: at(line, &ast.FalseExpr{}), Then: []ast.Stmt{local(line, []string{temporary(0)}, closure)}})
	return append([]ast.Stmt{local(line, []string{owned}), never}, body...)
}

// startWithoutJump puts a harmless instruction where a loop jumps back to. If a jump stood there,
// the compiler would follow it after resolving it, and take its distance for a label.
func startWithoutJump(line int, body []ast.Stmt) []ast.Stmt {
	return append([]ast.Stmt{do(line, local(line, []string{temporary(0)}))}, body...)
}

// testInside does the same for a `while`, whose condition may compile to a jump or to nothing if
// it starts with a constant.
func testInside(loop *ast.WhileStmt) ast.Stmt {
	if !startsWithConstant(loop.Condition) {
		return loop
	}
	line := loop.Line()
	if _, always := loop.Condition.(*ast.TrueExpr); !always {
		leave := at(line, &ast.IfStmt{
			Condition: at(line, &ast.UnaryNotOpExpr{Expr: loop.Condition}),
			Then:      []ast.Stmt{at(line, &ast.BreakStmt{})},
		})
		loop.Condition, loop.Stmts = at(line, &ast.TrueExpr{}), append([]ast.Stmt{leave}, loop.Stmts...)
	}
	loop.Stmts = startWithoutJump(line, loop.Stmts)
	return loop
}

func startsWithConstant(n source.Node) bool {
	var first source.Node
	source.Children(n, func(child source.Node) {
		if first == nil {
			first = child
		}
	})
	if first != nil {
		return startsWithConstant(first)
	}
	_, constant := n.(ast.ConstExpr)
	return constant
}

// iteratorFirst evaluates the three values of a generic `for` before the loop. gopher-lua leaves
// stale registers in `for k, v in next, t`, and miscounts them in `for x in f()()`.
func iteratorFirst(loop *ast.GenericForStmt) ast.Stmt {
	line := loop.Line()
	names := []string{temporary(0), temporary(1), temporary(2)}
	values := local(line, names, loop.Exprs...)
	loop.Exprs = []ast.Expr{name(line, names[0]), name(line, names[1]), name(line, names[2])}
	return do(line, values, loop)
}

// hideFromOwnBody stops `local f = function() end` from being compiled as `local function f`.
func hideFromOwnBody(values []ast.Expr) []ast.Expr {
	if len(values) == 1 {
		if f, ok := values[0].(*ast.FunctionExpr); ok {
			return append(values, at(f.Line(), &ast.NilExpr{}))
		}
	}
	return values
}

const (
	fieldsPerPart = 200
	itemsPerFill  = 25
)

// isLong tells whether a constructor has enough items for gopher-lua to store them in batches, which
// it gets wrong, or enough constants to slow the compiler down.
func isLong(e *ast.TableExpr) bool {
	items := 0
	for _, field := range e.Fields {
		if field.Key == nil {
			items++
		}
	}
	return items >= lua.FieldsPerFlush || len(e.Fields) > fieldsPerPart
}

// buildInParts turns a long constructor into a function that makes a table and has other functions
// fill it, each with a short list of constants.
func (r *rewriter) buildInParts(e *ast.TableExpr) ast.Expr {
	const table = "(table)"
	line, items := e.Line(), 0
	part := func(fields []*ast.Field, last bool) (stmts []ast.Stmt) {
		var fill *ast.FuncCallExpr
		for i, field := range fields {
			line := field.Value.Line()
			if field.Key != nil {
				fill = nil
				stmts = append(stmts, perform(hook(line, Store, name(line, table), r.expression(field.Key), r.expression(field.Value))))
				continue
			}
			if fill == nil || len(fill.Args) > itemsPerFill {
				fill = hook(line, Fill, name(line, table), at(line, &ast.NumberExpr{Value: strconv.Itoa(items)}))
				stmts = append(stmts, perform(fill))
			}
			value := r.expression(field.Value)
			if !last || i < len(fields)-1 {
				source.OneValue(value)
			}
			fill.Args = append(fill.Args, value)
			items++
		}
		return stmts
	}
	return source.OneValue(r.callAtOnce(line, func() []ast.Stmt {
		stmts := []ast.Stmt{local(line, []string{table}, at(line, &ast.TableExpr{}))}
		for start := 0; start < len(e.Fields); start += fieldsPerPart {
			end := min(start+fieldsPerPart, len(e.Fields))
			stmts = append(stmts, perform(r.callAtOnce(line, func() []ast.Stmt { return part(e.Fields[start:end], end == len(e.Fields)) })))
		}
		return append(stmts, at(line, &ast.ReturnStmt{Exprs: []ast.Expr{name(line, table)}}))
	}))
}

// callAtOnce returns `(function(...) body end)(...)`.
func (r *rewriter) callAtOnce(line int, body func() []ast.Stmt) ast.Expr {
	call := at(line, &ast.FuncCallExpr{Func: r.inFunction(line, &ast.ParList{HasVargs: r.scope.vararg}, body)})
	if r.scope.vararg {
		call.Args = []ast.Expr{at(line, &ast.Comma3Expr{})}
	}
	return call
}
