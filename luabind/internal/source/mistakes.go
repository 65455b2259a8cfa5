package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/core/textfile"
)

// A mistake unwinds the parser.
type mistake struct {
	*diag.Diagnostic
	unfinished bool // more text could mend it
}

func (x *lexer) describe(line int, hint, format string, args []any) *diag.Diagnostic {
	d := diag.At(x.file, line, format, args...).WithHint(hint)
	d.Source = textfile.Line(x.text, line)
	// A mistake on the line of the latest token is at that token.
	if before := x.text[:min(x.start, len(x.text))]; len(before) < len(x.text) && strings.Count(before, "\n")+1 == line {
		token, _, _ := strings.Cut(x.text[x.start:min(x.at, len(x.text))], "\n")
		d.Column = utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
		d.EndColumn = d.Column + max(utf8.RuneCountInString(token), 1)
	}
	return d
}

func (x *lexer) fail(line int, hint, format string, args ...any) {
	panic(mistake{Diagnostic: x.describe(line, hint, format, args)})
}

func (x *lexer) failUnfinished(line int, hint, format string, args ...any) {
	panic(mistake{x.describe(line, hint, format, args), true})
}

func shorten(text string) string {
	const longest = 40
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

const (
	noBits = "there are no bitwise operators; use arithmetic, or 'and', 'or' and 'not' for conditions"
	noGoto = "use 'break' or 'return', or put the rest of the loop inside an 'if'"
)

// foreign lists symbols from newer Lua and other languages, longer ones first.
var foreign = []struct{ symbol, hint string }{
	{"!==", "write ~= for 'not equal'"}, {"===", "write == to compare"}, {"..=", "write x = x .. y"},
	{"!=", "write ~= for 'not equal'"}, {"<>", "write ~= for 'not equal'"},
	{"//", "write math.floor(a / b) to divide, or -- to start a comment"},
	{"/*", "write a comment as --[[ ... ]]"}, {"**", "write a ^ b for a power"},
	{"+=", "write x = x + y"}, {"-=", "write x = x - y"}, {"*=", "write x = x * y"},
	{"/=", "write x = x / y"}, {"%=", "write x = x % y"}, {"^=", "write x = x ^ y"}, {"++", "write x = x + 1"},
	{"&&", "write 'and'"}, {"||", "write 'or'"}, {"::", "there are no labels and no goto; " + noGoto},
	{"<<", noBits}, {">>", noBits}, {"&", noBits}, {"|", noBits}, {"~", noBits}, {"!", "write 'not'"},
	{"?", "write 'condition and a or b' to choose between two values"},
}

func (x *lexer) refuseForeign() {
	rest := x.text[x.at:]
	if strings.IndexByte("(){}[],", rest[0]) >= 0 || strings.HasPrefix(rest, "~=") {
		return
	}
	for _, f := range foreign {
		if f.symbol[0] == rest[0] && strings.HasPrefix(rest, f.symbol) {
			x.fail(x.line, f.hint, "Lua 5.1 has no '%s'", f.symbol)
		}
	}
}

const smartQuotes = "“”„‟‘’‚‛«»"

func (x *lexer) strayCharacter() {
	r, _ := utf8.DecodeRuneInString(x.text[x.at:])
	switch {
	case strings.ContainsRune(smartQuotes, r):
		x.fail(x.line, `write a straight quote, " or ', and turn off smart quotes in your editor`,
			"a smart quote %c (%U) cannot start or end a string", r, r)
	case r == '\u00a0' || r == '\u202f' || r == '\u2007':
		x.fail(x.line, "replace it with an ordinary space", "a no-break space (%U) stands outside a string", r)
	case unicode.IsSpace(r) || !unicode.IsGraphic(r):
		x.fail(x.line, "delete it, or type the line again", "an invisible character (%U) stands outside a string", r)
	case unicode.Is(unicode.Pd, r) || r == '−':
		x.fail(x.line, "write - for minus, or -- to start a comment", "a typographic dash %c (%U) stands outside a string", r, r)
	case unicode.IsLetter(r) || unicode.IsMark(r):
		x.fail(x.line, "names use a to z, digits and _; other text goes in quotes", "a name cannot contain '%c'", r)
	}
	x.fail(x.line, "", "unexpected character '%c'", r)
}

func (x *lexer) unfinishedString(line int, quote byte, body string) {
	hint := fmt.Sprintf("close it with %c on the same line, or use [[ ... ]] for several lines", quote)
	if i := strings.LastIndexAny(body, smartQuotes); i >= 0 {
		r, _ := utf8.DecodeRuneInString(body[i:])
		hint = fmt.Sprintf("the smart quote %c does not end a string; write a straight %c", r, quote)
	}
	x.fail(line, hint, "unfinished string")
}

func (t token) String() string {
	switch t.kind {
	case endOfFile:
		return "the end of the file"
	case nameToken, numberToken:
		return "'" + shorten(t.value) + "'"
	case stringToken:
		return fmt.Sprintf("the string %q", shorten(t.value))
	}
	return "'" + t.kind + "'"
}

// failHere reports a mistake that was noticed at the current token.
func (p *parser) failHere(line int, hint, format string, args ...any) {
	panic(mistake{p.describe(line, hint, format, args), p.token.kind == endOfFile})
}

func (p *parser) expected(what string) {
	hint, line := "", p.token.line
	switch {
	case p.token.kind == "=" && (what == "'then'" || what == "'do'"):
		hint = "write == to compare; = assigns"
	case what == "a name" && keywords[p.token.kind]:
		hint = fmt.Sprintf(`'%s' is a reserved word; choose another name, or write ["%[1]s"] for a field`, p.token.kind)
	case p.token.kind == nameToken && strings.HasPrefix(what, "'"):
		hint = diag.Suggest(p.token.value, []string{strings.Trim(what, "'")})
	}
	if p.token.first && p.previousLine > 0 && (what == "'then'" || what == "'do'") {
		line = p.previousLine
	}
	p.failHere(line, hint, "expected %s, found %s", what, p.token)
}

// A misfit is a block whose closer is indented less than its opener: if a closer turns out to be
// missing, this block has probably taken that of the block around it.
type misfit struct{ opener, closer token }

func (p *parser) unclosed(closer string, opener token) {
	if closer != "end" && closer != "until" && p.startsValue() {
		p.failHere(p.previousLine, "put a comma between them", "expected ',' or '%s' before %s (the '%s' opens at line %d)",
			closer, p.token, opener.kind, opener.line)
	}
	hint := fmt.Sprintf("found %s at line %d instead", p.token, p.token.line)
	if p.token.kind == endOfFile {
		hint = fmt.Sprintf("the file ends at line %d with it still open", p.token.line)
	}
	if p.token.kind == "=" && closer != "end" {
		p.failHere(p.token.line, `write == to compare; a field is written name = value or ["any text"] = value`,
			"expected ',' or '%s', found '='", closer)
	}
	for _, m := range p.misfits {
		if m.closer.kind == closer && m.opener.line > opener.line {
			hint = fmt.Sprintf("by its indentation, the '%s' at line %d belongs to an outer block, which leaves the '%s' at line %d open",
				closer, m.closer.line, opener.kind, opener.line)
			opener = m.opener
			break
		}
	}
	if closer == "end" && p.elseIf >= opener.line {
		hint = fmt.Sprintf("'else if' at line %d opens a second block; write 'elseif'", p.elseIf)
	}
	p.failHere(opener.line, hint, "missing '%s' to close the '%s' that opens at line %d", closer, opener.kind, opener.line)
}

func (p *parser) startsValue() bool {
	switch p.token.kind {
	case nameToken, numberToken, stringToken, "{", "[", "function", "true", "false", "nil":
		return true
	}
	return false
}

var statementWords = []string{"function", "local", "return", "while", "repeat", "until", "elseif", "else", "end", "break", "for", "if"}

// notAStatement explains an expression that is neither a call nor the start of an assignment.
func (p *parser) notAStatement(e ast.Expr) {
	hint := ""
	if name, ok := e.(*ast.IdentExpr); ok {
		switch name.Value {
		case "goto", "continue":
			p.fail(e.Line(), noGoto, "Lua 5.1 has no '%s'", name.Value)
		case "elif", "elsif":
			hint = "write 'elseif'"
		case "var", "let", "const":
			hint = "write 'local'"
		default:
			hint = diag.Suggest(name.Value, statementWords)
		}
	}
	if p.token.kind == "==" {
		hint = "write = to assign; == compares"
	}
	what := "this expression"
	if path := Path(e); path != "" {
		what = "'" + shorten(path) + "'"
	}
	p.failHere(e.Line(), hint, "expected '=' or a call after %s, found %s", what, p.token)
}
