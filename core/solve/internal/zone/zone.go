// Package zone divides rooms into parts within which it never matters where the hero walks.
//
// A tile on which anything can ever block, trigger or hide is a zone of its own. The rest of the
// floor falls into connected zones, split where a standing guard's sight begins, and where a patrol's
// does unless the hero can slip in and out of it.
package zone

import (
	"slices"
	"strconv"

	"tallow/core/fog"
	"tallow/core/grid"
	"tallow/core/world"
)

// None is the zone of what is not floor, and of the hero before the game starts.
const None = 0

// A Zone is some tiles of a room.
type Zone struct {
	Room  *world.Room
	Tiles []grid.Point
	// Blocked is set if something always stands in the way on it.
	Blocked  bool
	Exposure Exposure
	// class is equal for neighbouring tiles of one zone.
	class class
}

type class struct {
	// alone is set for a tile that shares its zone with no other.
	alone bool
	// guards lists the standing guards who see it.
	guards string
	// haven is 0 where no patrol ever looks, wild where one does, and else tells apart the groups of tiles that are Tame.
	haven int
}

// A Placement is a spot at which a body can be.
type Placement struct {
	Body *world.Body
	Spot world.Spot
}

// Matters reports whether a placement shapes the zones of its room.
func (p Placement) Matters() bool {
	return p.Spot.Room != "" && (p.occupies() || p.watches() || p.Patrols())
}

func (p Placement) occupies() bool {
	b := p.Body
	roams := b.Walker != nil && (len(b.Walker.Patrol) > 0 || b.Walker.Follow.Constant)
	return b.Avoided || b.OnStep || b.OnStepOff || !b.Opaque.Never() || !b.Solid.Never() && !roams
}

func (p Placement) watches() bool {
	return p.Body.Walker != nil && p.Body.Walker.Sight > 0 && !p.Patrols()
}

// Patrols reports whether the body walks its beat from there.
func (p Placement) Patrols() bool {
	return p.Body.Walker != nil && len(p.Body.Walker.Patrol) > 0 && p.Spot.Room == p.Body.Home.Room
}

func (p Placement) tiles() []grid.Point { return p.Body.Area.At(p.Spot.Tile) }

// A Map is the zones of every room.
type Map struct {
	Zones []Zone
	stage *world.Stage
	rooms map[*world.Room]*Floor
}

// A Floor is what is known of one room.
type Floor struct {
	// Zones are in order.
	Zones []int
	// Guarded is set if a guard can ever stand in it, and Quiet if no guard is there and only exits notice a step.
	Guarded, Quiet bool
	// Core, unless None, is a zone that can always be crossed, and that every tile which can be stood on touches.
	Core int
	// Beats are those of its patrols, and Watched the tiles that any of them can ever see.
	Beats   []*Beat
	Watched map[grid.Point]bool

	room       *world.Room
	width      int
	zoneAt     []int32
	placements []Placement
	classes    map[grid.Point]class
	// fixed has the tiles that a route never crosses: true if they cannot be stood on either. doors are those that it sometimes does.
	fixed map[grid.Point]bool
	doors []grid.Point
	// screened is Clear with everything closed that is ever opaque.
	screened *grid.Grid
}

// NewMap divides the stage's rooms, given everywhere that its bodies can be and which of them are ever moved.
func NewMap(stage *world.Stage, placements []Placement, moved map[*world.Body]bool) *Map {
	inRoom := map[string][]Placement{}
	for _, p := range placements {
		inRoom[p.Spot.Room] = append(inRoom[p.Spot.Room], p)
	}
	m := &Map{Zones: []Zone{None: {}}, stage: stage, rooms: map[*world.Room]*Floor{}}
	for _, room := range stage.Rooms {
		width, height := room.Floor.Size()
		f := &Floor{room: room, width: width, zoneAt: make([]int32, width*height), placements: inRoom[room.ID]}
		m.rooms[room] = f
		f.classify(moved)
		f.findBeats(stage, moved)
		f.tame(stage)
		m.divide(f)
		m.expose(f)
		f.Core = m.core(f)
	}
	return m
}

// At returns the zone of a tile.
func (m *Map) At(room *world.Room, p grid.Point) int {
	if !room.Floor.Inside(p) {
		return None
	}
	f := m.rooms[room]
	return int(f.zoneAt[p.Y*f.width+p.X])
}

// Of returns what is known of a room.
func (m *Map) Of(room *world.Room) *Floor { return m.rooms[room] }

func (m *Map) divide(f *Floor) {
	for i := range f.zoneAt {
		first := grid.Point{X: i % f.width, Y: i / f.width}
		if f.zoneAt[i] != None || !f.room.Floor.Open(first) {
			continue
		}
		z := Zone{Room: f.room, Tiles: []grid.Point{first}, Blocked: f.fixed[first], class: f.classes[first]}
		f.zoneAt[i] = int32(len(m.Zones))
		for next := 0; next < len(z.Tiles) && !z.class.alone; next++ {
			for _, d := range world.Directions {
				if p := d.From(z.Tiles[next]); f.room.Floor.Open(p) && m.At(f.room, p) == None && f.classes[p] == z.class {
					f.zoneAt[p.Y*f.width+p.X], z.Tiles = f.zoneAt[i], append(z.Tiles, p)
				}
			}
		}
		f.Zones, m.Zones = append(f.Zones, len(m.Zones)), append(m.Zones, z)
	}
}

func (m *Map) core(f *Floor) int {
	core := None
	for _, z := range f.Zones {
		if !m.Zones[z].class.alone && len(m.Zones[z].Tiles) > len(m.Zones[core].Tiles) {
			core = z
		}
	}
	for _, z := range f.Zones {
		if z != core && !m.Zones[z].Blocked && slices.ContainsFunc(m.Zones[z].Tiles, func(p grid.Point) bool { return !m.Touches(f.room, p, core) }) {
			return None
		}
	}
	return core
}

// Roomy reports whether a zone has a tile with no floor but its own beside it.
func (m *Map) Roomy(zone int) bool {
	z := &m.Zones[zone]
	return slices.ContainsFunc(z.Tiles, func(p grid.Point) bool {
		return !slices.ContainsFunc(world.Directions[:], func(d world.Direction) bool {
			return m.At(z.Room, d.From(p)) != zone && m.At(z.Room, d.From(p)) != None
		})
	})
}

// Detoured reports whether a walk that is sent to the end of a step goes elsewhere, because of an exit there.
func (f *Floor) Detoured(step Step) bool {
	return slices.ContainsFunc(f.placements, func(p Placement) bool {
		b := p.Body
		return b.Avoided && b.Area.Covers(p.Spot.Tile, step.To) && (b.Stand != nil && *b.Stand != step.To || b.Area.Covers(p.Spot.Tile, step.From))
	})
}

// Touches reports whether a tile is in a zone or orthogonally beside it.
func (m *Map) Touches(room *world.Room, p grid.Point, zone int) bool {
	return m.At(room, p) == zone || slices.ContainsFunc(world.Directions[:], func(d world.Direction) bool { return m.At(room, d.From(p)) == zone })
}

func (f *Floor) classify(moved map[*world.Body]bool) {
	f.classes, f.fixed, f.screened, f.Quiet = map[grid.Point]class{}, map[grid.Point]bool{}, f.room.Clear.Clone(), true
	for _, p := range f.placements {
		b := p.Body
		always := !moved[b] && b.Shown.Func == nil && b.Shown.Constant && !b.Wanders()
		f.Quiet = f.Quiet && (b.Avoided || !b.OnStep && !b.OnStepOff) && (b.Walker == nil || b.Walker.Sight <= 0)
		for _, tile := range p.tiles() {
			if !p.occupies() {
				break
			}
			f.classes[tile] = class{alone: true}
			if solid := b.Solid.Func == nil && b.Solid.Constant; always && (solid || b.Avoided) {
				f.fixed[tile] = f.fixed[tile] || solid
			} else if (b.Avoided || !b.Solid.Never()) && !slices.Contains(f.doors, tile) {
				f.doors = append(f.doors, tile)
			}
			if !b.Opaque.Never() {
				f.screened.Set(tile, false)
			}
		}
	}
	for i, guard := range f.placements {
		if !guard.watches() {
			continue
		}
		f.Guarded = true
		for _, p := range Seen(f.room, guard.Body, guard.Spot.Tile) {
			c := f.classes[p]
			c.guards += strconv.Itoa(i) + " "
			c.alone = c.alone || !fog.Visible(f.screened, guard.Spot.Tile, p)
			f.classes[p] = c
		}
	}
}

// Seen returns the floor that a guard at eye sees when no body is in the way.
func Seen(room *world.Room, guard *world.Body, eye grid.Point) []grid.Point {
	var tiles []grid.Point
	sight := guard.Walker.Sight
	view := fog.View(room.Clear, eye, fog.Settings{Clear: sight + 1, Walls: true})
	bounds := view.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			p, dx, dy := grid.Point{X: x, Y: y}, x-eye.X, y-eye.Y
			if float64(dx*dx+dy*dy) <= sight*sight && room.Floor.Open(p) && view.At(p) != fog.Black {
				tiles = append(tiles, p)
			}
		}
	}
	return tiles
}

// A Step is from a tile to a neighbour.
type Step struct{ From, To grid.Point }

// Corners returns the two tiles that a diagonal step passes between, and none for another.
func (s Step) Corners() []grid.Point {
	if s.From.X == s.To.X || s.From.Y == s.To.Y {
		return nil
	}
	return []grid.Point{{X: s.From.X, Y: s.To.Y}, {X: s.To.X, Y: s.From.Y}}
}

// Around returns the steps from p: the orthogonal ones, then, if asked, the diagonal ones.
func Around(p grid.Point, diagonal bool) (steps [8]Step, count int) {
	for i, d := range [...]grid.Point{{Y: 1}, {X: -1}, {X: 1}, {Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		steps[i] = Step{p, grid.Point{X: p.X + d.X, Y: p.Y + d.Y}}
	}
	if diagonal {
		return steps, 8
	}
	return steps, 4
}

// A Border is steps from one zone onto one tile of another, all with the same Corners that can ever be closed.
type Border struct {
	From, To int
	Steps    []Step
	Corners  []grid.Point
}

// Borders returns the ways out of a zone.
func (m *Map) Borders(from int) []Border {
	var borders []Border
	room := m.Zones[from].Room
	for _, p := range m.Zones[from].Tiles {
		steps, count := Around(p, m.stage.Diagonal)
		for _, step := range steps[:count] {
			to := m.At(room, step.To)
			if to == None || to == from || m.Zones[to].Blocked || slices.ContainsFunc(step.Corners(), func(c grid.Point) bool {
				_, closed := m.rooms[room].fixed[c]
				return closed || m.At(room, c) == None
			}) {
				continue
			}
			corners := slices.DeleteFunc(step.Corners(), func(c grid.Point) bool { return !slices.Contains(m.rooms[room].doors, c) })
			i := slices.IndexFunc(borders, func(b Border) bool { return b.Steps[0].To == step.To && slices.Equal(b.Corners, corners) })
			if i < 0 {
				i, borders = len(borders), append(borders, Border{From: from, To: to, Corners: corners})
			}
			borders[i].Steps = append(borders[i].Steps, step)
		}
	}
	return borders
}
