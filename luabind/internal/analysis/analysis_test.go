package analysis

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/randlua"
	"tallow/luabind/internal/sandbox"
)

// A host is an engine whose only calls are declare, which does nothing, and gain, which knows one item.
type host struct {
	*Reader
	gain  lua.LValue
	found []*diag.Diagnostic
}

func (h *host) Field(Site, lua.LValue, Value, bool) (Value, bool) { return Value{}, false }
func (h *host) Escape(lua.LValue)                                 {}
func (h *host) Report(d *diag.Diagnostic, _ string)               { h.found = append(h.found, d) }

func (h *host) Call(call Call) Value {
	for _, o := range call.Arg(1).Options {
		if id, ok := o.Text(); ok && call.Callee == h.gain && !o.Loose && id != "key" {
			d := diag.At(call.File, call.Line, "no item %s", id)
			h.Grade(d)
			h.Report(d, id)
		}
	}
	return Value{}
}

// read loads files named a.lua, b.lua and so on, and reads the functions in the global list handlers.
func read(t testing.TB, texts ...string) *host {
	t.Helper()
	vm := sandbox.New(sandbox.Options{})
	t.Cleanup(vm.Close)
	engine, handlers := vm.NewEnv(vm.Builtins()), vm.State().NewTable()
	for _, name := range []string{"gain", "declare", "require"} {
		engine.RawSetString(name, vm.State().NewFunction(func(*lua.LState) int { return 0 }))
	}
	engine.RawSetString("handlers", handlers)
	globals := vm.NewEnv(engine)
	var chunks []*sandbox.Chunk
	for i, text := range texts {
		chunk, err := sandbox.Compile(fmt.Sprintf("%c.lua", 'a'+i), []byte(text))
		if err == nil {
			_, err = vm.Call(vm.Load(chunk, globals))
		}
		if err != nil {
			t.Fatal(diag.Detail(err))
		}
		chunks = append(chunks, chunk)
	}
	vm.Freeze()
	h := &host{gain: engine.RawGetString("gain")}
	h.Reader = New(vm, globals, chunks, h)
	for i := range handlers.Len() {
		h.Handler(handlers.RawGetInt(i + 1).(*lua.LFunction))
	}
	for _, chunk := range chunks {
		h.File(chunk)
	}
	return h
}

func (h *host) String() string {
	var lines []string
	for _, d := range h.found {
		if line := strings.TrimPrefix(d.Error(), "a.lua:1: "); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "; ")
}

func withHandler(declarations, body string) string {
	return declarations + " handlers[#handlers + 1] = function(x) " + body + " end"
}

func TestOnlyWhatIsSureToFailIsAnError(t *testing.T) {
	const io, tools = `unknown global "io"`, `local tools = { ok = function() end, slurp = function() io.read() end }`
	for _, c := range []struct{ declarations, body, want string }{
		{"", `io.read()`, io},
		{"", `if x then io.read() end`, io},
		{tools, `tools.slurp()`, io},
		{tools, `if x then tools.slurp() end`, io},
		{tools, `declare(tools.slurp)`, io},
		{tools, `tools[x]() tools.slurp()`, io},
		{tools, `tools.slurp() tools[x]()`, io},
		{`local function f() declare(function() io.read() end) end`, `f()`, io},
		{`local function f(on) if on then io.read() end end`, `f(true)`, io},
		{`local function f(on) if on then gain "kye" end end`, `f(x)`, "no item kye"},
		{`local function f(on) if on then prnit() end end`, `f(x)`, `unknown global "prnit"`},
		{`local n = 0`, `pcall(function() n = 1 end)`, `a handler cannot change the file-level local "n": the change would not be saved`},
		{`function open() end declare { use = opne }`, ``, `unknown global "opne"`},
		{``, `table.move()`, `table has no field "move"`},

		{tools, `tools.ok()`, "warning: " + io},
		{tools, `tools[x]()`, "warning: " + io},
		{tools, `local kept = { tools.slurp }`, "warning: " + io},
		{tools, `pcall(tools.slurp)`, "warning: " + io},
		{``, `pcall(function() gain "kye" end)`, "warning: no item kye"},
		{`local function unused() gain "kye" end`, ``, "warning: no item kye"},
		{`local DEBUG = false`, `if DEBUG then gain "kye" end`, "warning: no item kye"},
		{`local function f(to) if to then io.read() end end`, `f(x)`, "warning: " + io},
		{`local function f(to) if not to then return end io.read() end`, `f(x)`, "warning: " + io},
		{`local function dump() io.read() end local function f(to) return to and dump() end`, `f(x)`, "warning: " + io},
		{`local function new() return { dump = function() io.read() end } end`, `new()`, "warning: " + io},
		{`local n = 0 local function new() local o = {} function o.reset() n = 0 end return o end`, `new()`,
			`warning: a handler cannot change the file-level local "n": the change would not be saved`},
		{`local point local function find() point = "." end local function read(s) if not tonumber(s) then find() end end`, `read(x)`,
			`warning: a handler cannot change the file-level local "point": the change would not be saved`},
		{`local function f(bad) if bad then complain() end end`, `f(x)`, `warning: unknown global "complain"`},
		{`local alias = mystery`, ``, `warning: unknown global "mystery"`},

		{`local load, move, env = loadstring or load, table.move, setfenv`, ``, ""},
		{`local function f(on) if on then io.read() end end`, `f(false)`, ""},
		{`local T = {} local function f(v) if type(v) == "number" then T.n = v end end`, `f "text"`, ""},
	} {
		if got := read(t, withHandler(c.declarations, c.body)).String(); got != c.want {
			t.Errorf("%s / %s\n got %s\nwant %s", c.declarations, c.body, got, c.want)
		}
	}
}

func TestAGlobalOfALaterFileNeedsRequire(t *testing.T) {
	const later = "function open() end"
	h := read(t, `declare { use = open }`, later)
	if want := "a.lua:1: \"open\" is still nil here: it is defined in b.lua\n  hint: b.lua has not loaded yet; write require \"b\" above this line"; diag.Detail(diag.List(h.found)) != want {
		t.Errorf("got %s", diag.Detail(diag.List(h.found)))
	}
	for _, files := range [][]string{
		{`require "b" declare { use = open }`, later},
		{`local name = "b" require(name) declare { use = open }`, later},
		{`declare { use = function() open() end }`, later},
		{later, `declare { use = open }`},
	} {
		if got := read(t, files...).String(); got != "" {
			t.Errorf("%q gave %s", files, got)
		}
	}
}

// greedy are programs of size n that would take far longer than n to follow in full.
var greedy = map[string]func(n int) string{
	"copying recursion": func(n int) string {
		return strings.Repeat(`do
			local function copy(to, keys, values)
				values = values or keys
				for k, v in pairs(keys) do
					if type(v) == "table" then to[k] = copy({}, v, values[k]) else to[k] = values[k] end
				end
				return to
			end
			local function check(target, path)
				path = path or {}
				for k, v in pairs(target) do check(v, copy({}, path)) end
			end`+withHandler("", "check { x = 10, { 1, { 2 } } }")+" end\n", n/10)
	},
	"doubling calls": func(n int) string {
		lines := []string{"function f0() end"}
		for i := 1; i <= n; i++ {
			lines = append(lines, fmt.Sprintf("function f%d(s) f%d(s .. 'a') f%[2]d(s .. 'b') end", i, i-1))
		}
		return withHandler(strings.Join(lines, "\n"), fmt.Sprintf("f%d ''", n))
	},
	"doubling values": func(n int) string {
		return withHandler("", "local t = { 1, 2 }"+strings.Repeat(" t = { t[x], t[x], a = t, b = t.a } t[x] = t[x][x]", n))
	},
	"one large function in many closures": func(n int) string {
		return fmt.Sprintf("for i = 1, %d do %s end", 10*n, withHandler("", strings.Repeat("print(i, x) ", 10*n)))
	},
	"a large table read often": func(n int) string {
		return withHandler(fmt.Sprintf("local t = {} for i = 1, %d do t[i] = t end", 20*n), strings.Repeat("print(t[x][x]) ", n))
	},
	"many misspellings": func(n int) string {
		var lines []string
		for i := range 5 * n {
			lines = append(lines, withHandler(fmt.Sprintf("name%d = 1", i), fmt.Sprintf("print(nmae%d)", i)))
		}
		return strings.Join(lines, "\n")
	},
}

// withinBudget allows a few steps for each node once the budget is spent.
func (h *host) withinBudget(t *testing.T, handlers int) {
	t.Helper()
	if most := smallestPool + (stepsPerHandler+4*mostOptions)*min(handlers, 100) + stepsPerHandler*handlers + 4*stepsPerNode*h.facts.nodes; h.total > most {
		t.Errorf("%d nodes took %d steps; the most is %d", h.facts.nodes, h.total, most)
	}
}

func TestReadingTakesLinearTime(t *testing.T) {
	for name, program := range greedy {
		t.Run(name, func(t *testing.T) {
			h := read(t, program(400), withHandler(`local function give(id) gain(id) end`, `give "kye"`))
			h.withinBudget(t, h.vm.Field(h.globals, lua.LString("handlers")).(*lua.LTable).Len())
			if last := h.found[len(h.found)-1].Error(); !slices.ContainsFunc(h.found, func(d *diag.Diagnostic) bool {
				return d.Error() == "b.lua:1: no item kye"
			}) {
				t.Errorf("the next handler was not followed; the last finding is %s", last)
			}
		})
	}
}

func TestRandomProgramsAreReadWithinTheBudget(t *testing.T) {
	for seed := range uint64(*programs) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			program := randlua.Program(seed)
			read(t, randlua.Prelude, "handlers[1] = function(...)\n"+program+"\nend").withinBudget(t, 1)
			read(t, randlua.Prelude, "pcall(function(...)\n"+program+"\nend)",
				"for _, v in pairs(_G) do if type(v) == 'function' then handlers[#handlers + 1] = v end end").withinBudget(t, 100)
		})
	}
}

var programs = flag.Int("programs", 150, "how many random programs to read")

func BenchmarkGreedyPrograms(b *testing.B) {
	for name, program := range greedy {
		for _, n := range []int{400, 1600} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for text := program(n); b.Loop(); {
					read(b, text)
				}
			})
		}
	}
}
