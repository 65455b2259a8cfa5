package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/bind"
)

// A Shape is the library's tallow.Shape: the type of a field or an argument, and what its value means.
type Shape struct{ Record }

// AsShape returns the shape that v is. It does not exist if v is nil.
func AsShape(v lua.LValue) Shape { return Shape{AsRecord(v)} }

// Role returns what the value means, such as "text" or "room", or "".
func (s Shape) Role() string { return s.Text("role") }

// Fits reports whether v is of the shape's type.
func (s Shape) Fits(v lua.LValue) bool {
	if s.Bool(v.Type().String()) || v == lua.LFalse && s.Bool("false") {
		return true
	}
	table, ok := v.(*lua.LTable)
	_, _, isWords := Words(v)
	return ok && s.Bool("metatable") && table.Metatable == s.RawGetString("metatable") || isWords && s.Bool("words")
}

// Words takes apart a text that has no plural: a string, or { string, context = string }.
func Words(v lua.LValue) (text, context string, ok bool) {
	table, isTable := v.(*lua.LTable)
	if !isTable {
		plain, ok := v.(lua.LString)
		return string(plain), "", ok
	}
	first, hasText := table.RawGetInt(1).(lua.LString)
	sense, hasContext := table.RawGetString("context").(lua.LString)
	if !hasText || !hasContext || table.RawGetInt(2) != lua.LNil || table.Metatable != lua.LNil {
		return "", "", false
	}
	return string(first), string(sense), true
}

// Fields are the shapes of the fields that one kind of table takes, by name.
type Fields struct{ *lua.LTable }

// FieldsOf returns the schema's fields for a kind of declaration or of settings.
func (h *Host) FieldsOf(kind string) Fields {
	if fields, ok := h.VM.Field(h.Hooks.RawGetString("schema"), lua.LString(kind)).(*lua.LTable); ok {
		return Fields{fields}
	}
	return Fields{h.VM.State().NewTable()}
}

// Shape returns that of one field. It does not exist if there is no such field.
func (f Fields) Shape(name string) Shape { return AsShape(f.RawGetString(name)) }

// Unknown returns the mistake of giving a field that is not among them.
func (f Fields) Unknown(name string) *diag.Diagnostic {
	var names []string
	for known := range bind.Fields(f.LTable) {
		names = append(names, known.String())
	}
	slices.Sort(names)
	hint := "the fields are " + strings.Join(names, ", ")
	if slices.Contains(names, "data") {
		hint = "your own fields go in data = { }"
	}
	return &diag.Diagnostic{
		Message: fmt.Sprintf("unknown field %q", name), Hint: cmp.Or(diag.Suggest(name, names), hint),
		Code: diag.CodeUnknownField, Subject: name,
	}
}

// CheckFields returns the unknown and ill-typed fields of a declaration, or of its inner table at a
// path such as "animations.walk.". It removes the ill-typed, so that loading can go on. With
// entries, the table may have a list too.
func (h *Host) CheckFields(r Record, path string, spec *lua.LTable, fields Fields, entries bool) error {
	var wrong diag.List
	for key, value := range bind.Fields(spec) {
		switch shape := AsShape(fields.RawGet(key)); {
		case key.Type() == lua.LTNumber && entries, shape.Exists() && shape.Fits(value):
		case key.Type() == lua.LTNumber:
			wrong = append(wrong, h.Mistake(r, "", "%s has no field name", Describe(value)).WithHint("write it as name = value"))
		case !shape.Exists():
			d := fields.Unknown(key.String())
			d.Message = fmt.Sprintf("unknown field %q", path+key.String())
			wrong = append(wrong, h.Blame(r, path+key.String(), d))
		default:
			name := path + key.String()
			wrong = append(wrong, h.Mistake(r, name, "%s must be %s, not %s", name, shape.Text("expected"), Describe(value)).WithCode(diag.CodeWrongType))
			spec.RawSet(key, lua.LNil)
		}
	}
	if wrong == nil {
		return nil
	}
	return wrong
}
