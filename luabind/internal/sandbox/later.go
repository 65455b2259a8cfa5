package sandbox

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/source"
)

// RequireHint is the hint for a global that is used while loading, before its file has run.
func RequireHint(file string) string {
	return fmt.Sprintf("%s has not loaded yet; write require %q above this line", file, source.ModuleName(file))
}

// definedLater returns the hint for a global that is nil while a file loads because its definition
// is still to run, or "".
func (vm *VM) definedLater(name string, at place) string {
	if chunk := vm.chunks[at.file]; chunk != nil {
		if line := chunk.definition(name); line > at.line {
			return fmt.Sprintf("it is defined only at line %d; move the definition above this line", line)
		}
	}
	if vm.options.Scripts != nil {
		for _, chunk := range vm.options.Scripts() {
			if vm.chunks[chunk.name] == nil && chunk.definition(name) > 0 {
				return RequireHint(chunk.name)
			}
		}
	}
	return ""
}

// definition returns the first line at which the chunk's top level assigns to a global, or 0.
func (c *Chunk) definition(name string) (line int) {
	local := false
	source.Inspect(c.Statements(), func(n source.Node) bool {
		switch n := n.(type) {
		case *ast.LocalAssignStmt:
			local = local || slices.Contains(n.Names, name)
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				if path := source.Path(target); line == 0 && (path == name && !local || path == "_G."+name) {
					line = n.Line()
				}
			}
		}
		_, isFunction := n.(*ast.FunctionExpr)
		return !isFunction
	})
	return line
}
