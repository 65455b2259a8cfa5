package po

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"tallow/core/diag"
	"tallow/core/internal/lazy"
	"tallow/core/textfile"
)

var declaredCharset = lazy.Regexp(`(?i)Content-Type:[^"\n]*charset=([\w.:-]+)`)

// windowsNames are gettext's names for charsets that the indexes know otherwise.
var windowsNames = map[string]string{"CP932": "shift_jis", "CP936": "gbk", "CP949": "euc-kr", "CP950": "big5", "CP874": "windows-874"}

// A converter turns the bytes of one charset into UTF-8.
type converter func([]byte) ([]byte, error)

// decode returns the file as UTF-8, and its declared charset if that is another.
// An editor that converts a file to Unicode leaves the header as it was, so the bytes decide first.
func decode(name string, data []byte) (string, converter, error) {
	var label string
	if at := bytes.Index(data, []byte("Content-Type:")); at >= 0 {
		if match := declaredCharset().FindSubmatch(data[at:min(at+200, len(data))]); match != nil {
			label = strings.ToUpper(string(match[1]))
		}
	}
	var charset converter
	switch label {
	case "", "UTF-8", "UTF8", "CHARSET", "ASCII", "US-ASCII":
	default:
		if charset = findCharset(label); utf8.Valid(data) {
			break
		}
		if charset == nil {
			return "", nil, diag.At(name, 0, "the charset %s is not known", label).WithHint("save the file as UTF-8")
		}
		converted, err := charset(data)
		if bad := bytes.IndexRune(converted, utf8.RuneError); err != nil || bad >= 0 {
			line := 1 + bytes.Count(converted[:max(bad, 0)], []byte("\n"))
			return "", nil, diag.At(name, line, "the text is not in %s, as the header says", label).WithHint("save the file as UTF-8")
		}
		data = converted
	}
	text, err := textfile.Decode(name, data)
	return text, charset, err
}
