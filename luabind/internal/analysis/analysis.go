// Package analysis reads a loaded game's handlers without running them.
//
// Nothing made at load can change afterwards, so a handler's globals and upvalues are constants that
// can be looked up in the VM. The reader therefore sees through aliases, helpers and factories, and
// knows which functions are handlers, where the text alone could only guess. It reports Lua's own
// mistakes, and tells a Host of each call and field that belongs to the engine.
package analysis

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/luabind/internal/sandbox"
)

// A Host knows the engine's part of the language.
type Host interface {
	// Call is told of every call, and may say what it returns.
	Call(call Call) Value
	// Field is asked for each field that is read or written, and says whether object is its own.
	Field(site Site, object lua.LValue, key Value, write bool) (value Value, own bool)
	// Escape is told of a value that is handed to code that cannot be followed.
	Escape(v lua.LValue)
	// Report is told of a mistake. name, if not "", is what was not found.
	Report(d *diag.Diagnostic, name string)
}

// A Site is where something happens.
type Site struct {
	Place
	// Direct is true in the body of the function given to Handler, and not in what that calls.
	Direct bool
}

// A Call is a call that may be made.
type Call struct {
	Site
	// Callee is nil if it is not known.
	Callee lua.LValue
	// Method is the name after the colon, if any; the object is then the first argument.
	Method string
	Args   []Value
	// Scripted is true if the callee is the game's own code, or may be.
	Scripted bool
}

// Arg returns argument n, counting from 1.
func (c Call) Arg(n int) Value {
	if n <= len(c.Args) {
		return c.Args[n-1]
	}
	return Known(lua.LNil)
}

// A Reader reads one set of scripts, which share their globals.
type Reader struct {
	vm      *sandbox.VM
	globals *lua.LTable
	host    Host
	chunks  map[string]*sandbox.Chunk
	facts   *facts
	read    map[*ast.FunctionExpr]bool
	// readPlainly has the functions that were read after the budget ran out.
	readPlainly map[*ast.FunctionExpr]bool
	results     map[invocation]Value
	hints       map[nameInFile]string
	// mutators are the functions that change their first argument.
	mutators map[lua.LValue]bool
	budget
	grading
	// IsHandler, if set, tells the fields whose functions File should take for handlers. It serves
	// files that did not finish loading.
	IsHandler func(field string) bool
}

type invocation struct {
	fn    *lua.LFunction
	args  string
	doubt doubt
}

// New returns a reader of chunks, which vm has loaded in that order with globals.
func New(vm *sandbox.VM, globals *lua.LTable, chunks []*sandbox.Chunk, host Host) *Reader {
	r := &Reader{
		vm: vm, globals: globals, host: host, chunks: map[string]*sandbox.Chunk{}, facts: gather(chunks),
		read: map[*ast.FunctionExpr]bool{}, results: map[invocation]Value{}, mutators: map[lua.LValue]bool{},
		readPlainly: map[*ast.FunctionExpr]bool{}, hints: map[nameInFile]string{},
	}
	r.pool, r.found = smallestPool+stepsPerNode*r.facts.nodes, map[finding]*verdict{}
	for _, chunk := range chunks {
		r.chunks[chunk.Name()] = chunk
	}
	for _, path := range []string{"rawset", "setmetatable", "table.insert", "table.remove", "table.sort"} {
		r.mutators[r.Lookup(vm.Builtins(), path)] = true
	}
	delete(r.mutators, nil)
	return r
}

// Lookup returns the value at a dotted path under root, or nil.
func (r *Reader) Lookup(root lua.LValue, path string) lua.LValue {
	for name := range strings.SplitSeq(path, ".") {
		root = r.vm.Field(root, lua.LString(name))
	}
	return root
}

// Handler reads a function that runs after loading, with all that it calls, and returns its first result.
func (r *Reader) Handler(fn *lua.LFunction, args ...Value) Value {
	r.begin(stepsPerHandler)
	return r.enter(fn, args, true, 0, 0)
}

// File reads the top level of a chunk, and those of its functions that no handler has reached.
// Call it after every Handler.
func (r *Reader) File(chunk *sandbox.Chunk) {
	r.begin(stepsPerNode * r.facts.files[chunk.Name()].nodes)
	f := &frame{Reader: r, file: chunk.Name(), depth: 1, doubt: unreached}
	f.block(chunk.Statements())
}

// Written returns where a string that was made at load is most likely written: the first such
// literal from near on, else any, else near.
func (r *Reader) Written(text string, near Place) Place {
	lines := r.facts.literals[nameInFile{near.File, text}]
	if i, _ := slices.BinarySearch(lines, near.Line); i < len(lines) {
		return Place{near.File, lines[i]}
	}
	if first, ok := r.facts.firstLiterals[text]; ok {
		return first
	}
	return near
}

func (r *Reader) origin(v lua.LValue) (*lua.LFunction, *ast.FunctionExpr) {
	if fn, ok := v.(*lua.LFunction); ok && !fn.IsG {
		if chunk := r.chunks[fn.Proto.SourceName]; chunk != nil {
			return fn, chunk.Origin(fn)
		}
	}
	return nil, nil
}

// enter reads a function of the scripts as it would run after loading. If more is true it may be
// given further arguments; otherwise its other parameters are nil.
func (r *Reader) enter(v lua.LValue, args []Value, more bool, depth int, doubt doubt) Value {
	fn, tree := r.origin(v)
	if tree == nil {
		return Value{}
	}
	plainly := r.left < r.facts.sizes[tree]
	if plainly && r.readPlainly[tree] {
		return Value{}
	}
	if r.readPlainly[tree] = r.readPlainly[tree] || plainly; plainly || depth > deepestCall {
		args, more = nil, true
	}
	key := invocation{fn, signature(args, more), doubt}
	r.spend(len(key.args)/4 + len(fn.Upvalues))
	if result, done := r.results[key]; done && depth > 0 {
		return result
	}
	r.results[key], r.read[tree] = Value{}, true // a recursive call may give anything
	f := &frame{Reader: r, file: fn.Proto.SourceName, depth: depth, level: 1, handlerLevel: 1, doubt: doubt, result: nothing}
	for i, name := range fn.Proto.DbgUpvalues {
		f.bindings = &binding{name: name, value: Known(fn.Upvalues[i].Value()), outer: f.bindings}
	}
	for i, name := range tree.ParList.Names {
		switch {
		case i < len(args):
			f.declare(name, args[i])
		case more:
			f.declare(name, Value{})
		default:
			f.declare(name, Known(lua.LNil))
		}
	}
	for i := len(tree.ParList.Names); tree.ParList.HasVargs && i < len(args); i++ {
		f.varargs = f.paid(f.varargs.or(args[i].loosened()))
	}
	if !f.block(tree.Stmts) {
		f.result = f.result.or(Known(lua.LNil))
	}
	r.results[key] = f.result
	return f.result
}

func signature(args []Value, more bool) string {
	text := fmt.Append(nil, more)
	for _, arg := range args {
		text = fmt.Append(text, "|", arg.Complete, arg.Joined, arg.Translated, len(arg.Options))
		for _, o := range arg.Options[:min(len(arg.Options), 8)] {
			text = fmt.Appendf(text, ",%p %.80v %v %v", o.Table, o.Lua, o.At, o.Loose)
		}
	}
	return string(text)
}
