package po

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// Bytes returns the file as UTF-8. Strings are broken only at their own line ends.
func (f *File) Bytes() []byte {
	var w writer
	for i, e := range f.Entries {
		if i > 0 {
			w.WriteByte('\n')
		}
		w.entry(e)
	}
	if len(f.Tail) > 0 {
		w.WriteByte('\n')
		w.comments("#", f.Tail)
	}
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

func (w *writer) entry(e *Entry) {
	w.comments("#", e.Comments)
	w.comments("#.", e.Notes)
	w.comments("#:", e.Places)
	flags := e.Flags
	if e.Fuzzy {
		flags = slices.Concat([]string{"fuzzy"}, flags)
	}
	if len(flags) > 0 {
		w.comments("#,", []string{strings.Join(flags, ", ")})
	}
	prefix, previous := "", "#| "
	if e.Obsolete {
		prefix, previous = "#~ ", "#~| "
	}
	if e.Previous.ID != "" {
		w.source(previous, e.Previous)
	}
	w.source(prefix, e.Source)
	for i, form := range e.Forms {
		if e.Plural == "" {
			w.field(prefix, "msgstr", form)
		} else {
			w.field(prefix, "msgstr["+strconv.Itoa(i)+"]", form)
		}
	}
}

var commentText = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\ufffd")

func (w *writer) comments(mark string, comments []string) {
	for _, comment := range comments {
		for line := range strings.SplitSeq(commentText.Replace(strings.ToValidUTF8(comment, "\ufffd")), "\n") {
			w.WriteString(strings.TrimRight(mark+" "+line, " "))
			if strings.HasSuffix(strings.TrimRight(line, " "), `\`) {
				w.WriteByte(' ') // or gettext would join the next line to the comment
			}
			w.WriteByte('\n')
		}
	}
}

func (w *writer) source(prefix string, s Source) {
	if s.HasContext {
		w.field(prefix, "msgctxt", s.Context)
	}
	w.field(prefix, "msgid", s.ID)
	if s.Plural != "" {
		w.field(prefix, "msgid_plural", s.Plural)
	}
}

func (w *writer) field(prefix, keyword, text string) {
	w.WriteString(prefix + keyword + " ")
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		w.quoted(text)
		return
	}
	w.quoted("")
	for line := range strings.Lines(text) {
		w.WriteString(prefix)
		w.quoted(line)
	}
}

func (w *writer) quoted(text string) {
	w.WriteByte('"')
	for _, c := range []byte(text) {
		if i := strings.IndexByte(escapedBytes, c); i >= 0 {
			w.WriteByte('\\')
			c = escapeLetters[i]
		}
		w.WriteByte(c)
	}
	w.WriteString("\"\n")
}
