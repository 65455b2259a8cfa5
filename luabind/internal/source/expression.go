package source

import (
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

const unaryPriority = 8

// priority returns how tightly a binary operator binds on each side, or zeros for any other token.
func priority(operator string) (left, right int) {
	switch operator {
	case "or":
		return 1, 1
	case "and":
		return 2, 2
	case "<", ">", "<=", ">=", "==", "~=":
		return 3, 3
	case "..":
		return 5, 4
	case "+", "-":
		return 6, 6
	case "*", "/", "%":
		return 7, 7
	case "^":
		return 10, 9
	}
	return 0, 0
}

func binary(operator string, lhs, rhs ast.Expr) ast.Expr {
	switch operator {
	case "or", "and":
		return &ast.LogicalOpExpr{Operator: operator, Lhs: lhs, Rhs: rhs}
	case "<", ">", "<=", ">=", "==", "~=":
		return &ast.RelationalOpExpr{Operator: operator, Lhs: lhs, Rhs: rhs}
	case "..":
		return &ast.StringConcatOpExpr{Lhs: lhs, Rhs: rhs}
	}
	return &ast.ArithmeticOpExpr{Operator: operator, Lhs: lhs, Rhs: rhs}
}

func (p *parser) expressions() []ast.Expr {
	list := []ast.Expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() ast.Expr { return p.tighterThan(0) }

func (p *parser) tighterThan(limit int) ast.Expr {
	defer p.leave(p.enter())
	e := p.operand()
	for {
		left, right := priority(p.token.kind)
		if left <= limit {
			return e
		}
		p.lengthenChain()
		operator := p.advance()
		e = at(operator.line, binary(operator.kind, e, p.tighterThan(right)))
	}
}

func (p *parser) operand() ast.Expr {
	switch t := p.token; {
	case t.kind == nameToken || t.kind == "(":
		e, _ := p.suffixed()
		return e
	case p.accept(stringToken):
		return at(t.line, &ast.StringExpr{Value: t.value})
	case p.accept(numberToken):
		return at(t.line, &ast.NumberExpr{Value: t.value})
	case t.kind == "{":
		return p.table()
	case p.accept("function"):
		return p.function(t, nil)
	case p.accept("nil"):
		return at(t.line, &ast.NilExpr{})
	case p.accept("true"):
		return at(t.line, &ast.TrueExpr{})
	case p.accept("false"):
		return at(t.line, &ast.FalseExpr{})
	case p.accept("not"):
		return at(t.line, &ast.UnaryNotOpExpr{Expr: p.tighterThan(unaryPriority)})
	case p.accept("-"):
		return at(t.line, &ast.UnaryMinusOpExpr{Expr: p.tighterThan(unaryPriority)})
	case p.accept("#"):
		return at(t.line, &ast.UnaryLenOpExpr{Expr: p.tighterThan(unaryPriority)})
	case p.accept("..."):
		if !p.vararg {
			p.fail(t.line, "add ... to the function's parameters", "'...' is used in a function that does not take it")
		}
		return at(t.line, &ast.Comma3Expr{})
	}
	p.expected("a value")
	return nil
}

// suffixed parses a name or a bracketed expression with the fields and calls that follow it.
func (p *parser) suffixed() (e ast.Expr, assignable bool) {
	defer func(chain int) { p.chain = chain }(p.chain)
	if t := p.token; p.accept("(") {
		e = oneValue(p.expression())
		p.close(")", t)
	} else {
		e, assignable = at(t.line, &ast.IdentExpr{Value: p.name()}), true
	}
	for ; ; p.lengthenChain() {
		switch t := p.token; {
		case p.accept("."):
			e, assignable = p.field(e), true
		case p.accept("["):
			e, assignable = at(t.line, &ast.AttrGetExpr{Object: e, Key: p.expression()}), true
			p.close("]", t)
		case p.accept(":"):
			e, assignable = p.arguments(&ast.FuncCallExpr{Receiver: e, Method: p.name()}), false
		case t.kind == "(" || t.kind == "{" || t.kind == stringToken:
			e, assignable = p.arguments(&ast.FuncCallExpr{Func: e}), false
		default:
			return e, assignable
		}
	}
}

func (p *parser) field(object ast.Expr) ast.Expr {
	line := p.token.line
	return at(line, &ast.AttrGetExpr{Object: object, Key: at(line, &ast.StringExpr{Value: p.name()})})
}

func (p *parser) arguments(call *ast.FuncCallExpr) ast.Expr {
	t := p.token
	switch t.kind {
	case stringToken, "{":
		call.Args = []ast.Expr{p.operand()}
	case "(":
		if t.first {
			p.fail(t.line, "join it to the line above, or end that line with ';'", "a '(' that starts a line could be a call or a new statement")
		}
		if p.advance(); p.token.kind != ")" {
			call.Args = p.expressions()
		}
		p.close(")", t)
	default:
		p.expected("the arguments of ':" + shorten(call.Method) + "'")
	}
	return at(t.line, call)
}

func (p *parser) table() ast.Expr {
	opener := p.advance()
	table := at(opener.line, &ast.TableExpr{})
	for p.token.kind != "}" && p.token.kind != endOfFile {
		table.Fields = append(table.Fields, p.tableField())
		if !p.accept(",") && !p.accept(";") {
			break
		}
	}
	table.SetLastLine(p.close("}", opener))
	return table
}

func (p *parser) tableField() *ast.Field {
	t := p.token
	if p.accept("[") {
		key := p.expression()
		p.close("]", t)
		p.expect("=")
		return &ast.Field{Key: key, Value: p.expression()}
	}
	if t.kind == nameToken || keywords[t.kind] {
		if ahead := p.lexer; ahead.scan().kind == "=" {
			key := at(t.line, &ast.StringExpr{Value: p.name()})
			p.advance()
			return &ast.Field{Key: key, Value: p.expression()}
		}
	}
	return &ast.Field{Value: p.expression()}
}

func (p *parser) function(opener token, names []string) *ast.FunctionExpr {
	defer func(inLoop, vararg bool) { p.inLoop, p.vararg = inLoop, vararg }(p.inLoop, p.vararg)
	p.inLoop, p.vararg = false, false
	bracket := p.token
	p.expect("(")
	for more := p.token.kind != ")"; more; more = !p.vararg && p.accept(",") {
		if p.vararg = p.accept("..."); !p.vararg {
			names = append(names, p.name())
		}
	}
	p.close(")", bracket)
	f := at(opener.line, &ast.FunctionExpr{ParList: &ast.ParList{Names: names, HasVargs: p.vararg}})
	f.Stmts = p.block()
	f.SetLastLine(p.close("end", opener))
	return f
}

// oneValue cuts a call or `...` down to its first value, as brackets do, and returns e.
func oneValue(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e
}

// Path spells a variable and the fields taken from it, such as `doors[i].open`. It returns "" for
// any other expression.
func Path(e ast.Expr) string { return path(e, 8) }

func path(e ast.Expr, depth int) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if depth == 0 {
			return ""
		}
		object := path(e.Object, depth-1)
		if object == "" {
			return ""
		}
		switch key := e.Key.(type) {
		case *ast.StringExpr:
			if IsName(key.Value) {
				return object + "." + key.Value
			}
			return object + "[" + strconv.Quote(shorten(key.Value)) + "]"
		case *ast.NumberExpr:
			return object + "[" + key.Value + "]"
		case *ast.IdentExpr:
			return object + "[" + key.Value + "]"
		}
		return object + "[…]"
	}
	return ""
}
