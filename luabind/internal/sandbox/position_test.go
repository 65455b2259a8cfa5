package sandbox

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestPositionsDifferWhenTheFutureMay(t *testing.T) {
	for body, same := range map[string]bool{
		`say "a" while true do say "b" end`:                                                        true,
		`local t = { say "a" } t[1] = { 0 } t[2] = t say "b" return t`:                             true,
		`local x = say "a" say "b"`:                                                                true,
		`local x = say "a" say "b" x = 1 return x`:                                                 true,
		`for i = 1, 3 do local x = say "a" print(x) end`:                                           true,
		`for _, x in ipairs { 1, 2 } do print(say "a") end`:                                        true,
		`local x = say "a" for i = 1, 2 do if i == 2 then print(x) end say "b" end`:                false,
		`local x = say "a"; (function() say "b" print(x) end)()`:                                   false,
		`local x = say "a" say "b" return function() return x end`:                                 false,
		`local x = say "a" say "b" return x`:                                                       false,
		`local t = { { [say "a"] = true } } say "b" return t`:                                      false,
		`local f do local x = say "a" f = function() return x end end say "b" f()`:                 false,
		`(function(...) say "b" return ... end)(say "a")`:                                          false,
		`local x = say "a" pcall(function() say "b" end) return x`:                                 false,
		`print(say "a" .. say "b")`:                                                                false,
		`local a = {} local b = say "a" == "1" and a or {} say "b" return a == b`:                  false,
		`local t = setmetatable({}, { say "a" }) say "b" return t`:                                 false,
		`if say "a" == "1" then say "b" else say "b" end`:                                          false,
		`local x = setmetatable({}, { __index = function() say "b" end }) print(say "a" .. x.any)`: false,

		`local f for i = 1, 2 do local x = 0 local g = function() return x end
			if i == 1 or say "a" == "1" then f = g end if i == 2 then say "b" x = 5 return f() end end`: false,
		`local mt = { __index = function() say "b" return function(o) return o.v end end }
			return setmetatable({ v = say "a" }, mt):m()`: false,
	} {
		g, names := newGame(t, handlerWith("", body)), &Names{}
		after := func(answer string) [2]string {
			task := g.Start(g.handler())
			defer task.Stop()
			for _, given := range []string{"", answer} {
				if done, err := task.Resume(lua.LString(given)); done {
					t.Fatalf("%s ended: %v", body, err)
				}
			}
			site, locals := g.Position(names)
			return [2]string{site, locals}
		}
		if one, two := after("1"), after("2"); one[0] == "" || (one == two) != same {
			t.Errorf("%s:\n%q\n%q", body, one, two)
		}
	}
}

func TestThereIsNoPositionWhileGoHoldsState(t *testing.T) {
	for _, body := range []string{
		`table.sort({ 1, 2, 3 }, function() say "a" end)`,
		`for word in ("a b"):gmatch "%a" do say(word) end`,
	} {
		g := newGame(t, handlerWith("", body))
		task := g.Start(g.handler())
		_, err := task.Resume()
		if site, _ := g.Position(&Names{}); site != "" || err != nil {
			t.Errorf("%s: got %q, %v", body, site, err)
		}
		task.Stop()
	}
}
