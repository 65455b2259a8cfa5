package path

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"tallow/core/grid"
	"tallow/core/internal/gridtest"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

type trial struct {
	*testing.T
	g        *grid.Grid
	from     grid.Point
	diagonal bool
	costs    map[grid.Point]float64
}

func TestAgreesWithPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 1500 {
		w, h := 1+random.IntN(24), 1+random.IntN(24)
		switch round % 20 {
		case 0, 1:
			w = 60 + random.IntN(80)
		case 2, 3:
			h = 60 + random.IntN(80)
		}
		g := gridtest.Noise(random, w, h, random.Float64()*0.45)
		c := trial{T: t, g: g, from: gridtest.AnyTile(random, g), diagonal: round%2 == 0}
		c.costs = plainCosts(g, c.from, c.diagonal)
		var goals []grid.Point
		for range 8 {
			to := gridtest.AnyTile(random, g)
			goals = append(goals, to)
			c.find(to)
			c.findAny(goals)
			c.toward(grid.Point{X: to.X*2 - w/2, Y: to.Y*2 - h/2})
		}
		if !c.diagonal {
			c.flood()
		}
		if t.Failed() {
			t.Fatalf("round %d, from %v", round, c.from)
		}
	}
}

func (c trial) find(to grid.Point) {
	want, reachable := c.costs[to]
	steps, cost, ok := Find(c.g, c.from, to, c.diagonal)
	end, walked := walk(c.g, c.from, steps, c.diagonal)
	if ok != reachable || ok && (end != to || !near(cost, want) || !near(walked, want)) {
		c.Errorf("Find to %v: %v, %v, %v; want cost %v", to, steps, cost, ok, want)
	}
}

func (c trial) findAny(goals []grid.Point) {
	want := math.Inf(1)
	for _, p := range goals {
		if cost, ok := c.costs[p]; ok {
			want = min(want, cost)
		}
	}
	steps, ok := FindAny(c.g, c.from, goals, c.diagonal)
	end, walked := walk(c.g, c.from, steps, c.diagonal)
	if ok == math.IsInf(want, 1) || ok && (!slices.Contains(goals, end) || !near(walked, want)) {
		c.Errorf("FindAny to %v: %v, %v; want cost %v", goals, steps, ok, want)
	}
}

func (c trial) toward(to grid.Point) {
	end, walked := walk(c.g, c.from, Toward(c.g, c.from, to, c.diagonal), c.diagonal)
	for p, cost := range c.costs {
		if d := squared(p, to) - squared(end, to); d < 0 || d == 0 && cost < walked-1e-6 {
			c.Errorf("Toward %v ends at %v, but %v is better", to, end, p)
		}
	}
}

func (c trial) flood() {
	field := Flood(c.g, c.from)
	for _, p := range append(gridtest.Tiles(c.g), grid.Point{X: -1}, grid.Point{Y: 999}) {
		want, reachable := c.costs[p]
		if got, ok := field.At(p); ok != reachable || float64(got) != want {
			c.Errorf("Flood at %v: %v, %v; want %v", p, got, ok, want)
		}
	}
}

func TestLongSearchesAskTheFlood(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	g := gridtest.Noise(random, 200, 200, 0.3)
	c := trial{T: t, g: g, from: grid.Point{X: 100, Y: 100}, diagonal: true}
	g.Set(c.from, true)
	c.costs = plainCosts(g, c.from, true)
	if len(c.costs) < 10*patience {
		t.Fatal("the start is walled in")
	}
	for range 100 {
		c.find(gridtest.AnyTile(random, g))
	}
}

func TestPrefersFewTurns(t *testing.T) {
	g := gridtest.Parse(t, "......\n#.....\n##....\n###...\n####..")
	from, to := grid.Point{}, grid.Point{X: 5, Y: 4}
	for range 2 {
		if steps, _, _ := Find(g, from, to, false); !slices.Contains(steps, grid.Point{X: 5}) {
			t.Errorf("the way from %v hugs the stairs: %v", from, steps)
		}
		from, to = to, from
	}
}

func TestMovingAI(t *testing.T) {
	for _, name := range []string{"arena", "den312d", "den520d", "brc202d", "32room_000", "maze512-8-0"} {
		g, queries := gridtest.MovingAI(t, name)
		for i, q := range queries {
			steps, cost, _ := Find(g, q.From, q.To, true)
			if end, walked := walk(g, q.From, steps, true); end != q.To || !near(walked, cost) || math.Abs(cost-q.Length) > 0.01 {
				t.Fatalf("%s %v: cost %v, walked %v to %v", name, q, cost, walked, end)
			}
			if i%100 == 0 {
				want, _ := Flood(g, q.From).At(q.To)
				if steps, _, _ = Find(g, q.From, q.To, false); len(steps) != want {
					t.Fatalf("%s %v: %d orthogonal steps, want %d", name, q, len(steps), want)
				}
			}
		}
	}
}

func TestSearchesRunTogether(t *testing.T) {
	g := gridtest.Noise(rand.New(rand.NewPCG(9, 9)), 80, 80, 0.1)
	from, to := grid.Point{X: 1, Y: 1}, grid.Point{X: 78, Y: 70}
	g.Set(from, true)
	want := Toward(g, from, to, true)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 200 {
				if got := Toward(g, from, to, true); len(got) == 0 || !slices.Equal(got, want) {
					t.Error("the same question got another answer")
				}
			}
		})
	}
	group.Wait()
}
