package locale_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tallow/core/locale"
	"tallow/core/locale/internal/plural"
	"tallow/core/locale/internal/po"
)

// compiledEntries reads a .mo file: each key is "context\x04id\x00plural", each value the forms.
func compiledEntries(mo []byte) map[string]string {
	word := func(at uint32) uint32 { return binary.LittleEndian.Uint32(mo[at:]) }
	text := func(at uint32) string { return string(mo[word(at+4):][:word(at)]) }
	entries := map[string]string{}
	for i := range word(8) {
		entries[text(word(12)+8*i)] = text(word(16) + 8*i)
	}
	return entries
}

func compiledKey(e *po.Entry) string {
	key := e.ID
	if e.HasContext {
		key = e.Context + "\x04" + key
	}
	if e.Plural != "" {
		key += "\x00" + e.Plural
	}
	return key
}

func TestCorpusReadsAsInGettext(t *testing.T) {
	names, _ := filepath.Glob("../../../shared/corpus/po/*.po")
	if len(names) == 0 {
		t.Skip("the corpus is absent")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			data, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			want := compiledEntries(msgfmt(t, data))
			file, err := po.Parse(name, data)
			if err != nil {
				t.Fatal(err)
			}
			var messages []locale.Message
			for _, e := range file.Entries[1:] {
				if !e.Obsolete {
					messages = append(messages, locale.Message{Context: e.Context, ID: e.ID, Plural: e.Plural})
				}
			}
			updated, _ := update(t, string(data), "xx", messages...)
			windows := append([]byte("\ufeff"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...)
			for _, form := range [][]byte{data, windows, []byte(updated)} {
				checkAgainst(t, parse(t, form), file, want)
			}
		})
	}
}

func checkAgainst(t *testing.T, c *locale.Catalog, file *po.File, compiled map[string]string) {
	t.Helper()
	rule, err := plural.Parse(file.Header().Field("Plural-Forms"))
	if err != nil {
		t.Fatal(err)
	}
	found := 1 // the header
	for _, e := range file.Entries[1:] {
		translation, ok := compiled[compiledKey(e)]
		forms := strings.Split(translation, "\x00")
		if !ok {
			if got := c.Text(e.Context, e.ID); got != e.ID {
				t.Errorf("%q is %q, but gettext leaves it", e.ID, got)
			}
			continue
		}
		if found++; c.Text(e.Context, e.ID) != forms[0] {
			t.Errorf("%q is %q, want %q", e.ID, c.Text(e.Context, e.ID), forms[0])
		}
		for n := uint64(0); n < 125 && e.Plural != ""; n++ {
			if got, want := c.Plural(e.Context, e.ID, e.Plural, float64(n)), forms[rule.Form(n)]; got != want {
				t.Errorf("%q for %d is %q, want %q", e.ID, n, got, want)
			}
		}
	}
	if found != len(compiled) {
		t.Errorf("found %d of gettext's %d entries", found, len(compiled))
	}
}
