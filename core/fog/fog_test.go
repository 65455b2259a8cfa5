package fog

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"tallow/core/grid"
	"tallow/core/internal/gridtest"
)

var everything = Settings{Clear: math.Inf(1), Walls: true}

// draw shows what is clear as it is, half dark as '-' and black as '?'.
func draw(g *grid.Grid, f *Field) string {
	var out strings.Builder
	for _, p := range gridtest.Tiles(g) {
		if p.X == 0 {
			out.WriteByte(' ')
		}
		mark := "#-?"[f.At(p)]
		if mark == '#' && g.Open(p) {
			mark = '.'
		}
		out.WriteByte(mark)
	}
	return out.String()[1:]
}

func TestPictures(t *testing.T) {
	for name, c := range map[string]struct {
		rows, want string
		settings   Settings
	}{
		"bands":             {"@.#....", "..#--??", Settings{Clear: 3, Dim: 5}},
		"dim below clear":   {"@....", "...??", Settings{Clear: 3, Dim: 1}},
		"total darkness":    {"@..", "???", Settings{}},
		"not a number":      {"@..", "--?", Settings{Clear: math.NaN(), Dim: 2}},
		"a whole room":      {"#######. #@....#. #.....#. #######.", "#######? #.....#? #.....#? #######?", everything},
		"no corner tiles":   {".###. #@..# #...# .###.", "?###? #...# #...# ?###?", everything},
		"diagonal wall":     {"@..#. ..#.. .#... #....", "...#? ..#?? .#??? #????", everything},
		"wall behind wall":  {"@.##", "..#?", everything},
		"past a single one": {"@#. ... ...", ".#? ... ...", everything},
	} {
		g := gridtest.Parse(t, strings.ReplaceAll(c.rows, " ", "\n"))
		w, _ := g.Size()
		at := strings.Index(c.rows, "@")
		if got := draw(g, View(g, grid.Point{X: at % (w + 1), Y: at / (w + 1)}, c.settings)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestViewAgreesWithLinesAndIsSymmetric(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var f Field
	for round := range 1500 {
		w, h := 1+random.IntN(20), 1+random.IntN(20)
		if round%10 == 0 {
			w, h = 1+random.IntN(140), 1+random.IntN(140)
		}
		g := gridtest.Noise(random, w, h, math.Pow(random.Float64(), 2)/2)
		from, radius := gridtest.AnyTile(random, g), random.Float64()*float64(w+h)
		f.Update(g, from, Settings{Clear: radius, Walls: true})
		for _, p := range gridtest.Tiles(g) {
			visible := Visible(g, from, p)
			want := visible && math.Hypot(float64(p.X-from.X), float64(p.Y-from.Y)) < radius
			if got := f.At(p) == Clear; got != want {
				t.Fatalf("round %d: from %v, %v is seen: %v\n%s", round, from, p, got, draw(g, &f))
			}
			if g.Open(from) && g.Open(p) && Visible(g, p, from) != visible {
				t.Fatalf("round %d: only one of %v and %v sees the other", round, from, p)
			}
		}
	}
}

func TestSightStaysWhereOneCanWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		g := gridtest.Noise(random, 12, 12, 0.4)
		from := gridtest.AnyTile(random, g)
		g.Set(from, true)
		view := View(g, from, everything)
		var wall func(p grid.Point)
		wall = func(p grid.Point) {
			if g.Open(p) {
				g.Set(p, false)
				for _, d := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
					wall(grid.Point{X: p.X + d[0], Y: p.Y + d[1]})
				}
			}
		}
		wall(from)
		for _, p := range gridtest.Tiles(g) {
			if g.Open(p) && view.At(p) != Black {
				t.Fatalf("sight from %v leaks to %v", from, p)
			}
		}
	}
}

func TestOutsideIsBlack(t *testing.T) {
	g, outside := grid.New(3, 3), grid.Point{X: -1}
	if View(g, outside, everything).At(grid.Point{}) != Black || View(g, grid.Point{}, everything).At(outside) != Black {
		t.Error("something outside the grid sees or is seen")
	}
}

func TestUpdateDoesNotAllocate(t *testing.T) {
	g := grid.New(100, 100)
	f := View(g, grid.Point{X: 50, Y: 50}, everything)
	if n := testing.AllocsPerRun(10, func() { f.Update(g, grid.Point{X: 9, Y: 70}, everything) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkSight looks from the start of every query, as .ci/bench/tcod does.
func BenchmarkSight(b *testing.B) {
	g, queries := gridtest.MovingAI(b, "den520d")
	for _, radius := range []int{8, 32} {
		b.Run(fmt.Sprint(radius), func(b *testing.B) {
			var f Field
			for i := 0; b.Loop(); i++ {
				f.Update(g, queries[i%len(queries)].From, Settings{Clear: float64(radius) + 0.01, Walls: true})
			}
		})
	}
}

func BenchmarkLargestRoomSight(b *testing.B) {
	g := grid.New(grid.MaxSide, grid.MaxSide)
	var f Field
	for b.Loop() {
		f.Update(g, grid.Point{X: 500, Y: 500}, Settings{Clear: 32.01, Walls: true})
	}
}
