package solve_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tallow/core/bundle"
	"tallow/core/solve"
	"tallow/games"
	"tallow/luabind"
)

const largeMap = `map = [[
    ###############
    #.............#
    #.............#
    #.............#
    #.............#
    W.....@.......E
    #.............#
    #.............#
    #.............#
    ###############]]`

// A largeGame has 30 rooms in 3 acts, each with 8 parallel puzzles of 5 steps, and 40 wording flags
// and 60 once-only topics.
type largeGame struct {
	// deadEnd lets one item of the last act be wasted. crossLinks makes steps need other puzzles' steps.
	deadEnd    bool
	crossLinks int
	// fallback gives the game a function for every use of an item, and foggy darkens every room.
	fallback, foggy bool
}

func (l largeGame) source() string {
	random := rand.New(rand.NewPCG(2, 2))
	var states []string
	var members, topics [30][]string
	put := func(act int, format string, args ...any) {
		room := act*10 + random.IntN(10)
		n := len(members[room])
		members[room] = append(members[room], strings.Replace(fmt.Sprintf(format, args...), "AT", fmt.Sprintf("at = { %d, %d }", 2+n%7*2, 2+n/7*2+n/14), 1))
	}
	for n := range 24 {
		act, p := n/8, fmt.Sprint("p", n)
		states = append(states, p+"_open = false", p+"_asked = false", p+"_done = false")
		link := ""
		if n%8 > 0 && n < l.crossLinks {
			link = fmt.Sprintf(" and state.p%d_open", act*8+random.IntN(n%8))
		}
		put(act, `item "%s_key" { AT, look = "A key." }`, p)
		put(act, `thing "%[1]s_box" { AT, with = { %[1]s_key = function() consume "%[1]s_key"; state.%[1]s_open = true; say "Open." end } }`, p)
		room := act*10 + random.IntN(10)
		topics[room] = append(topics[room], fmt.Sprintf(`topic "%[1]s" { ask = "Well?", when = function() return state.%[1]s_open%[2]s and not state.%[1]s_asked end,
      reply = function(self) self:say "Try the shelf."; state.%[1]s_asked = true end }`, p, link))
		put(act, `item "%[1]s_gem" { AT, shown = function() return state.%[1]s_asked end }`, p)
		put(act, `thing "%[1]s_slot" { AT, with = { %[1]s_gem = function() consume "%[1]s_gem"; state.%[1]s_done = true end } }`, p)
	}
	for n := range 40 {
		states = append(states, fmt.Sprintf("seen%d = false", n))
		put(n%3, `thing "sign%[1]d" { AT, look = function() say(state.seen%[1]d and "Still there." or "A sign."); state.seen%[1]d = true end }`, n)
	}
	for n := range 60 {
		topics[n/2] = append(topics[n/2], fmt.Sprintf(`topic "chat%d" { ask = "And?", once = true, reply = "So it goes." }`, n))
	}
	if l.deadEnd {
		put(2, `thing "well" { AT, with = { p20_gem = function() if state.seen7 then consume "p20_gem" end end } }`)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "state { %s }\ngame { id = \"large\", start = \"r0\",", strings.Join(states, ", "))
	if l.fallback {
		out.WriteString(` with = function(target, item) say("{a}? On {b}?", { a = item, b = target }) end`)
	}
	out.WriteString(" }\n")
	for n := range 30 {
		l.writeRoom(&out, n, members[n], topics[n])
	}
	return out.String()
}

func (l largeGame) writeRoom(out *strings.Builder, n int, members, topics []string) {
	fmt.Fprintf(out, "room \"r%d\" { %s,\n  %s,\n", n, largeMap, strings.Join(append(members, "nil"), ",\n  "))
	fmt.Fprintf(out, "  actor \"man%d\" { at = { 8, 9 }, topics = { %s } },\n", n, strings.Join(topics, ",\n    "))
	if l.foggy {
		out.WriteString("  fog = { clear = 3, dim = 5, walls = true },\n")
	}
	done := "true" + repeated(" and state.p%d_done", n/10*8, n/10*8+n%10/9*8)
	if n > 0 {
		fmt.Fprintf(out, "  exit \"west\" { at = \"W\", to = \"r%d\" },\n", n-1)
	}
	if n < 29 {
		fmt.Fprintf(out, "  exit \"east\" { at = \"E\", to = \"r%d\", when = function() return %s end },\n", n+1, done)
	} else {
		fmt.Fprintf(out, "  thing \"throne\" { at = \"E\", use = function() if %s then win \"crowned\" end end },\n", done)
	}
	out.WriteString("}\n")
}

func TestLargeGame(t *testing.T) {
	report := solved(t, load(t, largeGame{}.source()))
	if report.Verdict != solve.Proved || report.Work.Variables != 120 || report.Work.Paths > 10_000 {
		t.Error(report.Headline(), report.Work)
	}
	report = solved(t, load(t, largeGame{deadEnd: true}.source()))
	if !strings.HasPrefix(report.Headline(), "dead end: no win remains after use p20_gem on well") || len(report.Faults) != 1 {
		t.Error(report)
	}
}

func benchmarkProof(b *testing.B, game *luabind.Game) {
	for b.Loop() {
		report := must(solve.Solve(b.Context(), game, solve.Options{}))
		if report.Verdict != solve.Proved {
			b.Fatal(report)
		}
		b.ReportMetric(float64(report.Work.Paths), "paths")
		b.ReportMetric(float64(report.Work.Nodes), "nodes")
	}
}

func BenchmarkSolveLargeGame(b *testing.B) { benchmarkProof(b, load(b, largeGame{}.source())) }

func BenchmarkSolveHarderGames(b *testing.B) {
	for name, game := range map[string]largeGame{"cross-links": {crossLinks: 24}, "fallback": {fallback: true}, "fog": {foggy: true}} {
		b.Run(name, func(b *testing.B) { benchmarkProof(b, load(b, game.source())) })
	}
}

func BenchmarkSolveDemo(b *testing.B) {
	game := must(luabind.Load(must(bundle.FromFS(games.Demo())), luabind.Options{}))
	defer game.Close()
	benchmarkProof(b, game)
}
