package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/source"
)

// A loop is what `break` needs to know.
type loop struct {
	body  scope
	after label
}

func (f *function) block(stmts []ast.Stmt) {
	s := f.enter()
	f.statements(stmts)
	f.leave(s)
}

func (f *function) statements(stmts []ast.Stmt) {
	for _, s := range stmts {
		f.line = s.Line()
		f.statement(s)
		f.free = f.locals
	}
}

func (f *function) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		f.assignment(s)
	case *ast.LocalAssignStmt:
		f.pushExactly(len(s.Names), s.Exprs)
		f.declare(s.Names...)
	case *source.LocalFunction:
		register := f.reserve(1)
		f.declare(s.Name)
		f.function(s.Func, register)
	case *ast.FuncCallStmt:
		f.pushMany(s.Expr, 0)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.ifStatement(s)
	case *ast.ReturnStmt:
		f.returnStatement(s)
	case *ast.BreakStmt:
		f.close(f.loop.body)
		f.jump(s.Line(), &f.loop.after)
	default:
		outer, l := f.loop, &loop{body: f.enter()}
		f.loop = l
		f.loopStatement(s)
		f.place(l.after)
		f.forget(l.body)
		f.loop = outer
	}
}

func (f *function) ifStatement(s *ast.IfStmt) {
	var after label
	for {
		var otherwise label
		f.jumpIf(false, s.Condition, &otherwise)
		if f.block(s.Then); len(s.Else) > 0 {
			f.jump(f.line, &after)
		}
		f.place(otherwise)
		next := onlyIf(s.Else)
		if next == nil {
			f.block(s.Else)
			f.place(after)
			return
		}
		s = next
	}
}

func onlyIf(stmts []ast.Stmt) (s *ast.IfStmt) {
	if len(stmts) == 1 {
		s, _ = stmts[0].(*ast.IfStmt)
	}
	return s
}

func (f *function) returnStatement(s *ast.ReturnStmt) {
	if len(s.Exprs) == 1 {
		if register, isLocal := f.local(s.Exprs[0]); isLocal {
			f.emit(s.Line(), lua.OP_RETURN, register, 2, 0)
			return
		}
		if call, ok := s.Exprs[0].(*ast.FuncCallExpr); ok && !call.AdjustRet {
			f.callAt(call.Line(), f.pushHook(call.Line(), TailCall), false, 0)
			base, open := f.prepareCall(call)
			f.emit(call.Line(), lua.OP_TAILCALL, base, f.countFrom(base+1, open), 0)
			f.emit(s.Line(), lua.OP_RETURN, base, 0, 0)
			return
		}
	}
	first := f.free
	f.emit(s.Line(), lua.OP_RETURN, first, f.countFrom(first, f.pushList(s.Exprs)), 0)
}

func (f *function) loopStatement(s ast.Stmt) {
	start := len(f.code)
	switch s := s.(type) {
	case *ast.WhileStmt:
		f.jumpIf(false, s.Condition, &f.loop.after)
		f.block(s.Stmts)
		f.emitBack(s.Line(), lua.OP_JMP, 0, start)
	case *ast.RepeatStmt:
		var done label
		f.statements(s.Stmts)
		f.jumpIf(true, s.Condition, &done)
		f.close(f.loop.body)
		f.emitBack(s.Line(), lua.OP_JMP, 0, start)
		f.place(done)
		f.close(f.loop.body)
	case *ast.NumberForStmt:
		f.numericFor(s)
	case *ast.GenericForStmt:
		f.genericFor(s)
	}
}

// controls names the three values that a `for` keeps, as no script can.
var controls = []string{"(for)", "(for)", "(for)"}

// forBody compiles a jump over the body, and then the body. It returns where that starts.
func (f *function) forBody(line, jump int, names []string, body []ast.Stmt) int {
	base, over := f.locals, label{len(f.code)}
	f.declare(controls...)
	f.emitWide(line, jump, base, 0)
	s := f.enter()
	f.reserve(len(names))
	f.declare(names...)
	f.statements(body)
	f.leave(s)
	f.place(over)
	return over[0] + 1
}

func (f *function) numericFor(s *ast.NumberForStmt) {
	base := f.free
	f.pushBound(s.Init, "initial value")
	f.pushBound(s.Limit, "limit")
	if s.Step == nil {
		f.pushConstant(s.Line(), number(1))
	} else {
		f.pushBound(s.Step, "step")
	}
	f.emitBack(s.Line(), lua.OP_FORLOOP, base, f.forBody(s.Line(), lua.OP_FORPREP, []string{s.Name}, s.Stmts))
}

// pushBound lets a numeric loop count with strings that hold numbers.
func (f *function) pushBound(e ast.Expr, role string) {
	if key, ok := constantOf(e); ok && key.kind == numberConstant {
		f.pushConstant(e.Line(), key)
		return
	}
	base := f.pushHook(e.Line(), ForNumber)
	f.push(e)
	f.pushConstant(e.Line(), text(role))
	f.note(e)
	f.callAt(e.Line(), base, false, 1)
}

func (f *function) genericFor(s *ast.GenericForStmt) {
	base := f.free
	f.pushExactly(len(controls), s.Exprs)
	body := f.forBody(s.Line(), lua.OP_JMP, s.Names, s.Stmts)
	f.noteTarget(s.Exprs[0])
	f.emit(s.Line(), lua.OP_TFORLOOP, base, 0, len(s.Names))
	f.emitBack(s.Line(), lua.OP_JMP, 0, body)
}
