package world

import "tallow/core/grid"

// A Pose is how a body looks now.
type Pose struct {
	// X and Y are in tiles from 0, with a fraction between two tiles.
	X, Y   float64
	Facing Direction
	// Walking says whether its legs are moving.
	Walking bool
}

// Pose returns how b looks now. A walker stopped between tiles by a handler still has Walking set.
func (w *World) Pose(b *Body) Pose {
	tile := w.tileOf(b)
	pose := Pose{X: float64(tile.X), Y: float64(tile.Y), Facing: South}
	if b.Walker == nil || w.Traced() {
		return pose
	}
	g := w.gaits[b.ID]
	pose.Facing = w.Facing(b)
	for _, c := range w.Show.Cues {
		if c.Kind == CueWalk && c.Who == b {
			return c.pose(tile)
		}
	}
	if len(g.steps) > 0 {
		pose = pose.toward(g.steps[0], g.progress, stepTicks(tile, g.steps[0], w.pace(b)))
		pose.Walking = g.progress > 0 || b == w.Hero() || w.errand == nil || w.errand.Target != b.ID
	}
	return pose
}

func (p Pose) toward(tile grid.Point, ticks, of int) Pose {
	part := min(1, float64(ticks)/float64(of))
	p.X += (float64(tile.X) - p.X) * part
	p.Y += (float64(tile.Y) - p.Y) * part
	return p
}

func (c *Cue) pose(tile grid.Point) Pose {
	pose, left := c.from, c.Elapsed
	for _, step := range c.Steps {
		ticks := stepTicks(tile, step, c.Who.Walker.StepTicks)
		pose.Facing, pose.Walking = Heading(tile, step), left < ticks
		if pose = pose.toward(step, left, ticks); left < ticks {
			break
		}
		tile, left = step, left-ticks
	}
	return pose
}
