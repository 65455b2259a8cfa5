package compile

import (
	"encoding/binary"
	"maps"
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
		w.function(main)
	}
	for _, table := range w.tables {
		w.texts(table.names)
	}
	return append(binary.AppendVarint(nil, int64(len(w.places))), w.data...)
}

type dumper struct {
	data  []byte
	hooks *Hooks
	// places numbers the strings written so far.
	places map[string]int
	// tables are shared by all the scripts, as each takes time to restore.
	tables []*nameTable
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
	code := w.renamed(f)
	w.numbers(len(w.tables) - 1)
	for _, instruction := range code {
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

// renamed returns f's code with its names in the last table, which is new if they would not be within reach.
func (w *dumper) renamed(f *lua.FunctionProto) []uint32 {
	if len(w.tables) > 0 {
		last := w.tables[len(w.tables)-1]
		tried := &nameTable{names: slices.Clone(last.names), places: maps.Clone(last.places)}
		if code := tried.adopt(f); len(tried.names) <= peek.ConstantBit {
			*last = *tried
			return code
		}
	}
	w.tables = append(w.tables, &nameTable{places: map[string]int{}})
	return w.tables[len(w.tables)-1].adopt(f)
}

// Restore returns the scripts that Dump was given. It checks nothing, so the code must come from the
// same build of the engine, and never from a game.
func Restore(code string, hooks *Hooks) []*lua.FunctionProto {
	r := restorer{data: code, hooks: hooks}
	r.strings = make([]string, 0, r.number())
	scripts := make([]*lua.FunctionProto, r.number())
	for i := range scripts {
		r.file = r.text()
		scripts[i] = r.function()
	}
	for _, table := range r.tables {
		table.names = r.texts()
		table.giveToUsers()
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
		r.tables = append(r.tables, &nameTable{})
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
