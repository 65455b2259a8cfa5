package source

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"tallow/luabind/internal/numeral"
)

// The kind of a keyword or a symbol is its own text.
const (
	endOfFile   = "<eof>"
	nameToken   = "<name>"
	numberToken = "<number>"
	stringToken = "<string>"
)

type token struct {
	kind   string
	value  string
	line   int
	indent int  // of the token's line
	first  bool // on its line
}

var keywords = map[string]bool{
	"and": true, "break": true, "do": true, "else": true, "elseif": true, "end": true, "false": true,
	"for": true, "function": true, "if": true, "in": true, "local": true, "nil": true, "not": true,
	"or": true, "repeat": true, "return": true, "then": true, "true": true, "until": true, "while": true,
}

type lexer struct {
	file, text   string
	at           int
	start        int // of the latest token
	line, indent int
	lineOfLast   int // where the last token ended
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsName tells whether text can be written as a variable or after a dot.
func IsName(text string) bool {
	for i := range len(text) {
		if !isLetter(text[i]) && (i == 0 || !isDigit(text[i])) {
			return false
		}
	}
	return text != "" && !keywords[text]
}

func (x *lexer) peek(offset int) byte {
	if x.at+offset < len(x.text) {
		return x.text[x.at+offset]
	}
	return 0
}

func (x *lexer) scan() token {
	x.skipSpace()
	x.start = x.at
	t := token{line: x.line, indent: x.indent, first: x.line != x.lineOfLast}
	switch c := x.peek(0); {
	case x.at >= len(x.text):
		t.kind, t.line = endOfFile, max(x.lineOfLast, 1)
	case isLetter(c):
		start := x.at
		for isLetter(x.peek(0)) || isDigit(x.peek(0)) {
			x.at++
		}
		t.kind, t.value = nameToken, x.text[start:x.at]
		if keywords[t.value] {
			t.kind = t.value
		}
	case isDigit(c) || c == '.' && isDigit(x.peek(1)):
		t.kind, t.value = numberToken, x.number()
	case c == '"' || c == '\'':
		t.kind, t.value = stringToken, x.quoted(c)
	case x.longBracket() != "":
		t.kind, t.value = stringToken, x.long("string")
	default:
		t.kind = x.symbol()
	}
	x.lineOfLast = x.line
	return t
}

func (x *lexer) skipSpace() {
	for {
		switch c := x.peek(0); {
		case c == '\n':
			x.at++
			x.line++
			x.measureIndent()
		case c == ' ' || '\t' <= c && c <= '\r':
			x.at++
		case c == '-' && x.peek(1) == '-':
			x.at += 2
			if x.longBracket() != "" {
				x.long("comment")
			} else {
				x.skipLine()
			}
		default:
			return
		}
	}
}

func (x *lexer) measureIndent() {
	for x.indent = 0; x.peek(0) == ' ' || x.peek(0) == '\t'; x.at++ {
		if x.indent++; x.peek(0) == '\t' {
			x.indent += 3
		}
	}
}

func (x *lexer) skipLine() {
	for x.at < len(x.text) && x.text[x.at] != '\n' {
		x.at++
	}
}

// number returns a spelling that strconv reads.
func (x *lexer) number() string {
	start := x.at
	for isDigit(x.peek(0)) || x.peek(0) == '.' {
		x.at++
	}
	if x.peek(0)|0x20 == 'e' && (x.peek(1) == '+' || x.peek(1) == '-') {
		x.at += 2
	}
	for isLetter(x.peek(0)) || isDigit(x.peek(0)) {
		x.at++
	}
	text := x.text[start:x.at]
	n, ok := numeral.Parse(text)
	if !ok {
		hint := "a name cannot start with a digit"
		if strings.Contains(text, "..") {
			hint = "put a space between a number and '..'"
		}
		x.fail(x.line, hint, "malformed number '%s'", shorten(text))
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}

// longBracket returns the bracket that would close the long string opening here, or "".
func (x *lexer) longBracket() string {
	if x.peek(0) != '[' {
		return ""
	}
	n := 1
	for x.peek(n) == '=' {
		n++
	}
	if x.peek(n) != '[' {
		return ""
	}
	return "]" + strings.Repeat("=", n-1) + "]"
}

func (x *lexer) long(what string) string {
	closer := x.longBracket()
	body, _, closed := strings.Cut(x.text[x.at+len(closer):], closer)
	if !closed {
		x.at = len(x.text)
		x.failUnfinished(x.line, "close it with "+shorten(closer), "unfinished long %s", what)
	}
	x.at += len(body) + 2*len(closer)
	x.line += strings.Count(body, "\n")
	return strings.TrimPrefix(body, "\n")
}

func (x *lexer) quoted(quote byte) string {
	var value []byte
	line := x.line
	x.at++
	for start := x.at; ; {
		switch c := x.peek(0); {
		case x.at >= len(x.text) || c == '\n':
			x.unfinishedString(line, quote, x.text[start:min(x.at, len(x.text))])
		case c == quote:
			x.at++
			if value == nil {
				return x.text[start : x.at-1]
			}
			return string(append(value, x.text[start:x.at-1]...))
		case c == '\\':
			if value == nil {
				value = []byte{}
			}
			value = x.escape(append(value, x.text[start:x.at]...))
			start = min(x.at, len(x.text))
		default:
			x.at++
		}
	}
}

func (x *lexer) escape(value []byte) []byte {
	c := x.peek(1)
	x.at += 2
	if i := strings.IndexByte("abfnrtv", c); i >= 0 {
		return append(value, "\a\b\f\n\r\t\v"[i])
	}
	switch {
	case c == '\n':
		x.line++
	case c == 'z':
		for ; x.peek(0) == ' ' || '\t' <= x.peek(0) && x.peek(0) <= '\r'; x.at++ {
			if x.peek(0) == '\n' {
				x.line++
			}
		}
		return value
	case c == 'x':
		n, err := strconv.ParseUint(string([]byte{x.peek(0), x.peek(1)}), 16, 8)
		if err != nil {
			x.fail(x.line, `write \x41 for a byte, or \\ for a backslash`, `\x needs two hexadecimal digits`)
		}
		x.at += 2
		return append(value, byte(n))
	case c == 'u':
		return utf8.AppendRune(value, x.codePoint())
	case isDigit(c):
		n := int(c - '0')
		for i := 0; i < 2 && isDigit(x.peek(0)); i++ {
			n = n*10 + int(x.peek(0)-'0')
			x.at++
		}
		if n > 255 {
			x.fail(x.line, `write a character as \u{e9}, in hexadecimal`, `the escape \%d is larger than a byte`, n)
		}
		return append(value, byte(n))
	}
	return append(value, c)
}

func (x *lexer) codePoint() rune {
	digits, _, closed := strings.Cut(x.text[x.at:], "}")
	digits, opened := strings.CutPrefix(digits, "{")
	n, err := strconv.ParseUint(digits, 16, 31)
	if !opened || !closed || err != nil || !utf8.ValidRune(rune(n)) {
		x.fail(x.line, `write \u{e9} for a character, or \\ for a backslash`, `\u needs a Unicode code point in braces`)
	}
	x.at += len(digits) + 2
	return rune(n)
}

func (x *lexer) symbol() string {
	x.refuseForeign()
	rest := x.text[x.at:]
	for _, symbol := range [...]string{"...", "..", "==", "~=", "<=", ">="} {
		if strings.HasPrefix(rest, symbol) {
			x.at += len(symbol)
			return symbol
		}
	}
	if !strings.ContainsAny(rest[:1], "+-*/%^#<>=(){}[];:,.") {
		x.strayCharacter()
	}
	x.at++
	return rest[:1]
}
