package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"tallow/luabind/internal/sandbox"
)

func items(n int) string { return strings.Repeat("1, ", n) }

// gopher-lua by itself gets most of these wrong.
var programs = []struct{ program, want string }{
	{`local function no() return false end local ok = true; ok = no() and no() return ok`, "false"},
	{`local function f(s) s = (s:gsub("a", "b")) return s end return f("aa")`, "bb"},
	{`local function f(...) local a, b = 1, 2; a = (...) return a + b end return f(5)`, "7"},
	{`local a, b = 1, 2; a, b = b, a return a .. b`, "21"},
	{`local t, v = {}, "v"; g, t.k = 1, v return g`, "1"},
	{`return #{ "Hello", reply = tostring(1) }`, "1"},
	{`local f for i = 1, 3 do do local v = "kept" f = function() return v end break end end
		local a, b, c, d, e, g = 1, 2, 3, 4, 5, 6 return f()`, "kept"},
	{`local n = 0 for _ in pairs { 1, 2 } do if false then n = 9 end n = n + 1 end return n`, "2"},
	{`local n = 0 while true do if false then n = 9 n = 8 end n = n + 1 if n > 3 then break end end return n`, "4"},
	{`local t, n = { 1, 2, 3 }, 0 do local a, b, c, d = 1, 2, 2, 2 end for k, v in next, t do n = n + 1 end return n`, "3"},
	{`local function f() return pairs end for k in f()({ a = 1 }) do return k end`, "a"},
	{`local f = 1 local f = function() return type(f) end return f()`, "number"},
	{`return #{ ` + items(50) + `tostring(51) }`, "51"},
	{`return ({ ` + items(50) + `k = tostring(7), j = {} })[1]`, "1"},
	{`return #{ ` + items(30000) + `}`, "30000"},
	{`local n = 0 for i = "1", "3" do n = n + i end return n`, "6"},
	{`return "$" .. 100 * 1.1`, "$110"},
	{`return #setmetatable({}, { __len = function() return 9 end })`, "0"},
	{`local a = 5.5 return a % 0.1 == a - math.floor(a / 0.1) * 0.1`, "true"},
	{`local n = 308 return 10 ^ (n - 100) == 1e208`, "true"},
	{`local n = 0 local function inc() n = n + 1 end pcall(error, "x") inc() return n`, "1"},
	{`local a = 7 local function f() a = 9 return 5 end return a % f()`, "4"},
	{`local t, u = {}, {} local old = t local function f() t = u return 1 end t.k = f() return old.k or u.k + 1`, "2"},
	{`local all, i = {}, 0 repeat local v = i all[#all + 1] = function() return v end i = i + 1 until v == 2 return all[1]() .. all[3]()`, "02"},
	{`local a = 1 a = { a } return a[1]`, "1"},
	{`local function f(a, b) return b end local function g() return f(1, 2) end return g()`, "2"},
	{`return 1 / -0 .. 1 / 0`, "-infinf"},
	// These have more names and constants than an operand can reach.
	{`local t = {} ` + repeated(300, "t = { k%d = t.k0 or %[1]d.5, k0 = 1 } ") + `function t:m() return self.k299 + 1000.25 end return t:m()`, "1001.25"},
	{`local n = 0 ` + repeated(300, "n = n + (g%d or 1) ") + `local s = ("x"):rep(2) return n .. s`, "300xx"},
}

func TestProgramsGiveLuasAnswer(t *testing.T) {
	for _, c := range programs {
		var out strings.Builder
		err := sandbox.Console{Output: &out}.Run("t.lua", []byte("print((function() "+c.program+" end)())"))
		if err != nil || out.String() != c.want+"\n" {
			t.Errorf("%.200s: got %q, %v; want %q", c.program, out.String(), err, c.want)
		}
	}
}

func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLongTablesKeepEveryEntry(t *testing.T) {
	var out strings.Builder
	program := "local function f(...) return {" + repeated(60000, `"w%d", k%[1]d = %[1]d, `) + `... } end
		local t = f("y", "z") print(#t, t[1], t[60000], t[60002], t.k59999)`
	if err := (sandbox.Console{Output: &out}).Run("t.lua", []byte(program)); err != nil || out.String() != "60002\tw0\tw59999\tz\t59999\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestCodePastTheCompilersLimitsIsRefused(t *testing.T) {
	const tooLong = "the code is too long to compile as one piece"
	for _, c := range []struct{ program, want string }{
		{repeated(300, "local a%d "), "the function needs more than 200 locals and temporary values at once"},
		{"f(" + items(250) + "1)", "the function needs more than 200 locals and temporary values at once"},
		{repeated(100000, "f(%d) "), tooLong},
		{"for i = 1, 2 do " + strings.Repeat("f() ", 70000) + "end", tooLong},
		{"x = " + strings.Repeat("(", 20) + "a" + strings.Repeat(strings.Repeat(" < a", 1999)+")", 20), tooLong},
		{repeated(25000, "f(g%d) "), tooLong},
	} {
		if _, err := sandbox.Compile("t.lua", []byte(c.program)); err == nil || err.Error() != "t.lua:1: "+c.want {
			t.Errorf("%.30s: got %v, want %s", c.program, err, c.want)
		}
	}
}
