package view

import (
	"image"
	"math"
	"slices"

	"tallow/core/grid"
	"tallow/core/world"
)

// Lengths are in tiles.
const (
	// One who stands gives way to anyone nearer than crowdStanding; one who walks, than crowdWalking.
	crowdStanding, crowdWalking = 0.95, 0.7
	stepAside, leanAside        = 0.8, 0.4
	sidestepPerTick             = 0.11
)

// A sidestep is how far a walker is drawn from its true place, to let another by.
// In the world they simply share a tile, so nobody can ever be trapped.
type sidestep struct {
	offsetX, offsetY float64
	// goalX and goalY are chosen when the crowding begins, and kept until it ends.
	goalX, goalY float64
	// shuffling is the way that it is stepping now.
	shuffling world.Direction
}

func (v *View) makeWay(tick, cut bool) {
	size := v.world.Stage.TileSize
	near := v.window.Inset(-2 * size)
	for i, a := range v.cast[:len(v.cast)-1] {
		if a.body.Walker == nil {
			continue
		}
		var other *actor
		if a.feet(size).In(near) {
			other = v.crowder(i)
		}
		if other == nil {
			a.goalX, a.goalY = 0, 0
		} else if a.goalX == 0 && a.goalY == 0 {
			a.goalX, a.goalY = v.refuge(a, other)
		}
		if cut {
			a.offsetX, a.offsetY = a.goalX, a.goalY
		} else if tick {
			a.shuffle()
		}
	}
}

// crowder returns someone to whom cast[i] must give way: the hero, one who walks while it stands,
// or else the later in the cast.
func (v *View) crowder(i int) *actor {
	a, limit := v.cast[i], crowdStanding
	if a.pose.Walking {
		limit = crowdWalking
	}
	for j, b := range slices.Backward(v.cast) {
		dx, dy := b.pose.X-a.pose.X, b.pose.Y-a.pose.Y
		if j == i || b.body.Walker == nil || dx*dx+dy*dy >= limit*limit {
			continue
		}
		if b == v.hero() || b.pose.Walking && !a.pose.Walking || b.pose.Walking == a.pose.Walking && j > i {
			return b
		}
	}
	return nil
}

// refuge returns where a should go: to a free side of the other's way, else to where the other came from.
func (v *View) refuge(a, other *actor) (x, y float64) {
	step := other.pose.Facing.From(grid.Point{})
	sides := [...]image.Point{{X: abs(step.Y), Y: -abs(step.X)}, {X: -abs(step.Y), Y: abs(step.X)}, {X: -step.X, Y: -step.Y}, image.Point(step)}
	reach, tile := stepAside, a.tile()
	if a.pose.Walking {
		reach = leanAside
	}
	for i, side := range sides {
		if i == 2 && a.pose.Walking {
			break
		}
		if v.world.Passable(v.room, grid.Point{X: tile.X + side.X, Y: tile.Y + side.Y}) {
			return float64(side.X) * reach, float64(side.Y) * reach
		}
	}
	return float64(sides[0].X) * leanAside / 2, float64(sides[0].Y) * leanAside / 2
}

func (a *actor) shuffle() {
	dx, dy := a.goalX-a.offsetX, a.goalY-a.offsetY
	a.shuffling = ""
	distance := math.Hypot(dx, dy)
	if distance <= sidestepPerTick {
		a.offsetX, a.offsetY = a.goalX, a.goalY
		return
	}
	a.offsetX += dx / distance * sidestepPerTick
	a.offsetY += dy / distance * sidestepPerTick
	if !a.pose.Walking {
		a.shuffling = world.Heading(grid.Point{}, grid.Point{X: round(dx * 100), Y: round(dy * 100)})
	}
}

func abs(n int) int { return max(n, -n) }
