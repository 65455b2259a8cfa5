package solving

import (
	"maps"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"tallow/core/world"
	"tallow/luabind/internal/source"
)

// An orderReader looks for uses of a list that could tell one order of its items from another.
type orderReader struct {
	// list returns the name of the list that e is, if it is one.
	list func(e ast.Expr) (string, bool)
	// other is told of each node that is not part of a use which is blind to order. It returns whether to look inside.
	other func(n source.Node) bool
	// own has the names that the scripts give to something of theirs, which may hide the library's.
	own map[string]bool
}

func newOrderReader(files []*source.File) *orderReader {
	r := &orderReader{own: map[string]bool{}}
	note := func(names ...string) {
		for _, name := range names {
			r.own[name] = true
		}
	}
	for _, file := range files {
		source.Inspect(file.Stmts, func(n source.Node) bool {
			switch n := n.(type) {
			case *ast.AssignStmt:
				for _, target := range n.Lhs {
					note(source.Path(target))
				}
			case *ast.LocalAssignStmt:
				note(n.Names...)
			case *source.LocalFunction:
				note(n.Name)
			case *ast.FunctionExpr:
				note(n.ParList.Names...)
			case *ast.GenericForStmt:
				note(n.Names...)
			}
			return true
		})
	}
	return r
}

// calls returns e if it calls one of some functions of the library.
func (r *orderReader) calls(e ast.Expr, names ...string) *ast.FuncCallExpr {
	call, _ := e.(*ast.FuncCallExpr)
	if call == nil || call.Func == nil || !slices.Contains(names, source.Path(call.Func)) || r.own[source.Path(call.Func)] || r.own["table"] {
		return nil
	}
	return call
}

// speaks returns the arguments of a statement that only shows words.
func (r *orderReader) speaks(s ast.Stmt) ([]ast.Expr, bool) {
	if statement, ok := s.(*ast.FuncCallStmt); ok {
		if call := r.calls(statement.Expr, "say", "remark", "card"); call != nil {
			return call.Args, true
		}
	}
	return nil, false
}

func (r *orderReader) isList(e ast.Expr) bool {
	_, is := r.list(e)
	return is
}

func (r *orderReader) inspect(list ...ast.Expr) { source.Inspect(list, r.visit) }

func (r *orderReader) visit(n source.Node) bool {
	switch n := n.(type) {
	case *ast.UnaryLenOpExpr:
		if r.isList(n.Expr) {
			return false
		}
	case *ast.TableExpr:
		for _, field := range n.Fields {
			if key, named := field.Key.(*ast.StringExpr); !named || key.Value != "draw" || !isFunction(field.Value) {
				r.inspect(slices.DeleteFunc([]ast.Expr{field.Key, field.Value}, func(e ast.Expr) bool { return e == nil })...)
			}
		}
		return false
	case *ast.FuncCallStmt:
		if call := r.calls(n.Expr, "table.insert"); call != nil && len(call.Args) == 2 && r.isList(call.Args[0]) {
			r.inspect(call.Args[1])
			return false
		}
		if words, spoken := r.speaks(n); spoken {
			r.inspectWords(words...)
			return false
		}
	case *ast.AssignStmt:
		if len(n.Lhs) == 1 && len(n.Rhs) == 1 && r.isEnd(n.Lhs[0]) {
			r.inspect(n.Rhs...)
			return false
		}
	case *ast.GenericForStmt:
		if call := r.calls(n.Exprs[0], "ipairs", "pairs"); call != nil && len(call.Args) == 1 && r.isList(call.Args[0]) && r.blindLoop(n) {
			source.Inspect(n.Stmts, r.visit)
			return false
		}
	}
	return r.other(n)
}

func isFunction(e ast.Expr) bool {
	_, is := e.(*ast.FunctionExpr)
	return is
}

// inspectWords passes over a list that is joined into words to be shown.
func (r *orderReader) inspectWords(list ...ast.Expr) {
	for _, e := range list {
		switch e := e.(type) {
		case *ast.StringConcatOpExpr:
			r.inspectWords(e.Lhs, e.Rhs)
		case *ast.TableExpr:
			for _, field := range e.Fields {
				if r.inspectWords(field.Value); field.Key != nil {
					r.inspect(field.Key)
				}
			}
		default:
			if call := r.calls(e, "table.concat"); call == nil || len(call.Args) != 2 || !r.isList(call.Args[0]) || !isConstant(call.Args[1]) {
				r.inspect(e)
			}
		}
	}
}

// isEnd reports whether e is list[#list + 1].
func (r *orderReader) isEnd(e ast.Expr) bool {
	get, _ := e.(*ast.AttrGetExpr)
	if get == nil || !r.isList(get.Object) {
		return false
	}
	sum, _ := get.Key.(*ast.ArithmeticOpExpr)
	if sum == nil || sum.Operator != "+" {
		return false
	}
	length, _ := sum.Lhs.(*ast.UnaryLenOpExpr)
	one, _ := sum.Rhs.(*ast.NumberExpr)
	return length != nil && one != nil && one.Value == "1" && source.Path(length.Expr) == source.Path(get.Object)
}

func isConstant(e ast.Expr) bool {
	_, is := e.(ast.ConstExpr)
	return is
}

// blindLoop reports whether a loop ends alike in any order of its list. That holds if it only speaks,
// and looks for items with one test that leads to one result.
func (r *orderReader) blindLoop(loop *ast.GenericForStmt) bool {
	blind, results := true, 0
	for _, s := range loop.Stmts {
		if words, spoken := r.speaks(s); spoken {
			blind = blind && isPure(words...)
			continue
		}
		test, _ := s.(*ast.IfStmt)
		if results++; test == nil || len(test.Else) > 0 || !isPure(test.Condition) || mentions(loop.Names[0], test.Condition) {
			return false
		}
		blind = blind && r.sameForAny(test)
	}
	return blind && results <= 1
}

// sameForAny reports whether an `if` does the same whichever item passes its test, and leaves the test alone.
func (r *orderReader) sameForAny(test *ast.IfStmt) bool {
	return !slices.ContainsFunc(test.Then, func(s ast.Stmt) bool {
		switch s := s.(type) {
		case *ast.BreakStmt:
			return false
		case *ast.ReturnStmt:
			return slices.ContainsFunc(s.Exprs, func(e ast.Expr) bool { return !isConstant(e) })
		case *ast.AssignStmt:
			name, _ := s.Lhs[0].(*ast.IdentExpr)
			return name == nil || len(s.Lhs) > 1 || len(s.Rhs) > 1 || mentions(name.Value, test.Condition) || !isConstant(s.Rhs[0]) && !counts(name.Value, s.Rhs[0])
		}
		words, spoken := r.speaks(s)
		return !spoken || !isPure(words...)
	})
}

// counts reports whether e is name plus a constant.
func counts(name string, e ast.Expr) bool {
	sum, _ := e.(*ast.ArithmeticOpExpr)
	return sum != nil && sum.Operator == "+" && source.Path(sum.Lhs) == name && isConstant(sum.Rhs)
}

func isPure(list ...ast.Expr) bool {
	pure := true
	source.Inspect(list, func(n source.Node) bool {
		_, call := n.(*ast.FuncCallExpr)
		pure = pure && !call
		return pure
	})
	return pure
}

func mentions(name string, e ast.Expr) (found bool) {
	source.Inspect([]ast.Expr{e}, func(n source.Node) bool {
		if word, ok := n.(*ast.IdentExpr); ok && word.Value == name {
			found = true
		}
		return !found
	})
	return found
}

// unordered returns the lists of state whose order no script depends on.
func (a *Aide) unordered(files []*source.File) []string {
	names := map[string]bool{}
	for name, initial := range a.Stage.Defaults {
		if _, ok := initial.(world.Table); ok {
			names[name] = true
		}
	}
	r := newOrderReader(files)
	r.list = stateName
	r.other = func(n source.Node) bool {
		if e, ok := n.(ast.Expr); ok && r.isList(e) {
			name, _ := stateName(e)
			delete(names, name)
			return false
		}
		return !escapesState(n, r.visit, func() { clear(names) })
	}
	for _, file := range files {
		source.Inspect(file.Stmts, r.visit)
	}
	return slices.Sorted(maps.Keys(names))
}

// readsInventoryOrder reports whether a script may depend on the order of an inventory.
func (a *Aide) readsInventoryOrder(files []*source.File) (reads bool) {
	const word = "inventory"
	r := newOrderReader(files)
	r.list = func(e ast.Expr) (string, bool) {
		call, _ := e.(*ast.FuncCallExpr)
		return word, call != nil && len(call.Args) == 0 && (call.Method == word && isPure(call.Receiver) || call.Func != nil && source.Path(call.Func) == word)
	}
	r.other = func(n source.Node) bool {
		switch n := n.(type) {
		case *ast.IdentExpr:
			reads = reads || n.Value == word || n.Value == backDoor
		case *ast.StringExpr:
			reads = reads || n.Value == word
		case *ast.FuncCallExpr:
			reads = reads || n.Method == word
		}
		return true
	}
	for _, file := range files {
		source.Inspect(file.Stmts, r.visit)
	}
	return reads
}
