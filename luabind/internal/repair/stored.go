package repair

import (
	"encoding/binary"
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// The kinds of constant in stored code.
const (
	storedString = iota
	storedNumber
	storedHook
)

// Store returns the program's code in the form that Restore reads. hooks are those that it was compiled with.
func (p *Program) Store(hooks map[Hook]*lua.LFunction) []byte {
	w := storer{names: map[lua.LValue]Hook{}}
	for name, hook := range hooks {
		w.names[hook] = name
	}
	w.function(p.Main)
	return w.data
}

type storer struct {
	data  []byte
	names map[lua.LValue]Hook
}

func (w *storer) numbers(all ...int) {
	for _, n := range all {
		w.data = binary.AppendVarint(w.data, int64(n))
	}
}

func (w *storer) text(s string) {
	w.numbers(len(s))
	w.data = append(w.data, s...)
}

// function keeps like with like, and gives each line as a step from the last, so that the result compresses well.
func (w *storer) function(f *lua.FunctionProto) {
	w.numbers(f.LineDefined, f.LastLineDefined, len(f.Code), len(f.Constants), len(f.DbgUpvalues), len(f.FunctionPrototypes))
	w.data = append(w.data, f.NumUpvalues, f.NumParameters, f.IsVarArg, f.NumUsedRegisters)
	for _, instruction := range f.Code {
		w.data = binary.LittleEndian.AppendUint32(w.data, instruction)
	}
	last := f.LineDefined
	for _, line := range f.DbgSourcePositions {
		w.numbers(line - last)
		last = line
	}
	for _, constant := range f.Constants {
		switch constant := constant.(type) {
		case lua.LString:
			w.numbers(storedString)
			w.text(string(constant))
		case lua.LNumber:
			w.numbers(storedNumber)
			w.data = binary.LittleEndian.AppendUint64(w.data, math.Float64bits(float64(constant)))
		default:
			w.numbers(storedHook)
			w.text(string(w.names[constant]))
		}
	}
	for _, name := range f.DbgUpvalues {
		w.text(name)
	}
	for _, inner := range f.FunctionPrototypes {
		w.function(inner)
	}
}

// Restore returns the Main of a stored program. It checks nothing, so the code must come from the
// same build of the engine, and never from a game.
func Restore(name string, code []byte, hooks map[Hook]*lua.LFunction) *lua.FunctionProto {
	return (&restorer{name: name, data: code, hooks: hooks}).function()
}

type restorer struct {
	name  string
	data  []byte
	hooks map[Hook]*lua.LFunction
}

func (r *restorer) take(size int) (taken []byte) {
	taken, r.data = r.data[:size], r.data[size:]
	return taken
}

func (r *restorer) number() int {
	n, size := binary.Varint(r.data)
	r.take(size)
	return int(n)
}

func (r *restorer) text() string { return string(r.take(r.number())) }

func (r *restorer) function() *lua.FunctionProto {
	f := &lua.FunctionProto{
		SourceName: r.name, LineDefined: r.number(), LastLineDefined: r.number(),
		Code: make([]uint32, r.number()), Constants: make([]lua.LValue, r.number()),
		DbgUpvalues: make([]string, r.number()), FunctionPrototypes: make([]*lua.FunctionProto, r.number()),
	}
	counts := r.take(4)
	f.NumUpvalues, f.NumParameters, f.IsVarArg, f.NumUsedRegisters = counts[0], counts[1], counts[2], counts[3]
	for pc := range f.Code {
		f.Code[pc] = binary.LittleEndian.Uint32(r.take(4))
	}
	f.DbgSourcePositions = make([]int, len(f.Code))
	line := f.LineDefined
	for pc := range f.Code {
		line += r.number()
		f.DbgSourcePositions[pc] = line
	}
	for i := range f.Constants {
		switch r.number() {
		case storedString:
			f.Constants[i] = lua.LString(r.text())
		case storedNumber:
			f.Constants[i] = lua.LNumber(math.Float64frombits(binary.LittleEndian.Uint64(r.take(8))))
		default:
			f.Constants[i] = r.hooks[Hook(r.text())]
		}
	}
	for i := range f.DbgUpvalues {
		f.DbgUpvalues[i] = r.text()
	}
	for i := range f.FunctionPrototypes {
		f.FunctionPrototypes[i] = r.function()
	}
	return withStrings(f)
}

// Describe has the program answer for main, which was restored from the same script, as it does for its own Main.
// It must come before the program is shared.
func (p *Program) Describe(main *lua.FunctionProto) { p.describe(p.Main, main) }

func (p *Program) describe(own, twin *lua.FunctionProto) {
	p.sites[twin], p.origins[twin] = p.sites[own], p.origins[own]
	for i, inner := range own.FunctionPrototypes {
		p.describe(inner, twin.FunctionPrototypes[i])
	}
}

// withStrings returns a copy of f that has gopher-lua's private list of its strings. Only the compiler
// can make that, so it is given a function that mentions the same constants in the same order.
func withStrings(f *lua.FunctionProto) *lua.FunctionProto {
	body := make([]ast.Stmt, len(f.Constants))
	for i, constant := range f.Constants {
		text, isString := constant.(lua.LString)
		if !isString {
			text = lua.LString(hookPrefix + strconv.Itoa(i))
		}
		body[i] = &ast.ReturnStmt{Exprs: []ast.Expr{&ast.StringExpr{Value: string(text)}}}
	}
	g, _ := lua.Compile(body, f.SourceName) // It has nothing that could be refused.
	g.LineDefined, g.LastLineDefined, g.Code, g.Constants = f.LineDefined, f.LastLineDefined, f.Code, f.Constants
	g.NumUpvalues, g.NumParameters, g.IsVarArg, g.NumUsedRegisters = f.NumUpvalues, f.NumParameters, f.IsVarArg, f.NumUsedRegisters
	g.FunctionPrototypes, g.DbgSourcePositions, g.DbgUpvalues = f.FunctionPrototypes, f.DbgSourcePositions, f.DbgUpvalues
	g.DbgLocals, g.DbgCalls = nil, nil
	return g
}
