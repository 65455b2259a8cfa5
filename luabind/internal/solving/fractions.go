package solving

import (
	"strconv"

	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/source"
)

type sourceLine struct {
	file string
	line int
}

// comparedFractions finds the lines on which all that may roll a fraction is a math.random() that
// is at once compared with a number, and returns those numbers. The solver then has only to try
// each side of them.
func comparedFractions(files []*source.File) map[sourceLine][]float64 {
	limits, others := map[sourceLine][]float64{}, map[sourceLine]bool{}
	for _, file := range files {
		source.Inspect(file.Stmts, func(n source.Node) bool {
			switch n := n.(type) {
			case *ast.RelationalOpExpr:
				if call, limit, ok := comparedFraction(n); ok {
					at := sourceLine{file.Name, call.Line()}
					limits[at] = append(limits[at], limit)
					return false
				}
			case *ast.FuncCallExpr:
				for line := n.Line(); mayRoll(n) && line <= max(n.Line(), n.LastLine()); line++ {
					others[sourceLine{file.Name, line}] = true
				}
			}
			return true
		})
	}
	for at := range others {
		delete(limits, at)
	}
	return limits
}

// mayRoll reports whether a call could be math.random() by another name, or by way of pcall.
func mayRoll(call *ast.FuncCallExpr) bool {
	for _, arg := range call.Args {
		switch arg.(type) {
		case *ast.StringExpr, *ast.NumberExpr, *ast.TableExpr, *ast.FunctionExpr:
			return false
		}
	}
	return true
}

func comparedFraction(e *ast.RelationalOpExpr) (call *ast.FuncCallExpr, limit float64, ok bool) {
	for _, sides := range [][2]ast.Expr{{e.Lhs, e.Rhs}, {e.Rhs, e.Lhs}} {
		call, isCall := sides[0].(*ast.FuncCallExpr)
		number, isNumber := sides[1].(*ast.NumberExpr)
		if isCall && isNumber && e.Operator != "==" && e.Operator != "~=" && len(call.Args) == 0 && call.Func != nil && source.Path(call.Func) == "math.random" {
			limit, err := strconv.ParseFloat(number.Value, 64)
			return call, limit, err == nil
		}
	}
	return nil, 0, false
}
