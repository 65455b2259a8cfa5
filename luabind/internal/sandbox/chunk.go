package sandbox

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/compile"
	"tallow/luabind/internal/source"
)

// A Chunk is a compiled script. It is immutable, and any number of VMs may share it.
type Chunk struct {
	name    string
	text    func() string
	program *compile.Program
	// details parses the script again, as only errors and checks need to.
	details func() *details
}

// details are what is known of a script besides its code.
type details struct {
	file   *source.File
	notes  *compile.Notes
	fields map[fieldOfCall]int
}

func newChunk(name string, program *compile.Program, text func() string) *Chunk {
	return &Chunk{name: name, text: text, program: program, details: sync.OnceValue(func() *details {
		file := source.ParseAgain(name, text())
		return &details{file, compile.Annotate(program.Main, file, hooks), fieldLines(file)}
	})}
}

type fieldOfCall struct {
	callLine int
	field    string
}

// cache holds the latest chunk of each name, so that a reload compiles only what changed.
var cache struct {
	sync.Mutex
	chunks map[string]cached
	bytes  int
}

type cached struct {
	*Chunk
	// saved is the file as it was given.
	saved string
}

const (
	maxCachedBytes  = 8 << 20
	maxCachedChunks = 4096
)

// Compile compiles a script as saved by any editor; name appears in diagnostics. The error is a
// *diag.Diagnostic. It is safe for concurrent use.
func Compile(name string, text []byte) (*Chunk, error) {
	cache.Lock()
	known, found := cache.chunks[name]
	cache.Unlock()
	if found && known.saved == string(text) {
		return known.Chunk, nil
	}
	file, err := source.Parse(name, text)
	if err != nil {
		return nil, err
	}
	program, err := compile.Compile(file, hooks)
	if err != nil {
		return nil, err
	}
	decoded := file.Text // so that the tree is not kept
	known = cached{newChunk(name, program, func() string { return decoded }), decoded}
	if decoded != string(text) {
		known.saved = string(text)
	}
	remember(known)
	return known.Chunk, nil
}

func remember(chunk cached) {
	cache.Lock()
	defer cache.Unlock()
	cache.bytes -= len(cache.chunks[chunk.name].saved)
	if cache.chunks == nil || cache.bytes > maxCachedBytes || len(cache.chunks) > maxCachedChunks {
		cache.chunks, cache.bytes = map[string]cached{}, 0
	}
	cache.chunks[chunk.name] = chunk
	cache.bytes += len(chunk.saved)
}

// Name returns the name given to Compile.
func (c *Chunk) Name() string { return c.name }

// Statements returns the syntax tree, which must not be changed.
func (c *Chunk) Statements() []ast.Stmt { return c.details().file.Stmts }

// Origin returns the part of the syntax tree that a function of this chunk was compiled from, or nil.
func (c *Chunk) Origin(fn *lua.LFunction) *ast.FunctionExpr {
	return c.details().notes.Origin(fn.Proto)
}

// Assigns reports whether the script anywhere assigns to a name, as `name` or `_G.name`.
func (c *Chunk) Assigns(name string) bool { return c.program.Assigned[name] }

// FieldLine returns the line of `field =` in the table given to the declaration whose call is
// reported at callLine, or else callLine. A field of an inner table is written "with.oil".
func (c *Chunk) FieldLine(callLine int, field string) int {
	if line, ok := c.details().fields[fieldOfCall{callLine, field}]; ok {
		return line
	}
	return callLine
}

func fieldLines(file *source.File) map[fieldOfCall]int {
	lines := map[fieldOfCall]int{}
	var note func(callLine int, prefix string, e ast.Expr)
	note = func(callLine int, prefix string, e ast.Expr) {
		table, ok := e.(*ast.TableExpr)
		if !ok {
			return
		}
		for _, field := range table.Fields {
			if key, ok := field.Key.(*ast.StringExpr); ok {
				if at := (fieldOfCall{callLine, prefix + key.Value}); lines[at] == 0 {
					lines[at] = key.Line()
				}
				if prefix == "" && len(key.Value) < 100 {
					note(callLine, key.Value+".", field.Value)
				}
			}
		}
	}
	source.Inspect(file.Stmts, func(n source.Node) bool {
		call, ok := n.(*ast.FuncCallExpr)
		if !ok || len(call.Args) == 0 {
			return true
		}
		// In `room "x" { }` the id and the table may stand on different lines.
		note(call.Line(), "", call.Args[len(call.Args)-1])
		if first, ok := call.Func.(*ast.FuncCallExpr); ok && first.Line() != call.Line() {
			note(first.Line(), "", call.Args[len(call.Args)-1])
		}
		return true
	})
	return lines
}
