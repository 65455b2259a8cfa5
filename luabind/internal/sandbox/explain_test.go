package sandbox

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
)

func TestErrorsNameTheAuthorsLineAndTheLikelyFix(t *testing.T) {
	const notText = "say expects a string as argument 1, got the number 42"
	expectMistakes(t, []mistakeCase{
		{"", `sya "hi"`, `unknown global "sya"`, `did you mean "say"?`},
		{"local lantern = 1", `print(lantren)`, `unknown global "lantren"`, `did you mean "lantern"?`},
		{"", `print(os.time())`, `unknown global "os"`, "there is no os library: " + noOutside},
		{"", `string.uper("x")`, "attempt to call field 'uper' (a nil value)", `did you mean "upper"?`},
		{"", `hero:sya "x"`, "attempt to call method 'sya' (a nil value)", `did you mean "say"?`},
		{"", `print(("x"):revrse())`, "attempt to call method 'revrse' (a nil value)", `did you mean "reverse"?`},
		{"", `math.round(1)`, "attempt to call field 'round' (a nil value)", "write math.floor(x + 0.5)"},
		{"local t = { door = { size = 1 } }", `print(t.door.szie + 1)`, "attempt to perform arithmetic on field 'szie' (a nil value)", `did you mean "size"?`},
		{"", `local t = { door = {} } print(t.dor.size)`, "attempt to index field 'dor' (a nil value)", `did you mean "door"?`},
		{"", `local t = { size = 1 } print(t.szie > 1)`, "attempt to compare number with nil", `did you mean "size"?`},
		{"", `local t = { name = "" } print("a" .. t.nmae .. "b")`, "attempt to concatenate field 'nmae' (a nil value)", `did you mean "name"?`},
		{"", `local t = { door = {} } t.dor.size = 1`, "attempt to index field 'dor' (a nil value)", `did you mean "door"?`},
		{"", `local t = { size = 1 } print(t.szie % 2)`, "attempt to perform arithmetic on field 'szie' (a nil value)", `did you mean "size"?`},
		{"", `local t = { keys = {} } print(#t.kyes)`, "attempt to get length of field 'kyes' (a nil value)", `did you mean "keys"?`},
		{"", `local t = { keys = {} } ipairs(t.kyes)`, "bad argument #1 to 'ipairs' (table expected, got nil)", `did you mean "keys"?`},
		{"", `print("a" + "b")`, "attempt to perform arithmetic on a string value", "join strings with .. instead of +"},
		{"", `for _ in hero do end`, "attempt to call a table value", "write pairs(hero) or ipairs(hero) to loop over a table"},
		{"", `local t = {} t[""]()`, "attempt to call field '' (a nil value)", ""},
		{"", `say(42)`, notText, ""},
		{"", `return say(42)`, notText, ""},
		{"", `return hero:say(42)`, notText, ""},
		{"", `return speak(42)`, notText, ""},
		{"", `guarded(say, 42)`, notText, ""},
		{"", `nested(function() return say(42) end)`, notText, ""},
		{"", `picky()`, "no such verb", ""},
		{"local function check() error('bad', 2) end", `check()`, "bad", ""},
		{"", `error({})`, "error raised with a table value", ""},
		{"", `nested(function() say "x" end)`, "this function cannot wait", ""},
	})
}

func TestAnUnknownGlobalWhileLoading(t *testing.T) {
	_, err := output("a.lua", "if missing then end\npritn 'x'")
	want := "a.lua:2: attempt to call global 'pritn' (a nil value)\n  2 | pritn 'x'\n  hint: did you mean \"print\"?"
	if got := diag.Detail(err); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAGlobalSetToNilIsKnown(t *testing.T) {
	g := newGame(t, handlerWith("cheat = nil", "print(cheat, _G.other)"))
	if err := g.play(); err != nil {
		t.Fatal(err)
	}
	g.expectPrinted(t, "nil\tnil")
}

func TestAnEarlierTailCallIsNotBlamed(t *testing.T) {
	g := newGame(t, handlerWith("", `return say "fine"`))
	if err := g.play(); err != nil {
		t.Fatal(err)
	}
	_, err := g.Call(g.Field(g.env, lua.LString("run")), g.Field(g.env, lua.LString("picky")))
	if got := diag.Detail(err); got != "no such verb" {
		t.Errorf("got %q", got)
	}
}

func TestFieldLine(t *testing.T) {
	chunk, err := Compile("f.lua", []byte("room 'a'\n{\n name = 'x',\n thing 'b' { name = 'y',\n with = {\n oil = 1 } } }"))
	if err != nil {
		t.Fatal(err)
	}
	for call, want := range map[fieldOfCall]int{{1, "name"}: 3, {2, "name"}: 3, {4, "name"}: 4, {4, "with.oil"}: 6, {2, "with"}: 2} {
		if got := chunk.FieldLine(call.callLine, call.field); got != want {
			t.Errorf("%v is at line %d, want %d", call, got, want)
		}
	}
}

func TestPrompt(t *testing.T) {
	var out, problems strings.Builder
	failures, err := Console{Output: &out, Errors: &problems}.Prompt(strings.NewReader(
		"1 + 1\nfunction f(a)\n  return a, 'x'\nend\nf(3)\n\n1 +\n2\nx = nil + 1\n= 2^10\nif x then"))
	wantProblems := "stdin:1: attempt to perform arithmetic on a nil value\n  1 | x = nil + 1\n" +
		"stdin:1: missing 'end' to close the 'if' that opens at line 1\n  1 | if x then\n  hint: the file ends at line 1 with it still open\n"
	if err != nil || failures != 2 || out.String() != "2\n3\tx\n3\n1024\n" || problems.String() != wantProblems {
		t.Errorf("got %d, %v, %q and\n%s", failures, err, out.String(), problems.String())
	}
}

func TestAGlobalThatIsStillToBeDefinedIsNamed(t *testing.T) {
	compile := func(name, text string) *Chunk {
		chunk, err := Compile(name, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return chunk
	}
	later := []*Chunk{
		compile("a.lua", "local greet greet = 1 function other() Config = 1 end"),
		compile("lib/words.lua", "function greet() end if true then Config = {} end"),
	}
	const require = `lib/words.lua has not loaded yet; write require "lib.words" above this line`
	for text, want := range map[string]string{
		"greet()":               require,
		"print(Config.size)":    require,
		"f()\nfunction f() end": "it is defined only at line 2; move the definition above this line",
		"pritn()":               `did you mean "print"?`,
	} {
		vm := New(Options{Scripts: func() []*Chunk { return later }})
		_, err := vm.Call(vm.Load(compile("game.lua", text), vm.NewEnv(vm.Builtins())))
		if vm.Close(); err == nil || diag.From(err)[0].Hint != want {
			t.Errorf("%s gave %s", text, diag.Detail(err))
		}
	}
}

func TestAnObjectMadeAtLoadIsToldOfClassesOverState(t *testing.T) {
	const class = "local C = {} C.__index = C function C:add() self.n = 1 end function C:log() self.lines[1] = 1 end local c = setmetatable({ lines = {} }, C)"
	for _, body := range []string{"c:add()", "c:log()", "c.n = 1"} {
		if err := newGame(t, handlerWith(class, body)).play(); err == nil || diag.From(err)[0].Hint != objectHint {
			t.Errorf("%s gave %s", body, diag.Detail(err))
		}
	}
}

func TestAnErrorInTheLibraryIsLaidAtTheGamesCopyOfAModule(t *testing.T) {
	g := &game{VM: New(Options{IsLibrary: func(file string) bool { return file == "library.lua" }})}
	defer g.Close()
	g.env = g.NewEnv(g.Builtins())
	g.load(t, "ui/bar.lua", "bar = {}", g.env)
	g.load(t, "ui/theme.lua", "-- Out of date.\ntheme = {}", g.env)
	g.load(t, "library.lua", "function handler()\n theme.choose() end", g.env)
	want := "ui/theme.lua:2: attempt to call field 'choose' (a nil value)\n  2 | theme = {}\n  hint: this happened in library.lua:2, which"
	if got := diag.Detail(g.play()); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}
