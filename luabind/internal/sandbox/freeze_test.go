package sandbox

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
)

func TestHandlersCannotChangeWhatLoadingMade(t *testing.T) {
	const unsaved = ": the change would not be saved"
	table := func(declarations, body, path, name string) mistakeCase {
		return mistakeCase{declarations, body, `a handler cannot change "` + path + `", a table made at load` + unsaved,
			"declare it with state { " + name + " = {} } and use state." + name}
	}
	const counter, declareCount = `a handler cannot change the file-level local "count"` + unsaved, "declare it with state { count = 3 } and use state.count"
	const global, declareScore = `a handler cannot change the global "score"` + unsaved, "declare it with state { score = 0 } and use state.score"
	expectMistakes(t, []mistakeCase{
		{"local count = 3", "count = count + 1", counter, declareCount},
		{"local count = 3", "local a; a, count = 1, 2", counter, declareCount},
		{"local count = 3", "pcall(function() count = 1 end)", counter, declareCount},
		{"score = 0", "score = 1", global, declareScore},
		{"score = 0", "_G.score = 1", global, declareScore},
		{"score = 0", `rawset(_G, "score", 1)`, global, declareScore},
		{"", "score = 1", global, "declare it with state { score = false } and use state.score, or write 'local score' if it is needed only here"},
		table("local seen = {}", "seen.door = true", "seen", "seen"),
		table("local t = { doors = { {} } }", "t.doors[1].open = true", "t.doors[1]", "t"),
		table("local seen = {}", "table.insert(seen, 1)", "seen", "seen"),
		table("local seen = { 1 }", "table.remove(seen)", "seen", "seen"),
		table("local t = { seen = { 2, 1 } }", "table.sort(t.seen)", "t.seen", "seen"),
		table("local seen = {}", "setmetatable(seen, {})", "seen", "seen"),
		table("local seen = {}", "rawset(seen, 1, 1)", "seen", "seen"),
		table("local t = { [{}] = 1 }", "local key = next(t) key.x = 1", "key", "key"),
		table("", "string.shout = 1", "string", "string"),
		table("", `local meta = getmetatable("") meta.x = 1`, "meta", "meta"),
		{"local seen = {}", "append(seen)", "a handler cannot change a table made at load" + unsaved, "declare it with state { name = {} } and use state.name"},
		{`local word = ("a b"):gmatch("%a")`, "word()", "a handler cannot advance an iterator made at load" + unsaved, "call gmatch inside the handler"},
	})
}

func TestHandlersMayChangeWhatTheyMake(t *testing.T) {
	g := newGame(t, handlerWith("local proxy = setmetatable({}, { __newindex = function(_, k, v) print(k, v) end })",
		`local n, t = 0, {} local function add() n = n + 1 t[n] = n end add() say "x" add() proxy.sum = t[1] + t[2]`))
	if err := g.play(); err != nil {
		t.Fatal(err)
	}
	g.expectPrinted(t, "sum\t3")
}

func TestEveryStoreIntoAnOwnedTableIsSeen(t *testing.T) {
	g := newGame(t, handlerWith("", `local t = ... t.b = 1 rawset(t, "a", 2) table.insert(t, 4) table.insert(t, 3) table.sort(t) table.remove(t)
		for k, v in pairs(t) do print(k, v) end print(pcall(setmetatable, t, {}))`))
	live, seen := g.State().NewTable(), ""
	g.Own(live, func(L *lua.LState, key, value lua.LValue) lua.LValue {
		if seen += " " + ToString(L, key) + "=" + ToString(L, value); key == lua.LString("b") {
			return lua.LString("copy")
		}
		return value
	})
	if err := g.play(live); err != nil {
		t.Fatal(diag.Detail(err))
	}
	if want := " b=1 a=2 1=4 2=3 1=3 2=4 2=nil"; seen != want {
		t.Errorf("saw %q, want %q", seen, want)
	}
	g.expectPrinted(t, "1\t3|a\t2|b\tcopy|false\ta table in state cannot have a metatable")
	g.Disown([]*lua.LTable{live})
	if seen = ""; g.play(live) != nil || seen != "" {
		t.Errorf("saw %q after Disown", seen)
	}
}

func TestAHandlerPrintsTheSameEachTime(t *testing.T) {
	g := newGame(t, handlerWith("local old = {} tostring(old)", "local t = {} print(t, print, t, old)"))
	for range 2 {
		if err := g.play(); err != nil {
			t.Fatal(err)
		}
		g.expectPrinted(t, "table: #2\tfunction: #3\ttable: #2\ttable: #1")
	}
}
