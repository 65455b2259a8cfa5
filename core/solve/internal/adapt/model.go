// Package adapt presents a real game to the search: its handlers, run under a world.Tracer, are the
// moves, and its variables and zones the state.
package adapt

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/zone"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/world"
)

// ErrStale says that a handler did what the model did not allow for, such as moving a crate. Renew it.
var ErrStale = errors.New("the model is out of date")

// A Model is a game from one moment on. It belongs to the game's goroutine.
type Model struct {
	Game  moves.Game
	List  *moves.List
	Zones *zone.Map
	// From is where play starts; nil for a new game.
	From *story.Snapshot
	// Shred cuts every handler wherever it can be, so that small tests exercise cutting.
	Shred bool

	stage *world.Stage
	// origin has the initial values, and traced is the world that handlers run on.
	origin, traced *world.World
	// mostModes bounds the modes that one looping prompt may have.
	mostModes int

	placements []zone.Placement
	placed     map[zone.Placement]bool
	// visitors must not change under a search, so newcomers wait in visited for Renew.
	visitors, visited map[string][]*world.Body
	followers         []*world.Body
	fields
	// cutting names the moves that Pause cuts; busy has those for after Renew.
	cutting, busy map[string]bool
	stale         bool

	moves      []model.Move
	names      map[world.Key]string
	keys       map[string]world.Key
	regions    map[string]*model.Region
	everywhere *model.Region
	modes      []mode
	modeOf     map[modeKey]int
	modesAt    map[string]int
	checks     []check
	// guarded and foggy say whether any room ever is.
	guarded, foggy bool
}

// New returns the model of a game. from, if not nil, must be of this version, and Settled.
func New(game moves.Game, from *story.Snapshot, mostModes int) (*Model, error) {
	list, err := game.Moves()
	if err != nil {
		return nil, err
	}
	stage := game.Stage()
	m := &Model{
		Game: game, List: list, From: from, stage: stage, mostModes: mostModes,
		origin: world.New(stage, 0), traced: world.New(stage, 0),
		placed: map[zone.Placement]bool{}, visited: map[string][]*world.Body{},
		busy: map[string]bool{}, names: map[world.Key]string{}, keys: map[string]world.Key{},
	}
	if from != nil {
		m.origin = from.World.Clone()
		m.origin.Stage = stage
	}
	for _, b := range stage.Bodies {
		if b.ID == world.HeroID {
			continue
		}
		m.visit(b, m.origin.Spot(b).Room)
		m.place(b, m.origin.Spot(b))
		if b.Walker != nil && !b.Walker.Follow.Never() {
			m.followers = append(m.followers, b)
			for _, room := range stage.Rooms {
				m.visit(b, room.ID)
			}
		}
	}
	m.Renew()
	return m, nil
}

// Renew starts the model again, with zones for every place that its runs have put a body.
func (m *Model) Renew() {
	m.Zones, m.stale, m.moves = zone.NewMap(m.stage, m.placements), false, nil
	m.regions, m.modes, m.modeOf, m.modesAt = map[string]*model.Region{}, []mode{{}}, map[modeKey]int{}, map[string]int{}
	m.visitors, m.cutting = maps.Clone(m.visited), maps.Clone(m.busy)
	m.renewFields()
	var all []int
	for _, room := range m.stage.Rooms {
		all = append(all, m.Zones.In(room)...)
	}
	m.everywhere = m.intern(all)
	m.guarded = slices.ContainsFunc(m.stage.Rooms, m.Zones.Guarded)
	m.foggy = slices.ContainsFunc(m.stage.Rooms, func(room *world.Room) bool { return !room.Fog.Never() })
	m.addMoves()
}

// Sound implements model.Model.
func (m *Model) Sound() error {
	if m.stale {
		return ErrStale
	}
	return nil
}

// Moves implements model.Model.
func (m *Model) Moves() []model.Move { return m.moves }

// Initial implements model.Model.
func (m *Model) Initial(name string) model.Value { return m.Value(m.origin, m.keys[name]) }

// Value returns a variable's value in a real world.
func (m *Model) Value(w *world.World, key world.Key) model.Value {
	if key.Space == SpaceField {
		return m.fieldOf[key].in(w)
	}
	if key.Space == world.SpacePlace {
		return w.Spot(m.stage.Body(key.Name))
	}
	return w.Get(key)
}

// Key returns the variable that the search knows by a name.
func (m *Model) Key(name string) world.Key { return m.keys[name] }

func (m *Model) name(key world.Key) string {
	name, known := m.names[key]
	if !known {
		name = key.String()
		m.names[key], m.keys[name] = name, key
	}
	return name
}

// place notes that a body can be left at a spot.
func (m *Model) place(b *world.Body, spot world.Spot) {
	if p := (zone.Placement{Body: b, Spot: spot}); !m.placed[p] && p.Matters() {
		m.placed[p], m.placements, m.stale = true, append(m.placements, p), true
	}
}

// visit notes that a body can be in a room, if the engine would ever look for it there.
func (m *Model) visit(b *world.Body, room string) {
	if room == "" || room == b.Home.Room || slices.Contains(m.visited[room], b) {
		return
	}
	if slices.Contains(m.followers, b) || (zone.Placement{Body: b, Spot: world.Spot{Room: room}}).Matters() {
		m.visited[room], m.stale = append(m.visited[room], b), true
	}
}

// intern returns the one Region with these zones, which are in order.
func (m *Model) intern(zones []int) *model.Region {
	var id []byte
	for _, z := range zones {
		id = binary.AppendUvarint(id, uint64(z))
	}
	if m.regions[string(id)] == nil {
		m.regions[string(id)] = &model.Region{Zones: zones}
	}
	return m.regions[string(id)]
}

// Observe returns a real world, in which no handler is running, as the search would know it.
func (m *Model) Observe(w *world.World) (at model.Place, read func(name string) model.Value, ok bool) {
	m.Game.Use(w)
	at.Zone = m.Zones.At(w.Room(), w.Tile())
	if talk, open := w.Get(world.Talk).(string); open {
		at.Mode = slices.IndexFunc(m.modes, func(mode mode) bool {
			return mode.talk == talk && mode.region.Has(at.Zone) && (mode.tiles == nil || slices.Contains(mode.tiles, w.Tile()))
		})
	}
	return at, func(name string) model.Value { return m.observe(w, m.keys[name]) }, at.Mode >= 0
}

// observe hides how far a follower or a patrol has got.
func (m *Model) observe(w *world.World, key world.Key) model.Value {
	b := m.stage.Body(key.Name)
	if b == nil || b.Walker == nil {
		return m.Value(w, key)
	}
	spot := w.Spot(b)
	patrols := zone.Placement{Body: b, Spot: spot}.Patrols()
	switch {
	case spot.Room == w.Room().ID && b.Walker.Follow.In(w) && b.Shown.In(w):
		_, way := w.Route(w.Room(), spot.Tile, w.Tile(), world.Beside)
		if key.Space == world.SpacePlace && way {
			return following{}
		} else if key.Space == spaceCutOff && !way {
			return true
		}
	case key.Space == world.SpacePlace && patrols && m.origin.Spot(b).Room == spot.Room:
		if _, near := w.Route(m.stage.Room(spot.Room), spot.Tile, m.origin.Spot(b).Tile, world.Onto); near {
			return m.origin.Spot(b)
		}
	}
	return m.Value(w, key)
}

// A Kind says how a Play is brought about.
type Kind uint8

// The kinds of Play.
const (
	Opening Kind = iota // by starting the game
	Walk                // by taking Step
	Typed               // by Command, at one of Tiles
	Topic               // by picking the option Command
	Answer              // by Answers alone: it is the rest of a handler that was cut
	Timer               // by waiting for the timer Command
	Seen                // by waiting at one of Tiles for the patrol Target
)

// A Play is the Detail of a result: what a player does to get it, and what it does.
type Play struct {
	Kind    Kind
	Command string
	// Key names a Topic.
	Key string
	// Target and Item are ids of bodies.
	Target, Item string
	Step         zone.Step
	// Tiles are where the hero may be at first; nil for anywhere in the zone.
	Tiles []grid.Point
	// Answers are typed at the handlers' prompts.
	Answers []string
	Rolls   []Roll
	// Action is the first that ran.
	Action world.Action
	// Acted is set if a handler ran. Asking is set if one is left waiting at a prompt.
	Acted, Asking bool
	// Paused is set if the handler goes on, with no prompt, in the next step.
	Paused bool
	// Writes has the last value given to each variable.
	Writes map[world.Key]model.Value
	Talk   world.Value
	Ending string
	Err    error
}

// The beginnings of the marks that results have.
const (
	MarkRoom   = "room:"
	MarkItem   = "item:"
	MarkTopic  = "topic:"
	MarkEnding = "ending:"
	// MarkAssumed is followed by a sentence.
	MarkAssumed = "assumed:"
	// MarkGuessed is followed by the id of a screen that was won without the player knowing how.
	MarkGuessed = "guessed:"
)

// StartsHeld reports whether the hero carries b at the start.
func (m *Model) StartsHeld(b *world.Body) bool { return m.origin.Carries(b) }
