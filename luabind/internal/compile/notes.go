package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/source"
)

// Notes tie compiled code to what its author wrote. Only errors and checks need them.
type Notes struct {
	sites   map[*lua.FunctionProto][]site
	origins map[*lua.FunctionProto]*ast.FunctionExpr
}

type site struct {
	pc       int
	operands []Operand
}

// An Operand says how the author wrote a value that an instruction uses.
type Operand struct {
	Kind string // "global", "local", "upvalue", "field", "method", or "" for any other expression
	Name string
	Path string // see source.Path; set for the target of a store and the first argument of a call

	visible *variable
}

// Locals returns the names that were in scope where a global was written.
func (o Operand) Locals() []string {
	var names []string
	for v := o.visible; v != nil; v = v.outer {
		if source.IsName(v.name) {
			names = append(names, v.name)
		}
	}
	return names
}

// Annotate returns the notes on main, which was compiled from the same text as file.
func Annotate(main *lua.FunctionProto, file *source.File, hooks *Hooks) *Notes {
	n := &Notes{sites: map[*lua.FunctionProto][]site{}, origins: map[*lua.FunctionProto]*ast.FunctionExpr{}}
	again, _ := compile(file, hooks, n) // It has compiled before.
	n.transfer(again.Main, main)
	return n
}

func (n *Notes) transfer(from, to *lua.FunctionProto) {
	n.sites[to], n.origins[to] = n.sites[from], n.origins[from]
	delete(n.sites, from)
	delete(n.origins, from)
	for i, inner := range from.FunctionPrototypes {
		n.transfer(inner, to.FunctionPrototypes[i])
	}
}

// Origin returns the author's function that f was compiled from, or nil.
func (n *Notes) Origin(f *lua.FunctionProto) *ast.FunctionExpr { return n.origins[f] }

// Operands describes the operands of the instruction at pc, left to right. For a call they are the
// function and its first argument; for a hook, those of the operation that it stands for.
func (n *Notes) Operands(f *lua.FunctionProto, pc int) []Operand {
	sites := n.sites[f]
	if i, ok := slices.BinarySearchFunc(sites, pc, func(s site, pc int) int { return s.pc - pc }); ok {
		return sites[i].operands
	}
	return nil
}

func (f *function) noteOrigin(proto *lua.FunctionProto, e *ast.FunctionExpr) {
	if f.notes != nil {
		f.notes.origins[proto] = e
	}
}

// note describes the operands of the next instruction, as do noteTarget and noteCall.
func (f *function) note(written ...ast.Expr) {
	if f.notes != nil {
		operands := make([]Operand, len(written))
		for i, e := range written {
			operands[i] = f.describe(e)
		}
		f.addSite(operands...)
	}
}

func (f *function) noteTarget(e ast.Expr) {
	if f.notes != nil {
		f.addSite(f.describeWithPath(e))
	}
}

func (f *function) noteCall(e *ast.FuncCallExpr) {
	switch {
	case f.notes == nil:
	case e.Receiver != nil:
		f.addSite(Operand{Kind: "method", Name: e.Method}, f.describeWithPath(e.Receiver))
	case len(e.Args) > 0:
		f.addSite(f.describe(e.Func), f.describeWithPath(e.Args[0]))
	default:
		f.addSite(f.describe(e.Func), Operand{})
	}
}

func (f *function) addSite(operands ...Operand) {
	f.notes.sites[f.proto] = append(f.notes.sites[f.proto], site{len(f.code), operands})
}

func (f *function) describe(e ast.Expr) Operand {
	switch e := e.(type) {
	case *ast.IdentExpr:
		kind := "upvalue"
		if v := f.visible[e.Value]; v == nil {
			kind = "global"
		} else if v.depth == f.depth {
			kind = "local"
		}
		return Operand{Kind: kind, Name: e.Value, visible: f.innermost}
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return Operand{Kind: "field", Name: key.Value}
		}
		return Operand{Kind: "field", Name: "?"}
	}
	return Operand{}
}

func (f *function) describeWithPath(e ast.Expr) Operand {
	operand := f.describe(e)
	operand.Path = source.Path(e)
	return operand
}
