package world

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strings"

	"tallow/core/grid"
	"tallow/core/path"
)

// The rules of this file keep a patch to a map from sealing anyone in. Whoever is put in a room
// remembers a landmark that can be walked to from there: the way that they came in.

// The names of landmarks. An exit goes by its id, which has a dot.
const (
	wayEntrance = "@"
	wayStart    = "start"
	wayEdge     = "edge:"   // followed by the side
	wayMarker   = "marker:" // followed by its name
	// wayNone is remembered by someone whom a script has shut in.
	wayNone = ""
)

type landmark struct {
	name  string
	tiles []grid.Point
}

// A layout caches what a room's walls and landmarks imply.
type layout struct {
	landmarks []landmark
	// parts are the stretches of floor that have been asked about.
	parts   []*path.Field
	outline string
}

// landmarks lists the room's ways in, and then its markers.
func (s *Stage) landmarks(room *Room) []landmark {
	if room.layout.landmarks != nil {
		return room.layout.landmarks
	}
	var all []landmark
	if s.Start.Room == room.ID {
		all = append(all, landmark{wayStart, []grid.Point{s.Start.Tile}})
	}
	for _, b := range room.Residents {
		if b.Avoided {
			all = append(all, landmark{b.ID, b.Area.At(b.Home.Tile)})
		}
	}
	for _, side := range Directions {
		if s.enteredBy(room, side) {
			all = append(all, landmark{wayEdge + string(side), rim(room.Floor, side)})
		}
	}
	all = append(all, landmark{wayEntrance, []grid.Point{room.Entrance}})
	for _, name := range slices.Sorted(maps.Keys(room.Markers)) {
		all = append(all, landmark{wayMarker + name, []grid.Point{room.Markers[name]}})
	}
	room.layout.landmarks = all
	return all
}

// enteredBy reports whether walking off another room leads in at that side.
func (s *Stage) enteredBy(room *Room, side Direction) bool {
	return slices.ContainsFunc(s.Rooms, func(other *Room) bool { return other.Edges[side.Opposite()] == room.ID })
}

// rim returns the open tiles along one side.
func rim(floor *grid.Grid, side Direction) (tiles []grid.Point) {
	width, height := floor.Size()
	corner := map[Direction]grid.Point{East: {X: width - 1}, South: {Y: height - 1}}[side]
	along := map[Direction]Direction{North: East, South: East, West: South, East: South}[side]
	for p := corner; floor.Inside(p); p = along.From(p) {
		if floor.Open(p) {
			tiles = append(tiles, p)
		}
	}
	return tiles
}

// part returns the stretch of floor, whatever stands on it, that an open tile belongs to.
func (r *Room) part(tile grid.Point) *path.Field {
	for _, part := range r.layout.parts {
		if _, inside := part.At(tile); inside {
			return part
		}
	}
	r.layout.parts = append(r.layout.parts, path.Flood(r.Floor, tile))
	return r.layout.parts[len(r.layout.parts)-1]
}

// joined reports whether the walls let someone on an open tile come onto one of the tiles, or beside one that is a wall.
func (r *Room) joined(tile grid.Point, tiles []grid.Point) bool {
	part := r.part(tile)
	inside := func(p grid.Point) bool {
		_, reached := part.At(p)
		return reached
	}
	return slices.ContainsFunc(tiles, func(p grid.Point) bool {
		return inside(p) || !r.Floor.Open(p) && slices.ContainsFunc(Directions[:], func(d Direction) bool { return inside(d.From(p)) })
	})
}

// outline changes with the room's walls.
func (r *Room) outline() string {
	if r.layout.outline == "" {
		width, height := r.Floor.Size()
		walls := fmt.Append(nil, width, height)
		for i := range width * height {
			if !r.Floor.Open(grid.Point{X: i % width, Y: i / width}) {
				walls = binary.AppendUvarint(walls, uint64(i))
			}
		}
		r.layout.outline = fmt.Sprintf("%08x", crc32.ChecksumIEEE(walls))
	}
	return r.layout.outline
}

// noteWay has b, just put on a spot, remember the landmark there; else the one that it or the hero
// came in by; else the nearest that can be walked to.
// Scenery is where a script wants it, and has none.
func (w *World) noteWay(b *Body, spot Spot) {
	key, room := Key{spaceWay, b.ID}, w.Stage.Room(spot.Room)
	if w.Traced() || b.Walker == nil && b.Kind != "item" {
		return
	}
	if room == nil || !room.Floor.Open(spot.Tile) {
		w.Set(key, nil)
		return
	}
	cameBy := func(who *Body, l landmark) bool {
		return w.RoomOf(who) == room.ID && w.vars[Key{spaceWay, who.ID}] == l.name
	}
	best, least := wayNone, math.Inf(1)
	for _, l := range w.Stage.landmarks(room) {
		const far = 4 * grid.MaxSide * grid.MaxSide
		cost := 2.0 * far
		for _, p := range l.tiles {
			cost = min(cost, distanceSquared(p, spot.Tile))
		}
		if cameBy(b, l) || cameBy(w.Hero(), l) {
			cost = min(cost, 0.5)
		} else if strings.HasPrefix(l.name, wayMarker) {
			cost += far
		}
		if cost < least && room.joined(spot.Tile, l.tiles) {
			best, least = l.name, cost
		}
	}
	w.Set(key, best)
}

// wayIn returns the tiles by which b came in, or nil if b is where a script may have meant it to be.
func (w *World) wayIn(b *Body, room *Room) []grid.Point {
	name, known := w.vars[Key{spaceWay, b.ID}].(string)
	if known && name == wayNone || !known && b != w.Hero() {
		return nil
	}
	var ways []grid.Point
	for _, l := range w.Stage.landmarks(room) {
		if l.name == name {
			return l.tiles
		}
		if known || !strings.HasPrefix(l.name, wayMarker) {
			ways = append(ways, l.tiles...)
		}
	}
	if known || room.joined(w.tileOf(b), ways) {
		return ways
	}
	if w.Stage.Arrivals == nil {
		return nil
	}
	if scripted, all := w.Stage.Arrivals(room); all {
		return append(ways, scripted...)
	}
	return nil
}

// Unsealed returns a mark of the walls of the hero's room, if nothing that stands there keeps the
// hero from the way that they came in; else "". Fit takes it in Declared.
func (w *World) Unsealed() string {
	fault := w.fault
	defer func() { w.fault = fault }() // a failing function is reported where the rules use it
	room := w.Room()
	if way := w.wayIn(w.Hero(), room); way != nil && w.reaches(room, w.Tile(), way) {
		return room.outline()
	}
	return ""
}

func (w *World) reaches(room *Room, from grid.Point, way []grid.Point) bool {
	_, found := w.obstacles(room, from, way).askAll().search(way, Onto)
	return found
}

// newlyBuried reports whether the hero is inside something wide and solid, and no script has put them there.
func (w *World) newlyBuried(was Declared) bool {
	room := w.Room()
	return (was.Unsealed != "" || w.vars[Key{spaceWay, w.Hero().ID}] == nil) && slices.ContainsFunc(w.candidates(room), func(b *Body) bool {
		return b.Area.Wide() && w.Occupies(b, room, w.Tile()) && b.Shown.In(w) && b.Solid.In(w)
	})
}

// unseal moves b to the way that it came in, if it can no longer get there.
func (w *World) unseal(b *Body, was Declared) (moved bool) {
	spot := w.Spot(b)
	room := w.Stage.Room(spot.Room)
	if room == nil || !room.Floor.Open(spot.Tile) {
		return false
	}
	way := w.wayIn(b, room)
	redrawn := b == w.Hero() && (was.Unsealed != "" && was.Unsealed != room.outline() || w.newlyBuried(was))
	if len(way) == 0 || room.joined(spot.Tile, way) && (!redrawn || w.reaches(room, spot.Tile, way)) {
		return false
	}
	tile := Nearest(room.Floor, way[0], func(p grid.Point) bool { return w.Passable(room, p) && w.reaches(room, p, way) })
	if tile == spot.Tile || !room.Floor.Open(tile) {
		return false
	}
	w.halt(b)
	w.place(b, Spot{Room: room.ID, Tile: tile})
	return true
}
