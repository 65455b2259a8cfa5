package world_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tallow/core/grid"
	"tallow/core/internal/gridtest"
	"tallow/core/world"
)

func TestScriptedRouteIsAsShortAsRoute(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	either := func() world.Derived[bool] {
		value := random.IntN(4) > 0
		if random.IntN(2) == 0 {
			return world.Derived[bool]{Constant: value}
		}
		return world.Derived[bool]{Func: func() (bool, error) { return value, nil }}
	}
	for round := range 3000 {
		stage := &world.Stage{Diagonal: round%2 == 0}
		room := &world.Room{ID: "room", Floor: gridtest.Noise(random, 6, 5, 0.15)}
		stage.AddRoom(room)
		for n := range 8 {
			home := world.Spot{Room: room.ID, Tile: gridtest.AnyTile(random, room.Floor)}
			stage.AddBody(&world.Body{ID: fmt.Sprint(n), Home: home, Shown: either(), Solid: either(), Avoided: n < 2})
		}
		w, reach := world.New(stage, 0), []world.Reach{world.Onto, world.Beside}[round/2%2]
		from, to := gridtest.AnyTile(random, room.Floor), gridtest.AnyTile(random, room.Floor)
		measure := func(steps []grid.Point, ok bool) [3]any {
			diagonals, last := 0, from
			for _, p := range steps {
				if !w.Free(room, p) {
					t.Fatalf("round %d: the route crosses %v", round, p)
				}
				if !world.Touching(last, p) {
					diagonals++
				}
				last = p
			}
			return [3]any{ok, len(steps), diagonals}
		}
		if got, want := measure(w.ScriptedRoute(room, from, to, reach)), measure(w.Route(room, from, to, reach)); got != want {
			t.Fatalf("round %d: %v, want %v", round, got, want)
		}
	}
}
