// Package adapt presents a real game to the search: its handlers, run under a world.Tracer, are the
// moves, and its variables and zones the state.
//
// It starts out hopeful: that nothing is ever moved, that every whole number is a counter, that a
// dropped item's tile does not matter. A run that shows otherwise makes the model stale, and it is
// made again with what it has learnt.
package adapt

import (
	"cmp"
	"encoding/binary"
	"errors"
	"maps"
	"slices"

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
	Game moves.Game
	// Probe is the same game, or nil.
	Probe moves.Probe
	List  *moves.List
	Zones *zone.Map
	// From is where play starts; nil for a new game.
	From *story.Snapshot
	// Shred cuts every handler wherever it can be, so that small tests exercise cutting.
	Shred bool

	stage *world.Stage
	// origin has the initial values, and traced is the world that handlers run on.
	origin, traced *world.World

	// known is what this model allows for. It must not change under a search, so news waits in learnt for Renew.
	known, learnt lessons
	stale         bool
	// placements are the spots that shape the zones, and spots all at which a body has been left.
	placements []zone.Placement
	spots      map[zone.Placement]bool
	followers  []*world.Body
	// sought has the resting bodies whose tile has been asked for.
	sought map[*world.Body]bool

	moves      []model.Move
	variables  map[world.Key]*variable
	named      map[string]*variable
	counters   []*variable
	fieldOf    map[world.Key]field
	regions    map[string]*model.Region
	everywhere *model.Region
	rooms      map[*world.Room]*model.Region
	eachRoom   []*model.Region
	modes      []mode
	modeOf     map[modeKey]int
	modesAt    map[modeKey]int
	checks     []check
	// guarded says whether a guard ever stands in any room, and watched whether a patrol ever looks.
	guarded, watched bool
}

// lessons are what runs have shown about a game.
type lessons struct {
	// visitors has the bodies that the engine would look for in a room other than their own.
	visitors map[string][]*world.Body
	// moved has the scenery and the bodies that shape the zones, if they do not stay put.
	moved map[*world.Body]bool
	// pinned has those that keep their exact tile when they are put down.
	pinned map[*world.Body]bool
	// exact has the numbers that are not counters, and the tables that cannot be followed field by field.
	exact map[world.Key]bool
	// blind has the doubts that real ticks would not settle either. With any, large dice are only sampled.
	blind map[string]bool
}

func (l lessons) clone() lessons {
	return lessons{maps.Clone(l.visitors), maps.Clone(l.moved), maps.Clone(l.pinned), maps.Clone(l.exact), maps.Clone(l.blind)}
}

// learn notes a lesson.
func learn[K comparable](m *Model, set map[K]bool, key K) {
	if !set[key] {
		set[key], m.stale = true, true
	}
}

// New returns the model of a game. from, if not nil, must be of this version, and Settled.
func New(game moves.Game, from *story.Snapshot) (*Model, error) {
	list, err := game.Moves()
	if err != nil {
		return nil, err
	}
	stage := game.Stage()
	m := &Model{
		Game: game, List: list, From: from, stage: stage, origin: world.New(stage, 0), traced: world.New(stage, 0),
		learnt: lessons{map[string][]*world.Body{}, map[*world.Body]bool{}, map[*world.Body]bool{}, map[world.Key]bool{}, map[string]bool{}},
		spots:  map[zone.Placement]bool{}, sought: map[*world.Body]bool{},
	}
	m.Probe, _ = game.(moves.Probe)
	if from != nil {
		m.origin = from.World.Clone()
		m.origin.Stage = stage
	}
	for _, b := range stage.Bodies {
		if b != m.origin.Hero() {
			m.place(b, m.origin.Placed(b))
		}
		m.learnt.moved[b] = scheduled(b)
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

// Renew starts the model again, with all that it has learnt.
func (m *Model) Renew() {
	m.known, m.stale, m.moves, m.counters = m.learnt.clone(), false, nil, nil
	m.Zones = zone.NewMap(m.stage, m.placements, m.known.moved)
	m.regions, m.modes, m.modeOf, m.modesAt = map[string]*model.Region{}, []mode{{}}, map[modeKey]int{}, map[modeKey]int{}
	m.variables, m.named, m.fieldOf = map[world.Key]*variable{}, map[string]*variable{}, map[world.Key]field{}
	m.rooms, m.eachRoom, m.guarded, m.watched = map[*world.Room]*model.Region{}, nil, false, false
	var all []int
	for _, room := range m.stage.Rooms {
		floor := m.Zones.Of(room)
		all, m.rooms[room] = append(all, floor.Zones...), m.intern(floor.Zones)
		m.guarded, m.watched = m.guarded || floor.Guarded, m.watched || len(floor.Watched) > 0
		if len(floor.Zones) > 0 {
			m.eachRoom = append(m.eachRoom, m.rooms[room])
		}
	}
	m.everywhere = m.intern(all)
	m.addMoves()
}

// Sound implements model.Model.
func (m *Model) Sound() error {
	if m.stale {
		return ErrStale
	}
	return nil
}

// Sharpen has the model follow the exact tile of whatever was put down and then asked about. It
// reports whether there was any such thing, in which case the model is stale.
func (m *Model) Sharpen() bool {
	for b := range m.sought {
		learn(m, m.learnt.pinned, b)
	}
	return m.stale
}

// Blind reports whether a doubt is about what no search can see into, such as a screen.
func (m *Model) Blind(doubt string) bool { return m.learnt.blind[doubt] }

// Moves implements model.Model.
func (m *Model) Moves() []model.Move { return m.moves }

// Origin returns a copy of the world in which play starts.
func (m *Model) Origin() *world.World {
	w := m.origin.Clone()
	w.Stage = m.stage
	return w
}

// place notes that a body can be left at a spot.
func (m *Model) place(b *world.Body, spot world.Spot) {
	p := zone.Placement{Body: b, Spot: spot}
	if m.spots[p] {
		return
	}
	m.spots[p] = true
	m.visit(b, spot.Room)
	if p.Matters() || b.Wanders() && spot.Room != "" && !m.stage.Room(spot.Room).Floor.Open(spot.Tile) {
		m.placements, m.stale = append(m.placements, p), true
	}
}

// visit notes that a body can be in a room, if the engine would ever look for it there.
func (m *Model) visit(b *world.Body, room string) {
	if room == "" || room == b.Home.Room || slices.Contains(m.learnt.visitors[room], b) {
		return
	}
	if slices.Contains(m.followers, b) || shapes(b, room) {
		m.learnt.visitors[room], m.stale = append(slices.Clip(m.learnt.visitors[room]), b), true
	}
}

// noteMove notes that a body does not stay put.
func (m *Model) noteMove(b *world.Body) {
	if b.Kind == "thing" || b.Kind == "exit" || shapes(b, cmp.Or(b.Home.Room, m.stage.Start.Room)) {
		learn(m, m.learnt.moved, b)
	}
}

func scheduled(b *world.Body) bool { return b.Walker != nil && !b.Walker.Schedule.Never() }

// shapes reports whether it matters to the zones of a room where in it b is.
func shapes(b *world.Body, room string) bool {
	return zone.Placement{Body: b, Spot: world.Spot{Room: room}}.Matters()
}

// intern returns the one Region with these zones, which are in order.
func (m *Model) intern(zones []int) *model.Region {
	id := make([]byte, 0, 64)
	for _, z := range zones {
		id = binary.AppendUvarint(id, uint64(z))
	}
	if m.regions[string(id)] == nil {
		m.regions[string(id)] = &model.Region{Zones: zones}
	}
	return m.regions[string(id)]
}
