package locale_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"tallow/core/locale"
)

const polish = `# A comment.
#, fuzzy
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2;\n"

msgid "Key"
msgstr "Klucz żółty"
msgctxt "piano"
msgid "Key"
msgstr "Klawisz"

msgctxt ""
msgid "Empty context"
msgstr "Pusty"

#, c-format, fuzzy
#| msgid "Dor"
msgid "Door"
msgstr "Drzwi"

msgid "Blank"
msgstr ""

  msgid "Es" "capes" msgstr "\"\\\t\n\101\x42" "a\
b # c"

msgid "{n} coin"
msgid_plural "{n} coins"
msgstr[0] "moneta"
msgstr [1] "monety"
msgstr[2] "monet"

msgid "cat"
msgid_plural "cats"
msgstr[0] "kot"
msgstr[1] ""

#~| msgid "Older"
#~ msgid "Old"
#~ msgstr ""
#~ "Stary"
`

func parse(t *testing.T, data []byte) *locale.Catalog {
	t.Helper()
	c, err := locale.Parse("pl.po", data)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func encode(t *testing.T, e encoding.Encoding, text string) []byte {
	t.Helper()
	data, err := e.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	latin2 := strings.Replace(polish, "UTF-8", "ISO-8859-2", 1)
	for name, data := range map[string][]byte{
		"plain":                   []byte(polish),
		"BOM and CRLF":            []byte("\ufeff" + strings.ReplaceAll(polish, "\n", "\r\n")),
		"no last line end":        bytes.TrimSpace([]byte(polish)),
		"UTF-16":                  encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), polish),
		"Latin-2":                 encode(t, charmap.ISO8859_2, latin2),
		"converted, header as is": []byte(latin2),
	} {
		t.Run(name, func(t *testing.T) {
			c := parse(t, data)
			for _, row := range [][3]string{
				{"", "Key", "Klucz żółty"}, {"piano", "Key", "Klawisz"}, {"other", "Key", "Key"},
				{"", "Empty context", "Empty context"}, {"", "Door", "Door"}, {"", "Blank", "Blank"},
				{"", "Escapes", "\"\\\t\nABab # c"}, {"", "Old", "Old"}, {"", "", ""}, {"", "{n} coin", "moneta"},
			} {
				if got := c.Text(row[0], row[1]); got != row[2] {
					t.Errorf("Text(%q, %q) = %q, want %q", row[0], row[1], got, row[2])
				}
			}
		})
	}
}

func TestShiftJISMayEndInABackslashByte(t *testing.T) {
	file := "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=CP932\\n\"\nmsgid \"Table\"\nmsgstr \"表\"\n"
	if got := parse(t, encode(t, japanese.ShiftJIS, file)).Text("", "Table"); got != "表" {
		t.Errorf("got %q", got)
	}
}

func TestPlural(t *testing.T) {
	c := parse(t, []byte(polish))
	for n, want := range map[float64]string{
		0: "monet", 1: "moneta", -1: "moneta", 2: "monety", 5: "monet", 12: "monet", 22: "monety", 1.5: "monety", math.Inf(1): "monet",
	} {
		if got := c.Plural("", "{n} coin", "{n} coins", n); got != want {
			t.Errorf("%v: got %q, want %q", n, got, want)
		}
	}
	for n, want := range map[float64]string{1: "kot", 2: "cats", 5: "cats"} {
		if got := c.Plural("", "cat", "cats", n); got != want {
			t.Errorf("%v cats: got %q, want %q", n, got, want)
		}
	}
	var source *locale.Catalog
	if got := source.Text("", "a") + source.Plural("", "b", "c", 1) + source.Plural("", "b", "c", 0); got != "abc" {
		t.Errorf("the source language gave %q", got)
	}
}

func TestMistakes(t *testing.T) {
	header := func(field string) string { return "msgid \"\"\nmsgstr \"" + field + "\\n\"\n" }
	for file, want := range map[string]string{
		"":                               "x.po: the catalogue is empty",
		"msgid \"a\"\nmsgstr \"b":        "x.po:2: the file is cut short inside a string",
		"msgid \"a\"\n":                  "x.po:2: the file is cut short: msgstr is missing",
		"msgid \"a\nmsgstr \"b\"":        "x.po:1: the string has no closing quote",
		"msgid \"a\"\nmsgstr \"b\"c\"\"": `x.po:2: expected msgid, found "c"`,
		"msgid \"a\"\nmsgstr \"\\q\"":    `x.po:2: \q is not an escape`,
		"msgid \"a\"\nmsgstr \"\\377\"":  "x.po:2: the string has bytes that are not text",
		"msgid \"a\"\nmsgstr \"\xe9\"":   "x.po:2: the file is not UTF-8",
		"msgid \"a\"\nmsgstr “b”":        `x.po:2: expected msgstr, found "msgstr“b”"`,
		"\xde\x12\x04\x95":               "x.po: the file is a compiled .mo catalogue",

		"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[1] \"\"":           `x.po:3: expected msgstr[0], found "msgstr[1]"`,
		"msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"":        `x.po:3: "a" is already on line 1`,
		header("Plural-Forms: nplurals=2; plural=n+;"):              "x.po:1: the header's Plural-Forms is wrong: the formula ends too soon",
		header("Plural-Forms: nplurals=2; plural=n;"):               "x.po:1: the header's Plural-Forms is wrong: it gives none of its 2 forms for n = 2",
		header("Plural-Forms: nplurals=2; plural=1/n;"):             "x.po:1: the header's Plural-Forms is wrong: it gives none of its 2 forms for n = 0",
		header("Content-Type: text/plain; charset=MOON") + "# \xe9": "x.po: the charset MOON is not known",
		strings.Repeat(" ", 16<<20+1):                               "x.po: the file has 16777217 bytes; the limit is 16777216",
	} {
		if _, err := locale.Parse("x.po", []byte(file)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", file, err, want)
		}
	}
}

func TestFill(t *testing.T) {
	values := map[string]string{"n": "3", "who": "{n}%s"}
	lookup := func(name string) (string, bool) { value, ok := values[name]; return value, ok }
	for text, want := range map[string]string{
		"{n} of {n}": "3 of 3", "100% %d {n}": "100% %d 3", "{ {n} }": "{ 3 }", "{{n}}": "{3}",
		"{who}": "{n}%s", "{other} {} {n": "{other} {} {n", "}{n}é": "}3é", "": "",
	} {
		if got := locale.Fill(text, lookup); got != want {
			t.Errorf("Fill(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestName(t *testing.T) {
	for code, want := range map[string]string{
		"pl": "Polski", "ja": "日本語", "ar": "العربية", "pt_BR": "Português (BR)", "zh_TW": "繁體中文",
		"en": "English", "sr@latin": "Српски (latin)", "qqq": "qqq", "": "", "pirate": "pirate",
	} {
		if got := locale.Name(code); got != want {
			t.Errorf("Name(%q) = %q, want %q", code, got, want)
		}
	}
}

func TestCheckCode(t *testing.T) {
	for code, good := range map[string]bool{"fr": true, "pt-BR": true, "sr@latin": true, "../fr": false, "fr\n": false, "": false, "French": false} {
		if err := locale.CheckCode(code); (err == nil) != good {
			t.Errorf("CheckCode(%q) = %v", code, err)
		}
	}
}

func TestMatch(t *testing.T) {
	codes := []string{"pt_BR", "pt_PT", "sr", "sr@latin", "zh-Hant"}
	for wanted, want := range map[string]string{
		"pt-pt": "pt_PT", "pt": "pt_BR", "SR_RS.UTF-8": "sr", "sr@latin": "sr@latin", "zh_Hant_TW": "zh-Hant", "p": "", "": "",
	} {
		if got := locale.Match(wanted, codes); got != want {
			t.Errorf("Match(%q) = %q, want %q", wanted, got, want)
		}
	}
}
