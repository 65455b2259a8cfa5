// Package po reads and writes the syntax of gettext's PO files.
package po

import (
	"slices"
	"strings"
)

// A Key identifies an entry. An empty context is not the same as none.
type Key struct {
	Context, ID string
	HasContext  bool
}

// A Source is the untranslated side of an entry. Plural is "" unless it has plural forms.
type Source struct {
	Key
	Plural string
}

// An Entry is one message. The one with the zero Key is the header.
type Entry struct {
	Source
	// Forms has the translation, or one for each plural form.
	Forms []string
	// Previous is the source that a fuzzy translation was made from, if that is known.
	Previous Source
	// Comments are the translator's; Notes and Places come from the program.
	Comments, Notes, Places []string
	// Flags are all but "fuzzy".
	Flags           []string
	Fuzzy, Obsolete bool
	Line            int
}

// Started reports whether any form is translated.
func (e *Entry) Started() bool {
	return slices.ContainsFunc(e.Forms, func(form string) bool { return form != "" })
}

// A File is a whole catalogue.
type File struct {
	Entries []*Entry
	// Tail has the translator's comments after the last entry.
	Tail []string
}

// Header returns the header entry, or nil.
func (f *File) Header() *Entry {
	for _, e := range f.Entries {
		if e.Key == (Key{}) && !e.Obsolete {
			return e
		}
	}
	return nil
}

// Field returns a field of the header e, which may be nil.
func (e *Entry) Field(name string) string {
	if e == nil {
		return ""
	}
	for line := range strings.Lines(e.Forms[0]) {
		if value, ok := fieldValue(line, name); ok {
			return value
		}
	}
	return ""
}

// SetField replaces or adds a field of the header e.
func (e *Entry) SetField(name, value string) {
	lines := strings.FieldsFunc(e.Forms[0], func(r rune) bool { return r == '\n' })
	at := slices.IndexFunc(lines, func(line string) bool {
		_, ok := fieldValue(line, name)
		return ok
	})
	if at < 0 {
		at, lines = len(lines), append(lines, "")
	}
	lines[at] = name + ": " + value
	e.Forms[0] = strings.Join(lines, "\n") + "\n"
}

func fieldValue(line, name string) (string, bool) {
	key, value, ok := strings.Cut(line, ":")
	return strings.TrimSpace(value), ok && strings.EqualFold(strings.TrimSpace(key), name)
}
