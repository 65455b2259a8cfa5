// Package zone divides rooms into parts within which it never matters where the hero walks.
//
// A tile on which anything can ever block, trigger or hide is a zone of its own. The rest of the
// floor falls into connected zones, split where a standing guard's sight begins.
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
	// class is equal for neighbouring tiles of one zone: "" for plain floor that no guard sees.
	class string
}

// Plain reports whether nothing ever happens on z.
func (z *Zone) Plain() bool { return z.class == "" }

// A Placement is a spot at which a body can be.
type Placement struct {
	Body *world.Body
	Spot world.Spot
}

// Matters reports whether a placement shapes the zones of its room.
func (p Placement) Matters() bool { return p.Spot.Room != "" && (p.occupies() || p.watches()) }

func (p Placement) occupies() bool {
	b := p.Body
	wanders := b.Walker != nil && (len(b.Walker.Patrol) > 0 || b.Walker.Follow.Constant)
	return b.Avoided || b.OnStep || b.OnStepOff || !b.Opaque.Never() || !b.Solid.Never() && !wanders
}

func (p Placement) watches() bool {
	return p.Body.Walker != nil && p.Body.Walker.Sight > 0 && !p.Patrols()
}

// Patrols reports whether the body walks its beat from there.
func (p Placement) Patrols() bool {
	return p.Body.Walker != nil && len(p.Body.Walker.Patrol) > 0 && p.Spot.Room == p.Body.Home.Room
}

// A Map is the zones of every room.
type Map struct {
	Zones []Zone
	rooms map[*world.Room]*floor
}

type floor struct {
	width   int
	zoneAt  []int32
	zones   []int
	guarded bool
}

// NewMap divides the stage's rooms, given everywhere that its bodies can be.
func NewMap(stage *world.Stage, placements []Placement) *Map {
	inRoom := map[string][]Placement{}
	for _, p := range placements {
		inRoom[p.Spot.Room] = append(inRoom[p.Spot.Room], p)
	}
	m := &Map{Zones: []Zone{None: {}}, rooms: map[*world.Room]*floor{}}
	for _, room := range stage.Rooms {
		m.divide(room, inRoom[room.ID])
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

// In returns the zones of a room, in order.
func (m *Map) In(room *world.Room) []int { return m.rooms[room].zones }

// Guarded reports whether a guard can ever stand in the room.
func (m *Map) Guarded(room *world.Room) bool { return m.rooms[room].guarded }

func (m *Map) divide(room *world.Room, placements []Placement) {
	width, height := room.Floor.Size()
	f := &floor{width: width, zoneAt: make([]int32, width*height), guarded: slices.ContainsFunc(placements, Placement.watches)}
	m.rooms[room] = f
	classes := classify(room, placements)
	for i := range f.zoneAt {
		first := grid.Point{X: i % width, Y: i / width}
		if f.zoneAt[i] != None || !room.Floor.Open(first) {
			continue
		}
		z := Zone{Room: room, Tiles: []grid.Point{first}, class: classes[first]}
		f.zoneAt[i] = int32(len(m.Zones))
		for next := 0; next < len(z.Tiles) && z.class != alone; next++ {
			for _, d := range world.Directions {
				if p := d.From(z.Tiles[next]); room.Floor.Open(p) && m.At(room, p) == None && classes[p] == z.class {
					f.zoneAt[p.Y*width+p.X], z.Tiles = f.zoneAt[i], append(z.Tiles, p)
				}
			}
		}
		f.zones, m.Zones = append(f.zones, len(m.Zones)), append(m.Zones, z)
	}
}

// alone is the class of a tile that shares its zone with no other.
const alone = "alone"

func classify(room *world.Room, placements []Placement) map[grid.Point]string {
	classes := map[grid.Point]string{}
	screened := room.Clear.Clone()
	for _, p := range placements {
		if p.occupies() {
			classes[p.Spot.Tile] = alone
		}
		if !p.Body.Opaque.Never() {
			screened.Set(p.Spot.Tile, false)
		}
	}
	for i, guard := range placements {
		if !guard.watches() {
			continue
		}
		for _, p := range Seen(room, guard.Body, guard.Spot.Tile) {
			if classes[p] == alone || !fog.Visible(screened, guard.Spot.Tile, p) {
				classes[p] = alone
			} else {
				classes[p] += strconv.Itoa(i) + " "
			}
		}
	}
	return classes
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

// A Border is the steps from one zone into another.
type Border struct {
	From, To int
	Steps    []Step
}

// Borders returns the ways out of a zone. A diagonal step is left out if two orthogonal ones do the same.
func (m *Map) Borders(from int, diagonal bool) []Border {
	var borders []Border
	room := m.Zones[from].Room
	for _, p := range m.Zones[from].Tiles {
		steps, count := Around(p, diagonal)
		for _, step := range steps[:count] {
			to := m.At(room, step.To)
			if to == None || to == from || slices.ContainsFunc(step.Corners(), func(c grid.Point) bool {
				return m.At(room, c) == None || m.At(room, c) == from
			}) {
				continue
			}
			i := slices.IndexFunc(borders, func(b Border) bool { return b.To == to })
			if i < 0 {
				i, borders = len(borders), append(borders, Border{From: from, To: to})
			}
			borders[i].Steps = append(borders[i].Steps, step)
		}
	}
	return borders
}
