package view

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/world"
)

// An actor is the appearance of one body in the room, scenery included.
type actor struct {
	body   *world.Body
	sprite scene.Sprite
	// fitted is the animation that suits scenery to the wall it stands in, if any.
	fitted     scene.Animation
	solid      bool
	seesHero   bool
	present    bool
	pose       world.Pose
	lastX      float64
	lastY      float64
	strideTick int // ticks for which it has been moving; zero while it stands
	// tiles are those of what is wide, and spread is their bounds; light is its radius in tiles.
	tiles  []grid.Point
	spread image.Rectangle
	light  float64
	sidestep
	stroll
}

// A doorwayed backdrop names the animation that suits a sprite to the wall at a tile.
type doorwayed interface {
	Doorway(x, y int) string
}

func (v *View) hero() *actor { return v.cast[len(v.cast)-1] }

// recast evaluates what the room's bodies derive from state. The hero comes last.
func (v *View) recast(sprites Sprites) {
	w := v.world
	if v.actors == nil {
		v.actors = map[string]*actor{}
	}
	for _, a := range v.cast {
		a.present = false
	}
	v.bodies = append(w.AppendPresent(append(v.bodies[:0], v.keepAppointments()...), v.room), w.Hero())
	v.cast = v.cast[:0]
	for _, b := range v.bodies {
		a := v.actors[b.ID]
		if a == nil {
			pose := w.Pose(b)
			a = &actor{pose: pose, lastX: pose.X, lastY: pose.Y}
			v.actors[b.ID] = a
		}
		a.body, a.present = b, true
		a.sprite, a.fitted = sprites(b.Sprite.In(w)), nil
		a.solid, a.seesHero = b.Solid.In(w), w.Sees(b)
		if a.tiles, a.light = nil, v.lightOf(b); b.Area.Wide() {
			a.tiles = w.Tiles(b)
			a.spread = world.Bounds(a.tiles)
		}
		if walls, ok := v.backdrop.(doorwayed); ok && b.Walker == nil {
			tile := w.Spot(b).Tile
			a.fitted = a.sprite[walls.Doorway(tile.X, tile.Y)]
		}
		if b.Walker == nil {
			a.pose = w.Pose(b)
		}
		v.cast = append(v.cast, a)
	}
	maps.DeleteFunc(v.actors, func(_ string, a *actor) bool { return !a.present })
}

// follow takes up a walker's pose. Its legs move only while it does: a handler may freeze it in mid-step.
func (a *actor) follow(w *world.World, tick bool) {
	if a.body.Walker == nil {
		return
	}
	directed := func(c *world.Cue) bool { return c.Kind == world.CueWalk && c.Who == a.body }
	if len(a.ahead) > 0 && (a.body == w.Hero() || slices.ContainsFunc(w.Show.Cues, directed)) {
		a.ahead = nil
	}
	if len(a.ahead) == 0 && !a.leaving {
		a.pose = w.Pose(a.body)
	} else if len(a.ahead) > 0 && tick {
		a.strollOn()
	}
	if !tick {
		return
	}
	moved := a.pose.X != a.lastX || a.pose.Y != a.lastY
	if moved && (a.pose.Walking || a.strideTick > 0) {
		a.strideTick++
	} else {
		a.strideTick = 0
	}
	a.lastX, a.lastY = a.pose.X, a.pose.Y
}

func (a *actor) tile() grid.Point { return grid.Point{X: round(a.pose.X), Y: round(a.pose.Y)} }

// feet returns the middle of the bottom edge of the actor's tiles, in the room's pixels.
func (a *actor) feet(tileSize int) image.Point {
	if a.tiles != nil {
		return image.Pt((a.spread.Min.X+a.spread.Max.X)*tileSize/2, a.spread.Max.Y*tileSize)
	}
	size := float64(tileSize)
	return image.Pt(round((a.pose.X+a.offsetX)*size)+tileSize/2, round((a.pose.Y+a.offsetY)*size)+tileSize)
}

var poseNames = map[world.Direction]struct{ stand, walk, suffix string }{
	world.North: {"stand_up", "walk_up", "_up"},
	world.East:  {"stand_right", "walk_right", "_right"},
	world.South: {"stand_down", "walk_down", "_down"},
	world.West:  {"stand_left", "walk_left", "_left"},
}

// cel returns the picture to show now; it has no Image if the body has no sprite.
func (a *actor) cel(show *world.Show, ticks int) scene.Cel {
	for _, c := range show.Cues {
		if c.Kind != world.CueAnimate || c.Who != a.body {
			continue
		}
		once := a.sprite[c.Text+poseNames[a.pose.Facing].suffix]
		if len(once) == 0 {
			once = a.sprite[c.Text]
		}
		if len(once) > 0 {
			return once.At(min(c.Elapsed, once.Ticks()-1))
		}
	}
	animation := a.fitted
	if a.body.Walker != nil {
		names := poseNames[cmp.Or(a.shuffling, a.pose.Facing)]
		walk := a.sprite[names.walk]
		switch {
		case len(walk) > 0 && a.strideTick > 0:
			return walk.At(a.strideTick)
		case len(walk) > 0 && a.shuffling != "":
			return walk.At(ticks)
		}
		if talk, since := a.talking(show, names.suffix); len(talk) > 0 {
			return talk.At(since)
		}
		if animation = a.sprite[names.stand]; len(animation) == 0 && len(walk) > 0 {
			return walk[0]
		}
	}
	if talk, since := a.talking(show, ""); len(talk) > 0 && a.body.Walker == nil {
		return talk.At(since)
	}
	if len(animation) == 0 {
		animation = a.sprite[""]
	}
	if len(animation) == 0 {
		return scene.Cel{}
	}
	if a.body.Walker == nil {
		// Torches along a wall should not flicker in step.
		ticks += int(a.pose.X)*7 + int(a.pose.Y)*13
	}
	return animation.At(max(ticks, 0))
}

// talking returns the animation to play while the actor speaks, and for how long they have. A
// face is not drawn on the back of a head, so one who faces north needs an animation of their own.
func (a *actor) talking(show *world.Show, suffix string) (scene.Animation, int) {
	i := slices.IndexFunc(show.Cues, func(c *world.Cue) bool { return c.Who == a.body && c.Talks() })
	switch {
	case i < 0:
		return nil, 0
	case len(a.sprite["talk"+suffix]) > 0 || a.pose.Facing == world.North && len(a.sprite["stand_up"]) > 0:
		return a.sprite["talk"+suffix], show.Cues[i].Elapsed
	}
	return a.sprite["talk"], show.Cues[i].Elapsed
}
