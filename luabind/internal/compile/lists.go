package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// isOpen reports whether an expression gives any number of values.
func isOpen(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// pushMany pushes some or all of the values of a call or of `...`.
func (f *function) pushMany(e ast.Expr, count int) {
	if call, ok := e.(*ast.FuncCallExpr); ok {
		base, open := f.prepareCall(call)
		f.callAt(call.Line(), base, open, count)
	} else if count != 0 {
		f.emit(e.Line(), lua.OP_VARARG, f.reserve(max(count, 0)), count+1, 0)
	}
}

// prepareCall pushes a function and its arguments. The next instruction must be the call.
func (f *function) prepareCall(e *ast.FuncCallExpr) (base int, open bool) {
	if base = f.free; e.Receiver == nil {
		f.push(e.Func)
	} else {
		receiver, method := f.register(e.Receiver), f.field(e.Line(), e.Method)
		f.free = base
		f.noteCall(e)
		f.emit(e.Line(), lua.OP_SELF, f.reserve(2), receiver, method)
	}
	open = f.pushList(e.Args)
	f.noteCall(e)
	return base, open
}

// pushList pushes all the values of a list, and reports whether their number is open.
func (f *function) pushList(list []ast.Expr) (open bool) {
	for i, e := range list {
		open = f.pushItem(e, i == len(list)-1)
	}
	return open
}

// pushItem pushes one of a list. The last gives all its values, and pushItem then reports whether their number is open.
func (f *function) pushItem(e ast.Expr, last bool) (open bool) {
	if open = last && isOpen(e); open {
		f.pushMany(e, all)
	} else {
		f.push(e)
	}
	return open
}

// pushExactly evaluates a whole list, and keeps count values, made up with nils.
func (f *function) pushExactly(count int, list []ast.Expr) {
	line, end := f.line, f.free+count
	for i, e := range list {
		if i == len(list)-1 && isOpen(e) {
			f.pushMany(e, max(end-f.free, 0))
		} else {
			f.push(e)
		}
	}
	if f.line = line; f.free < end {
		f.emit(line, lua.OP_LOADNIL, f.reserve(end-f.free), end-1, 0)
	}
	f.free = end
}
