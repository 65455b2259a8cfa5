package compile

import (
	"encoding/binary"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// Dump returns the code of some scripts in the form that Restore reads. hooks are those that they were compiled with.
func Dump(scripts []*lua.FunctionProto, hooks *Hooks) []byte {
	w := dumper{hooks: hooks, places: map[string]int{}}
	w.numbers(len(scripts))
	for _, main := range scripts {
		w.text(main.SourceName)
		w.tables = nil
		w.function(main)
	}
	return w.data
}

type dumper struct {
	data  []byte
	hooks *Hooks
	// places numbers the strings written so far, and tables has the script's tables of names.
	places map[string]int
	tables [][]string
}

func (w *dumper) numbers(all ...int) {
	for _, n := range all {
		w.data = binary.AppendVarint(w.data, int64(n))
	}
}

// text writes a new string after its length, and a known one as its number, counted down from -1.
func (w *dumper) text(s string) {
	if n, known := w.places[s]; known {
		w.numbers(-n - 1)
		return
	}
	w.places[s] = len(w.places)
	w.numbers(len(s))
	w.data = append(w.data, s...)
}

func (w *dumper) texts(all []string) {
	w.numbers(len(all))
	for _, s := range all {
		w.text(s)
	}
}

// function keeps like with like, and gives each line as a step from the last, so that the result compresses well.
func (w *dumper) function(f *lua.FunctionProto) {
	w.numbers(f.LineDefined, f.LastLineDefined, len(f.Code), len(f.Constants), len(f.FunctionPrototypes))
	w.texts(f.DbgUpvalues)
	w.data = append(w.data, f.NumUpvalues, f.NumParameters, f.IsVarArg, f.NumUsedRegisters)
	w.names(peek.Names(f))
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
			w.numbers(stringConstant)
			w.text(string(constant))
		case lua.LNumber:
			w.numbers(numberConstant)
			w.data = binary.LittleEndian.AppendUint64(w.data, math.Float64bits(float64(constant)))
		case *lua.LFunction:
			w.numbers(hookConstant, slices.Index(w.hooks[:], constant))
		}
	}
	for _, inner := range f.FunctionPrototypes {
		w.function(inner)
	}
}

// names writes the number of a table, and after a new one's its names.
func (w *dumper) names(table []string) {
	if n := slices.IndexFunc(w.tables, func(known []string) bool { return slices.Equal(known, table) }); n >= 0 {
		w.numbers(n)
		return
	}
	w.numbers(len(w.tables))
	w.texts(table)
	w.tables = append(w.tables, table)
}

// Restore returns the scripts that Dump was given. It checks nothing, so the code must come from the
// same build of the engine, and never from a game.
func Restore(code string, hooks *Hooks) []*lua.FunctionProto {
	r := restorer{data: code, hooks: hooks}
	scripts := make([]*lua.FunctionProto, r.number())
	for i := range scripts {
		r.file, r.tables = r.text(), nil
		scripts[i] = r.function()
		for _, table := range r.tables {
			table.giveToUsers()
		}
	}
	return scripts
}

type restorer struct {
	data    string
	hooks   *Hooks
	strings []string
	file    string
	tables  []*nameTable
}

func (r *restorer) take(size int) (taken string) {
	taken, r.data = r.data[:size], r.data[size:]
	return taken
}

func (r *restorer) number() int {
	var zigzag uint
	for n, b := range []byte(r.data[:min(len(r.data), binary.MaxVarintLen32)]) {
		if zigzag |= uint(b&0x7f) << (7 * n); b < 0x80 {
			r.take(n + 1)
			break
		}
	}
	return int(zigzag>>1) ^ -int(zigzag&1)
}

func (r *restorer) text() string {
	n := r.number()
	if n < 0 {
		return r.strings[-n-1]
	}
	r.strings = append(r.strings, r.take(n))
	return r.strings[len(r.strings)-1]
}

func (r *restorer) texts() []string {
	all := make([]string, r.number())
	for i := range all {
		all[i] = r.text()
	}
	return all
}

func (r *restorer) function() *lua.FunctionProto {
	f := &lua.FunctionProto{
		SourceName: r.file, LineDefined: r.number(), LastLineDefined: r.number(), Code: make([]uint32, r.number()),
		Constants: make([]lua.LValue, r.number()), FunctionPrototypes: make([]*lua.FunctionProto, r.number()), DbgUpvalues: r.texts(),
	}
	counts := r.take(4)
	f.NumUpvalues, f.NumParameters, f.IsVarArg, f.NumUsedRegisters = counts[0], counts[1], counts[2], counts[3]
	table := r.number()
	if table == len(r.tables) {
		r.tables = append(r.tables, &nameTable{names: r.texts()})
	}
	r.tables[table].users = append(r.tables[table].users, f)
	r.code(f)
	for i := range f.Constants {
		key := constantKey{kind: byte(r.number())}
		switch key.kind {
		case stringConstant:
			key.text = r.text()
		case numberConstant:
			key.bits = binary.LittleEndian.Uint64([]byte(r.take(8)))
		default:
			key.bits = uint64(r.number())
		}
		f.Constants[i] = key.value(r.hooks)
	}
	for i := range f.FunctionPrototypes {
		f.FunctionPrototypes[i] = r.function()
	}
	return f
}

func (r *restorer) code(f *lua.FunctionProto) {
	words := r.take(4 * len(f.Code))
	for pc := range f.Code {
		f.Code[pc] = binary.LittleEndian.Uint32([]byte(words[4*pc:][:4]))
	}
	f.DbgSourcePositions = make([]int, len(f.Code))
	line := f.LineDefined
	for pc := range f.Code {
		line += r.number()
		f.DbgSourcePositions[pc] = line
	}
}
