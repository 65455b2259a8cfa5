package randlua

import "strings"

var leaves = map[kind][]string{
	number:   {"@n", "@n", "@n", "1", "2", "3", "10", "0.5", "0.1", "255", "1e3", "0x10", "010", "(-4)"},
	text:     {"@s", "@s", `""`, `"a"`, `"ab ba"`, `"hello, World 42"`, `"(a(b)c) [x]-y"`, `"12"`, `'\65\n\200%'`, " [[aab.b]]"},
	anything: {"@v", "@v", "@v", "@v", "@n", "@s", "nil", "false", "true", "1", `"k"`},
	list:     {"@l", "@l", "{}", "{ 3, 1, 2 }", "{ 9, 4, 7, 1, 6, 3, 12, 5, 2, 10 }"},
	record:   {"@t", "@t", "{}"},
	object:   {"@o", "object(1)", "object(2)"},
	function: {"@f", "id", "none", "three"},
}

// Numbers pass through tidy wherever they could become zero, NaN or huge.
var branches = map[kind][]string{
	number: {
		"tidy($n + $n)", "tidy($n - $n * $n)", "tidy($n / $n)", "tidy($n % $n)", "tidy($n ^ 2)", "(-$n)", "tidy(2 ^ -3 * $n)",
		`tidy("010" + $n)`, `tidy($n * " 0x1F ")`, `(-"2")`, `tidy("7" % $n)`, "(#$s + 1)", "(#$l + 1)", "($v and $n or $n)",
		"($n or $n)", "($n and $n)", "tidy(math.floor($n))", "math.max($n, $n)", "tidy(math.fmod($n, $n))",
		`(select("#", $m) + 1)`, "tidy(tonumber($s) or 1)", "(@l[1] or 5)", "(id($n, $m))",
	},
	text: {
		"($s .. $s)", "($s .. $n .. $s)", "($n .. ($s .. $n))", "(($s .. $s) .. $s)", "($v and $s or $s .. $s)", "($s .. ($s or $s .. $s))",
		"tostring($n)", "type($v)", "($s):upper()", "($s):lower()", "($s):reverse()", "($s):rep(2)", "($s):sub($n % 9 - 4, $n % 9 - 4)",
		`table.concat($l, "-")`, `("%5.2f|%-4d|%g"):format($n, $n, $n)`, `("%+.3e %05i %#x %10.4s"):format($n, $n, $n % 999, $s)`,
		`("%q% d%.10g%o"):format($s, $n, $n, $n % 99)`, `(($s):gsub("%a", "%0."))`,
	},
	anything: {
		"$n", "$s", "$l", "$t", "$f", "$o", "($v and $v)", "($v or $v)", "($v and $v)", "($v or $v)", "$v and $v or $v", "$v or $v and $v",
		"(not $v)", "not ($v)", "(($v) == ($v))", "(($v) ~= ($v))", "$n < $n", "$n >= $n", "$s <= $s", "$s > $s", "$o == $o", "$o < $o", "$o >= $o",
		"@t.a", "@t.b", "($t)[$s]", "@l[2]", "@o.x", "(@f($m))", "(P($m))", "(select(2, 0, nil, $m))", "rawequal($v, $v)", "#$o", "(@o($m))",
	},
	list:   {"{ $n }", "{ $n, $n, $n }", "{ unpack($l) }", "{ $n, unpack($l, 2) }", "($v and $l or $l)", "{ $n; $n, (three()) }"},
	record: {"{ $m }", "{ a = $v, b = $v }", "{ $v, a = @f($m) }", "{ [$s] = $v, $m }", "{ $v, [$n + 0.25] = $v, b = id($m), $m }", "($t or $t)"},
	object: {"($o + $n)", "($s - $o)", "($o * $o)", "($n / $o)", "($o % $s)", "($n ^ $o)", "(-$o)", "($s .. $n .. $o)", "($o .. $s .. $s)"},
}

func (g *generator) expression(k kind) string {
	g.depth++
	defer func() { g.depth-- }()
	switch {
	case g.depth > 4 || g.IntN(5) < g.depth:
		return g.expand(g.oneOf(leaves[k]...))
	case k == function:
		return "function" + g.functionBody()
	case k == record && g.IntN(8) == 0:
		return g.longConstructor()
	case k == anything && g.vararg && g.IntN(12) == 0:
		return "(...)"
	}
	return g.expand(g.oneOf(branches[k]...))
}

// longConstructor has about as many items as compilers store in one batch.
func (g *generator) longConstructor() string {
	items := strings.Repeat(g.oneOf("1, ", "@n, "), []int{48, 49, 50, 51, 99, 100, 199, 200, 260}[g.IntN(9)])
	return g.expand("{ " + items + g.oneOf("", "$m", "a = $v", "a = id($m), b = {}", "b = $v, $v, $m") + " }")
}

// values returns one or more expressions, of which the last may give any number of values.
func (g *generator) values() string {
	g.depth++
	defer func() { g.depth-- }()
	last := "$v"
	if g.depth < 4 {
		last = g.oneOf("$v", "$v", "$v", "none()", "three()", "@f($m)", "unpack($l)", "pcall(@f, $m)", "($s):byte(1, 2)")
	}
	if g.vararg && g.IntN(4) == 0 {
		last = "..."
	}
	return g.expand(strings.Repeat("$v, ", g.IntN(3)) + last)
}

var patternItems = []string{
	"a", "b", ".", " ", "%a", "%d", "%s", "%w", "%p", "%l", "%u", "%A", "%S", "%W", "%x", "%c", "%z", "%.", "%%",
	"[ab]", "[^a]", "[a-f]", "[%w-_]", "[]]", "[^%s]", "[a-]", "[%]x]", "[+-]", "[^]a]",
}

func (g *generator) pattern() string {
	items := []string{g.oneOf("", "", "", "^")}
	for range g.IntN(4) {
		item := g.oneOf(patternItems...) + g.oneOf("", "", "*", "+", "-", "?")
		switch g.IntN(12) {
		case 0, 1, 2:
			item = "(" + item + ")"
		case 3:
			item = g.oneOf("()", "%b()", "%b[]", "%f[%w]", "%f[%W]", "(.)%1", "(a(b?))", "$", "^", "(", ")", "[", "%", "%2", "*", "%f", "%b")
		}
		items = append(items, item)
	}
	return `"` + strings.Join(items, "") + g.oneOf("", "", "", "$") + `"`
}
