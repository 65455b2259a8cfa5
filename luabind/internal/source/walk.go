package source

import "github.com/yuin/gopher-lua/ast"

// A Node is a statement or an expression.
type Node = ast.PositionHolder

// Inspect calls visit for each of nodes and, where it returns true, for what the node contains.
func Inspect[N Node](nodes []N, visit func(Node) bool) {
	var inspect func(Node)
	inspect = func(n Node) {
		if visit(n) {
			Children(n, inspect)
		}
	}
	each(nodes, inspect)
}

func each[N Node](nodes []N, visit func(Node)) {
	for _, n := range nodes {
		visit(n)
	}
}

// Children calls visit for each node directly inside n, in the order of the text.
func Children(n Node, visit func(Node)) {
	these := func(exprs ...ast.Expr) {
		for _, e := range exprs {
			if e != nil {
				visit(e)
			}
		}
	}
	switch n := n.(type) {
	case *ast.AssignStmt:
		these(n.Lhs...)
		these(n.Rhs...)
	case *ast.LocalAssignStmt:
		these(n.Exprs...)
	case *LocalFunction:
		visit(n.Func)
	case *ast.FuncCallStmt:
		visit(n.Expr)
	case *ast.DoBlockStmt:
		each(n.Stmts, visit)
	case *ast.WhileStmt:
		visit(n.Condition)
		each(n.Stmts, visit)
	case *ast.RepeatStmt:
		each(n.Stmts, visit)
		visit(n.Condition)
	case *ast.IfStmt:
		visit(n.Condition)
		each(n.Then, visit)
		each(n.Else, visit)
	case *ast.NumberForStmt:
		these(n.Init, n.Limit, n.Step)
		each(n.Stmts, visit)
	case *ast.GenericForStmt:
		these(n.Exprs...)
		each(n.Stmts, visit)
	case *ast.ReturnStmt:
		these(n.Exprs...)
	case *ast.AttrGetExpr:
		these(n.Object, n.Key)
	case *ast.TableExpr:
		for _, field := range n.Fields {
			these(field.Key, field.Value)
		}
	case *ast.FuncCallExpr:
		these(n.Func, n.Receiver)
		these(n.Args...)
	case *ast.LogicalOpExpr:
		these(n.Lhs, n.Rhs)
	case *ast.RelationalOpExpr:
		these(n.Lhs, n.Rhs)
	case *ast.StringConcatOpExpr:
		these(n.Lhs, n.Rhs)
	case *ast.ArithmeticOpExpr:
		these(n.Lhs, n.Rhs)
	case *ast.UnaryMinusOpExpr:
		visit(n.Expr)
	case *ast.UnaryNotOpExpr:
		visit(n.Expr)
	case *ast.UnaryLenOpExpr:
		visit(n.Expr)
	case *ast.FunctionExpr:
		each(n.Stmts, visit)
	}
}
