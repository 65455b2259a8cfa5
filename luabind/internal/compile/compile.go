// Package compile turns a syntax tree into gopher-lua's bytecode, so that it runs as in Lua 5.1.
//
// gopher-lua's own compiler gets ordinary code wrong, such as `a, b = b, a`, and takes 16 KB for
// each function. Here, too, the operations that the sandbox must see become calls of Hooks.
package compile

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/core/textfile"
	"tallow/luabind/internal/source"
)

// A Hook is a Go function that compiled code calls. Hooks are constants of the bytecode: they have no
// name in Lua, so no script can reach or replace them.
type Hook int

// The hooks, with their arguments and results.
const (
	Store      Hook = iota // (object, key, value) does object[key] = value
	SetGlobal              // (name, value)
	SetUpvalue             // (value) returns it; the caller's next instruction assigns it
	Concat                 // (a, b, ...) returns a .. b .. ...
	Length                 // (a) returns #a
	Modulo                 // (a, b) returns a % b
	Power                  // (a, b) returns a ^ b
	ForNumber              // (value, role) returns a bound of a numeric loop as a number
	Fill                   // (table, n, ...) sets the items after the first n
	Sparse                 // (table) returns a table just built with computed keys
	TailCall               // () comes before a tail call, which will erase the caller's frame
	hookCount
)

// Hooks has the function of each Hook.
type Hooks [hookCount]*lua.LFunction

// A Program is compiled code. It is immutable, so any number of states may share it.
type Program struct {
	Main *lua.FunctionProto
	// Assigned has each name that is assigned to, as `name` or `_G.name`.
	Assigned map[string]bool
}

func init() {
	// The implicit `arg` table of Lua 5.0 would cost 2.8 KB on each vararg call.
	lua.CompatVarArg = false
}

// A compiler works on one file.
type compiler struct {
	file  string
	hooks *Hooks
	// notes is nil unless they are wanted.
	notes    *Notes
	assigned map[string]bool
	// line is that of the node at hand, and nesting counts the expressions around it.
	line, nesting int
	// innermost is the latest variable in scope, and visible has the latest of each name.
	innermost *variable
	visible   map[string]*variable
	tables    []*nameTable
	searching int
	// byDepth has a function for each depth of nesting, so that their buffers are used again.
	byDepth []*function
}

// spareBuffers passes a compiler's byDepth on to the next file's.
var spareBuffers = sync.Pool{New: func() any { return new([]*function) }}

// Compile compiles file, which it does not change. The error is a *diag.Diagnostic.
func Compile(file *source.File, hooks *Hooks) (*Program, error) { return compile(file, hooks, nil) }

func compile(file *source.File, hooks *Hooks, notes *Notes) (program *Program, err error) {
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
	c := &compiler{file: file.Name, hooks: hooks, notes: notes, assigned: map[string]bool{}, visible: map[string]*variable{}}
	buffers := spareBuffers.Get().(*[]*function)
	c.byDepth = *buffers
	f := c.begin(nil, 0, &ast.ParList{HasVargs: true})
	f.statements(file.Stmts)
	main := f.end(c.line)
	for _, table := range c.tables {
		table.giveToUsers()
	}
	*buffers = c.byDepth
	spareBuffers.Put(buffers)
	return &Program{Main: main, Assigned: c.assigned}, nil
}
