package solve_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tallow/core/solve"
)

// hall returns a game of one room, with the given declarations before it and members in it.
// The goal wins if state.done is true.
func hall(before, members string) string {
	return `game { id = "hall", start = "hall" } state { done = false, n = 0 } ` + before + `
room "hall" { map = [[
    ###########
    #@..a.#..g#
    #...b.D...#
    #...c.#...#
    ###########]],
  thing "goal" { at = "g", use = function() if state.done then win "end" end end },
  ` + members + ` }`
}

// lever is hall with one thing to use.
func lever(handler string) string {
	return hall("", `thing "lever" { at = "a", use = function() `+handler+` end }`)
}

func timedDoor(seconds string) string {
	return hall(`state { open = false } timer "shut" { run = function() state.open = false end }`, `
  thing "lever" { at = "a", use = function() state.open = true; timers.shut:start(`+seconds+`) end },
  thing "button" { at = { 8, 4 }, use = function() state.open = true end },
  thing "bell" { at = { 2, 4 }, use = function() state.done = true end },
  thing "door" { at = "D", solid = function() return not state.open end }`)
}

func patrolled(sight string) string {
	return `game { id = "yard", start = "yard" }
room "yard" { map = [[
    #######################
    #@.......###.###.....g#
    ####.#############.####
    ####p.............q####
    ########.###.##########
    #######################]],
  actor "guard" { at = "q", patrol = { "p", "q" }, sight = ` + sight + `, on_see = function() lose "caught" end },
  thing "goal" { at = "g", use = function() win "through" end } }`
}

// repeated joins a format filled in with each number from first up to end.
func repeated(format string, first, end int) string {
	var out strings.Builder
	for n := first; n < end; n++ {
		fmt.Fprintf(&out, format, n)
	}
	return out.String()
}

type example struct {
	source string
	// want is the start of the headline, and then other texts that the report must hold.
	want []string
}

func check(t *testing.T, examples map[string]example) {
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			report := solved(t, load(t, e.source)).String()
			if !strings.HasPrefix(report, e.want[0]) || slices.ContainsFunc(e.want, func(text string) bool { return !strings.Contains(report, text) }) {
				t.Errorf("want %q in\n%s", e.want, report)
			}
		})
	}
}

func want(texts ...string) []string { return texts }

func TestCellarAndItsFaults(t *testing.T) {
	check(t, map[string]example{
		"as it is": {cellar(t), want("proved", "> look painting\n> use chest\n> Turn the dials\n> ember\n")},
		"wasted oil": {cellar(t, `oil = "It isn't rusty, it's locked."`, `oil = function() consume "oil" end`),
			want("dead end", "\n\n> take oil\n> use oil on gate\n# ^ after this move, no win remains\n")},
		"lamp walled off": {cellar(t, "#l..o..#......#\n    #......#", "#l#.o..#......#\n    ##.....#"),
			want("unwinnable: no route", "rooms: vault", "items: lit_lamp, lamp", "endings: treasure")},
		"word never known": {cellar(t, "state.knows_word = true", ""), want("unwinnable: the only wins need a lucky guess", "> ember")},
		"rare error": {cellar(t, `say "The dials spin back."`, `if state.knows_word then sya "Oh." end`),
			want("script error: game.lua:", "sya", "> look painting", "> Turn the dials\n>\n# ^ this move fails")},
		"key behind a one-way exit": {cellar(t, `exit "stairs" { at = "S", to = "cellar" },`, "", `to = "vault" }`, `to = "vault", arrive = "S" }, item "key" { at = { 12, 2 } }`,
			`if choose`, `if not has "key" or choose`), want("dead end: no win remains after walk stairs")},
		"too dark to find the oil": {cellar(t, "and 6 or 3", "and 6 or { clear = 0, dim = 0 }"), want("unwinnable")},
	})
}

func TestPromptsInLoops(t *testing.T) {
	check(t, map[string]example{
		"a menu with a way out": {lever(`repeat local c = choose { "A", "B", "Bye" }
			if c == 1 then state.n = 1 elseif c == 2 and state.n == 1 then state.done = true end until c == 3`), want("proved", "> A\n> B\n> Bye\n")},
		"a menu with none": {lever(`if choose { "Fine", "Trap" } == 2 then while true do choose { "Help", "Let me out" } end end state.done = true`),
			want("dead end", "> Trap")},
		"a last question before a loss": {lever(`if choose { "Fine", "Quiz" } == 2 then for _ = 1, 3 do choose { "Er", "Um" } end lose "quiz" end state.done = true`),
			want("proved")},
		"only a guess leaves": {lever(`if choose { "Fine", "Guess" } == 2 then repeat until wordle.play { answer = "x", known = false } end state.done = true`),
			want("dead end")},
		"locals count": {lever(`local n = 0; while choose { "More", "Stop" } == 1 and n < 5 do n = n + 1 end state.done = state.done or n == 4`),
			want("proved", "> More\n> More\n> More\n> More\n> Stop\n")},
		"locals with no bound": {lever(`local n = 0; while choose { "More", "Stop" } == 1 do n = n + 1 end state.done = true`), want("inconclusive", "asks in a loop")},
		"in a pcall, with a table": {lever(`local said = {}
			pcall(function() repeat said[choose { "A", "B" }] = true until said[1] and said[2] end) state.done = true`), want("proved")},
		"a lock of four digits": {lever(`local c = ""; for _ = 1, 4 do c = c .. choose { "1", "2", "3", "4", "5", "6", "7", "8" } end state.done = c == "8731"`), want("proved")},
		"waits for ever":        {lever(`while not state.done do wait(1) end`), want("script error", "waited")},
	})
}

func TestCountersAndChance(t *testing.T) {
	check(t, map[string]example{
		"a long count":             {lever(`state.n = math.min(state.n + 1, 100); state.done = state.n == 100`), want("proved")},
		"a trap far up a count":    {lever(`state.n = math.min(state.n + 1, 90); state.done = state.n < 90`), want("dead end")},
		"a count with no bound":    {lever(`state.n = state.n + 1; state.done = true`), want("proved")},
		"a product with no bound":  {lever(`state.n = state.n * 1 + 1; state.done = true`), want("inconclusive: state.n takes more than 1100 values")},
		"a trap beyond the budget": {lever(`state.n = state.n + 1; state.done = state.n < 5000`), want("inconclusive: state.n takes more than 1100 values")},
		"a win beyond the budget":  {lever(`state.n = state.n + 1; state.done = state.n > 5000`), want("inconclusive")},
		"a roll that wins":         {lever(`if math.random(20) == 17 then state.done = true end`), want("proved", "> /seed ")},
		"a roll that ruins":        {lever(`if state.n == 0 then state.n = math.random(6); state.done = state.n ~= 4 end`), want("dead end", "> /seed ")},
		"rolling until it differs": {lever(`local r; repeat r = math.random(3) until r ~= 1; state.done = r == 3`), want("proved")},
		"a fraction":               {lever(`state.done = math.random() * 2 < 1`), want("inconclusive", "computes with a fraction", "> /seed ")},
		"a fraction compared":      {lever(`if math.random() < 0.001 then state.done = true end`), want("proved", "> /seed ")},
		"a fraction that ruins":    {lever(`if state.n == 0 then state.n = 1; state.done = 0.999 > math.random() end`), want("dead end")},
		"a fraction kept":          {lever(`local roll = math.random; local r = roll(); state.done = math.random() < 0.5 and r < 0.9`), want("proved")},
		"a dial that wraps":        {lever(`state.n = (state.n + 1) % 360; state.done = state.n == 1`), want("proved")},
		"a dial beyond the budget": {lever(`state.n = (state.n + 1) % 5000; state.done = state.n == 1`), want("inconclusive")},
		"a count past its moment":  {lever(`state.n = state.n + 1; state.done = state.n == 2`), want("dead end", "> use lever\n> use lever\n> use lever\n#")},
		"one in a million":         {lever(`state.done = math.random(1e6) == 777`), want("inconclusive", "no way to win was found")},
		"a seed of its own":        {lever(`math.randomseed(1); state.done = math.random(2) == 1`), want("inconclusive", "randomseed")},
		"a roll at the start":      {hall("", `on_enter = function() state.done = math.random(9) ~= 5 end`), want("dead end", "> /new ")},
	})
}

func TestTablesInState(t *testing.T) {
	signs := repeated(`item "i%[1]d" { at = "c", look = function() say(state.t[%[1]d] and "Again." or "New."); state.t[%[1]d] = true end },`, 0, 20)
	table := func(members, handler string) string {
		return hall(`state { t = { x = 1 } }`, members+`thing "lever" { at = "a", use = function() `+handler+` end }`)
	}
	check(t, map[string]example{
		"many flags":       {table(signs, `state.done = state.t[7] and state.t.x == 1 or false`), want("proved", "> look i7\n")},
		"a trap in one":    {table(signs, `state.done = not state.t[7]`), want("dead end", "> look i7\n")},
		"counted as whole": {table(strings.Split(signs, `item "i5"`)[0], `state.done = #state.t >= 0`), want("proved")},
		"by another name":  {table("", `local s = state; s.t.x = nil; state.done = next(s.t) == nil and type(s.t) == "table"`), want("proved")},
		"nested later":     {table("", `if state.t.y then state.t.y.z = true; state.done = state.t.y.z else state.t.y = {} end`), want("proved")},
		"a bad store":      {table("", `state.t.f = print`), want("script error", "cannot hold")},
		"a list":           {table("", `if #state.t < 3 then table.insert(state.t, choose { "A", "B" }) end state.done = table.concat(state.t) == "121"`), want("dead end", "> B\n")},
	})
}

func TestAHandlerThatCountsManyFlags(t *testing.T) {
	flags := repeated(`item "i%[1]d" { at = "c", look = function() state.t[%[1]d] = true end, take = "No." },`, 0, 20)
	tally := func(before, after string) string {
		return hall(`state { t = {} }`, flags+`thing "tally" { at = "a", use = function() `+before+`
			local n = 0; for i = 0, 19 do if state.t[i] then n = n + 1 end end `+after+` end }`)
	}
	check(t, map[string]example{
		"to win":         {tally("", `state.done = n >= 19`), want("proved", "> use tally\n")},
		"and overshoots": {tally("", `state.done = n == 17`), want("dead end: no win remains after look")},
		"and fails":      {tally("", `state.done = true; if n == 13 and state.t[0] then error "unlucky" end`), want("script error", "unlucky")},
		"only the once":  {tally(`if state.n == 1 then return end state.n = 1`, `state.done = n >= 19`), want("dead end", "\n\n> use tally\n")},
	})
}

func TestAWalkAsksOnlyTheDoorsOnItsWay(t *testing.T) {
	doors := repeated(`thing "d%[1]d" { at = { %[1]d + 1, 3 }, solid = function() return not state.open[%[1]d] end, use = function() state.open[%[1]d] = true end },`, 0, 20)
	row := strings.Repeat(".", 20)
	report := solved(t, load(t, `game { id = "doors", start = "r" } state { open = {} }
		room "r" { map = "@`+row+`\n.`+row+`\n.`+row+`", `+doors+` actor "man" { at = { 5, 1 }, talk = function(self) self:walk { 9, 1 }; win() end } }`))
	if report.Verdict != solve.Proved || report.Work.Paths > 1000 {
		t.Error(report)
	}
}

func TestTimeAndGuards(t *testing.T) {
	guard := func(sight, handler string) string {
		return hall("", `on_enter = function() state.done = true end,
			actor "guard" { at = { 8, 4 }, sight = `+sight+`, on_see = function() `+handler+` end }`)
	}
	check(t, map[string]example{
		"a timer that can be beaten": {timedDoor("1"), want("proved", "> use bell\n> use lever\n")},
		"a timer that cannot":        {timedDoor("0.1"), want("unwinnable")},
		"a timer to wait for": {hall(`timer "bus" { run = function() state.done = true end }`,
			`thing "bell" { at = "a", use = function() timers.bus:start(30) end }`), want("proved", "> wait 30\n")},
		"a timer of hours": {hall(`timer "bus" { run = function() state.done = true end }`,
			`on_enter = function() timers.bus:start(4000) end`), want("proved", "> wait 3600\n> wait 400\n")},
		"a patrol seen through a gap": {`game { id = "gap", start = "r" } room "r" { map = "@..#.......", fog = { clear = 3, dim = 3 },
			actor "cat" { at = { 9, 1 }, patrol = { { 9, 1 }, { 5, 1 } }, look = function() win "seen" end } }`, want("proved")},
		"a timer that ruins": {hall(`timer "rot" { run = function() state.done = false end }`,
			`on_enter = function() state.done = true; timers.rot:start(90) end`), want("dead end", "> wait 90\n")},
		"a ticking clock": {hall(`timer "tick" { run = function() state.n = 1 - state.n; timers.tick:start(0.4) end }`,
			`on_enter = function() timers.tick:start(0.4) end, thing "tide" { at = "c", use = function() state.done = state.done or state.n == 1 end }`), want("proved")},
		"a guard who sees the door": {guard("2", `lose "caught"`), want("unwinnable")},
		"a guard to walk round":     {guard("0.5", `lose "caught"`), want("proved")},
		"a guard who robs":          {guard("0.5", `state.done = false`), want("dead end")},
		"a patrol to slip past":     {strings.Replace(patrolled("1.2"), "########.###.##########", "########.###.##########\n    ########.###.##########", 1), want("proved")},
		"a patrol cut in two":       {gated(`actor "cat" { at = { 9, 1 }, patrol = { { 9, 1 }, "d" }, ` + pet + ` }`), want("dead end")},
		"a patrol on one side":      {gated(`actor "cat" { at = "d", patrol = { { 3, 1 }, "d" }, ` + pet + ` }`), want("proved")},
		"a patrol that sees all":    {patrolled("9"), want("unwinnable")},
	})
}

func TestHeroesOfTwoPacesSlipPastAPatrol(t *testing.T) {
	source := strings.NewReplacer(
		"########.###.##########", "########.###.##########\n    ########.###.##########",
		`start = "yard"`, `start = "yard", hero = "ann"`,
		`thing "goal"`, `actor "ann" { at = "@" }, actor "bob" { at = { 3, 2 }, speed = 5, playable = function() return false end }, thing "goal"`,
	).Replace(patrolled("1.2"))
	// With so few nodes, real ticks cannot settle it.
	if report := solvedWith(t, load(t, source), solve.Options{Nodes: 20_000}); report.Verdict != solve.Proved {
		t.Error(report)
	}
}

// gated is a corridor with a gate that a lever shuts for good. pet wins once it is shut.
func gated(members string) string {
	return `game { id = "gated", start = "r" } state { led = false, open = true }
room "r" { map = "c@.d.G...", thing "gate" { at = "G", solid = function() return not state.open end },
  thing "lever" { at = "c", use = function() state.open = false end }, ` + members + ` }`
}

const pet = `use = function() if not state.open then win "purr" end end`

func TestFollowers(t *testing.T) {
	const pen = `state { led = false } room "pen" { map = "@..S", exit "out" { at = "S", to = "hall", when = function() return state.n == 0 end } }`
	dog := func(more string) string {
		return hall(pen, `exit "in" { at = "c", to = "pen" },
			actor "dog" { at = "a", follow = function() return state.led end, talk = function(self)
				if self.room == "pen" then state.done = true end `+more+` end, use = function() state.led = not state.led end }`)
	}
	check(t, map[string]example{
		"is led to another room": {dog(""), want("proved", "> use dog\n> walk in\n", "> talk dog\n")},
		"is shut out": {gated(`actor "dog" { at = "d", follow = function() return state.led end, look = function() state.led = not state.led end, ` + pet + ` }`),
			want("dead end")},
		"is left behind by a jump": {gated(`actor "dog" { at = "d", follow = true, ` + pet + ` },
			thing "ring" { at = { 3, 1 }, solid = false, use = function() state.open = false; hero:move { 9, 1 } end }`), want("dead end: no win remains after use ring")},
		"is asked where it is": {dog(`if self:is_at { 2, 1 } then say "Sit." end`), want("proved")},
	})
}

func TestWhatIsNotModelledIsNamed(t *testing.T) {
	check(t, map[string]example{
		"the date":         {lever(`state.done = today() ~= "2031-01-01"`), want("inconclusive", "depends on the date")},
		"the hero's tile":  {lever(`state.done = hero:is_at { 6, 2 }`), want("proved", "> walk 6 2\n> use lever\n")},
		"a known tile":     {hall("", `thing "mat" { at = "b", solid = false, on_step = function() state.done = hero.x == 5 end }`), want("proved")},
		"a question typed": {lever(`state.done = ask "Who?" == "me"`), want(`inconclusive: screen "ask" declares no outcomes`)},
		"a screen with outcomes": {hall(`screen "dice" { outcomes = { "lost", "won" } }`,
			`thing "table" { at = "a", use = function() state.done = screens.dice:play() == "won" end }`), want("proved", "> won\n", `screen "dice" ends only in`)},
	})
}

func TestErrorsOutsideHandlers(t *testing.T) {
	broken := func(field string) string {
		return hall("", `thing "lever" { at = "a", use = function() state.done = true; state.n = 1 end },
			thing "odd" { at = "c", `+field+` = function() if state.n == 1 then error "oops" end return "gate" end }`)
	}
	check(t, map[string]example{
		"sprite": {broken("sprite"), want("script error", "oops", "> use lever\n# ^")},
		"solid":  {broken("solid"), want("script error", "oops")},
		"name":   {broken("name"), want("script error", "oops")},
		"only as the game is won": {strings.Replace(strings.Replace(broken("sprite"), "; state.n = 1", "", 1), `then win`, `then state.n = 1; win`, 1),
			want("script error", "oops")},
	})
}

func TestThingsThatMove(t *testing.T) {
	check(t, map[string]example{
		"a crate pushed into the doorway": {hall("", `on_enter = function() state.done = true end,
			thing "crate" { at = "b", use = function(self) self:move "D" end }`), want("dead end: no win remains after use crate")},
		"a trapdoor on the shortest way": {hall("", `on_enter = function() state.done = true end,
			thing "trap" { at = "b", solid = false, on_step = function() lose "fell" end }`), want("proved", "> walk ")},
		"a gift put down where the hero talks from": {hall(`item "gift" {}`, `actor "cat" { at = "b", topics = { topic "gift" { reply = function()
			items.gift:move(hero); state.done = items.gift:is_at { 6, 3 } end } } }`), want("proved", "> walk 6 3\n> talk cat\n")},
		"an actor who comes to the hero": {hall("", `actor "cat" { at = "c", look = function(self) self:walk(hero); state.done = true end }`), want("proved")},
	})
}

func TestBudgetsAndInterruption(t *testing.T) {
	game := load(t, largeGame{}.source())
	cancelled, cancel := context.WithCancel(t.Context())
	defer cancel()
	for want, options := range map[string]solve.Options{"--max-paths": {Paths: 300}, "--max-nodes": {Nodes: 300}} {
		if report := must(solve.Solve(t.Context(), game, options)); report.Verdict != solve.Inconclusive || !strings.Contains(report.Headline(), want) {
			t.Errorf("want %s: %s", want, report.Headline())
		}
	}
	report := must(solve.Solve(cancelled, game, solve.Options{Progress: func(solve.Work) { cancel() }}))
	if report.Headline() != "inconclusive: the search was interrupted" {
		t.Error(report.Headline())
	}
}

func TestFromAMomentOfPlay(t *testing.T) {
	patched := cellar(t, `gain "lit_lamp"`, `gain "lit_lamp"; state.lit = true`, `knocks = 0,`, `knocks = 0, lit = false,`, `if not has "lit_lamp" then return`, `if not state.lit then return`)
	opening := []string{"take oil", "use gate", "walk lamp", "use oil on lamp", "talk monk", "gate", "Goodbye", "walk stairs", "walk painting", "look painting", "use chest", "1", "flame", "ember"}
	for played := range len(opening) + 1 {
		s, _ := play(t, load(t, cellar(t)), opening[:played]...)
		want := solve.Proved
		if played == 4 || played == 5 {
			want = solve.Unwinnable // the lamp was lit before the patch, and the gate is still down
		}
		if report := must(solve.Solve(t.Context(), load(t, patched), solve.Options{From: s.Snapshot()})); report.Verdict != want {
			t.Errorf("after %q: %v", opening[:played], report)
		}
	}
}

func TestChartShowsWhatNeedsWhat(t *testing.T) {
	chart := solved(t, load(t, cellar(t, `"The Cellar"`, `[[A "B" \N &lt;]]`))).Chart()
	for _, want := range []string{
		`label="A \"B\" \\N &amp;lt;"`, `step0 [label="take oil\n(in cellar)"]`, `step1 [label="use gate\n(in cellar)"]`,
		"step0 -> step2\n", "step1 -> step4\n  step2 -> step4\n", `"THE END: treasure"`,
	} {
		if !strings.Contains(chart, want) || strings.Contains(chart, "step0 -> step1") || strings.Contains(chart, "step0 -> step3") {
			t.Fatalf("want %s in\n%s", want, chart)
		}
	}
}

// Whoever carries the bag may have its items in any order, which is far too many states for a proof.
func TestADeadEndIsFoundWhereAProofIsOutOfReach(t *testing.T) {
	items := repeated(`item "i%d" { at = "c" }, `, 0, 14)
	source := hall(`state { bag = {}, purse = { coins = 5 } }
		local function pay(purse, n) purse.coins = purse.coins - n; return purse.coins >= 0 or error "broke" end`, items+`
		thing "sack" { at = "a", with = function(_, it) consume(it.id); table.insert(state.bag, it.id) end,
			use = function() for _, id in ipairs(state.bag) do gain(id) end state.bag = {} end },
		thing "bar" { at = { 2, 4 }, use = function() if state.purse.coins > 0 then pay(state.purse, 1) end end },
		thing "toll" { at = { 3, 4 }, use = function() if state.purse.coins > 1 then state.done = true end end }`)
	var found []solve.Fault
	report := solvedWith(t, load(t, source), solve.Options{Found: func(f solve.Fault) { found = append(found, f) }})
	if !strings.HasPrefix(report.Headline(), "dead end: no win remains after use bar") || report.Walkthrough == nil || len(found) != len(report.Faults) ||
		!strings.Contains(strings.Join(report.Costs, "\n"), "game.lua:1: state.bag has") {
		t.Error(report)
	}
}
