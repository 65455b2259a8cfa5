// Package repair compiles a syntax tree with stock gopher-lua so that it runs as in Lua 5.1.
//
// It rewrites the constructs that gopher-lua miscompiles (faults.go has one function for each, to be
// dropped when its test says that upstream is mended), and turns the operations that the sandbox must
// see into calls of Hooks.
package repair

import (
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/core/textfile"
	"tallow/luabind/internal/peek"
	"tallow/luabind/internal/source"
)

// A Hook is a Go function that compiled code calls. Hooks are constants of the bytecode: they have no
// name in Lua, so no script can reach or replace them.
type Hook string

// The hooks, with their arguments and results.
const (
	Store      Hook = "store"      // (object, key, value) does object[key] = value
	SetGlobal  Hook = "setglobal"  // (name, value)
	SetUpvalue Hook = "setupvalue" // (value) returns it; the caller's next instruction assigns it
	Concat     Hook = "concat"     // (a, b, ...) returns a .. b .. ...
	Length     Hook = "length"     // (a) returns #a
	Modulo     Hook = "modulo"     // (a, b) returns a % b
	Power      Hook = "power"      // (a, b) returns a ^ b
	ForNumber  Hook = "fornumber"  // (value, role) returns a bound of a numeric loop as a number
	Fill       Hook = "fill"       // (table, n, ...) sets the items after the first n
	Sparse     Hook = "sparse"     // (table) returns a table just built with computed keys
	TailCall   Hook = "tailcall"   // () comes before a tail call, which will erase the caller's frame
)

// hookPrefix starts the string constants that stand for hooks until the bytecode is finished.
var hookPrefix = rand.Text()

// An Operand says how the author wrote a value that an instruction uses.
type Operand struct {
	Kind string // "global", "local", "upvalue", "field", "method", or "" for any other expression
	Name string
	Path string // see source.Path; set for the target of a store and the first argument of a call

	visible *variable
}

// A variable is a link in the list of the locals in scope, innermost first.
type variable struct {
	name  string
	outer *variable
	depth int // of its function
	count int // of its function's locals, with this one
}

// Locals returns the names that were in scope where a global was written.
func (o Operand) Locals() []string {
	var names []string
	for v := o.visible; v != nil; v = v.outer {
		names = append(names, v.name)
	}
	return names
}

// A Program is compiled code. It is immutable, so any number of states may share it.
type Program struct {
	Main    *lua.FunctionProto
	sites   map[*lua.FunctionProto][]site
	origins map[*lua.FunctionProto]*ast.FunctionExpr
}

// Origin returns the author's function that f was compiled from, or nil.
func (p *Program) Origin(f *lua.FunctionProto) *ast.FunctionExpr { return p.origins[f] }

type site struct {
	pc       int
	operands []Operand
}

// Operands describes the operands of the instruction at pc, left to right. For a call they are the
// function and its first argument; for a hook, those of the operation that it stands for.
func (p *Program) Operands(f *lua.FunctionProto, pc int) []Operand {
	sites := p.sites[f]
	if i, ok := slices.BinarySearchFunc(sites, pc, func(s site, pc int) int { return s.pc - pc }); ok {
		return sites[i].operands
	}
	return nil
}

func init() {
	// The implicit `arg` table of Lua 5.0 would cost 2.8 KB on each vararg call.
	lua.CompatVarArg = false
}

// Compile compiles file, which it does not change. The error is a *diag.Diagnostic.
func Compile(file *source.File, hooks map[Hook]*lua.LFunction) (program *Program, err error) {
	defer func() {
		if r := recover(); r != nil {
			d, ok := r.(*diag.Diagnostic)
			if !ok {
				d = diag.At("", 1, "the script could not be compiled: %v", r)
			}
			d.File, d.Source = file.Name, textfile.Line(file.Text, d.Line)
			program, err = nil, d
		}
	}()
	r := &rewriter{hooks: hooks, scope: &scope{}, program: &Program{
		sites: map[*lua.FunctionProto][]site{}, origins: map[*lua.FunctionProto]*ast.FunctionExpr{},
	}}
	main := r.function(at(1, &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: file.Stmts}))
	r.program.Main, err = lua.Compile(main.Stmts, file.Name)
	if refusal, ok := errors.AsType[*lua.CompileError](err); ok {
		if refusal.Message == "too long to jump." {
			tooLong(r.lineOf(refusal.Line))
		}
		tooManyLocals(r.lineOf(refusal.Line))
	}
	r.finish(r.program.Main)
	return r.program, nil
}

// finish puts lines and hooks in place of their stand-ins, and trims the compiler's large buffers.
func (r *rewriter) finish(f *lua.FunctionProto) {
	if f.LineDefined < 0 {
		r.program.origins[f] = r.marks[-f.LineDefined-1].function
		f.LineDefined = r.lineOf(f.LineDefined)
	}
	if len(f.Code) > maxInstructions {
		tooLong(f.LineDefined)
	}
	if len(f.DbgUpvalues) > maxUpvalues {
		refuse(f.LineDefined, "group some of them in a table", "the function uses more than %d outer locals", maxUpvalues)
	}
	f.Code, f.DbgSourcePositions = slices.Clone(f.Code), slices.Clone(f.DbgSourcePositions)
	f.DbgLocals, f.DbgCalls = nil, nil
	var sites []site
	for pc, line := range f.DbgSourcePositions {
		if line < 0 {
			f.DbgSourcePositions[pc] = r.lineOf(line)
			sites = append(sites, site{pc, r.marks[-line-1].operands})
		}
		f.Code[pc] = smallTable(peek.Instruction(f.Code[pc]))
	}
	r.program.sites[f] = sites
	for i, constant := range f.Constants {
		if text, ok := constant.(lua.LString); ok {
			if name, ok := strings.CutPrefix(string(text), hookPrefix); ok {
				f.Constants[i] = r.hooks[Hook(name)]
			}
		}
	}
	for _, inner := range f.FunctionPrototypes {
		r.finish(inner)
	}
}

// smallTable gives `{}` a size hint; with none, its first field and item each allocate room for 32.
func smallTable(i peek.Instruction) uint32 {
	const oneField, fourItems = 1 << 9, 4
	switch {
	case i.Op() != lua.OP_NEWTABLE || i.C() > 0:
		return uint32(i)
	case i.B() > 0:
		return uint32(i) | oneField
	}
	return uint32(i) | oneField | fourItems
}
