package world

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strings"

	"tallow/core/grid"
	"tallow/core/scene"
)

// HeroID is the id of the hero of a game that names none of its actors as the first to be played.
const HeroID = "hero"

// A Stage is what one version of a game declares. It belongs to one goroutine, because searches
// mark obstacles on its grids while they run.
type Stage struct {
	ID, Title string
	Version   float64
	// TileSize is in pixels and View in tiles.
	TileSize int
	View     grid.Point
	Diagonal bool
	// HasAfter says whether AfterDue is ever set.
	HasAfter bool
	// FirstHero is the id of the body that is played first, from Start; "" stands for HeroID.
	FirstHero string
	Start     Spot
	// Defaults holds every declared state name.
	Defaults map[string]Value
	// Rooms, Bodies and Timers are in the order of declaration. The hero is among the Bodies.
	Rooms  []*Room
	Bodies []*Body
	Timers []string
	// Rhythms has those of the Timers that repeat, or that let the hero go on.
	Rhythms map[string]Rhythm
	// Arrivals, if set, returns the tiles of a room on which a script may put the hero, and whether
	// it could tell them all. It may be slow.
	Arrivals func(room *Room) (tiles []grid.Point, all bool)

	rooms  map[string]*Room
	bodies map[string]*Body
	lamps  []*Body
	// cast are those who can be played, and scheduled those who have a Schedule.
	cast, scheduled []*Body
}

// A Room is a map and what starts on it.
type Room struct {
	ID string
	// Floor is open where one can stand, and Clear where one can see through.
	Floor, Clear *grid.Grid
	Backdrop     scene.Backdrop
	// Entrance is the open tile for someone who has no better place.
	Entrance grid.Point
	// Edges maps a side to the room that lies beyond it.
	Edges map[Direction]string
	Fog   Derived[Fog]
	Music Derived[string]
	// Painted, unless it gives nil, takes the place of Backdrop.
	Painted Derived[scene.Backdrop]
	// Tint multiplies its colours, but for those of the zero value. Weather is "rain", "snow" or a sprite.
	Tint    Derived[color.NRGBA]
	Weather Derived[string]
	// Ambience has the sounds that loop under the music.
	Ambience Derived[Sounds]
	// Footsteps, if set, returns the sounds of a step on a tile.
	Footsteps func(tile grid.Point) Sounds
	// Residents are the bodies whose Home is here.
	Residents []*Body
	// Markers are the named tiles of its map.
	Markers map[string]grid.Point

	layout layout
}

// Sounds is a list of sounds' names, in a form that can be compared.
type Sounds string

// SoundsOf makes a list.
func SoundsOf(names ...string) Sounds { return Sounds(strings.Join(names, "\x00")) }

// Names opens it.
func (s Sounds) Names() []string {
	return strings.FieldsFunc(string(s), func(r rune) bool { return r == 0 })
}

// Fog is how far the hero sees. The zero value is no fog at all.
type Fog struct {
	On              bool
	Clear, Dim      float64
	Walls, Remember bool
}

// A Body is anything with a place: scenery, an item, an actor, an exit or the hero.
type Body struct {
	// ID is unique in the game: "monk", "cellar.gate".
	ID string
	// Kind is the library's word for it: "thing", "item", "actor" or "exit".
	Kind string
	Home Spot
	Area Area
	// What is not Shown is not there. Opaque blocks sight; Light is a lamp's radius in tiles.
	Shown, Solid, Opaque Derived[bool]
	Light                Derived[float64]
	Sprite               Derived[string]
	// Stand, if not nil, is where the hero goes to use it while it is at Home.
	Stand *grid.Point
	// Hotspot, if not nil, is where the pointer finds it at Home: polygons in the room's pixels.
	Hotspot [][]image.Point
	// Flat is drawn under everyone.
	Flat bool
	// LeadsTo is the room beyond an exit.
	LeadsTo string
	// Offset moves its picture, in pixels.
	Offset image.Point
	// OnStep and OnStepOff say whether the hero's steps start an action.
	OnStep, OnStepOff bool
	// Avoided keeps routes off its tile unless they end there.
	Avoided bool
	// Walker is nil for what cannot walk.
	Walker *Walker
}

// A Walker is the part of a Body that moves and speaks.
type Walker struct {
	// StepTicks is the time that one straight step takes; at least 1.
	StepTicks int
	Facing    Direction
	Color     color.NRGBA
	Follow    Derived[bool]
	// Patrol is walked in a loop while in its Home room, resting RestTicks at each point.
	Patrol    []grid.Point
	RestTicks int
	// Sight is the distance in tiles at which it sees the hero; zero for never.
	Sight float64
	// RemarkTicks is the time between its idle remarks; zero for none.
	RemarkTicks int
	// Portrait is the sprite of its face.
	Portrait Derived[string]
	// Playable says whether the player can switch to it, if it is among the Stage's Cast.
	Playable Derived[bool]
	// Schedule, unless it gives the zero value, is where it is while it is not the hero or following.
	Schedule Derived[Appointment]
}

// AddRoom declares a room.
func (s *Stage) AddRoom(r *Room) {
	if s.rooms == nil {
		s.rooms = map[string]*Room{}
	}
	s.rooms[r.ID] = r
	s.Rooms = append(s.Rooms, r)
}

// AddBody declares a body, after the room that is its Home.
func (s *Stage) AddBody(b *Body) {
	if s.bodies == nil {
		s.bodies = map[string]*Body{}
	}
	s.bodies[b.ID] = b
	s.Bodies = append(s.Bodies, b)
	if room := s.rooms[b.Home.Room]; room != nil {
		room.Residents = append(room.Residents, b)
	}
	if b == s.Hero() {
		s.cast = slices.Insert(s.cast, 0, b)
	}
	if !b.Light.Never() {
		s.lamps = append(s.lamps, b)
	}
}

// AddWalker lets a body that has been added walk and speak. With playable, it joins the Cast.
func (s *Stage) AddWalker(b *Body, walker *Walker, playable bool) {
	b.Walker = walker
	if playable && b != s.Hero() {
		s.cast = append(s.cast, b)
	}
	if !walker.Schedule.Never() {
		s.scheduled = append(s.scheduled, b)
	}
}

// Scheduled returns the bodies that have a Schedule. The caller must not change it.
func (s *Stage) Scheduled() []*Body { return s.scheduled }

// Room returns the room with that id, or nil.
func (s *Stage) Room(id string) *Room { return s.rooms[id] }

// Body returns the body with that id, or nil.
func (s *Stage) Body(id string) *Body { return s.bodies[id] }

// Hero returns the body that is played first. World.Hero returns the one that is played now.
func (s *Stage) Hero() *Body { return s.bodies[cmp.Or(s.FirstHero, HeroID)] }

// Cast returns those who can be played, the first hero first. The caller must not change it.
func (s *Stage) Cast() []*Body { return s.cast }
