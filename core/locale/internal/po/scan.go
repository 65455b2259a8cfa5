package po

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	commentToken
	keywordToken
	stringToken
)

type token struct {
	kind tokenKind
	// text is a comment after its #, a keyword with any [index], or the value of a string.
	text string
	line int
	// obsolete and previous say that the line starts with #~ and with #|.
	obsolete, previous bool
}

type scanner struct {
	rest    string
	charset converter
	// token is the current one; its line and marks carry over to the next on the same line.
	token
}

func (s *scanner) next() error {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == '\n':
			s.rest, s.token = s.rest[1:], token{line: s.line + 1}
		case c == ' ' || c == '\t' || c == '\f' || c == '\v':
			s.rest = s.rest[1:]
		case s.skip("#~|"):
			s.obsolete, s.previous = true, true
		case s.skip("#~"):
			s.obsolete = true
		case s.skip("#|"):
			s.previous = true
		case s.skip("#"):
			s.kind, s.text = commentToken, s.until("\n")
			return nil
		case s.skip(`"`):
			return s.quoted()
		default:
			s.kind, s.text = keywordToken, strings.Join(strings.Fields(s.until("\"\n#")), "")
			return nil
		}
	}
	s.kind, s.text = endToken, ""
	return nil
}

func (s *scanner) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

// until takes the text before the first of chars, or all that is left.
func (s *scanner) until(chars string) string {
	end := strings.IndexAny(s.rest, chars)
	if end < 0 {
		end = len(s.rest)
	}
	taken := s.rest[:end]
	s.rest = s.rest[end:]
	return taken
}

const (
	escapeLetters = `ntrabfv\"`
	escapedBytes  = "\n\t\r\a\b\f\v\\\""
)

func (s *scanner) quoted() error {
	var value strings.Builder
	for {
		value.WriteString(s.until("\"\\\n"))
		switch {
		case s.skip(`"`):
			s.kind, s.text = stringToken, value.String()
			return nil
		case len(s.rest) < 2 && s.rest != "\n":
			return &mistake{"the file is cut short inside a string", ""}
		case s.rest[0] == '\n':
			return &mistake{"the string has no closing quote", `write a quote inside a string as \"`}
		case s.skip("\\\n"):
			s.line++
		case strings.IndexByte(escapeLetters, s.rest[1]) >= 0:
			value.WriteByte(escapedBytes[strings.IndexByte(escapeLetters, s.rest[1])])
			s.rest = s.rest[2:]
		default:
			raw := s.numberedBytes()
			if raw == nil {
				r, _ := utf8.DecodeRuneInString(s.rest[1:])
				return &mistake{fmt.Sprintf(`\%c is not an escape`, r), `write a backslash as \\`}
			}
			if s.charset != nil {
				raw, _ = s.charset(raw)
			}
			value.Write(raw)
		}
	}
}

// numberedBytes takes a run of octal and hexadecimal escapes.
func (s *scanner) numberedBytes() (raw []byte) {
	for strings.HasPrefix(s.rest, `\`) {
		start, base, digits, most := 1, 8, "01234567", 3
		if strings.HasPrefix(s.rest, `\x`) {
			start, base, digits, most = 2, 16, "0123456789abcdefABCDEF", 8
		}
		number := s.rest[start:min(start+most, len(s.rest))]
		number = number[:len(number)-len(strings.TrimLeft(number, digits))]
		value, err := strconv.ParseUint(number, base, 32)
		if err != nil {
			break
		}
		raw, s.rest = append(raw, byte(value)), s.rest[start+len(number):]
	}
	return raw
}

// A mistake is on the scanner's current line.
type mistake struct{ message, hint string }

func (m *mistake) Error() string { return m.message }
