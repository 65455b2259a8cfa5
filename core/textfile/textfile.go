// Package textfile reads text the way editors really save it.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"tallow/core/diag"
)

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns data as UTF-8 with "\n" line ends and no byte order mark. It reads UTF-8 and
// UTF-16; any other encoding gives a *diag.Diagnostic with name and the first bad line.
func Decode(name string, data []byte) (string, error) {
	if order, ok := utf16Order(data); ok {
		decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
		if err != nil || len(data)%2 != 0 {
			return "", diag.At(name, 0, "the file is UTF-16 and is cut short").WithHint("save it again as UTF-8")
		}
		data = decoded
	}
	text := strings.TrimLeft(string(data), "\ufeff")
	if strings.Contains(text, "\r") {
		text = newlines.Replace(text)
	}
	if utf8.ValidString(text) {
		return text, nil
	}
	return "", notUTF8(name, text)
}

// utf16Order also recognises UTF-16 with no mark, by the zero half of its first two characters.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.BigEndian, true
	case len(data) < 4:
		return unicode.BigEndian, false
	case data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.LittleEndian, true
	}
	return unicode.BigEndian, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0
}

func notUTF8(name, text string) error {
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	line := 1 + strings.Count(text[:at], "\n")
	d := diag.At(name, line, "the file is not UTF-8: byte 0x%02X looks like Latin-1 or Windows-1252", text[at])
	d.Source = strings.ToValidUTF8(Line(text, line), "\ufffd")
	return d.WithHint("save the file as UTF-8")
}

// Line returns line n of text, counting from 1, or "" if there is none.
func Line(text string, n int) string {
	for line := range strings.SplitSeq(text, "\n") {
		if n--; n == 0 {
			return line
		}
	}
	return ""
}
