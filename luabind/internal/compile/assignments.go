package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (f *function) assignment(s *ast.AssignStmt) {
	for _, target := range s.Lhs {
		f.noteAssigned(target)
	}
	if len(s.Lhs) > 1 || len(s.Rhs) > 1 {
		f.assignMany(s)
		return
	}
	switch target := s.Lhs[0].(type) {
	case *ast.IdentExpr:
		if register, isLocal := f.local(target); isLocal {
			f.value(s.Rhs[0], register)
		} else {
			f.setOuter(target, func() { f.push(s.Rhs[0]) })
		}
	case *ast.AttrGetExpr:
		base := f.pushHook(target.Line(), Store)
		f.pushLocalsLast(target.Object, target.Key, s.Rhs[0])
		f.noteTarget(target.Object)
		f.callAt(target.Line(), base, false, 0)
	}
}

func (c *compiler) noteAssigned(target ast.Expr) {
	switch target := target.(type) {
	case *ast.IdentExpr:
		c.assigned[target.Value] = true
	case *ast.AttrGetExpr:
		object, isName := target.Object.(*ast.IdentExpr)
		if key, named := target.Key.(*ast.StringExpr); isName && named && object.Value == "_G" {
			c.assigned[key.Value] = true
		}
	}
}

// setOuter assigns to a global, or to an outer function's local.
func (f *function) setOuter(target *ast.IdentExpr, pushValue func()) {
	line, v := target.Line(), f.visible[target.Value]
	if v == nil {
		base := f.pushHook(line, SetGlobal)
		f.pushConstant(line, text(target.Value))
		pushValue()
		f.callAt(line, base, false, 0)
		return
	}
	base := f.pushHook(line, SetUpvalue)
	pushValue()
	f.callAt(line, base, false, 1)
	f.emit(line, lua.OP_SETUPVAL, base, f.upvalue(v), 0)
	f.free = base
}

// assignMany evaluates every part of an assignment, then stores from right to left.
func (f *function) assignMany(s *ast.AssignStmt) {
	if len(s.Lhs) > maxLocals {
		tooManyLocals(s.Line())
	}
	// hold returns the register that will have a part of a target, or -1 for a constant.
	hold := func(e ast.Expr) int {
		register, isLocal := f.local(e)
		if _, constant := constantOf(e); constant {
			return -1
		}
		if isLocal && !slices.ContainsFunc(s.Lhs, func(target ast.Expr) bool {
			assigned, isLocal := f.local(target)
			return isLocal && assigned == register
		}) {
			return register
		}
		return f.push(e)
	}
	held := make([][2]int, len(s.Lhs))
	for i, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			held[i] = [2]int{hold(field.Object), hold(field.Key)}
		}
	}
	values := f.free
	f.pushExactly(len(s.Lhs), s.Rhs)
	for i, target := range slices.Backward(s.Lhs) {
		f.store(target, held[i], values+i)
	}
}

func (f *function) store(target ast.Expr, held [2]int, value int) {
	line := target.Line()
	switch target := target.(type) {
	case *ast.IdentExpr:
		if register, isLocal := f.local(target); isLocal {
			f.move(line, register, value)
		} else {
			f.setOuter(target, func() { f.move(line, f.reserve(1), value) })
		}
	case *ast.AttrGetExpr:
		base := f.pushHook(line, Store)
		for i, part := range [...]ast.Expr{target.Object, target.Key} {
			if held[i] < 0 {
				f.push(part)
			} else {
				f.move(line, f.reserve(1), held[i])
			}
		}
		f.move(line, f.reserve(1), value)
		f.noteTarget(target.Object)
		f.callAt(line, base, false, 0)
	}
}
