package source

import (
	"errors"
	"strings"
	"testing"

	"github.com/yuin/gopher-lua/ast"
	"golang.org/x/text/encoding/unicode"

	"tallow/core/diag"
)

func TestMistakesAreExplained(t *testing.T) {
	for _, c := range []struct{ text, message, hint string }{
		{"x = 7 // 2", "1: Lua 5.1 has no '//'", "write math.floor(a / b) to divide, or -- to start a comment"},
		{"\nif a != b then end", "2: Lua 5.1 has no '!='", "write ~= for 'not equal'"},
		{"x += 1", "1: Lua 5.1 has no '+='", "write x = x + y"},
		{"x ..= 'a'", "1: Lua 5.1 has no '..='", "write x = x .. y"},
		{"x = a && b", "1: Lua 5.1 has no '&&'", "write 'and'"},
		{"x = a << 1", "1: Lua 5.1 has no '<<'", noBits},
		{"for i = 1, 2 do goto next end", "1: Lua 5.1 has no 'goto'", noGoto},
		{"for i = 1, 2 do\n continue\nend", "2: Lua 5.1 has no 'continue'", noGoto},
		{"::top::", "1: Lua 5.1 has no '::'", "there are no labels and no goto; " + noGoto},
		{"local x <const> = 1", "1: Lua 5.1 has no '<const>'", "leave it out: write local x = ..."},
		{"say “hi”", "1: a smart quote “ (U+201C) cannot start or end a string", `write a straight quote, " or ', and turn off smart quotes in your editor`},
		{`say "hi”`, "1: unfinished string", `the smart quote ” does not end a string; write a straight "`},
		{"\nx =\u00a01", "2: a no-break space (U+00A0) stands outside a string", "replace it with an ordinary space"},
		{"x\u200b = 1", "1: an invisible character (U+200B) stands outside a string", "delete it, or type the line again"},
		{"café = 1", "1: a name cannot contain 'é'", "names use a to z, digits and _; other text goes in quotes"},
		{"\nsay 'caf\xe9'", "2: the file is not UTF-8: byte 0xE9 looks like Latin-1 or Windows-1252", "save the file as UTF-8"},
		{`x = "\u00e9"`, `1: \u needs a Unicode code point in braces`, `write \u{e9} for a character, or \\ for a backslash`},
		{`x = "\300"`, `1: the escape \300 is larger than a byte`, `write a character as \u{e9}, in hexadecimal`},
		{"x = 1..2", "1: malformed number '1..2'", "put a space between a number and '..'"},
		{"x = [[\n\n", "1: unfinished long string", "close it with ]]"},
		{"if x = 1 then end", "1: expected 'then', found '='", "write == to compare; = assigns"},
		{"if x\n  f()\nend", "1: expected 'then', found 'f'", ""},
		{"t = { end = 1 }", "1: expected a name, found 'end'", `'end' is a reserved word; choose another name, or write ["end"] for a field`},
		{"fucntion f() end", "1: expected '=' or a call after 'fucntion', found 'f'", `did you mean "function"?`},
		{"t = {\n  a = 1\n  b = 2\n}", "2: expected ',' or '}' before 'b' (the '{' opens at line 1)", "put a comma between them"},
		{"f()\nend", "2: 'end' has no block to close", "remove it, or look above for a block that is closed too early"},
		{"break", "1: 'break' is not inside a loop", "use 'return' to leave a function"},
		{"return 1\nf()", "2: nothing can follow the 'return' at line 1 in its block, found 'f'", "write 'do return end' to leave early"},
		{"\nfunction f()\n  g()\n", "2: missing 'end' to close the 'function' that opens at line 2", "the file ends at line 3 with it still open"},
		{"t = {\n  use = function()\n    g()\n}", "2: missing 'end' to close the 'function' that opens at line 2", "found '}' at line 4 instead"},
		{
			"t = {\n  use = function()\n    if x then\n      g()\n  end,\n}", "3: missing 'end' to close the 'if' that opens at line 3",
			"by its indentation, the 'end' at line 5 belongs to an outer block, which leaves the 'function' at line 2 open",
		},
		{
			"if a then\n  f()\nelse if b then\n  g()\nend", "1: missing 'end' to close the 'if' that opens at line 1",
			"'else if' at line 3 opens a second block; write 'elseif'",
		},
		{"x = " + strings.Repeat("(", 1e6), "1: the code is nested more than 200 levels deep", "move the inner parts into locals or functions"},
		{"x = " + strings.Repeat("{", 1e6), "1: the code is nested more than 200 levels deep", "move the inner parts into locals or functions"},
		{"x = 1" + strings.Repeat("+1", 1e6), "1: more than 2000 operations are chained together", "split it into several statements"},
		{strings.Repeat(" ", MaxBytes+1), "1: the script is larger than 4 MB", "split it into several files"},
		{"\x1bLuaQ\x00\x01\x04\x08\xff", "1: compiled Lua cannot be loaded", "use the script's source text"},
	} {
		_, err := Parse("g.lua", []byte(c.text))
		if d, ok := errors.AsType[*diag.Diagnostic](err); !ok || d.Error() != "g.lua:"+c.message || d.Hint != c.hint {
			t.Errorf("%.40q:\n got %.300s\nwant %s (%s)", c.text, diag.Detail(err), c.message, c.hint)
		}
	}
}

func TestFilesAsEditorsSaveThemReadTheSame(t *testing.T) {
	const clean = "-- title\nreturn [[\né\nb]], '\\u{e9}\\x41\\z\n  \\\n'\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "CRLF": crlf, "UTF-16": utf16, "no final newline": strings.TrimSpace(clean),
		"shebang": "\ufeff#!/usr/bin/env tallow lua " + clean,
	} {
		file, err := Parse("g.lua", []byte(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		values := file.Stmts[0].(*ast.ReturnStmt).Exprs
		long, quoted := values[0].(*ast.StringExpr), values[1].(*ast.StringExpr)
		if long.Value != "é\nb" || quoted.Value != "éA\n" || quoted.Line() != 4 {
			t.Errorf("%s: got %q and %q at line %d", name, long.Value, quoted.Value, quoted.Line())
		}
	}
}

func TestASyntaxErrorHasItsRangeInTheLine(t *testing.T) {
	for text, want := range map[string][2]int{
		"x = 1\nif then end":    {4, 8},
		`say "é" x = 12ab`:      {13, 17},
		"x = 1\n  y = 'open\nz": {7, 12},
		"x = a @ b":             {7, 8},
		"function f()\n\n":      {0, 0},
	} {
		_, err := Parse("a.lua", []byte(text))
		if d := diag.From(err)[0]; [2]int{d.Column, d.EndColumn} != want {
			t.Errorf("%q gave %d to %d, want %v", text, d.Column, d.EndColumn, want)
		}
	}
}
