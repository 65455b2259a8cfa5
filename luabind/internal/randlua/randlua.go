// Package randlua writes random Lua 5.1 programs, for comparing an implementation with the reference.
//
// A program always ends, prints what it computes through P, and avoids what Lua leaves unspecified:
// the order of `pairs`, the length of a table with gaps, addresses, and the signs of zero and NaN.
// It also avoids a fourth value after `in`, which Lua 5.1.5 itself miscompiles.
// It may end in an error, whose text is not compared.
package randlua

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Prelude defines what the programs use. It must run before each of them, in fresh globals.
const Prelude = `
local function show(v, depth)
  if type(v) == "number" then return v ~= v and "nan" or v == 0 and "0" or tostring(v) end
  if type(v) == "string" then return v:find(":%d+: ") and "error" or v:find("^bad argument") and "error" or ("%q"):format(v) end
  if type(v) == "function" then return "function" end
  if type(v) ~= "table" then return tostring(v) end
  if depth > 2 then return "table" end
  local parts = {}
  for key, value in next, v do parts[#parts + 1] = show(key, depth + 1) .. "=" .. show(value, depth + 1) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end
function P(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = show((select(i, ...)), 0) end
  print(table.concat(parts, " "))
  return ...
end
function id(...) return ... end
function none() end
function three() return 1, "two", 3 end
function tidy(n) return (n ~= n or n == 0 or n > 1e12 or n < -1e12) and 7 or n end
function cut(s) return s:sub(1, 40) end
function each(n) return function(limit, i) if i < limit then return i + 1, i * 2, "x", false end end, n, 0 end
local meta = {}
function object(n) return setmetatable({ n = n }, meta) end
local function n(v) return type(v) == "table" and rawget(v, "n") or v end
for _, event in ipairs { "add", "sub", "mul", "div", "mod", "pow", "concat", "call" } do
  meta["__" .. event] = function(a, b) P(event, n(a), n(b)) return object(#event), 2 end
end
function meta.__unm(a) P("unm", n(a)) return a end
function meta.__eq(a, b) P("eq") return n(a) == n(b) and 1 or nil end
function meta.__lt(a, b) P("lt", n(a), n(b)) return n(a) < n(b) and 0 end
function meta.__len() return 99 end
function meta.__index(a, key) P("index", key) if key == "method" then return id end return n(a) end
function meta.__newindex(_, key, value) P("newindex", key, value) end
gn, gs, gv, gl, gt, go, gf = 3, "global", nil, { 4, 5, 6 }, {}, object(1), id
`

// A kind is what a variable is sure to hold.
type kind byte

const (
	number   kind = 'n'
	text     kind = 's'
	anything kind = 'v'
	list     kind = 'l' // of numbers, with no gaps
	record   kind = 't'
	object   kind = 'o' // has every metamethod
	function kind = 'f'
)

var kinds = []kind{number, number, text, anything, anything, anything, list, record, object, function}

type variable struct {
	name string
	kind kind
}

type generator struct {
	*rand.Rand
	visible        []variable
	names          int
	depth, blocks  int
	inLoop, vararg bool
}

// Program returns the program of a seed.
func Program(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 51)), vararg: true}
	for _, k := range []kind{number, text, anything, list, record, object, function} {
		g.visible = append(g.visible, variable{"g" + string(k), k})
	}
	var program strings.Builder
	program.WriteString("local fuel = 40\n")
	for range 3 {
		program.WriteString(g.declaration() + ";\n")
	}
	for range 4 + g.IntN(10) {
		program.WriteString(g.statement() + ";\n")
	}
	for _, v := range g.visible {
		program.WriteString("P(" + v.name + ")\n")
	}
	return program.String()
}

func (g *generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) variable(k kind) string {
	matching := slices.DeleteFunc(slices.Clone(g.visible), func(v variable) bool { return v.kind != k })
	return matching[max(g.IntN(len(matching)), g.IntN(len(matching)))].name
}

// fresh returns a variable that is not yet visible. Its name often hides another of its kind.
func (g *generator) fresh(k kind) variable {
	if g.IntN(4) == 0 {
		return variable{g.variable(k), k}
	}
	g.names++
	return variable{fmt.Sprintf("%c%d", k, g.names), k}
}

// expand fills in a template: $n is an expression of kind n, @n a variable of that kind, $m a list
// of values, $p a pattern, $b a block and $w the body of a loop.
func (g *generator) expand(template string) string {
	var out strings.Builder
	for i := 0; i < len(template); i++ {
		c := template[i]
		if c != '$' && c != '@' {
			out.WriteByte(c)
			continue
		}
		i++
		switch k := kind(template[i]); {
		case c == '@':
			out.WriteString(g.variable(k))
		case k == 'm':
			out.WriteString(g.values())
		case k == 'p':
			out.WriteString(g.pattern())
		case k == 'b':
			out.WriteString(g.block())
		case k == 'w':
			out.WriteString(g.loopBody())
		default:
			out.WriteString(g.expression(k))
		}
	}
	return out.String()
}

func (g *generator) block(declared ...variable) string {
	outer := len(g.visible)
	g.visible = append(g.visible, declared...)
	g.blocks++
	var out strings.Builder
	for range g.IntN(4) {
		out.WriteString("\n" + g.statement() + ";")
	}
	if g.IntN(2) == 0 {
		out.WriteString(g.expand("\nP(@v, @n);"))
	}
	g.blocks--
	g.visible = g.visible[:outer]
	return out.String() + "\n"
}

func (g *generator) loopBody(declared ...variable) string {
	defer func(outer bool) { g.inLoop = outer }(g.inLoop)
	g.inLoop = true
	return g.block(declared...) + "fuel = fuel - 1 if fuel < 0 then break end\n"
}

// functionBody returns what follows the word `function` and any name.
func (g *generator) functionBody() string {
	defer func(inLoop, vararg bool, visible int) {
		g.inLoop, g.vararg, g.visible = inLoop, vararg, g.visible[:visible]
	}(g.inLoop, g.vararg, len(g.visible))
	g.inLoop, g.vararg = false, g.IntN(3) == 0
	var parameters []string
	for range g.IntN(4) {
		v := g.fresh(anything)
		g.visible, parameters = append(g.visible, v), append(parameters, v.name)
	}
	if g.vararg {
		parameters = append(parameters, "...")
	}
	return "(" + strings.Join(parameters, ", ") + ") fuel = fuel - 1 if fuel < 0 then return end" + g.expand("$b return $m end")
}

func (g *generator) declaration() string {
	var declared []variable
	var names, values []string
	for range 1 + g.IntN(2) {
		v := g.fresh(kinds[g.IntN(len(kinds))])
		declared, names, values = append(declared, v), append(names, v.name), append(values, g.expression(v.kind))
	}
	if g.IntN(3) == 0 {
		values = append(values, g.values())
		for range g.IntN(3) {
			v := g.fresh(anything)
			declared, names = append(declared, v), append(names, v.name)
		}
	}
	g.visible = append(g.visible, declared...)
	return "local " + strings.Join(names, ", ") + " = " + strings.Join(values, ", ")
}

var simpleStatements = []string{
	"@n = $n", "@s = cut($s)", "@v = $v", "@v = $v", "@v = $v", "@l = $l", "@t = $t", "@o = $o",
	"@v, @v = $v, $v", "@v, @v, @v = $m", "@v, @v = @v, @v", "@n, @n = @n, $n", "@v = $v, $m",
	"@t.a = $v", "@t[$s] = $v", "@t.a, @v, @t.b = $m", "@v, @t[@s], @s = $v, $v, cut($s)", "@t.b, @t = $v, $t",
	"@t, @t.a = $t, $v", "@t[@n + 0.5], @n = $v, $n", "@o.x = $v", "@o[$n], @v = $m", "gt.a = @f($m)",
	"P($m)", "P($m)", "P($v)", "P($s, $n)", "@f($m)", "P(@o:method($m))",
	"table.insert(@l, $n)", "table.insert(@l, 1, $n)", "P(table.remove(@l))", "P(table.remove(@l, 2))",
	"table.sort(@l)", "table.sort(@l, function(a, b) return a % 3 > b % 3 end)",
	"do local l = @l; l[#l + 1] = 8 end", "do local l = @l; if #l > 0 then l[#l] = nil end end",
	"P(pcall(string.find, $s, $p, $n % 5 - 2))", "P(pcall(string.match, $s, $p))",
	`P(pcall(string.gsub, $s, $p, "<%0%1>", 3))`, `P(pcall(string.gsub, $s, $p, { a = 1, b = false, ab = "%" }))`,
	"P(pcall(string.gsub, $s, $p, P))", "P(pcall(function() for a, b in ($s):gmatch($p) do P(a, b) end end))",
}

var compoundStatements = []string{
	"if $v then $b end", "if $v then $b else $b end", "if $v then $b elseif $v then $b else $b end", "do $b end",
	"while $v do $w end", "repeat $w until $v", "@f = $f", "P(pcall(function() $b error($v) end))",
	"P(pcall(function() $b return @v + @v, @v .. @v, @v.a, @v < @v end))",
	"P(xpcall(function() $b error({ $m }) end, function(e) return e, 1 end))",
}

func (g *generator) statement() string {
	switch roll := g.IntN(20); {
	case roll < 3:
		return g.declaration()
	case roll < 5 && g.inLoop:
		return g.expand(g.oneOf("if $v then break end", "do local kept = $v; @f = function() return kept end; if $v then break end end"))
	case roll < 13 || g.blocks > 2:
		return g.fromTemplates(simpleStatements)
	case roll < 17:
		return g.fromTemplates(compoundStatements)
	case roll < 18:
		return g.definition()
	}
	return g.forLoop()
}

func (g *generator) fromTemplates(templates []string) string {
	template := g.oneOf(templates...)
	if strings.Contains(template, "function") {
		defer func(inLoop, vararg bool) { g.inLoop, g.vararg = inLoop, vararg }(g.inLoop, g.vararg)
		g.inLoop, g.vararg = false, false
	}
	return g.expand(template)
}

func (g *generator) definition() string {
	if g.IntN(3) == 0 {
		return g.expand(g.oneOf("function @f", "function @t.a", "function @t:b")) + g.functionBody()
	}
	v := g.fresh(function)
	g.visible = append(g.visible, v)
	return "local function " + v.name + g.functionBody()
}

func (g *generator) forLoop() string {
	declared := []variable{g.fresh(number)}
	if g.IntN(2) == 0 {
		bounds := g.expand(g.oneOf("1, 3", "3, 1, -1", `"1", $n % 4`, "$n, $n, 2.5", "#$l, 1, -2", "1, $v and 2 or 0", "id(1, 9), id(2, 9)"))
		return "for " + declared[0].name + " = " + bounds + " do" + g.loopBody(declared...) + "end"
	}
	names := declared[0].name
	for range g.IntN(5) {
		v := g.fresh(anything)
		declared, names = append(declared, v), names+", "+v.name
	}
	iterator := g.expand(g.oneOf("ipairs($l)", "next, { $n, $n }", "pairs { 1, 2, 3 }", "each(2)", "id(each)(3)", "each(0), 2, (id(0, $m))"))
	return "for " + names + " in " + iterator + " do" + g.loopBody(declared...) + "end"
}
