// Package world holds everything in a game that can change, and the tick that moves it.
//
// A World is writes over the defaults of a Stage, keyed by name, so it fits any version of its
// game. It never reads the clock: the same calls always give the same world.
package world

import (
	"cmp"
	"maps"

	"tallow/core/grid"
)

// A Key names a variable.
type Key struct{ Space, Name string }

// The spaces whose variables decide what happens. A Tracer sees these.
const (
	SpaceState    = "state"    // the author's state
	SpacePlace    = "place"    // a body's Spot
	SpaceHero     = "hero"     // HeroRoom and HeroTile
	SpaceStory    = "story"    // Active, Talk, AfterDue, Ending and Won
	SpaceTopic    = "topic"    // true for a spent topic: "monk.job"
	SpaceTimer    = "timer"    // true while it runs
	SpaceWatching = "watching" // true while that guard has the hero in sight
)

// The spaces that no handler can branch on. A Tracer does not see these.
const (
	SpaceShow     = "show"     // the library's wording counters, music and the like
	SpaceOrder    = "order"    // when a held body was picked up
	SpaceLoop     = "loop"     // the volume of a sound that is looping
	SpaceAsked    = "asked"    // true for a topic that has been chosen
	spaceDue      = "due"      // the Clock at which a timer fires; false for one that repeats and has been stopped
	spaceExplored = "explored" // tiles seen, in blocks
	spaceWalled   = "walled"   // true for a body that a script has put on a wall
	spaceWay      = "way"      // the landmark by which a body came into its room
	spaceKept     = "kept"     // state whose declared type has changed
)

// The variables of SpaceHero and SpaceStory.
var (
	HeroRoom = Key{SpaceHero, "room"}  // a string
	HeroTile = Key{SpaceHero, "tile"}  // a grid.Point
	Active   = Key{SpaceStory, "hero"} // the id of whoever is played; nil stands for HeroID
	Talk     = Key{SpaceStory, "talk"}
	AfterDue = Key{SpaceStory, "after"} // true from a move of the player's until ActionAfter starts
	Ending   = Key{SpaceStory, "ending"}
	Won      = Key{SpaceStory, "won"}
)

func (k Key) String() string { return k.Space + "." + k.Name }

func (k Key) traced() bool {
	switch k.Space {
	case SpaceShow, SpaceOrder, SpaceLoop, SpaceAsked, spaceDue, spaceExplored, spaceWalled, spaceWay, spaceKept:
		return false
	}
	return true
}

// A Spot is where a body is. The zero value is nowhere.
type Spot struct {
	Room string
	Tile grid.Point
	// Held means that it is carried, and so in no room, by the body whose id is Holder.
	// "" stands for HeroID. See HeldBy.
	Held   bool
	Holder string
}

// HeldBy returns the Spot of what holder carries.
func HeldBy(holder *Body) Spot { return heldBy(holder.ID) }

func heldBy(id string) Spot {
	if id == HeroID {
		id = ""
	}
	return Spot{Held: true, Holder: id}
}

// A World is one moment of a game.
type World struct {
	Stage *Stage
	// Tracer, when set, takes every read and write in place of the world's own variables.
	Tracer Tracer
	// Clock counts the ticks in which the player was free to walk.
	Clock int
	// Show is what is passing on screen. It is never saved or cloned.
	Show Show

	seed, rolls uint64
	rolled      bool
	vars        map[Key]Value
	spots       map[string]Spot
	gaits       map[string]gait
	errand      *Errand
	idle        int
	unknown     unknownFields

	revision int
	present  presence
	fault    error
	scheduling
}

// New returns the world at the start of a game.
func New(stage *Stage, seed uint64) *World {
	first := cmp.Or(stage.FirstHero, HeroID)
	w := &World{
		Stage: stage, seed: seed, vars: map[Key]Value{}, gaits: map[string]gait{},
		spots: map[string]Spot{first: stage.Start},
	}
	own{w}.set(Active, activeValue(first))
	own{w}.set(Key{spaceWay, first}, wayStart)
	w.startRhythms()
	return w
}

// Clone returns an independent copy with an empty Show. It holds on to no Stage: see Fit.
func (w *World) Clone() *World {
	return &World{
		Clock: w.Clock, seed: w.seed, rolls: w.rolls, rolled: w.rolled, errand: w.errand, idle: w.idle, unknown: w.unknown,
		vars: maps.Clone(w.vars), spots: maps.Clone(w.spots), gaits: maps.Clone(w.gaits),
	}
}

// Get returns a variable's value: the last write, else the declared default, else nil.
func (w *World) Get(key Key) Value { return w.memory().get(key) }

// Set writes a variable; nil clears it.
func (w *World) Set(key Key, value Value) {
	w.revision++
	w.memory().set(key, value)
}

// Revision changes whenever a variable or a place does, so callers can cache what they derive.
func (w *World) Revision() int { return w.revision }

// Fault returns and forgets the first error that a Derived function gave.
func (w *World) Fault() error {
	err := w.fault
	w.fault = nil
	return err
}

// Conversing reports whether a conversation is open.
func (w *World) Conversing() bool { return w.Get(Talk) != nil }
