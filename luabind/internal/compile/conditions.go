package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// logical is jump, which is jumpIf or keepIf, for `and` and `or`.
func (f *function) logical(jump func(bool, ast.Expr, *label), truth bool, e *ast.LogicalOpExpr, to *label) {
	var past label
	if (e.Operator == "or") == truth { // A left side of that truth is the whole result.
		jump(truth, e.Lhs, to)
	} else {
		f.jumpIf(!truth, e.Lhs, &past)
	}
	jump(truth, e.Rhs, to)
	f.place(past)
}

// jumpIf jumps if e has the given truth, and otherwise goes on.
func (f *function) jumpIf(truth bool, e ast.Expr, to *label) {
	line, free := e.Line(), f.free
	f.descend(line)
	defer f.ascend()
	switch e := e.(type) {
	case *ast.UnaryNotOpExpr:
		f.jumpIf(!truth, e.Expr, to)
	case *ast.LogicalOpExpr:
		f.logical(f.jumpIf, truth, e, to)
	case *ast.RelationalOpExpr:
		f.compare(truth, e)
		f.jump(line, to)
	case *ast.TrueExpr:
		if truth {
			f.jump(line, to)
		}
	default:
		f.emit(line, lua.OP_TEST, f.register(e), 0, bit(truth))
		f.jump(line, to)
	}
	f.free = free
}

// compare skips the next instruction unless e has the given truth.
func (f *function) compare(truth bool, e *ast.RelationalOpExpr) {
	op, lhs, rhs := lua.OP_EQ, e.Lhs, e.Rhs
	left, right := f.operand(lhs), f.operand(rhs)
	switch e.Operator {
	case "~=":
		truth = !truth
	case "<", ">":
		op = lua.OP_LT
	case "<=", ">=":
		op = lua.OP_LE
	}
	if e.Operator[0] == '>' {
		lhs, rhs, left, right = rhs, lhs, right, left
	}
	f.note(lhs, rhs)
	f.emit(e.Line(), op, bit(truth), left, right)
}

// truth puts the result of a comparison in target.
func (f *function) truth(e *ast.RelationalOpExpr, target int) {
	var holds label
	f.jumpIf(true, e, &holds)
	f.emit(e.Line(), lua.OP_LOADBOOL, target, 0, 1)
	f.place(holds)
	f.emit(e.Line(), lua.OP_LOADBOOL, target, 1, 0)
}

func (f *function) pushLogical(e *ast.LogicalOpExpr) {
	var done label
	f.keepIf(e.Operator == "or", e.Lhs, &done)
	f.push(e.Rhs)
	f.place(done)
}

// keepIf is jumpIf, but if it jumps, e's value is in the next register.
func (f *function) keepIf(truth bool, e ast.Expr, to *label) {
	f.descend(e.Line())
	defer f.ascend()
	if e, ok := e.(*ast.LogicalOpExpr); ok {
		f.logical(f.keepIf, truth, e, to)
		return
	}
	f.emit(e.Line(), lua.OP_TEST, f.push(e), 0, bit(truth))
	f.jump(e.Line(), to)
	f.free--
}
