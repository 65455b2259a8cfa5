package host

import (
	"fmt"
	"iter"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/peek"
)

// A Record is the library's table for one declaration: see tallow.Record. The zero Record is none.
type Record struct{ *lua.LTable }

// AsRecord returns the record that v is, or is the handle of.
func AsRecord(v lua.LValue) Record {
	if table, ok := v.(*lua.LTable); ok {
		return Record{table}
	}
	return HandleOf(v)
}

// HandleOf returns the record that v is the handle of. It does not exist if v is none.
func HandleOf(v lua.LValue) (r Record) {
	if handle, ok := v.(*lua.LUserData); ok {
		if whoever, changes := handle.Value.(func() Record); changes {
			return whoever()
		}
		r, _ = handle.Value.(Record)
	}
	return r
}

// Records yields the tables in a list.
func Records(list lua.LValue) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for item := range bind.List(list) {
			if t, ok := item.(*lua.LTable); ok && !yield(Record{t}) {
				return
			}
		}
	}
}

// Registered returns one of the tables of the library's registry, or nil.
func (h *Host) Registered(name string) lua.LValue {
	return h.VM.Field(h.Hooks.RawGetString("registry"), lua.LString(name))
}

// DeclaredAs returns the list of the records of one kind, in the order of declaration.
func (h *Host) DeclaredAs(kind string) lua.LValue {
	return h.VM.Field(h.Registered("declared_as"), lua.LString(kind))
}

// Exists reports whether r is a record at all.
func (r Record) Exists() bool { return r.LTable != nil }

// Text returns one of the record's own strings, such as its "id", or "".
func (r Record) Text(name string) string { return lua.LVAsString(r.RawGetString(name)) }

// Int returns one of the record's own numbers, or 0.
func (r Record) Int(name string) int { return int(lua.LVAsNumber(r.RawGetString(name))) }

// Bool reports whether one of the record's own values is true.
func (r Record) Bool(name string) bool { return lua.LVAsBool(r.RawGetString(name)) }

// Spec returns the author's table of fields.
func (r Record) Spec() *lua.LTable {
	spec, _ := r.RawGetString("spec").(*lua.LTable)
	return spec
}

// Field returns one of the author's fields.
func (r Record) Field(name string) lua.LValue { return peek.Field(r.Spec(), name) }

// Line returns the line at which it is declared.
func (r Record) Line() int { return r.Int("line") }

// String names the declaration in a message.
func (r Record) String() string {
	if kind := r.Text("kind"); kind == "game" || kind == "migration" {
		return kind
	}
	return fmt.Sprintf("%s %q", r.Text("kind"), r.Text("id"))
}
