package sandbox

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tallow/core/diag"
	"tallow/luabind/internal/randlua"

	lua "github.com/yuin/gopher-lua"
)

func TestRunawaysStopAndTheGameCarriesOn(t *testing.T) {
	const (
		long     = "the script ran too long (more than 60 million steps)"
		overflow = "stack overflow"
		huge     = "the string would be too long (more than 32 MB)"
	)
	for body, want := range map[string]string{
		`while true do pcall(function() while true do end end) end`:                long,
		`local a, b while true do ` + strings.Repeat("a = b b = a ", 2000) + `end`: long,
		`while true do say "x" end`:                                                long,
		`while true do nested(function() ("x"):rep(1e7) end) end`:                  long,
		`("a"):rep(1e6):find(".-.-.-b")`:                                           long,
		`local a, b = ("x"):rep(1e7), ("x"):rep(1e7) while a <= b do end`:          long,
		`table.insert({}, -1e15, 1)`:                                               long,
		`local function f() f() end f()`:                                           overflow,
		`local function f() nested(f) end f()`:                                     overflow,
		`local function f() ("x"):gsub(".", f) end f()`:                            overflow,
		`local function f(...) f(unpack({}, 1, 9000)) end f()`:                     overflow,
		`local function f(...) return (f(unpack({}, 1, 9000))) end f()`:            overflow,
		`local s = "x" while true do s = s .. s end`:                               huge,
		`("x"):rep(1e10)`: huge,
		`table.concat({ 1, 2, 3, 4, 5 }, ("x"):rep(1e7))`:          huge,
		`unpack({}, 1, 1e9)`:                                       "too many results (more than 100000)",
		`("a"):rep(1e4):find(("a?"):rep(1e4))`:                     "pattern too complex",
		`local l for i = 1, 1e9 do l = { l, ("x"):rep(1e4) } end`:  "the script uses too much memory (more than 256 MB)",
		`local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e6) end`: "the script uses too much memory (more than 256 MB)",
	} {
		runtime.GC()
		g := newGame(t, handlerWith("", "if ... then return print 'alive' end; "+body))
		if err := g.play(); err == nil || err.Error() != "game.lua:3: "+want {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
		if err := g.play(g.env); err != nil {
			t.Errorf("after %s: %v", body, err)
		}
		g.expectPrinted(t, "alive")
	}
}

func TestARunawayAlwaysStopsAtTheSamePoint(t *testing.T) {
	const program = `for i = 1, 1e9 do local t = { ("x"):rep(i % 3000 + 9000), k = i } if i % 7 == 0 then print(i) end end`
	first, _ := output("a.lua", program)
	if second, err := output("a.lua", program); err == nil || first != second || first == "" {
		t.Errorf("printed %d bytes, then %d: %v", len(first), len(second), err)
	}
}

func TestMemoryHeldByOthersIsNotCounted(t *testing.T) {
	held := make([]byte, 2*maxMemory)
	runtime.GC()
	if _, err := output("a.lua", `for i = 1, 800 do local _ = ("x"):rep(1e6) end`); err != nil {
		t.Error(err)
	}
	runtime.KeepAlive(held)
}

func TestGlobalsAreAnAllowList(t *testing.T) {
	listing, err := output("a.lua", "for name in pairs(_G) do print(name) end")
	got := strings.Join(slices.Sorted(strings.FieldsSeq(listing)), " ")
	want := "_G _VERSION assert collectgarbage error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset " +
		"select setmetatable string table tonumber tostring type unpack utf8 xpcall"
	if err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestHabitsFromNewerLua(t *testing.T) {
	for program, want := range map[string]string{
		`print(table.unpack { 1, 2 }, table.pack(1, nil).n, rawlen "abc", ("a"):rep(3, "-"), math.log(8, 2))`:                  "1\t2\t3\ta-a-a\t3",
		`print(utf8.len "né€", utf8.char(233, 0x20ac), utf8.len "a\255")`:                                                      "3\té€\tnil\t2",
		`local s = "" for i, c in utf8.codes "aé€" do s = s .. i .. ":" .. c .. " " end print(s)`:                              "1:97 2:233 4:8364 ",
		`print(utf8.offset("aé€", 3), utf8.offset("aé€", -1), utf8.offset("a", 3), utf8.codepoint("é€", 1, -1))`:               "4\t4\tnil\t233\t8364",
		`print((("aé€"):gsub(utf8.charpattern, "<%0>")))`:                                                                      "<a><é><€>",
		`print(xpcall(math.max, print, 1, 2))`:                                                                                 "true\t2",
		`math.randomseed(4) local a = math.random(1e9) math.randomseed(4) print(a == math.random(1e9), a == math.random(1e9))`: "true\tfalse",
	} {
		if got, err := output("a.lua", program); err != nil || got != want+"\n" {
			t.Errorf("%s: got %q, %v", program, got, err)
		}
	}
}

func TestTheCacheKeepsOnlyTheLatestVersion(t *testing.T) {
	compile := func(version int) *Chunk {
		chunk, err := Compile("edited.lua", fmt.Appendf(nil, "return %04d", version))
		if err != nil {
			t.Fatal(err)
		}
		return chunk
	}
	first := compile(0)
	if compile(0) != first {
		t.Error("an unchanged file was compiled again")
	}
	chunks, bytes := len(cache.chunks), cache.bytes
	for version := range 1000 {
		compile(version)
	}
	if len(cache.chunks) > chunks || cache.bytes > bytes {
		t.Errorf("the cache grew from %d bytes to %d", bytes, cache.bytes)
	}
}

func FuzzScript(f *testing.F) {
	f.Add(randlua.Prelude + randlua.Program(1))
	f.Add(`x = "\u{e9}\x41\z " .. [==[a]==] --[[ c ]] for i = 1, 2 do t = { f = ("%5s"):format(i):gsub("%b()", "%0") } end`)
	f.Fuzz(func(t *testing.T, script string) {
		_, err := output("fuzz.lua", script)
		for _, d := range diag.From(err) {
			if d.File != "fuzz.lua" || strings.HasPrefix(d.Message, "internal error") || strings.Contains(d.Message, "could not be compiled") {
				t.Fatal(d.Detail())
			}
		}
	})
}

func TestMemoryThatOthersTakeIsNotHeldAgainstAScript(t *testing.T) {
	g := newGame(t, handlerWith("", `for _ = 1, 12 do (...)() for _ = 1, 1e5 do end end`))
	var solver [][]byte
	grow := g.State().NewFunction(func(*lua.LState) int {
		solver = append(solver, make([]byte, maxMemory/4))
		return 0
	})
	if err := g.play(grow); err != nil || len(solver) != 12 {
		t.Errorf("after %d allocations: %v", len(solver), err)
	}
}
