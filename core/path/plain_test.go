package path

import (
	"math"

	"tallow/core/grid"
)

// plainCosts is the oracle: it relaxes steps until no cost falls.
func plainCosts(g *grid.Grid, from grid.Point, diagonal bool) map[grid.Point]float64 {
	costs := map[grid.Point]float64{}
	if !g.Open(from) {
		return costs
	}
	costs[from] = 0
	for todo := []grid.Point{from}; len(todo) > 0; todo = todo[1:] {
		p := todo[0]
		for i := range 9 {
			q := grid.Point{X: p.X + i%3 - 1, Y: p.Y + i/3 - 1}
			cost := costs[p] + stepCost(g, p, q, diagonal)
			if old, ok := costs[q]; !math.IsInf(cost, 1) && (!ok || cost < old-1e-9) {
				costs[q] = cost
				todo = append(todo, q)
			}
		}
	}
	return costs
}

// stepCost is infinite for a step that is not allowed.
func stepCost(g *grid.Grid, p, q grid.Point, diagonal bool) float64 {
	switch d := squared(p, q); {
	case d == 1 && g.Open(q):
		return 1
	case d == 2 && diagonal && g.Open(q) && g.Open(grid.Point{X: p.X, Y: q.Y}) && g.Open(grid.Point{X: q.X, Y: p.Y}):
		return math.Sqrt2
	}
	return math.Inf(1)
}

func squared(p, q grid.Point) int { return (p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y) }

func walk(g *grid.Grid, from grid.Point, steps []grid.Point, diagonal bool) (end grid.Point, cost float64) {
	for _, p := range steps {
		cost += stepCost(g, from, p, diagonal)
		from = p
	}
	return from, cost
}
