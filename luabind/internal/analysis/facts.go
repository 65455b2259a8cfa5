package analysis

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/sandbox"
	"tallow/luabind/internal/source"
)

// facts come from the text alone. They go by name and not by scope, which errs towards silence.
type facts struct {
	// assigned says where each name is the target of an assignment.
	assigned map[string][]Place
	// reassigned is the same by file, for locals.
	reassigned map[nameInFile]bool
	// tested holds the names that are checked for nil somewhere, as in `if DEBUG then`.
	tested map[string]bool
	// declared says where a file first declares a local of each name.
	declared map[nameInFile]int
	files    map[string]*fileFacts
	// literals has the lines of a file at which a string is written, in order.
	literals      map[nameInFile][]int
	firstLiterals map[string]Place
	// required has the modules that are required by name; anyRequired is set if a name is computed.
	required    map[string]bool
	anyRequired bool
	// nodes is the size of all the scripts, and sizes that of each function.
	nodes int
	sizes map[*ast.FunctionExpr]int
}

type fileFacts struct {
	// order is the file's turn in loading.
	order, nodes int
	// locals are the names that it declares at its top level.
	locals []string
}

type nameInFile struct{ file, name string }

func gather(chunks []*sandbox.Chunk) *facts {
	all := &facts{
		assigned: map[string][]Place{}, reassigned: map[nameInFile]bool{}, tested: map[string]bool{},
		declared: map[nameInFile]int{}, files: map[string]*fileFacts{}, literals: map[nameInFile][]int{},
		firstLiterals: map[string]Place{}, required: map[string]bool{}, sizes: map[*ast.FunctionExpr]int{},
	}
	for order, chunk := range chunks {
		file, before := chunk.Name(), all.nodes
		all.files[file] = &fileFacts{order: order}
		for _, s := range chunk.Statements() {
			all.visit(file, s)
			all.noteFileLocals(file, s)
		}
		all.files[file].nodes = all.nodes - before
	}
	for _, lines := range all.literals {
		slices.Sort(lines)
	}
	return all
}

func (all *facts) visit(file string, n source.Node) {
	before := all.nodes
	all.nodes++
	all.note(file, n)
	all.noteTests(n)
	source.Children(n, func(inner source.Node) { all.visit(file, inner) })
	if fn, ok := n.(*ast.FunctionExpr); ok {
		all.sizes[fn] = all.nodes - before
	}
}

func (all *facts) note(file string, n source.Node) {
	switch n := n.(type) {
	case *ast.StringExpr:
		key := nameInFile{file, n.Value}
		all.literals[key] = append(all.literals[key], n.Line())
		if _, seen := all.firstLiterals[n.Value]; !seen {
			all.firstLiterals[n.Value] = Place{file, n.Line()}
		}
	case *ast.FuncCallExpr:
		all.noteRequire(n)
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			if variable, ok := target.(*ast.IdentExpr); ok {
				all.assigned[variable.Value] = append(all.assigned[variable.Value], Place{file, n.Line()})
				all.reassigned[nameInFile{file, variable.Value}] = true
			}
		}
	}
}

func (all *facts) noteRequire(call *ast.FuncCallExpr) {
	isRequire := func(e ast.Expr) bool {
		name, ok := e.(*ast.IdentExpr)
		return ok && name.Value == "require"
	}
	if isRequire(call.Func) && len(call.Args) > 0 {
		if name, ok := call.Args[0].(*ast.StringExpr); ok {
			all.required[source.ModuleName(name.Value)] = true
			return
		}
	}
	all.anyRequired = all.anyRequired || isRequire(call.Func) || slices.ContainsFunc(call.Args, isRequire)
}

func (all *facts) noteFileLocals(file string, s ast.Stmt) {
	var names []string
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		names = s.Names
	case *source.LocalFunction:
		names = []string{s.Name}
	}
	for _, name := range names {
		if key := (nameInFile{file, name}); all.declared[key] == 0 {
			all.declared[key] = s.Line()
			all.files[file].locals = append(all.files[file].locals, name)
		}
	}
}

func (all *facts) noteTests(n source.Node) {
	switch n := n.(type) {
	case *ast.IfStmt:
		all.test(n.Condition)
	case *ast.WhileStmt:
		all.test(n.Condition)
	case *ast.RepeatStmt:
		all.test(n.Condition)
	case *ast.UnaryNotOpExpr:
		all.test(n.Expr)
	case *ast.LogicalOpExpr:
		all.test(n.Lhs)
	case *ast.RelationalOpExpr:
		if _, isNil := n.Rhs.(*ast.NilExpr); isNil {
			all.test(n.Lhs)
		}
	case *ast.FuncCallExpr:
		if source.Path(n.Func) == "type" && len(n.Args) == 1 {
			all.test(n.Args[0])
		}
	}
}

func (all *facts) test(e ast.Expr) {
	if both, ok := e.(*ast.LogicalOpExpr); ok {
		all.test(both.Rhs)
	} else if path := source.Path(e); path != "" {
		all.tested[path] = true
	}
}
