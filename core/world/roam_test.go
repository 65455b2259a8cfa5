package world

import (
	"math"
	"math/rand/v2"
	"testing"

	"tallow/core/grid"
	"tallow/core/path"
)

const heroTicks = 8

func worldOn(floor *grid.Grid, start grid.Point, bodies ...*Body) *World {
	stage := &Stage{Start: Spot{Room: "r", Tile: start}}
	stage.AddRoom(&Room{ID: "r", Floor: floor, Clear: floor.Clone()})
	for _, b := range append(bodies, &Body{ID: HeroID, Walker: &Walker{StepTicks: heroTicks}}) {
		b.Shown.Constant = true
		stage.AddBody(b)
	}
	return New(stage, 1)
}

func randomFloor(dice *rand.Rand) (*grid.Grid, func() grid.Point) {
	const side = 12
	floor, tile := grid.New(side, side), func() grid.Point { return grid.Point{X: dice.IntN(side), Y: dice.IntN(side)} }
	for range 45 {
		floor.Set(tile(), false)
	}
	return floor, tile
}

func TestTheHeroWalksTheShortestWaySmoothlyPastActors(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		floor, tile := randomFloor(dice)
		from, to := tile(), tile()
		floor.Set(from, true)
		w := worldOn(floor, from,
			&Body{ID: "idler", Home: Spot{Room: "r", Tile: tile()}, Walker: &Walker{StepTicks: 16}},
			&Body{
				ID: "guard", Home: Spot{Room: "r", Tile: from}, Solid: Derived[bool]{Constant: true},
				Walker: &Walker{StepTicks: 16, Patrol: []grid.Point{to, from}},
			})
		want := path.Toward(floor, from, to, false)
		w.Send(Errand{Goal: to, Reach: Nearish})
		ticks := 0
		for last := w.Pose(w.Stage.Hero()); w.Walking(); ticks++ {
			w.Roam()
			pose := w.Pose(w.Stage.Hero())
			if moved := math.Hypot(pose.X-last.X, pose.Y-last.Y); math.Abs(moved-1.0/heroTicks) > 1e-9 {
				t.Fatalf("moved %g tiles in a tick", moved)
			}
			last = pose
		}
		if ticks != len(want)*heroTicks || len(want) > 0 && w.Tile() != want[len(want)-1] {
			t.Fatalf("from %v to %v: at %v after %d ticks, want %v", from, to, w.Tile(), ticks, want)
		}
	}
}

func TestNearestIsNearest(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		floor, tile := randomFloor(dice)
		p, rarity := tile(), 1+dice.IntN(9)
		suits := func(q grid.Point) bool { return (q.X*7+q.Y*3)%rarity == 0 }
		got := Nearest(floor, p, suits)
		for range 400 {
			if q := tile(); floor.Open(q) && suits(q) && (distanceSquared(p, q) < distanceSquared(p, got) || !floor.Open(got) || !suits(got)) {
				t.Fatalf("nearest to %v is %v, but %v is better", p, got, q)
			}
		}
	}
}

func TestWhoeverSeesTheHeroIsInSight(t *testing.T) {
	dice, seen := rand.New(rand.NewPCG(4, 4)), 0
	for range 1000 {
		floor, tile := randomFloor(dice)
		guard := &Body{ID: "guard", Home: Spot{Room: "r", Tile: tile()}, Walker: &Walker{StepTicks: 1, Sight: 6}}
		w := worldOn(floor, tile(), guard)
		w.Room().Fog.Constant = Fog{On: true, Clear: 1, Dim: 2, Walls: true}
		if w.Sees(guard) {
			seen++
			if !w.InSight(guard) {
				t.Fatalf("the guard at %v sees the hero at %v unseen", guard.Home.Tile, w.Tile())
			}
		}
	}
	if seen < 50 {
		t.Errorf("the guard saw the hero only %d times", seen)
	}
}

func TestExploredTilesAreRemembered(t *testing.T) {
	w := worldOn(grid.New(100, 3), grid.Point{})
	w.Room().Fog.Constant = Fog{On: true, Clear: 1, Dim: 2, Remember: true}
	for w.Send(Errand{Goal: grid.Point{X: 40}, Reach: Onto}); w.Walking(); {
		w.Roam()
	}
	for p, want := range map[grid.Point]bool{{X: 17, Y: 1}: true, {X: 41}: true, {X: 42}: false, {X: 17, Y: 2}: false} {
		if w.Explored(w.Room(), p) != want {
			t.Errorf("%v: want explored to be %v", p, want)
		}
	}
}

func TestDiceAreFair(t *testing.T) {
	w := worldOn(grid.New(1, 1), grid.Point{})
	var firsts, runs [6]int
	for seed := range uint64(6000) {
		runs[int(w.Roll(6))]++
		other := New(w.Stage, seed)
		firsts[int(other.Roll(6))]++
	}
	for face := range 6 {
		if min(firsts[face], runs[face]) < 900 || max(firsts[face], runs[face]) > 1100 {
			t.Fatalf("first rolls %v, rolls in a row %v", firsts, runs)
		}
	}
}
