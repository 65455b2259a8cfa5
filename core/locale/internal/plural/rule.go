// Package plural evaluates gettext's Plural-Forms, and knows it for most languages.
package plural

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"tallow/core/internal/lazy"
)

// A Rule chooses among a language's plural forms.
type Rule struct {
	Forms  int
	choose expression
}

// Form returns the index of the form for n. As in gettext, one that is out of range is the first.
func (r Rule) Form(n uint64) int {
	if form := r.choose(n); form < uint64(r.Forms) {
		return int(form)
	}
	return 0
}

const (
	maxForms = 20
	// maxLength also bounds the depth of the parser's recursion.
	maxLength = 1000
)

var (
	formsField      = lazy.Regexp(`nplurals\s*=\s*(\d+)`)
	expressionField = lazy.Regexp(`\bplural\s*=([^;]*)`)
	tokenPattern    = lazy.Regexp(`\d+|[=!<>]=|&&|\|\||\S`)
)

// Parse reads the value of a Plural-Forms field.
func Parse(field string) (Rule, error) {
	if len(field) > maxLength {
		return Rule{}, fmt.Errorf("it is longer than %d characters", maxLength)
	}
	count, formula := formsField().FindStringSubmatch(field), expressionField().FindStringSubmatch(field)
	if count == nil || formula == nil {
		return Rule{}, errors.New("it needs both nplurals= and plural=")
	}
	forms, err := strconv.Atoi(count[1])
	if err != nil || forms < 1 || forms > maxForms {
		return Rule{}, fmt.Errorf("nplurals must be from 1 to %d", maxForms)
	}
	p := parser{tokens: tokenPattern().FindAllString(formula[1], -1)}
	rule := Rule{forms, p.conditional()}
	if len(p.tokens) > 0 {
		p.fail()
	}
	if p.err != nil {
		return Rule{}, p.err
	}
	for n := range uint64(1001) { // as far as msgfmt looks
		if form := rule.choose(n); form >= uint64(forms) {
			return Rule{}, fmt.Errorf("it gives none of its %d forms for n = %d", forms, n)
		}
	}
	return rule, nil
}

// An expression is evaluated as in C, on unsigned numbers.
type expression func(n uint64) uint64

type parser struct {
	tokens []string
	err    error
}

func (p *parser) take(token string) bool {
	found := len(p.tokens) > 0 && p.tokens[0] == token
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *parser) expect(token string) {
	if !p.take(token) {
		p.fail()
	}
}

func (p *parser) fail() {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = errors.New("the formula ends too soon")
	default:
		p.err = fmt.Errorf("%q is out of place in the formula", p.tokens[0])
	}
	p.tokens = nil
}

func (p *parser) conditional() expression {
	test := p.binary(0)
	if !p.take("?") {
		return test
	}
	then := p.conditional()
	p.expect(":")
	otherwise := p.conditional()
	return func(n uint64) uint64 {
		if test(n) != 0 {
			return then(n)
		}
		return otherwise(n)
	}
}

var precedence = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"+", "-"}, {"*", "/", "%"}}

func (p *parser) binary(level int) expression {
	if level == len(precedence) {
		return p.operand()
	}
	result := p.binary(level + 1)
	for len(p.tokens) > 0 && slices.Contains(precedence[level], p.tokens[0]) {
		apply := operators[p.tokens[0]]
		p.tokens = p.tokens[1:]
		left, right := result, p.binary(level+1)
		result = func(n uint64) uint64 { return apply(left(n), right(n)) }
	}
	return result
}

func (p *parser) operand() expression {
	switch {
	case p.take("n"):
		return func(n uint64) uint64 { return n }
	case p.take("!"):
		inner := p.operand()
		return func(n uint64) uint64 { return truth(inner(n) == 0) }
	case p.take("("):
		defer p.expect(")")
		return p.conditional()
	case len(p.tokens) > 0:
		if value, err := strconv.ParseUint(p.tokens[0], 10, 64); err == nil {
			p.tokens = p.tokens[1:]
			return func(uint64) uint64 { return value }
		}
	}
	p.fail()
	return nil
}

var operators = map[string]func(a, b uint64) uint64{
	"||": func(a, b uint64) uint64 { return truth(a != 0 || b != 0) },
	"&&": func(a, b uint64) uint64 { return truth(a != 0 && b != 0) },
	"==": func(a, b uint64) uint64 { return truth(a == b) },
	"!=": func(a, b uint64) uint64 { return truth(a != b) },
	"<":  func(a, b uint64) uint64 { return truth(a < b) },
	">":  func(a, b uint64) uint64 { return truth(a > b) },
	"<=": func(a, b uint64) uint64 { return truth(a <= b) },
	">=": func(a, b uint64) uint64 { return truth(a >= b) },
	"+":  func(a, b uint64) uint64 { return a + b },
	"-":  func(a, b uint64) uint64 { return a - b },
	"*":  func(a, b uint64) uint64 { return a * b },
	"/":  dividing(func(a, b uint64) uint64 { return a / b }),
	"%":  dividing(func(a, b uint64) uint64 { return a % b }),
}

// dividing makes division by zero give a number that is no form.
func dividing(divide func(a, b uint64) uint64) func(a, b uint64) uint64 {
	return func(a, b uint64) uint64 {
		if b == 0 {
			return maxForms
		}
		return divide(a, b)
	}
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
