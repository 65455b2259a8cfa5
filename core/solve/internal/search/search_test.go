package search

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plain"
)

var games = flag.Int("games", 400, "how many random games to compare with the plain search")

var roomy = Limits{Paths: 1 << 18, Nodes: 1 << 23, Values: 256}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(tb testing.TB, g game, limits Limits) *Analysis {
	return must(Run(tb.Context(), g, limits, func(Progress) {}))
}

// follow plays a route, and returns the states before and after its last step.
func (g game) follow(t *testing.T, from point, route Route) (before, after point, last model.Result) {
	t.Helper()
	after = from
	for _, step := range route {
		choices := step.Choices
		p := player{after, func(int) (answer int) {
			answer, choices = choices[0], choices[1:]
			return answer
		}}
		var possible bool
		if last, possible = p.play(g[step.Move]); !possible || step.From != after.place {
			t.Fatalf("step %v is not possible", step)
		}
		before, after = after, p.point
	}
	return before, after, last
}

func TestAgreesWithPlainSearch(t *testing.T) {
	verdicts := map[string]int{}
	for seed := range uint64(*games) {
		g := randomGame(seed)
		want, ok := plain.Search(point{}, g.edges, 20_000)
		if !ok {
			continue
		}
		verdicts[fmt.Sprint("winnable ", want.CanWin[point{}], ", stuck ", want.Stuck())]++
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			limits := roomy
			limits.timid = seed%3 == 0
			a := run(t, g, limits)
			if a.Winnable() != want.CanWin[point{}] || a.Safe() == want.Stuck() {
				t.Fatalf("winnable %v, safe %v", a.Winnable(), a.Safe())
			}
			compareFacts(t, g, a, want)
			compareRoutes(t, g, a, want)
		})
	}
	t.Log(verdicts)
	if len(verdicts) != 3 || slices.Min(slices.Collect(maps.Values(verdicts))) < *games/10 {
		t.Errorf("the games are too alike: %v", verdicts)
	}
}

func compareFacts(t *testing.T, g game, a *Analysis, want *plain.Answer[point]) {
	facts := must(a.Marks(t.Context(), nil))
	for _, note := range must(a.Notes(t.Context())) {
		facts[note] = true
	}
	for _, reason := range a.Reasons(model.Fails) {
		facts[reason] = true
		if _, _, last := g.follow(t, point{}, must(a.RouteTo(t.Context(), model.Fails, reason))); last.Reason != reason {
			t.Errorf("the route to %s ends in %v", reason, last)
		}
	}
	if !maps.Equal(facts, want.Facts) {
		t.Errorf("reached %v, want %v", facts, want.Facts)
	}
}

func compareRoutes(t *testing.T, g game, a *Analysis, want *plain.Answer[point]) {
	deadEnds := must(a.DeadEnds(t.Context(), 3))
	if a.Winnable() && a.Safe() == (len(deadEnds) > 0) {
		t.Errorf("%d dead ends", len(deadEnds))
	}
	for _, route := range deadEnds {
		if before, after, _ := g.follow(t, point{}, route); !want.CanWin[before] || want.CanWin[after] {
			t.Errorf("%v is not a fatal move", route[len(route)-1])
		}
	}
	for _, from := range slices.Collect(maps.Keys(want.CanWin))[:min(len(want.CanWin), 20)] {
		route, known, _ := a.WinFrom(t.Context(), from.place, from.Read)
		if !known || want.CanWin[from] != (route != nil) {
			t.Fatalf("from %v: known %v, route %v", from, known, route)
		}
		lucky := slices.ContainsFunc(route, func(s Step) bool { return s.Result.Odds == model.Lucky })
		if _, _, last := g.follow(t, from, route); route != nil && (last.Outcome != model.Wins || lucky) {
			t.Errorf("the route from %v does not win fairly", from)
		}
	}
}

func TestFollowingHintsWins(t *testing.T) {
	for seed := range uint64(300) {
		g, at := randomGame(seed), point{}
		a := run(t, g, roomy)
		for left := 1 << 30; a.Winnable(); {
			route, _, _ := a.WinFrom(t.Context(), at.place, at.Read)
			deeds := len(slices.DeleteFunc(slices.Clone(route), func(s Step) bool { return s.Walks }))
			if deeds == 0 || deeds >= left {
				t.Fatalf("game %d: %d deeds are left after %d", seed, deeds, left)
			}
			// A longer way that needs no chance may replace one that does.
			if left = deeds; left == 1 || slices.ContainsFunc(route, func(s Step) bool { return s.Result.Odds != model.Sure }) {
				break
			}
			_, at, _ = g.follow(t, at, route[:1+slices.IndexFunc(route, func(s Step) bool { return !s.Walks })])
		}
	}
}

// counting is a game with a counter that has no bound, and is won when wins says so.
func counting(wins func(model.State) bool) game {
	var g game
	g.add("count", nil, func(s model.State, _ *model.Result) { s.Write("n", number(s, "n")+1) })
	g.add("win", nil, either(wins, func(_ model.State, r *model.Result) { r.Outcome = model.Wins }, func(model.State, *model.Result) {}))
	return g
}

func TestCounterWithNoBound(t *testing.T) {
	a := run(t, counting(func(s model.State) bool { return number(s, "n") >= 5000 }), roomy)
	if !slices.Equal(a.Overflowed(), []string{"n"}) || !a.Winnable() || a.Safe() {
		t.Errorf("won by counting high: overflowed %v, winnable %v, safe %v", a.Overflowed(), a.Winnable(), a.Safe())
	}
	g := counting(func(s model.State) bool { return s.Is("broken", 0.0) })
	g.add("break", nil, func(s model.State, _ *model.Result) { s.Write("broken", 1.0) })
	if routes := must(run(t, g, roomy).DeadEnds(t.Context(), 5)); len(routes) != 1 || len(routes[0]) != 1 {
		t.Errorf("the counter hides the dead end: %v", routes)
	}
}

// flags is a game with a move that reads every flag. Each needs the one before if they are chained.
func flags(count int, chained bool) game {
	var g game
	for i := range count {
		g.add("raise", nil, func(s model.State, _ *model.Result) {
			if !chained || i == 0 || s.Is(fmt.Sprint(i-1), 1.0) {
				s.Write(fmt.Sprint(i), 1.0)
			}
		})
	}
	g.add("count", nil, func(s model.State, r *model.Result) {
		sum := 0.0
		for i := range count {
			sum += number(s, fmt.Sprint(i))
		}
		if sum == float64(count) {
			r.Outcome = model.Wins
		}
	})
	return g
}

func TestHeavyMoveRunsOnlyWhatPlayReaches(t *testing.T) {
	if a := run(t, flags(40, true), roomy); !a.Safe() || a.Work().Paths > 2*eagerPaths {
		t.Errorf("safe %v after %v", a.Safe(), a.Work())
	}
	if a := run(t, flags(13, false), roomy); !a.Safe() {
		t.Error("13 free flags are not safe")
	}
}

func TestBudgets(t *testing.T) {
	a := run(t, flags(30, false), Limits{Paths: 3000, Nodes: roomy.Nodes, Values: 9})
	if name, _ := a.Busiest(); name != "count" || a.Safe() || !a.Winnable() || !slices.Equal(a.Reasons(model.Unknown), []string{OutOfPaths}) {
		t.Errorf("out of paths: busiest %s, safe %v, winnable %v", name, a.Safe(), a.Winnable())
	}
	if _, err := Run(t.Context(), adventure(0), Limits{Paths: roomy.Paths, Nodes: 100, Values: 9}, func(Progress) {}); !errors.Is(err, ErrNodes) {
		t.Errorf("out of nodes: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Run(ctx, flags(30, false), roomy, func(Progress) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestUnsteadyMoveIsNamed(t *testing.T) {
	var g game
	runs := 0
	g.add("set", nil, func(s model.State, _ *model.Result) { s.Write("1", 1.0) })
	g.add("fickle", nil, func(s model.State, _ *model.Result) { runs++; s.Read(fmt.Sprint(runs)) })
	if _, err := Run(t.Context(), g, roomy, func(Progress) {}); err == nil || err.Error() != "fickle does not always do the same thing" {
		t.Error(err)
	}
}

// adventure has 3 acts of 10 rooms and 8 puzzles of 5 steps, and some steps that need another puzzle's.
func adventure(crossLinks int) game {
	random := rand.New(rand.NewPCG(1, 1))
	var g game
	var rooms []*model.Region
	for zone := range 30 {
		rooms = append(rooms, &model.Region{Zones: []int{zone}})
	}
	done := func(act, puzzle, step int) string { return fmt.Sprint(act, ".", puzzle, ".", step) }
	guarded := func(room int, needs []string, body script) {
		g.add("", rooms[room], func(s model.State, r *model.Result) {
			if !slices.ContainsFunc(needs, func(name string) bool { return s.Is(name, 0.0) }) {
				body(s, r)
			}
		})
	}
	links := map[string]string{}
	for i := range crossLinks {
		step := 1 + random.IntN(4)
		links[done(i%3, random.IntN(8), step)] = done(i%3, random.IntN(8), random.IntN(step))
	}
	for act := range 3 {
		var all []string
		for n := range 40 {
			name := done(act, n%8, n/8)
			needs := []string{done(act, n%8, n/8-1), links[name]}
			needs = slices.DeleteFunc(needs, func(need string) bool { return n < 8 || need == "" })
			guarded(act*10+random.IntN(10), needs, func(s model.State, _ *model.Result) { s.Write(name, 1.0) })
			all = append(all, name)
		}
		for room := act * 10; room < act*10+10; room++ {
			guarded(room, nil, func(_ model.State, r *model.Result) { r.To.Zone = max(room-1, 0) })
			guarded(room, all[40-room%10/9*8:], func(_ model.State, r *model.Result) {
				if r.To.Zone = room + 1; room == 29 {
					r.Outcome = model.Wins
				}
			})
		}
	}
	return g
}

func TestParallelPuzzlesStaySmall(t *testing.T) {
	a := run(t, adventure(0), roomy)
	route, needs, _ := a.Win(t.Context())
	if !a.Safe() || a.Work().Nodes > 200_000 || len(route) == 0 || len(needs) != 121 || len(needs[120]) != 8 {
		t.Errorf("safe %v after %v, with %d deeds", a.Safe(), a.Work(), len(needs))
	}
}

func BenchmarkCrossLinks(b *testing.B) {
	for _, links := range []int{0, 24, 48} {
		b.Run(fmt.Sprint(links), func(b *testing.B) {
			for b.Loop() {
				a := run(b, adventure(links), roomy)
				_, _, _ = a.Win(b.Context())
				b.ReportMetric(float64(a.Work().Nodes), "nodes")
			}
		})
	}
}
