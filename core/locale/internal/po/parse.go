package po

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tallow/core/diag"
	"tallow/core/textfile"
)

const maxBytes = 16 << 20

// Parse reads a catalogue in any charset. An error is a *diag.Diagnostic.
func Parse(name string, data []byte) (*File, error) {
	if len(data) > maxBytes {
		return nil, diag.At(name, 0, "the file has %d bytes; the limit is %d", len(data), maxBytes)
	}
	if start := string(data[:min(4, len(data))]); start == "\xde\x12\x04\x95" || start == "\x95\x04\x12\xde" {
		return nil, diag.At(name, 0, "the file is a compiled .mo catalogue").WithHint("use the .po file that it was made from")
	}
	text, charset, err := decode(name, data)
	if err != nil {
		return nil, err
	}
	p := parser{scanner{rest: text, charset: charset, token: token{line: 1}}}
	file, err := p.file()
	if m, ok := errors.AsType[*mistake](err); ok {
		d := diag.At(name, p.line, "%s", m.message).WithHint(m.hint)
		d.Source = textfile.Line(text, p.line)
		return nil, d
	}
	return file, err
}

type parser struct{ scanner }

func (p *parser) file() (*File, error) {
	file, firstLine := &File{}, map[Key]int{}
	if err := p.next(); err != nil {
		return nil, err
	}
	for {
		e := &Entry{}
		if err := p.comments(e); err != nil {
			return nil, err
		}
		if p.kind == endToken {
			file.Tail = e.Comments
			return file, nil
		}
		if err := p.entry(e); err != nil {
			return nil, err
		}
		if !e.Obsolete {
			if first, again := firstLine[e.Key]; again {
				p.line = e.Line
				return nil, &mistake{fmt.Sprintf("%.60q is already on line %d", e.ID, first), "keep one of the two entries"}
			}
			firstLine[e.Key] = e.Line
		}
		file.Entries = append(file.Entries, e)
	}
}

func (p *parser) comments(e *Entry) error {
	for {
		var err error
		switch {
		case p.kind == commentToken:
			e.addComment(p.text)
			err = p.next()
		case p.previous && p.kind != endToken:
			e.Previous, err = p.source(true)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (e *Entry) addComment(text string) {
	switch text[:min(1, len(text))] {
	case ".":
		e.Notes = append(e.Notes, strings.TrimSpace(text[1:]))
	case ":":
		e.Places = append(e.Places, strings.TrimSpace(text[1:]))
	case ",", "!":
		for flag := range strings.SplitSeq(text[1:], ",") {
			words := strings.Fields(flag)
			e.Fuzzy = e.Fuzzy || slices.Contains(words, "fuzzy")
			if words = slices.DeleteFunc(words, func(word string) bool { return word == "fuzzy" }); len(words) > 0 {
				e.Flags = append(e.Flags, strings.Join(words, " "))
			}
		}
	default:
		e.Comments = append(e.Comments, strings.TrimPrefix(text, " "))
	}
}

func (p *parser) entry(e *Entry) (err error) {
	e.Line, e.Obsolete = p.line, p.obsolete
	if e.Source, err = p.source(false); err != nil {
		return err
	}
	for {
		keyword := "msgstr"
		if e.Plural != "" {
			keyword += "[" + strconv.Itoa(len(e.Forms)) + "]"
		}
		form, err := p.field(keyword, false)
		if err != nil {
			return err
		}
		if e.Forms = append(e.Forms, form); e.Plural == "" || p.kind != keywordToken || !strings.HasPrefix(p.text, "msgstr") {
			return nil
		}
	}
}

func (p *parser) source(previous bool) (s Source, err error) {
	if s.HasContext = p.at("msgctxt", previous); s.HasContext {
		if s.Context, err = p.field("msgctxt", previous); err != nil {
			return s, err
		}
	}
	if s.ID, err = p.field("msgid", previous); err != nil || !p.at("msgid_plural", previous) {
		return s, err
	}
	s.Plural, err = p.field("msgid_plural", previous)
	if s.Plural == "" {
		s.Plural = s.ID
	}
	return s, err
}

func (p *parser) at(keyword string, previous bool) bool {
	return p.kind == keywordToken && p.text == keyword && p.previous == previous
}

// field reads a keyword and the strings after it, joined.
func (p *parser) field(keyword string, previous bool) (string, error) {
	if !p.at(keyword, previous) {
		return "", p.expected(keyword)
	}
	start := p.token
	if err := p.next(); err != nil {
		return "", err
	}
	if p.kind != stringToken {
		return "", p.expected("a string after " + keyword)
	}
	var value strings.Builder
	for p.kind == stringToken && p.previous == previous && p.obsolete == start.obsolete {
		value.WriteString(p.text)
		if err := p.next(); err != nil {
			return "", err
		}
	}
	if !Storable(value.String()) {
		p.line = start.line
		return "", &mistake{"the string has bytes that are not text", "remove any numbered escapes and control characters"}
	}
	return value.String(), nil
}

// Storable reports whether gettext can hold text: it gives two control characters meanings of its own.
func Storable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsAny(text, "\x00\x04")
}

func (p *parser) expected(what string) error {
	switch p.kind {
	case endToken:
		return &mistake{"the file is cut short: " + what + " is missing", ""}
	case commentToken:
		return &mistake{"expected " + what + ", found a comment", ""}
	}
	m := &mistake{fmt.Sprintf("expected %s, found %.40q", what, p.text), ""}
	switch {
	case strings.ContainsAny(p.text, "“”„«»"):
		m.hint = `a string starts and ends with a straight quote: "`
	case !strings.HasPrefix(p.text, "msg"):
		m.hint = `text goes between quotes; write a quote inside it as \"`
	}
	return m
}
