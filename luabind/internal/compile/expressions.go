package compile

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/peek"
)

// push puts an expression's first value in the next register, and returns that.
func (f *function) push(e ast.Expr) int {
	register := f.free
	f.value(e, register)
	return f.reserve(1)
}

// register returns one that has e's value: a local's own, or the next.
func (f *function) register(e ast.Expr) int {
	if register, isLocal := f.local(e); isLocal {
		return register
	}
	return f.push(e)
}

// operand is register, but may name a constant.
func (f *function) operand(e ast.Expr) int {
	if key, ok := constantOf(e); ok {
		if n := f.constant(key); n < peek.ConstantBit {
			return n | peek.ConstantBit
		}
	}
	return f.register(e)
}

func constantOf(e ast.Expr) (key constantKey, ok bool) {
	switch e := e.(type) {
	case *ast.StringExpr:
		return text(e.Value), true
	case *ast.NumberExpr:
		n, _ := strconv.ParseFloat(e.Value, 64) // The lexer has spelt it.
		return number(n), true
	case *ast.UnaryMinusOpExpr:
		if numeral, ok := e.Expr.(*ast.NumberExpr); ok {
			key, _ = constantOf(numeral)
			return number(-math.Float64frombits(key.bits)), true
		}
	}
	return key, false
}

// value puts an expression's first value in target: a local's register, or the next, which stays
// free. A local is written only once nothing more can read it.
func (f *function) value(e ast.Expr, target int) {
	line, free := e.Line(), f.free
	f.descend(line)
	defer f.ascend()
	if key, ok := constantOf(e); ok {
		f.emitWide(line, lua.OP_LOADK, target, f.constant(key))
		return
	}
	switch e := e.(type) {
	case *ast.NilExpr:
		f.emit(line, lua.OP_LOADNIL, target, target, 0)
	case *ast.TrueExpr:
		f.emit(line, lua.OP_LOADBOOL, target, 1, 0)
	case *ast.FalseExpr:
		f.emit(line, lua.OP_LOADBOOL, target, 0, 0)
	case *ast.IdentExpr:
		f.variable(e, target)
	case *ast.AttrGetExpr:
		f.index(e, target)
	case *ast.FunctionExpr:
		f.function(e, target)
	case *ast.UnaryNotOpExpr:
		f.emit(line, lua.OP_NOT, target, f.register(e.Expr), 0)
	case *ast.UnaryMinusOpExpr:
		operand := f.register(e.Expr)
		f.note(e.Expr)
		f.emit(line, lua.OP_UNM, target, operand, 0)
	case *ast.ArithmeticOpExpr:
		f.arithmetic(e, target)
	case *ast.RelationalOpExpr:
		f.truth(e, target)
	default:
		f.pushBuilt(e)
		f.move(line, target, free)
	}
	f.free = free
}

// pushBuilt is push for the expressions that are built up in their register.
func (f *function) pushBuilt(e ast.Expr) {
	switch e := e.(type) {
	case *ast.TableExpr:
		f.pushTable(e)
	case *ast.LogicalOpExpr:
		f.pushLogical(e)
	case *ast.StringConcatOpExpr:
		f.pushConcatenation(e)
	case *ast.UnaryLenOpExpr:
		base := f.pushHook(e.Line(), Length)
		f.push(e.Expr)
		f.note(e.Expr)
		f.callAt(e.Line(), base, false, 1)
	default:
		f.pushMany(e, 1)
	}
}

func (f *function) variable(e *ast.IdentExpr, target int) {
	switch v := f.visible[e.Value]; {
	case v == nil:
		f.note(e)
		f.emitWide(e.Line(), lua.OP_GETGLOBAL, target, f.name(e.Value))
	case v.depth == f.depth:
		f.move(e.Line(), target, v.register)
	default:
		f.emit(e.Line(), lua.OP_GETUPVAL, target, f.upvalue(v), 0)
	}
}

func (f *function) index(e *ast.AttrGetExpr, target int) {
	var op, key int
	object := f.register(e.Object)
	if name, named := e.Key.(*ast.StringExpr); named {
		op, key = lua.OP_GETTABLEKS, f.field(e.Line(), name.Value)
	} else {
		op, key = lua.OP_GETTABLE, f.operand(e.Key)
	}
	f.note(e.Object)
	f.emit(e.Line(), op, target, object, key)
}

func (f *function) function(e *ast.FunctionExpr, target int) {
	inner := f.begin(f, e.Line(), e.ParList)
	f.noteOrigin(inner.proto, e)
	inner.statements(e.Stmts)
	f.closure(inner, e.LastLine(), target)
}

var (
	arithmeticOps   = map[string]int{"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV}
	arithmeticHooks = map[string]Hook{"%": Modulo, "^": Power}
)

func (f *function) arithmetic(e *ast.ArithmeticOpExpr, target int) {
	if op, direct := arithmeticOps[e.Operator]; direct {
		left, right := f.operand(e.Lhs), f.operand(e.Rhs)
		f.note(e.Lhs, e.Rhs)
		f.emit(e.Line(), op, target, left, right)
		return
	}
	base := f.pushHook(e.Line(), arithmeticHooks[e.Operator])
	f.pushLocalsLast(e.Lhs, e.Rhs)
	f.note(e.Lhs, e.Rhs)
	f.callAt(e.Line(), base, false, 1)
	f.move(e.Line(), target, base)
}

// pushLocalsLast pushes the operands of a hook. An instruction of Lua's would read those that are
// locals only after the others, which may change them.
func (f *function) pushLocalsLast(operands ...ast.Expr) {
	first := f.free
	for _, e := range operands {
		if _, isLocal := f.local(e); isLocal {
			f.reserve(1)
		} else {
			f.push(e)
		}
	}
	for i, e := range operands {
		if register, isLocal := f.local(e); isLocal {
			f.move(e.Line(), first+i, register)
		}
	}
}

func (f *function) pushConcatenation(e *ast.StringConcatOpExpr) {
	base, parts := f.pushHook(e.Line(), Concat), append(make([]ast.Expr, 0, 8), e)
	for {
		last, ok := parts[len(parts)-1].(*ast.StringConcatOpExpr)
		if !ok {
			break
		}
		parts = append(parts[:len(parts)-1], last.Lhs, last.Rhs)
	}
	for _, part := range parts {
		f.push(part)
	}
	f.note(parts...)
	f.callAt(e.Line(), base, false, 1)
}
