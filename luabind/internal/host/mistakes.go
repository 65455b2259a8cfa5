package host

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/sandbox"
)

// Note keeps each diagnostic of err among the Problems, once.
func (h *Host) Note(err error) {
	for _, d := range diag.From(err) {
		if d.Source == "" && d.Line > 0 {
			d.Source = h.VM.SourceLine(d.File, d.Line)
		}
		d.Code = cmp.Or(d.Code, diag.CodeInvalid)
		d.Pinpoint()
		if !h.noted[*d] {
			h.noted[*d] = true
			h.Problems = append(h.Problems, d)
		}
	}
}

// SortProblems puts them in the order of the files.
func (h *Host) SortProblems() {
	slices.SortStableFunc(h.Problems, func(a, b *diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

// Mistake returns a diagnostic at one of a declaration's fields, or with "" at the declaration.
func (h *Host) Mistake(r Record, field, format string, args ...any) *diag.Diagnostic {
	return h.AtField(r.Text("file"), r.Line(), field, r.String()+": "+fmt.Sprintf(format, args...))
}

// Blame returns a diagnostic that has no place yet as one at a declaration's field.
func (h *Host) Blame(r Record, field string, wrong *diag.Diagnostic) *diag.Diagnostic {
	d := h.Mistake(r, field, "%s", wrong.Message)
	d.Hint, d.Code, d.Subject = wrong.Hint, wrong.Code, cmp.Or(wrong.Subject, d.Subject)
	return d
}

// AtField returns a diagnostic at a field of the table that begins at a line.
func (h *Host) AtField(file string, line int, field, message string) *diag.Diagnostic {
	if s := h.Scripts[file]; s.Chunk != nil && field != "" {
		line = s.Chunk.FieldLine(line, field)
	}
	return &diag.Diagnostic{
		File: file, Line: line, Message: message, Source: h.VM.SourceLine(file, line),
		Subject: field[strings.LastIndexByte(field, '.')+1:],
	}
}

// Describe names a value in a message: `the string "x"`, "nil", `the item "lamp"`.
func Describe(v lua.LValue) string {
	if r := HandleOf(v); r.Exists() {
		return fmt.Sprintf("the %s %q", r.Text("kind"), r.Text("id"))
	}
	return sandbox.Describe(v)
}

// Problem returns the library's tallow.Problem as a diagnostic with no place, or nil if v is none.
func Problem(v lua.LValue) *diag.Diagnostic {
	p := AsRecord(v)
	if !p.Exists() {
		return nil
	}
	d := &diag.Diagnostic{Message: p.Text("message"), Hint: p.Text("hint"), Code: diag.Code(p.Text("code"))}
	if name := p.Text("missing"); name != "" {
		return d.Missing(name)
	}
	return d
}

// Undeclared returns the mistake of using a name in state, or nil if it is declared.
func (h *Host) Undeclared(name string) *diag.Diagnostic {
	if _, declared := h.Stage.Defaults[name]; declared {
		return nil
	}
	hint := diag.Suggest(name, slices.Collect(maps.Keys(h.Stage.Defaults)))
	return diag.At("", 0, "state.%s is not declared", name).Missing(name).
		WithHint(cmp.Or(hint, fmt.Sprintf("declare it first: state { %s = false }", name)))
}
