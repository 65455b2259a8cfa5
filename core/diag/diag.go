// Package diag describes mistakes as data: a place, a cause and the likely fix.
package diag

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Diagnostic is one mistake. Lines count from 1; zero means the whole file.
type Diagnostic struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Column and EndColumn are its range in the line, in characters from 1. The end is not included.
	Column    int    `json:"column,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
	Warning   bool   `json:"warning,omitempty"`
	Code      Code   `json:"code,omitempty"`
	Message   string `json:"message"`
	// Subject is the name that it is about, if there is one.
	Subject string `json:"subject,omitempty"`
	// Source is the text of the line, if it is known.
	Source string `json:"source,omitempty"`
	// Hint is the likely fix.
	Hint string `json:"hint,omitempty"`
}

// At returns a diagnostic with a formatted message.
func At(file string, line int, format string, args ...any) *Diagnostic {
	return &Diagnostic{File: file, Line: line, Message: fmt.Sprintf(format, args...)}
}

// WithHint sets the hint and returns d.
func (d *Diagnostic) WithHint(hint string) *Diagnostic {
	d.Hint = hint
	return d
}

// Error returns "file:line: message", leaving out what is not known.
func (d *Diagnostic) Error() string {
	message := d.Message
	if d.Warning {
		message = "warning: " + message
	}
	switch {
	case d.File == "":
		return message
	case d.Line == 0:
		return d.File + ": " + message
	}
	return fmt.Sprintf("%s:%d: %s", d.File, d.Line, message)
}

const longestSource = 160

// Detail returns Error followed by the source line and the hint, with no final newline.
func (d *Diagnostic) Detail() string {
	text := d.Error()
	if source := []rune(strings.TrimSpace(d.Source)); len(source) > 0 {
		if len(source) > longestSource {
			source = append(source[:longestSource], '…')
		}
		text += "\n  " + strconv.Itoa(d.Line) + " | " + string(source)
	}
	if d.Hint != "" {
		text += "\n  hint: " + d.Hint
	}
	return text
}

// A List is several diagnostics as one error.
type List []*Diagnostic

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// From returns the diagnostics in err. Any other error becomes one with no place; nil gives none.
func From(err error) List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if one, ok := errors.AsType[*Diagnostic](err); ok {
		return List{one}
	}
	return List{{Message: err.Error()}}
}

// Detail returns the Detail of each diagnostic in err, one after another.
func Detail(err error) string {
	var parts []string
	for _, d := range From(err) {
		parts = append(parts, d.Detail())
	}
	return strings.Join(parts, "\n")
}
