package repair

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/source"
)

// A rewriter builds a new tree from the author's. A node of the new tree with a negative line refers
// to one of marks: the line is all that the compiler carries from a node to its instructions.
type rewriter struct {
	hooks     map[Hook]*lua.LFunction
	program   *Program
	scope     *scope
	visible   *variable
	marks     []mark
	functions int
	effort    int
	depth     int // of arithmetic
}

type mark struct {
	line     int
	operands []Operand
	function *ast.FunctionExpr
}

// A scope is a function being rewritten.
type scope struct {
	depth     int
	vararg    bool
	constants map[string]int
	branches  int
	closures  int // functions seen so far directly inside it
	breaks    int
}

func at[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	return node
}

func name(line int, value string) ast.Expr { return at(line, &ast.IdentExpr{Value: value}) }
func text(line int, value string) ast.Expr { return at(line, &ast.StringExpr{Value: value}) }

// temporary returns a name that no script can write.
func temporary(n int) string { return "(" + strconv.Itoa(n) + ")" }

func local(line int, names []string, values ...ast.Expr) ast.Stmt {
	return at(line, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

func do(line int, stmts ...ast.Stmt) ast.Stmt { return at(line, &ast.DoBlockStmt{Stmts: stmts}) }

func perform(call ast.Expr) ast.Stmt { return at(call.Line(), &ast.FuncCallStmt{Expr: call}) }

// hook returns a call that passes exactly one value for each argument and gives one result.
func hook(line int, h Hook, args ...ast.Expr) *ast.FuncCallExpr {
	if len(args) > 0 {
		source.OneValue(args[len(args)-1])
	}
	return at(line, &ast.FuncCallExpr{Func: text(line, hookPrefix+string(h)), Args: args, AdjustRet: true})
}

// mark returns the stand-in for a line whose instruction has these operands.
func (r *rewriter) mark(line int, operands ...Operand) int {
	r.marks = append(r.marks, mark{line: line, operands: operands})
	return -len(r.marks)
}

func (r *rewriter) lineOf(standIn int) int {
	if standIn < 0 {
		return r.marks[-standIn-1].line
	}
	return standIn
}

func (r *rewriter) kindOf(e *ast.IdentExpr) string {
	for v := r.visible; v != nil; v = v.outer {
		r.effort++
		switch {
		case v.name != e.Value:
		case v.depth == r.scope.depth:
			return "local"
		default:
			return "upvalue"
		}
	}
	return "global"
}

func (r *rewriter) describe(e ast.Expr) Operand {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return Operand{Kind: r.kindOf(e), Name: e.Value, visible: r.visible}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return Operand{Kind: "field", Name: key.Value}
		}
		return Operand{Kind: "field", Name: "?"}
	}
	return Operand{}
}

func (r *rewriter) describeWithPath(e ast.Expr) Operand {
	operand := r.describe(e)
	operand.Path = source.Path(e)
	return operand
}

func (r *rewriter) declare(line int, names ...string) {
	for _, name := range names {
		v := &variable{name: name, outer: r.visible, depth: r.scope.depth, count: 1}
		if v.outer != nil && v.outer.depth == v.depth {
			v.count += v.outer.count
		}
		if r.visible = v; v.count > maxLocals {
			tooManyLocals(line)
		}
	}
}

// inFunction returns a function whose statements body builds in a new scope.
func (r *rewriter) inFunction(line int, parameters *ast.ParList, body func() []ast.Stmt) *ast.FunctionExpr {
	if r.functions++; r.functions > maxFunctions {
		refuse(line, "split it into several files", "the script has more than %d functions", maxFunctions)
	}
	outer, visible := r.scope, r.visible
	outer.closures++
	r.scope = &scope{depth: outer.depth + 1, vararg: parameters.HasVargs, constants: map[string]int{}}
	r.declare(line, parameters.Names...)
	f := at(line, &ast.FunctionExpr{ParList: parameters, Stmts: body()})
	r.scope, r.visible = outer, visible
	return f
}

func (r *rewriter) function(e *ast.FunctionExpr) *ast.FunctionExpr {
	f := r.inFunction(e.Line(), e.ParList, func() []ast.Stmt { return r.block(e.Stmts) })
	r.marks = append(r.marks, mark{line: e.Line(), function: e})
	f.SetLine(-len(r.marks))
	f.SetLastLine(e.LastLine())
	return f
}

func (r *rewriter) block(stmts []ast.Stmt, variables ...string) []ast.Stmt {
	if len(stmts) == 0 {
		return nil
	}
	visible := r.visible
	r.declare(stmts[0].Line(), variables...)
	rewritten := r.statements(stmts)
	r.visible = visible
	return rewritten
}

func (r *rewriter) statements(stmts []ast.Stmt) []ast.Stmt {
	rewritten := make([]ast.Stmt, len(stmts))
	for i, s := range stmts {
		rewritten[i] = r.statement(s)
	}
	return rewritten
}

func (r *rewriter) statement(s ast.Stmt) ast.Stmt {
	line := s.Line()
	switch s := s.(type) {
	case *ast.AssignStmt:
		return r.assignment(s)
	case *ast.LocalAssignStmt:
		values := hideFromOwnBody(r.expressions(s.Exprs))
		r.declare(line, s.Names...)
		return local(line, s.Names, values...)
	case *source.LocalFunction:
		r.declare(line, s.Name)
		return local(line, []string{s.Name}, r.function(s.Func))
	case *ast.FuncCallStmt:
		return perform(r.expression(s.Expr))
	case *ast.DoBlockStmt:
		return do(line, r.block(s.Stmts)...)
	case *ast.IfStmt:
		r.branch(line)
		return at(line, &ast.IfStmt{Condition: r.expression(s.Condition), Then: r.block(s.Then), Else: r.block(s.Else)})
	case *ast.ReturnStmt:
		return r.returnStatement(s)
	case *ast.BreakStmt:
		r.scope.breaks++
		return s
	}
	r.branch(line)
	return r.loop(s)
}

func (r *rewriter) returnStatement(s *ast.ReturnStmt) ast.Stmt {
	rewritten := at(s.Line(), &ast.ReturnStmt{Exprs: r.expressions(s.Exprs)})
	if len(s.Exprs) == 1 {
		if call, ok := s.Exprs[0].(*ast.FuncCallExpr); ok && !call.AdjustRet {
			return do(s.Line(), perform(hook(call.Line(), TailCall)), rewritten)
		}
	}
	return rewritten
}

func (r *rewriter) loop(s ast.Stmt) ast.Stmt {
	line, before, visible := s.Line(), *r.scope, r.visible
	closing := func(body []ast.Stmt) []ast.Stmt {
		if r.scope.breaks > before.breaks && r.scope.closures > before.closures {
			return closeOnBreak(line, body)
		}
		return body
	}
	switch s := s.(type) {
	case *ast.WhileStmt:
		return testInside(at(line, &ast.WhileStmt{Condition: r.expression(s.Condition), Stmts: closing(r.block(s.Stmts))}))
	case *ast.RepeatStmt:
		body, condition := closing(r.statements(s.Stmts)), r.expression(s.Condition)
		r.visible = visible
		return at(line, &ast.RepeatStmt{Stmts: startWithoutJump(line, body), Condition: condition})
	case *ast.NumberForStmt:
		return at(line, &ast.NumberForStmt{
			Name: s.Name, Init: r.bound(s.Init, "initial value"), Limit: r.bound(s.Limit, "limit"),
			Step: r.bound(s.Step, "step"), Stmts: closing(r.block(s.Stmts, s.Name)),
		})
	case *ast.GenericForStmt:
		return iteratorFirst(at(r.mark(line, r.describeWithPath(s.Exprs[0])), &ast.GenericForStmt{
			Names: s.Names, Exprs: r.expressions(s.Exprs),
			Stmts: startWithoutJump(line, closing(r.block(s.Stmts, s.Names...))),
		}))
	}
	panic("unknown statement")
}

// bound lets a numeric loop count with strings that hold numbers.
func (r *rewriter) bound(e ast.Expr, role string) ast.Expr {
	switch e.(type) {
	case nil:
		return nil
	case *ast.NumberExpr:
		return r.expression(e)
	}
	return hook(r.mark(e.Line(), r.describe(e)), ForNumber, r.expression(e), text(e.Line(), role))
}

func (r *rewriter) expressions(list []ast.Expr) []ast.Expr {
	rewritten := make([]ast.Expr, len(list))
	for i, e := range list {
		rewritten[i] = r.expression(e)
	}
	return rewritten
}

func (r *rewriter) expression(e ast.Expr) ast.Expr {
	line := e.Line()
	switch e := e.(type) {
	case *ast.StringExpr:
		r.constant(line, e.Value)
	case *ast.NumberExpr:
		r.constant(line, e.Value)
	case *ast.IdentExpr:
		if operand := r.describe(e); operand.Kind == "global" {
			r.constant(line, e.Value)
			return name(r.mark(line, operand), e.Value)
		}
	case *ast.Comma3Expr:
		return at(line, &ast.Comma3Expr{AdjustRet: e.AdjustRet})
	case *ast.AttrGetExpr:
		return at(r.mark(line, r.describe(e.Object)), &ast.AttrGetExpr{Object: r.expression(e.Object), Key: r.expression(e.Key)})
	case *ast.TableExpr:
		return r.table(e)
	case *ast.FuncCallExpr:
		return r.call(e)
	case *ast.FunctionExpr:
		return r.function(e)
	case *ast.LogicalOpExpr:
		r.branch(line)
		return at(line, &ast.LogicalOpExpr{Operator: e.Operator, Lhs: r.expression(e.Lhs), Rhs: r.expression(e.Rhs)})
	case *ast.RelationalOpExpr:
		r.branch(line)
		left, right := r.describe(e.Lhs), r.describe(e.Rhs)
		if e.Operator[0] == '>' { // compiled as < with the sides exchanged
			left, right = right, left
		}
		return at(r.mark(line, left, right), &ast.RelationalOpExpr{Operator: e.Operator, Lhs: r.expression(e.Lhs), Rhs: r.expression(e.Rhs)})
	case *ast.ArithmeticOpExpr:
		return r.arithmetic(e)
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.UnaryMinusOpExpr:
		return at(r.mark(line, r.describe(e.Expr)), &ast.UnaryMinusOpExpr{Expr: r.expression(e.Expr)})
	case *ast.UnaryNotOpExpr:
		return at(line, &ast.UnaryNotOpExpr{Expr: r.expression(e.Expr)})
	case *ast.UnaryLenOpExpr:
		return hook(r.mark(line, r.describe(e.Expr)), Length, r.expression(e.Expr))
	}
	return e
}

func (r *rewriter) call(e *ast.FuncCallExpr) ast.Expr {
	call := &ast.FuncCallExpr{Method: e.Method, AdjustRet: e.AdjustRet}
	var callee, first Operand
	if e.Receiver != nil {
		r.constant(e.Line(), e.Method)
		call.Receiver = r.expression(e.Receiver)
		callee, first = Operand{Kind: "method", Name: e.Method}, r.describeWithPath(e.Receiver)
	} else {
		call.Func, callee = r.expression(e.Func), r.describe(e.Func)
		if len(e.Args) > 0 {
			first = r.describeWithPath(e.Args[0])
		}
	}
	call.Args = r.expressions(e.Args)
	return at(r.mark(e.Line(), callee, first), call)
}

func (r *rewriter) arithmetic(e *ast.ArithmeticOpExpr) ast.Expr {
	r.depth++
	r.spend(e.Line(), 8*r.depth) // the compiler tries to fold the whole subtree at each level
	line, lhs, rhs := r.mark(e.Line(), r.describe(e.Lhs), r.describe(e.Rhs)), r.expression(e.Lhs), r.expression(e.Rhs)
	r.depth--
	switch e.Operator {
	case "%":
		return hook(line, Modulo, lhs, rhs)
	case "^":
		return hook(line, Power, lhs, rhs)
	}
	return at(line, &ast.ArithmeticOpExpr{Operator: e.Operator, Lhs: lhs, Rhs: rhs})
}

func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	parts := []ast.Expr{e}
	for {
		last, ok := parts[len(parts)-1].(*ast.StringConcatOpExpr)
		if !ok {
			break
		}
		parts = append(parts[:len(parts)-1], last.Lhs, last.Rhs)
	}
	operands := make([]Operand, len(parts))
	for i, part := range parts {
		operands[i] = r.describe(part)
	}
	return hook(r.mark(e.Line(), operands...), Concat, r.expressions(parts)...)
}
