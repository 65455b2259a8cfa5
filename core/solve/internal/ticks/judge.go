package ticks

import (
	"slices"

	"tallow/core/solve/internal/replay"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
)

func (g *Graph) edgesOf(moment int32) []edge { return g.edges[g.starts[moment]:g.starts[moment+1]] }

// leadingTo returns the moments from which edges that suit lead to one of some ends.
func (g *Graph) leadingTo(suits func(edge) bool, ends ...int32) []bool {
	count := int32(len(g.untimed))
	// The moments before n are sources[firsts[n]:firsts[n+1]].
	firsts, sources := make([]int32, count+2), make([]int32, len(g.edges))
	for _, e := range g.edges {
		if e.to >= 0 && suits(e) {
			firsts[e.to+2]++
		}
	}
	for n := range count {
		firsts[n+2] += firsts[n+1]
	}
	found := make([]bool, count)
	var todo []int32
	for n := range count {
		for _, e := range g.edgesOf(n) {
			if e.to >= 0 && suits(e) {
				sources[firsts[e.to+1]] = n
				firsts[e.to+1]++
			} else if slices.Contains(ends, e.to) && suits(e) && !found[n] {
				found[n], todo = true, append(todo, n)
			}
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		for _, n := range sources[firsts[todo[0]]:firsts[todo[0]+1]] {
			if !found[n] {
				found[n], todo = true, append(todo, n)
			}
		}
	}
	return found
}

func (g *Graph) judge() {
	fair := func(e edge) bool { return e.flags&lucky == 0 }
	g.canWin, g.mayWin = g.leadingTo(fair, won), g.leadingTo(fair, won, unknown)
	g.doomed = g.leadingTo(func(e edge) bool { return e.flags&waits != 0 }, lost)
}

// Winnable reports whether the start may have a way to win.
func (g *Graph) Winnable() bool { return g.mayWin[0] }

// Ruined reports whether a real world is a moment with no way to win, like that at which DeadEnd ends.
func (g *Graph) Ruined(w *world.World) bool {
	g.m.Game.Use(w)
	n, known := g.numbers[string(g.moment(w, true))]
	return known && !g.mayWin[n] && g.placeless[n] == g.placeless[g.ruin] && g.doomed[n] == g.doomed[g.ruin]
}

// path returns the fewest edges from the start to one for which last is true, by edges that suit.
// It takes a hasty edge only if it must.
func (g *Graph) path(suits func(edge) bool, last func(from int32, e edge) bool) []edge {
	type origin struct {
		from int32
		by   edge
	}
	for _, avoided := range []flags{hasty, 0} {
		origins := map[int32]origin{0: {}}
		for todo := []int32{0}; len(todo) > 0; todo = todo[1:] {
			for _, e := range g.edgesOf(todo[0]) {
				if e.flags&avoided != 0 || !suits(e) {
					continue
				}
				if last(todo[0], e) {
					path := []edge{e}
					for at := todo[0]; at != 0; at = origins[at].from {
						path = append(path, origins[at].by)
					}
					slices.Reverse(path)
					return path
				}
				if _, seen := origins[e.to]; !seen && e.to >= 0 {
					origins[e.to], todo = origin{todo[0], e}, append(todo, e.to)
				}
			}
		}
	}
	return nil
}

func (g *Graph) script(path []edge) *replay.Script {
	if path == nil {
		return nil
	}
	script := &replay.Script{Seed: walkthrough.Seed}
	for i, e := range path {
		if e.flags&hasty != 0 {
			return script // real play will not bear it out
		}
		inputs, seeds := g.turns[e.turn].inputs()
		if seeds != nil && i == 0 {
			script.Seed = seeds[0]
		} else if seeds != nil {
			script.Inputs = append(script.Inputs, replay.Input{Seed: &seeds[0]})
		}
		for _, input := range inputs {
			if n := len(script.Inputs) - 1; n >= 0 && input.Command.Kind == story.CommandWait && script.Inputs[n].Command.Kind == story.CommandWait &&
				script.Inputs[n].Command.Ticks+input.Command.Ticks <= world.LongestLinger && path[i-1].flags == waits {
				script.Inputs[n].Command.Ticks += input.Command.Ticks
			} else {
				script.Inputs = append(script.Inputs, input)
			}
		}
	}
	return script
}

func anyEdge(edge) bool { return true }

// Win returns a way to win, or nil. With guess it may need a lucky one.
func (g *Graph) Win(guess bool) *replay.Script {
	return g.script(g.path(func(e edge) bool { return guess || e.flags&lucky == 0 }, func(_ int32, e edge) bool { return e.to == won }))
}

// Errors yields each error that play can reach, with the way there.
func (g *Graph) Errors(yield func(error, *replay.Script) bool) {
	for i, err := range g.errors {
		if !yield(err, g.script(g.path(anyEdge, func(_ int32, e edge) bool { return e.to == failure-int32(i) }))) {
			return
		}
	}
}

// DeadEnd returns a way that ends with the move after which no win remains, or nil if there is none.
//
// Being too late is a loss like any other: a moment with no win is no dead end if standing still
// there loses the game. But it is one if the player never had the chance: if no timing of the move
// that started the race leaves a win, or a move during the race leaves none from anywhere.
func (g *Graph) DeadEnd() *replay.Script {
	inTime, anywhere := map[int32]bool{}, map[int32]bool{}
	for n, may := range g.mayWin {
		if may {
			inTime[g.untimed[n]], anywhere[g.placeless[n]] = true, true
		}
	}
	path := g.path(anyEdge, func(from int32, e edge) bool {
		if e.to < 0 || g.mayWin[e.to] {
			return false
		}
		starts := e.flags&startsUp != 0 || !g.doomed[from]
		return !g.doomed[e.to] && !g.talking[e.to] ||
			g.mayWin[from] && e.flags&changes != 0 && (starts && !inTime[g.untimed[e.to]] || !anywhere[g.placeless[e.to]])
	})
	if path != nil {
		path = path[:1+slices.IndexFunc(path, func(e edge) bool { return !g.mayWin[e.to] })]
		g.ruin = path[len(path)-1].to
	}
	return g.script(path)
}

// Safe reports whether every way to win that the moments may have is known.
func (g *Graph) Safe() bool { return g.Doubts == nil && slices.Equal(g.canWin, g.mayWin) }
