package world

import (
	"slices"
	"unicode/utf8"

	"tallow/core/grid"
)

// A CueKind says what a Cue shows.
type CueKind string

// The kinds of Cue.
const (
	CueSpeech  CueKind = "speech"  // Who says Text
	CueCard    CueKind = "card"    // the narrator's Text
	CueCaption CueKind = "caption" // Text describes a sound
	CuePause   CueKind = "pause"
	CueWalk    CueKind = "walk"    // Who takes Steps
	CueFade    CueKind = "fade"    // the darkness goes to Level, from 0 to 1; if Ambient, it lifts from there
	CuePan     CueKind = "pan"     // the camera goes to Steps[0], or back to the hero if there are none
	CueShake   CueKind = "shake"   // by Level pixels
	CueAnimate CueKind = "animate" // Who plays the animation named Text once
	CueBoard   CueKind = "board"   // the screen named Text shows its last Board
)

// A Cue is something that takes time to watch. Its effect on the world comes all at once in Finish,
// so a scene ends the same whether it is watched, skipped or replayed.
type Cue struct {
	Kind  CueKind
	Who   *Body
	Text  string
	Steps []grid.Point
	Level float64
	Board Value
	// Ticks is its length, of which Elapsed have passed.
	Ticks, Elapsed int
	// Ambient cues hold up no handler.
	Ambient bool
	Delivery

	from Pose
}

// Over reports whether the cue has had its time.
func (c *Cue) Over() bool { return c.Elapsed >= c.Ticks }

// Spoken reports whether the cue is text that a click moves on from.
func (c *Cue) Spoken() bool { return c.Kind == CueSpeech || c.Kind == CueCard }

// ReadingTicks returns the time that text needs on screen at the usual speed.
func ReadingTicks(text string) int {
	const notice, perByte, perCharacter = 60, 1, 2.5 // dense scripts have more bytes to a character
	return notice + perByte*len(text) + int(perCharacter*float64(utf8.RuneCountInString(text)))
}

// Show is the passing part of a world.
type Show struct {
	// Cues are those begun and not finished, oldest first. One that is Over waits for its handler.
	Cues []*Cue
	// Darkness is the level of the last fade that finished.
	Darkness float64
	// Camera is the tile that the last pan ended on; nil follows the hero.
	Camera *grid.Point
	// Cutscenes counts those that are open.
	Cutscenes int
	// Sounds are effects not yet played; whoever plays them empties it.
	Sounds []string
	// Volumes has those of the Sounds that are not at full volume, and Hushed the effects to stop.
	Volumes map[string]float64
	Hushed  []string
	// LastRoute is the hero's latest path, with its start.
	LastRoute []grid.Point
}

func (s *Show) leaveRoom() {
	s.Camera, s.LastRoute = nil, nil
	s.Cues = slices.DeleteFunc(s.Cues, func(c *Cue) bool { return c.Ambient && c.Kind == CueSpeech })
}

// Rest undoes what an action left on screen, but for ambient cues.
func (s *Show) Rest() {
	s.Darkness, s.Camera, s.Cutscenes = 0, nil, 0
	s.Cues = slices.DeleteFunc(s.Cues, func(c *Cue) bool { return !c.Ambient })
}

// Advance moves every cue on by a tick and drops ambient ones that are over.
func (s *Show) Advance() {
	for _, c := range s.Cues {
		c.Elapsed = min(c.Elapsed+1, c.Ticks)
	}
	s.Cues = slices.DeleteFunc(s.Cues, func(c *Cue) bool { return c.Ambient && c.Over() })
}

// Fade returns how dark the screen is now, from 0 to 1.
func (s *Show) Fade() float64 {
	level, lifting := s.Darkness, 0.0
	for _, c := range s.Cues {
		if c.Kind != CueFade || c.Ticks == 0 {
			continue
		}
		if part := float64(c.Elapsed) / float64(c.Ticks); c.Ambient {
			lifting = c.Level * (1 - part)
		} else {
			level = s.Darkness + (c.Level-s.Darkness)*part
		}
	}
	return max(level, lifting)
}

// Begin puts a cue on screen. It replaces an ambient cue of the same kind and speaker.
// It works out the length of a walk.
func (w *World) Begin(c *Cue) {
	if c.Kind == CueWalk {
		c.from = w.Pose(c.Who)
		c.Ticks = walkTicks(w.tileOf(c.Who), c.Steps, c.Who.Walker.StepTicks)
		w.halt(c.Who)
	}
	w.Show.Cues = append(slices.DeleteFunc(w.Show.Cues, func(old *Cue) bool {
		return old.Ambient && old.Kind == c.Kind && old.Who == c.Who
	}), c)
}

// Finish takes a cue off the screen and gives it its effect. room is where a walk began:
// if the walker has been moved to another since, the walk comes to nothing.
func (w *World) Finish(c *Cue, room string) {
	w.Show.Cues = slices.DeleteFunc(w.Show.Cues, func(other *Cue) bool { return other == c })
	switch c.Kind {
	case CueFade:
		w.Show.Darkness = c.Level
	case CuePan:
		w.Show.Camera = nil
		if len(c.Steps) > 0 {
			w.Show.Camera = &c.Steps[0]
		}
	case CueWalk:
		if w.RoomOf(c.Who) == room {
			w.finishWalk(c, room)
		}
	default:
	}
}

func (w *World) finishWalk(c *Cue, room string) {
	steps := c.Steps
	if w.Traced() && len(steps) > 0 {
		steps = steps[len(steps)-1:]
	}
	for _, step := range steps {
		w.Face(c.Who, Heading(w.tileOf(c.Who), step))
		w.place(c.Who, Spot{Room: room, Tile: step})
		if c.Who == w.Hero() {
			w.Explore()
		}
	}
}

// Loops returns the sounds that scripts have set looping, with their volumes, in order of name.
func (w *World) Loops() (names []string, volumes []float64) {
	for key := range w.vars {
		if key.Space == SpaceLoop {
			names = append(names, key.Name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		volume, _ := w.vars[Key{SpaceLoop, name}].(float64)
		volumes = append(volumes, min(max(volume, 0), 1))
	}
	return names, volumes
}
