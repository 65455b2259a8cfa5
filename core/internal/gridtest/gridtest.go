// Package gridtest gives tests and benchmarks their maps.
package gridtest

import (
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"tallow/core/grid"
)

// Parse is grid.Parse for a map that is known to be good.
func Parse(tb testing.TB, rows string) *grid.Grid {
	tb.Helper()
	g, err := grid.Parse(rows)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// Noise returns a grid in which each tile is blocked with the given chance.
func Noise(random *rand.Rand, w, h int, chance float64) *grid.Grid {
	g := grid.New(w, h)
	for _, p := range Tiles(g) {
		g.Set(p, random.Float64() >= chance)
	}
	return g
}

// Tiles lists every tile of g, row by row.
func Tiles(g *grid.Grid) []grid.Point {
	w, h := g.Size()
	tiles := make([]grid.Point, w*h)
	for i := range tiles {
		tiles[i] = grid.Point{X: i % w, Y: i / w}
	}
	return tiles
}

// AnyTile picks a tile of g.
func AnyTile(random *rand.Rand, g *grid.Grid) grid.Point {
	w, h := g.Size()
	return grid.Point{X: random.IntN(w), Y: random.IntN(h)}
}

// A Query is two tiles and the shortest length between them, with diagonals.
type Query struct {
	From, To grid.Point
	Length   float64
}

// MovingAI reads a map and its queries from the outside corpus, or skips the test. It must be
// called from a package directly under core.
func MovingAI(tb testing.TB, name string) (*grid.Grid, []Query) {
	tb.Helper()
	rows := corpusLines(tb, name+".map")[4:]
	g := grid.New(len(strings.TrimSpace(rows[0])), len(rows))
	for _, p := range Tiles(g) {
		g.Set(p, rows[p.Y][p.X] == '.')
	}
	var queries []Query
	for _, line := range corpusLines(tb, name+".map.scen")[1:] {
		var n []float64
		for _, field := range strings.Fields(line)[4:] {
			number, err := strconv.ParseFloat(field, 64)
			if err != nil {
				tb.Fatal(err)
			}
			n = append(n, number)
		}
		queries = append(queries, Query{grid.Point{X: int(n[0]), Y: int(n[1])}, grid.Point{X: int(n[2]), Y: int(n[3])}, n[4]})
	}
	return g, queries
}

func corpusLines(tb testing.TB, file string) []string {
	tb.Helper()
	data, err := os.ReadFile("../../../shared/corpus/movingai/" + file)
	if err != nil {
		tb.Skipf("the outside corpus is absent: %v", err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}
