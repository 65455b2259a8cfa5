package repair

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/source"
)

func (r *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	if len(s.Lhs) > 1 || len(s.Rhs) > 1 {
		return r.throughTemporaries(s)
	}
	switch target := s.Lhs[0].(type) {
	case *ast.IdentExpr:
		if r.kindOf(target) == "local" && clobbersItsTarget(s.Rhs[0]) {
			return r.throughTemporaries(s)
		}
		return r.setVariable(target, r.expression(s.Rhs[0]))
	case *ast.AttrGetExpr:
		// Lua reads a local that holds the table or the key only after the value, which may change it.
		if !containsCall(s.Rhs) {
			return r.setField(target, r.expression(target.Object), r.expression(target.Key), r.expression(s.Rhs[0]))
		}
	}
	return r.throughTemporaries(s)
}

func containsCall(list []ast.Expr) (found bool) {
	source.Inspect(list, func(n source.Node) bool {
		_, call := n.(*ast.FuncCallExpr)
		_, function := n.(*ast.FunctionExpr)
		found = found || call
		return !found && !function
	})
	return found
}

func (r *rewriter) setVariable(target *ast.IdentExpr, value ast.Expr) ast.Stmt {
	line := target.Line()
	r.constant(line, target.Value)
	switch r.kindOf(target) {
	case "global":
		return perform(hook(line, SetGlobal, text(line, target.Value), value))
	case "upvalue":
		value = hook(line, SetUpvalue, value)
	}
	return at(line, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

func (r *rewriter) setField(target *ast.AttrGetExpr, object, key, value ast.Expr) ast.Stmt {
	return perform(hook(r.mark(target.Line(), r.describeWithPath(target.Object)), Store, object, key, value))
}

// needsNoCopy tells whether e, part of a target of s, can be read when the store is made.
func (r *rewriter) needsNoCopy(e ast.Expr, s *ast.AssignStmt) bool {
	switch e := e.(type) {
	case ast.ConstExpr:
		return true
	case *ast.IdentExpr:
		return r.kindOf(e) == "local" && !slices.ContainsFunc(s.Lhs, func(target ast.Expr) bool {
			variable, ok := target.(*ast.IdentExpr)
			return ok && variable.Value == e.Value
		})
	}
	return false
}

func (r *rewriter) table(e *ast.TableExpr) ast.Expr {
	if isLong(e) {
		return r.buildInParts(e)
	}
	table := at(e.Line(), &ast.TableExpr{Fields: make([]*ast.Field, len(e.Fields))})
	computed := false
	for i, field := range e.Fields {
		rewritten := &ast.Field{}
		if field.Key != nil {
			_, named := field.Key.(*ast.StringExpr)
			computed = computed || !named
			rewritten.Key = r.expression(field.Key)
		}
		rewritten.Value = r.expression(field.Value)
		table.Fields[i] = keyedTakesOneValue(rewritten)
	}
	if computed {
		return hook(e.Line(), Sparse, table)
	}
	return table
}
