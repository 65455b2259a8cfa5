// Package source parses Lua 5.1 into gopher-lua's syntax tree.
//
// gopher-lua's own parser is generated from a grammar, so it cannot say where a block opened or what
// to write instead; it also drops the backslash of newer escapes, has no limit on nesting, and gives
// `local function f` and `local f = function` the same tree.
//
// The tree differs from gopher-lua's in two ways: `function a.b:c()` is an *ast.AssignStmt whose
// function has a first parameter "self", and `local function` is a *LocalFunction.
package source

import (
	"bytes"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/core/textfile"
)

// Limits on one file.
const (
	MaxBytes   = 4 << 20
	maxNesting = 200
	maxChain   = 2000 // operators, calls or elseifs in a row, each of which deepens the tree
)

// A File is a parsed script.
type File struct {
	Name  string
	Text  string // decoded to UTF-8, with "\n" line ends
	Stmts []ast.Stmt
}

// A LocalFunction is `local function Name() end`, whose body sees Name.
type LocalFunction struct {
	ast.StmtBase
	Name string
	Func *ast.FunctionExpr
}

// Parse decodes and parses a script. The error is a *diag.Diagnostic.
func Parse(name string, data []byte) (*File, error) {
	if len(data) > MaxBytes {
		return nil, diag.At(name, 1, "the script is larger than %d MB", MaxBytes>>20).WithHint("split it into several files")
	}
	if bytes.HasPrefix(data, []byte("\x1bLua")) {
		return nil, diag.At(name, 1, "compiled Lua cannot be loaded").WithHint("use the script's source text")
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	stmts, failed := parse(name, text)
	if failed.Diagnostic != nil {
		return nil, failed.Diagnostic
	}
	return &File{Name: name, Text: text, Stmts: stmts}, nil
}

// ParseAgain returns the File that had this Text.
func ParseAgain(name, text string) *File {
	stmts, _ := parse(name, text)
	return &File{Name: name, Text: text, Stmts: stmts}
}

// Unfinished tells whether text fails to parse only because it stops too early.
func Unfinished(text string) bool {
	_, failed := parse("", text)
	return failed.unfinished
}

type parser struct {
	lexer
	token          token
	previousLine   int
	nesting, chain int
	inLoop, vararg bool
	misfits        []misfit
	elseIf         int // the line of the last `else if` that has no `end` of its own
}

func parse(name, text string) (stmts []ast.Stmt, failed mistake) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if failed, ok = r.(mistake); !ok {
				panic(r)
			}
		}
	}()
	p := &parser{lexer: lexer{file: name, text: text, line: 1}, vararg: true}
	if strings.HasPrefix(text, "#") {
		p.skipLine()
	}
	p.measureIndent()
	p.advance()
	stmts = p.block()
	if p.token.kind != endOfFile {
		p.fail(p.token.line, "remove it, or look above for a block that is closed too early", "%s has no block to close", p.token)
	}
	return stmts, mistake{}
}

func at[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	return node
}

func (p *parser) advance() token {
	t := p.token
	p.previousLine = p.lineOfLast
	p.token = p.scan()
	return t
}

func (p *parser) accept(kind string) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind string) {
	if !p.accept(kind) {
		p.expected("'" + kind + "'")
	}
}

func (p *parser) name() string {
	if p.token.kind != nameToken {
		p.expected("a name")
	}
	return p.advance().value
}

// close reads the closer of a block and returns its line.
func (p *parser) close(closer string, opener token) int {
	if p.token.kind != closer {
		p.unclosed(closer, opener)
	}
	if p.token.first && p.token.indent < opener.indent {
		p.misfits = append(p.misfits, misfit{opener, p.token})
	}
	return p.advance().line
}

// enter starts a nested construct; leave ends it, given what enter returned.
func (p *parser) enter() (chain int) {
	if p.nesting++; p.nesting > maxNesting {
		p.fail(p.token.line, "move the inner parts into locals or functions", "the code is nested more than %d levels deep", maxNesting)
	}
	return p.chain
}

func (p *parser) leave(chain int) {
	p.nesting--
	p.chain = chain
}

func (p *parser) lengthenChain() {
	if p.chain++; p.chain > maxChain {
		p.fail(p.token.line, "split it into several statements", "more than %d operations are chained together", maxChain)
	}
}

func (p *parser) atBlockEnd() bool {
	switch p.token.kind {
	case "end", "else", "elseif", "until", endOfFile:
		return true
	}
	return false
}

// atBracket is true where a function inside a table or a call has lost its `end`.
func (p *parser) atBracket() bool {
	return p.nesting > 1 && (p.token.kind == "}" || p.token.kind == ")" || p.token.kind == ",")
}

func (p *parser) block() []ast.Stmt {
	defer p.leave(p.enter())
	var stmts []ast.Stmt
	for !p.atBlockEnd() && !p.atBracket() {
		if p.accept(";") {
			continue
		}
		first := p.token
		stmts = append(stmts, p.statement())
		if first.kind == "return" && !p.atBlockEnd() && !p.atBracket() {
			if p.nesting > 1 && p.token.first && (p.token.indent < first.indent || !first.first) {
				break // by the layout an `end` is missing, which the caller reports
			}
			p.fail(p.token.line, "write 'do return end' to leave early",
				"nothing can follow the 'return' at line %d in its block, found %s", first.line, p.token)
		}
	}
	return stmts
}

func (p *parser) loopBody() []ast.Stmt {
	defer func(outer bool) { p.inLoop = outer }(p.inLoop)
	p.inLoop = true
	return p.block()
}

func (p *parser) doBody(opener token) []ast.Stmt {
	p.expect("do")
	stmts := p.loopBody()
	p.close("end", opener)
	return stmts
}

func (p *parser) statement() ast.Stmt {
	opener := p.token
	switch line := opener.line; {
	case opener.kind == nameToken || opener.kind == "(":
		return at(line, p.assignmentOrCall())
	case p.accept("if"):
		return p.ifStatement(opener)
	case p.accept("while"):
		return at(line, &ast.WhileStmt{Condition: p.expression(), Stmts: p.doBody(opener)})
	case p.accept("do"):
		s := at(line, &ast.DoBlockStmt{Stmts: p.block()})
		p.close("end", opener)
		return s
	case p.accept("for"):
		return at(line, p.forStatement(opener))
	case p.accept("repeat"):
		stmts := p.loopBody()
		p.close("until", opener)
		return at(line, &ast.RepeatStmt{Stmts: stmts, Condition: p.expression()})
	case p.accept("function"):
		return at(line, p.functionStatement(opener))
	case p.accept("local"):
		return at(line, p.localStatement())
	case p.accept("return"):
		return at(line, p.returnStatement())
	case p.accept("break"):
		if !p.inLoop {
			p.fail(line, "use 'return' to leave a function", "'break' is not inside a loop")
		}
		return at(line, &ast.BreakStmt{})
	}
	p.expected("a statement")
	return nil
}

func (p *parser) ifStatement(opener token) ast.Stmt {
	defer func(chain int) { p.chain = chain }(p.chain)
	first := at(opener.line, &ast.IfStmt{})
	last := first
	for {
		last.Condition = p.expression()
		p.expect("then")
		last.Then = p.block()
		if p.token.kind != "elseif" {
			break
		}
		p.lengthenChain()
		next := at(p.advance().line, &ast.IfStmt{})
		last.Else, last = []ast.Stmt{next}, next
	}
	earlier := p.elseIf
	if p.accept("else") {
		if p.token.kind == "if" && !p.token.first {
			p.elseIf = p.token.line
		}
		last.Else = p.block()
	}
	if closer := p.token; closer.kind == "end" && closer.indent >= opener.indent {
		p.elseIf = earlier
	}
	p.close("end", opener)
	return first
}

func (p *parser) forStatement(opener token) ast.Stmt {
	names := []string{p.name()}
	if p.accept("=") {
		s := &ast.NumberForStmt{Name: names[0], Init: p.expression()}
		p.expect(",")
		s.Limit = p.expression()
		if p.accept(",") {
			s.Step = p.expression()
		}
		s.Stmts = p.doBody(opener)
		return s
	}
	for p.accept(",") {
		names = append(names, p.name())
	}
	p.expect("in")
	return &ast.GenericForStmt{Names: names, Exprs: p.expressions(), Stmts: p.doBody(opener)}
}

func (p *parser) functionStatement(opener token) ast.Stmt {
	defer p.leave(p.enter())
	var target ast.Expr = at(opener.line, &ast.IdentExpr{Value: p.name()})
	for p.accept(".") {
		p.lengthenChain()
		target = p.field(target)
	}
	var parameters []string
	if p.accept(":") {
		target, parameters = p.field(target), []string{"self"}
	}
	return &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{p.function(opener, parameters)}}
}

func (p *parser) localStatement() ast.Stmt {
	if opener := p.token; p.accept("function") {
		return &LocalFunction{Name: p.name(), Func: p.function(opener, nil)}
	}
	s := &ast.LocalAssignStmt{}
	for more := true; more; more = p.accept(",") {
		s.Names = append(s.Names, p.name())
		if p.accept("<") {
			p.fail(p.previousLine, "leave it out: write local "+s.Names[0]+" = ...", "Lua 5.1 has no '<%s>'", shorten(p.token.value))
		}
	}
	if p.accept("=") {
		s.Exprs = p.expressions()
	}
	return s
}

func (p *parser) returnStatement() ast.Stmt {
	s := &ast.ReturnStmt{}
	if !p.atBlockEnd() && !p.atBracket() && p.token.kind != ";" {
		s.Exprs = p.expressions()
	}
	p.accept(";")
	return s
}

func (p *parser) assignmentOrCall() ast.Stmt {
	var targets []ast.Expr
	for {
		e, assignable := p.suffixed()
		if call, ok := e.(*ast.FuncCallExpr); ok && !call.AdjustRet && targets == nil {
			return &ast.FuncCallStmt{Expr: call}
		}
		if !assignable {
			p.failHere(e.Line(), "", "only a variable or a field can be assigned to")
		}
		targets = append(targets, e)
		if p.accept("=") {
			return &ast.AssignStmt{Lhs: targets, Rhs: p.expressions()}
		}
		if !p.accept(",") {
			p.notAStatement(e)
		}
	}
}
