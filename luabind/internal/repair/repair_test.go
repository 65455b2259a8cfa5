package repair_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/sandbox"
)

func items(n int) string { return strings.Repeat("1, ", n) }

var faults = []struct{ repair, program, want string }{
	{"clobbersItsTarget", `local function no() return false end local ok = true; ok = no() and no() return ok`, "false"},
	{"clobbersItsTarget", `local function f(s) s = (s:gsub("a", "b")) return s end return f("aa")`, "bb"},
	{"clobbersItsTarget", `local function f(...) local a, b = 1, 2; a = (...) return a + b end return f(5)`, "7"},
	{"throughTemporaries", `local a, b = 1, 2; a, b = b, a return a .. b`, "21"},
	{"throughTemporaries", `local t, v = {}, "v"; g, t.k = 1, v return g`, "1"},
	{"keyedTakesOneValue", `return #{ "Hello", reply = tostring(1) }`, "1"},
	{"closeOnBreak", `local f for i = 1, 3 do do local v = "kept" f = function() return v end break end end
		local a, b, c, d, e, g = 1, 2, 3, 4, 5, 6 return f()`, "kept"},
	{"startWithoutJump", `local n = 0 for _ in pairs { 1, 2 } do if false then n = 9 end n = n + 1 end return n`, "2"},
	{"testInside", `local n = 0 while true do if false then n = 9 n = 8 end n = n + 1 if n > 3 then break end end return n`, "4"},
	{"iteratorFirst", `local t, n = { 1, 2, 3 }, 0 do local a, b, c, d = 1, 2, 2, 2 end for k, v in next, t do n = n + 1 end return n`, "3"},
	{"iteratorFirst", `local function f() return pairs end for k in f()({ a = 1 }) do return k end`, "a"},
	{"hideFromOwnBody", `local f = 1 local f = function() return type(f) end return f()`, "number"},
	{"buildInParts", `return #{ ` + items(50) + `tostring(51) }`, "51"},
	{"buildInParts", `return ({ ` + items(50) + `k = tostring(7), j = {} })[1]`, "1"},
	{"buildInParts", `return #{ ` + items(30000) + `}`, "30000"},
	{"ForNumber", `local n = 0 for i = "1", "3" do n = n + i end return n`, "6"},
	{"Concat", `return "$" .. 100 * 1.1`, "$110"},
	{"Length", `return #setmetatable({}, { __len = function() return 9 end })`, "0"},
	{"Modulo", `local a = 5.5 return a % 0.1 == a - math.floor(a / 0.1) * 0.1`, "true"},
	{"Power", `local n = 308 return 10 ^ (n - 100) == 1e208`, "true"},
	{"pcall on a thread", `local n = 0 local function inc() n = n + 1 end pcall(error, "x") inc() return n`, "1"},
}

func TestEachRepairGivesTheRightAnswer(t *testing.T) {
	for _, fault := range faults {
		var out strings.Builder
		err := sandbox.Console{Output: &out}.Run("t.lua", []byte("print((function() "+fault.program+" end)())"))
		if err != nil || out.String() != fault.want+"\n" {
			t.Errorf("%s: got %q, %v; want %q", fault.repair, out.String(), err, fault.want)
		}
	}
}

// When an upgrade makes this fail for all of a repair's programs, that repair can be dropped.
func TestEachRepairIsStillNeeded(t *testing.T) {
	for _, fault := range faults {
		if stock(t, fault.program) == fault.want {
			t.Errorf("%s: gopher-lua now runs this rightly: %.80s", fault.repair, fault.program)
		}
	}
}

func stock(t *testing.T, program string) string {
	L := lua.NewState()
	defer L.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond) // some faults are endless loops
	defer cancel()
	L.SetContext(ctx)
	if err := L.DoString(program); err != nil {
		return err.Error()
	}
	return fmt.Sprint(L.Get(-1))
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
		{strings.Repeat("if true then end ", 50000), tooLong},
		{"for i = 1, 2 do " + strings.Repeat("f() ", 70000) + "end", tooLong},
		{strings.Repeat("f(function() end) ", 20001), "the script has more than 20000 functions"},
	} {
		if _, err := sandbox.Compile("t.lua", []byte(c.program)); err == nil || err.Error() != "t.lua:1: "+c.want {
			t.Errorf("%.30s: got %v, want %s", c.program, err, c.want)
		}
	}
}
