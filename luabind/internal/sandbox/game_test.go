package sandbox

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"go.uber.org/goleak"

	"tallow/core/diag"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const testLibrary = `
function say(text) return speak(text) end
function run(fn) return fn() end
function guarded(fn, ...) local ok, problem = pcall(fn, ...) if not ok then error(problem, 0) end end
function append(list) list[#list + 1] = 1 end
function picky() error("no such verb", 2) end
hero = { say = function(self, text) return say(text) end }`

// A game is a frozen VM with a small library, whose script defines a function `handler`.
type game struct {
	*VM
	env     *lua.LTable
	printed []string
}

func newGame(t testing.TB, script string) *game {
	t.Helper()
	g := &game{}
	g.VM = New(Options{
		Print:     func(line string) { g.printed = append(g.printed, line) },
		IsLibrary: func(file string) bool { return file == "library.lua" },
	})
	t.Cleanup(g.Close)
	api := g.NewEnv(g.Builtins())
	for name, fn := range map[string]lua.LGFunction{
		"speak": func(L *lua.LState) int { String(L, 1, "say"); return push(L, Block(L)...) },
		"win":   func(L *lua.LState) int { Abort(L, won); return 0 },
		"nested": func(L *lua.LState) int {
			if _, err := g.Call(L.Get(1)); err != nil {
				Raise(L, diag.From(err)[0])
			}
			return 0
		},
	} {
		api.RawSetString(name, g.State().NewFunction(fn))
	}
	g.env = g.NewEnv(api)
	g.load(t, "library.lua", testLibrary, api)
	g.load(t, "game.lua", script, g.env)
	g.Freeze()
	return g
}

var won = &diag.Diagnostic{File: "-", Message: "won"}

func (g *game) load(t testing.TB, name, script string, env *lua.LTable) {
	t.Helper()
	chunk, err := Compile(name, []byte(script))
	if err == nil {
		_, err = g.Call(g.Load(chunk, env))
	}
	if err != nil {
		t.Fatal(diag.Detail(err))
	}
}

func (g *game) handler() lua.LValue { return g.env.RawGetString("handler") }

// play runs the handler to its end, answering each wait with "answer".
func (g *game) play(args ...lua.LValue) error {
	for task := g.Start(g.handler(), args...); ; {
		if done, err := task.Resume(lua.LString("answer")); done {
			return err
		}
	}
}

func (g *game) expectPrinted(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(g.printed, "|"); got != want {
		t.Errorf("printed %q, want %q", got, want)
	}
	g.printed = nil
}

// handlerWith puts declarations on line 1 and body on line 3.
func handlerWith(declarations, body string) string {
	return declarations + "\nfunction handler(...)\n  " + body + "\nend"
}

type mistakeCase struct{ declarations, body, message, hint string }

func expectMistakes(t *testing.T, cases []mistakeCase) {
	t.Helper()
	for _, c := range cases {
		want := &diag.Diagnostic{File: "game.lua", Line: 3, Source: c.body, Message: c.message, Hint: c.hint}
		if got := diag.Detail(newGame(t, handlerWith(c.declarations, c.body)).play()); got != want.Detail() {
			t.Errorf("got:\n%s\nwant:\n%s", got, want.Detail())
		}
	}
}
