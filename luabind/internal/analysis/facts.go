package analysis

import (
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
	literals map[string][]Place
}

type nameInFile struct{ file, name string }

func gather(chunks []*sandbox.Chunk) facts {
	all := facts{
		assigned: map[string][]Place{}, reassigned: map[nameInFile]bool{}, tested: map[string]bool{},
		declared: map[nameInFile]int{}, literals: map[string][]Place{},
	}
	for _, chunk := range chunks {
		source.Inspect(chunk.Statements(), func(n source.Node) bool {
			all.note(chunk.Name(), n)
			all.noteTests(n)
			return true
		})
		for _, s := range chunk.Statements() {
			all.noteFileLocals(chunk.Name(), s)
		}
	}
	return all
}

func (all facts) note(file string, n source.Node) {
	switch n := n.(type) {
	case *ast.StringExpr:
		all.literals[n.Value] = append(all.literals[n.Value], Place{file, n.Line()})
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			if variable, ok := target.(*ast.IdentExpr); ok {
				all.assigned[variable.Value] = append(all.assigned[variable.Value], Place{file, n.Line()})
				all.reassigned[nameInFile{file, variable.Value}] = true
			}
		}
	}
}

func (all facts) noteFileLocals(file string, s ast.Stmt) {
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
		}
	}
}

func (all facts) noteTests(n source.Node) {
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

func (all facts) test(e ast.Expr) {
	if both, ok := e.(*ast.LogicalOpExpr); ok {
		all.test(both.Rhs)
	} else if path := source.Path(e); path != "" {
		all.tested[path] = true
	}
}
