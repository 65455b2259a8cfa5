package search_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"tallow/core/solve/internal/gains"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plain"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/search"
	"tallow/core/solve/internal/trace"
)

var games = flag.Int("games", 500, "how many random games to compare with the plain search")

// surveyed does some work on the complete survey of a game.
func surveyed(g game, work func(*search.Survey)) error {
	graph := trace.New(g, 1<<18, func() error { return nil })
	return graph.Guard(func() {
		s := search.NewSurvey(graph, search.Limits{Nodes: 1 << 18, MoveCost: 1 << 18, Leaves: 1 << 18, Values: func(*trace.Variable) int { return 256 }})
		s.Complete()
		work(s)
	})
}

func pointOf(g *trace.Graph, s trace.State) point {
	p := point{place: s.Place}
	for _, v := range g.Variables {
		p.Write(v.Name, v.Value(s.Value(v)))
	}
	return p
}

func stateOf(g *trace.Graph, p point) trace.State {
	return g.StateAt(p.place, func(yield func(string, model.Value) bool) {
		for i, value := range p.values {
			yield(string(rune('a'+i)), value)
		}
	})
}

func TestAgreesWithPlainSearch(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(*games) {
		g := randomGame(seed)
		want, ok := plain.Search(point{}, g.edges, 2000)
		if !ok {
			continue
		}
		seen[fmt.Sprint("winnable ", want.CanWin[point{}], ", stuck ", want.Stuck())]++
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if err := surveyed(g, func(s *search.Survey) {
				if route, _ := gains.Prove(s, 1<<20); route != nil {
					if seen["proved by gains"]++; want.Stuck() {
						t.Error("it is proved by gains")
					}
				}
				if !compare(t, s.Analyse(func(int) {}), want) {
					seen["left open"]++
				}
				compareHopes(t, s.Graph, want)
			}); errors.Is(err, search.ErrNodes) {
				seen["left open"]++
			} else if err != nil {
				t.Fatal(err)
			}
		})
	}
	open := seen["left open"]
	t.Log(seen)
	if delete(seen, "left open"); len(seen) != 4 || slices.Min(slices.Collect(maps.Values(seen))) < *games/20 || open > *games/20 {
		t.Errorf("the games are too alike: %v, with %d left open", seen, open)
	}
}

// compare reports whether the analysis is exact. It need only be right, where a counter leaves its window.
func compare(t *testing.T, a *search.Analysis, want *plain.Answer[point]) bool {
	if !a.Winnable() && want.CanWin[point{}] || a.Safe() && want.Stuck() {
		t.Fatalf("winnable %v, safe %v", a.Winnable(), a.Safe())
	}
	planner := plan.New(a.Graph)
	planner.Admits = func(*trace.Step) bool { return true }
	exact := a.Winnable() == want.CanWin[point{}] && a.Safe() != want.Stuck()
	for from, can := range want.CanWin {
		if state := stateOf(a.Graph, from); a.Sure(state) && !can || a.Stuck(state) && can {
			t.Fatalf("it is wrong about %v", from)
		}
	}
	if route := planner.Follow(trace.State{}, a.Win(trace.State{})); a.Sure(trace.State{}) && (route == nil || !plan.Wins(route[len(route)-1])) {
		t.Error("the route does not win")
	}
	for waypoints := range a.DeadEnds {
		route := planner.Follow(trace.State{}, waypoints)
		if exact = exact && route != nil; route != nil && want.CanWin[pointOf(a.Graph, route[len(route)-1].After())] {
			t.Errorf("%s is not a fatal move", route[len(route)-1].Move.Name)
		}
	}
	facts := slices.Concat(a.Reasons(model.Fails), a.Reachable(a.Marks()))
	for fact := range want.Facts {
		if !slices.Contains(facts, fact) {
			t.Errorf("%s is reached", fact)
		}
	}
	return exact && len(facts) == len(want.Facts)
}

func compareHopes(t *testing.T, g *trace.Graph, want *plain.Answer[point]) {
	h := &plan.Hunter{Planner: plan.New(g), Paths: 1 << 18}
	for from, can := range want.CanWin {
		if state := stateOf(g, from); can && h.Hopeless(state, nil) {
			t.Fatalf("%v is said to be hopeless", from)
		} else if h.Tried > 10 {
			break
		}
	}
	if route := h.Seek(trace.State{}, plan.Wins, 1<<20, nil); route != nil {
		if short := h.Polish(route, plan.Wins, 1<<20); !want.CanWin[point{}] || !plan.Wins(short[len(short)-1]) {
			t.Error("the route that was found does not win")
		}
	}
}

var only = &model.Region{Zones: []int{0}}

func win(_ model.State, r *model.Result) { r.Outcome = model.Wins }

func TestMoneyThatComesAndGoesWithNoBound(t *testing.T) {
	var g game
	g.add("work", only, func(s model.State, _ *model.Result) { s.Add(counter, 5) })
	g.add("drink", only, either(func(s model.State) bool { return s.AtMost(counter, 2) }, func(model.State, *model.Result) {},
		func(s model.State, _ *model.Result) { s.Add(counter, -3) }))
	g.add("retire", only, either(func(s model.State) bool { return s.AtMost(counter, 19) }, func(model.State, *model.Result) {}, win))
	if err := surveyed(g, func(s *search.Survey) {
		if !s.Analyse(func(int) {}).Safe() {
			t.Error("it is not proved")
		}
	}); err != nil {
		t.Fatal(err)
	}
}

func TestFateIsSureOnlyWhereItMakesNoDifference(t *testing.T) {
	for wins, want := range map[int]bool{2: false, 3: true} {
		var g game
		g.add("jump", only, either(func(s model.State) bool { return s.Fate(3) < wins }, win, func(model.State, *model.Result) {}))
		if err := surveyed(g, func(s *search.Survey) {
			if a := s.Analyse(func(int) {}); a.Safe() != want || !a.Winnable() {
				t.Errorf("%d of 3: safe %v, winnable %v", wins, a.Safe(), a.Winnable())
			}
		}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestUnsteadyMoveIsNamed(t *testing.T) {
	var g game
	runs := 0
	g.add("set", only, func(s model.State, _ *model.Result) { s.Write("a", 1.0) })
	g.add("fickle", only, func(s model.State, _ *model.Result) {
		runs++
		s.Read([]string{"b", "a"}[runs%2])
	})
	if unsteady, ok := errors.AsType[*trace.UnsteadyError](surveyed(g, func(*search.Survey) {})); !ok || unsteady.Move != "fickle" {
		t.Error(unsteady)
	}
}
