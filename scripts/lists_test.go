package scripts_test

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

// Tables outlive an action while they are only appended to. A player who restores after every
// command never meets one that has.
func TestListsInStateDoNotDependOnTheirPast(t *testing.T) {
	const script = `state { log = {}, book = { ['a"['] = { "]," }, inner = { pages = {} }, n = 0, z = { x = 1 } } }
	local changes = {
		function() table.insert(state.log, "a,\"]") end,
		function() state.log[#state.log + 1] = { n = #state.log, tags = {} } end,
		function() table.insert(state.book.inner.pages, 1 / 0) table.insert(state.book['a"['], "\255") end,
		function() for i = 1, 12 do table.insert(state.book.inner.pages, i) end end,
		function() table.insert(state.log, true) say "Between." table.insert(state.log, false) end,
		function() table.insert(state.log, "lost") error "undone" end,
		function() table.insert(state.book.z, 1) end,
		function() state.book.n = state.book.n + 1 end,
		function() table.insert(state.log, 1, "first") end,
		function() table.remove(state.log) end,
		function() if type(state.log[#state.log]) == "table" then table.insert(state.log, state.log[#state.log]) end end,
		function() local last = state.log[#state.log] if type(last) == "table" then table.insert(last.tags, last.n) end end,
		function() local old = state.log state.log = {} table.insert(old, "stray") end,
	}
	room "r" { map = "@p", thing "x" { at = "p", name = function() return "x" .. #state.log end,
		use = function() changes[tonumber(ask "Which?")]() say(#state.log .. " " .. #state.book.inner.pages) end } }`
	dice := rand.New(rand.NewPCG(1, 2))
	for range 6 {
		steady, restored := play(t, filesOf(script)), play(t, filesOf(script))
		for range 60 {
			which := strconv.Itoa(1 + dice.IntN(5+8*dice.IntN(2)))
			same(t, steady.do("use x", which), restored.do("use x", which))
			same(t, lasting(steady), lasting(restored))
			moment := restored.moment()
			restored = play(t, filesOf(script))
			restored.do("/restore " + moment)
		}
	}
}
