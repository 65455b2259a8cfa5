package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/numeral"
)

var quoting = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func quote(text string) string { return `"` + quoting.Replace(text) + `"` }

func stringFormat(L *lua.LState) int {
	t := threadOf(L)
	result, template := builder{t: t}, t.string(1)
	for n := 2; ; {
		plain, rest, found := strings.Cut(template, "%")
		result.add(plain)
		if !found {
			return push(L, result.value())
		}
		if strings.HasPrefix(rest, "%") {
			result.add("%")
			template = rest[1:]
			continue
		}
		if n > L.GetTop() {
			t.badArgument(n, "no value")
		}
		directive, size, err := numeral.ParseDirective(rest)
		if err != nil {
			t.fail("write %% for a percent sign", "%v", err)
		}
		result.add(t.formatArgument(directive, n))
		template = rest[size:]
		n++
	}
}

func (t *thread) formatArgument(d numeral.Directive, n int) string {
	t.charge(10)
	switch d.Verb {
	case 's':
		return d.Text(t.string(n))
	case 'q':
		text := t.string(n)
		t.charge(len(text) / 2)
		return quote(text)
	}
	text := d.Number(t.number(n))
	t.charge(10 + 4*len(text))
	return text
}
