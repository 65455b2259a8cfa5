package sandbox

import (
	"crypto/sha256"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/repair"
	"tallow/luabind/internal/source"
)

// A Chunk is a compiled script. It is immutable, and any number of VMs may share it.
type Chunk struct {
	name, text string
	sum        [sha256.Size]byte
	main       *lua.FunctionProto
	details    func() *details
}

// details are what is known of a script besides its code.
type details struct {
	file    *source.File
	program *repair.Program
	fields  map[fieldOfCall]int
}

type fieldOfCall struct {
	callLine int
	field    string
}

// cache holds the latest chunk of each name, so that a reload compiles only what changed.
var cache struct {
	sync.Mutex
	chunks map[string]*Chunk
	bytes  int
}

const (
	maxCachedBytes  = 8 << 20
	maxCachedChunks = 4096
)

// Compile compiles a script as saved by any editor; name appears in diagnostics. The error is a
// *diag.Diagnostic. It is safe for concurrent use.
func Compile(name string, text []byte) (*Chunk, error) {
	sum := sha256.Sum256(text)
	cache.Lock()
	chunk := cache.chunks[name]
	cache.Unlock()
	if chunk != nil && chunk.sum == sum {
		return chunk, nil
	}
	d, err := detailsOf(name, text)
	if err != nil {
		return nil, err
	}
	chunk = &Chunk{name: name, text: d.file.Text, sum: sum, main: d.program.Main, details: func() *details { return d }}
	remember(chunk)
	return chunk, nil
}

func detailsOf(name string, text []byte) (*details, error) {
	file, err := source.Parse(name, text)
	if err != nil {
		return nil, err
	}
	program, err := repair.Compile(file, hooks)
	if err != nil {
		return nil, err
	}
	return &details{file, program, fieldLines(file)}, nil
}

func remember(chunk *Chunk) {
	cache.Lock()
	defer cache.Unlock()
	if old := cache.chunks[chunk.name]; old != nil {
		cache.bytes -= len(old.text)
	}
	if cache.chunks == nil || cache.bytes > maxCachedBytes || len(cache.chunks) > maxCachedChunks {
		cache.chunks, cache.bytes = map[string]*Chunk{}, 0
	}
	cache.chunks[chunk.name] = chunk
	cache.bytes += len(chunk.text)
}

// Name returns the name given to Compile.
func (c *Chunk) Name() string { return c.name }

// Statements returns the syntax tree, which must not be changed.
func (c *Chunk) Statements() []ast.Stmt { return c.details().file.Stmts }

// Origin returns the part of the syntax tree that a function of this chunk was compiled from, or nil.
func (c *Chunk) Origin(fn *lua.LFunction) *ast.FunctionExpr {
	return c.details().program.Origin(fn.Proto)
}

// Text returns the script as UTF-8 with "\n" line ends.
func (c *Chunk) Text() string { return c.text }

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
