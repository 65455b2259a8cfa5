package path

import (
	"math/rand/v2"
	"testing"

	"tallow/core/grid"
	"tallow/core/internal/gridtest"
)

// BenchmarkPath asks every tenth query, as .ci/bench/tcod does, and reports the mean.
func BenchmarkPath(b *testing.B) {
	for _, directions := range []string{"8", "4"} {
		for _, name := range []string{"den520d", "brc202d"} {
			b.Run(directions+"/"+name, func(b *testing.B) {
				g, queries := gridtest.MovingAI(b, name)
				asked := 0
				for b.Loop() {
					for i := 0; i < len(queries); i, asked = i+10, asked+1 {
						Find(g, queries[i].From, queries[i].To, directions == "8")
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(asked), "ns/op")
			})
		}
	}
}

// BenchmarkLargestRoom clicks into a closet 20 tiles away, with its gate shut and just opened.
func BenchmarkLargestRoom(b *testing.B) {
	from, closet, gate := grid.Point{X: 500, Y: 500}, grid.Point{X: 520, Y: 500}, grid.Point{X: 519, Y: 500}
	for name, clutter := range map[string]float64{"empty": 0, "cluttered": 0.25} {
		g := gridtest.Noise(rand.New(rand.NewPCG(1, 1)), grid.MaxSide, grid.MaxSide, clutter)
		for x := from.X; x <= closet.X; x++ {
			g.Set(grid.Point{X: x, Y: from.Y}, true)
		}
		for _, wall := range []grid.Point{{X: 521, Y: 500}, {X: 520, Y: 499}, {X: 520, Y: 501}} {
			g.Set(wall, false)
		}
		for state, open := range map[string]bool{"unreachable": false, "opened": true} {
			b.Run(name+"/"+state, func(b *testing.B) {
				for b.Loop() {
					g.Set(gate, open)
					Toward(g, from, closet, true)
				}
			})
		}
	}
}
