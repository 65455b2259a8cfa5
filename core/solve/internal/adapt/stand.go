package adapt

import (
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/world"
)

// mostTiles is how many tiles are tried when a handler depends on where in a zone the hero stands.
const mostTiles = 4096

// A stand is where the hero may be. A run starts with a wide one and narrows it only as it must,
// so that most runs hold for many zones at once.
type stand struct {
	region *model.Region
	// tiles, if not nil, are the only ones. They are in one room.
	tiles []grid.Point
}

func (m *Model) standOn(room *world.Room, tiles []grid.Point) stand {
	var zones []int
	for _, p := range tiles {
		zones = append(zones, m.Zones.At(room, p))
	}
	slices.Sort(zones)
	return stand{m.intern(slices.Compact(zones)), tiles}
}

func (r *run) roomOf(zone int) *world.Room { return r.Zones.Zones[zone].Room }

// anyRoom is the hero's room, once the stand lies in one.
func (r *run) anyRoom() *world.Room { return r.roomOf(r.region.Zones[0]) }

// anyTile is one tile of the stand.
func (r *run) anyTile() grid.Point {
	if r.tiles != nil {
		return r.tiles[0]
	}
	return r.Zones.Zones[r.region.Zones[0]].Tiles[0]
}

// keepZones narrows the stand to some zones, which are in order, and reports whether any is left.
func (r *run) keepZones(zones []int) bool {
	if r.region != r.everywhere {
		zones = slices.DeleteFunc(slices.Clone(zones), func(z int) bool { return !r.region.Has(z) })
	}
	if len(zones) == 0 || len(zones) == len(r.region.Zones) {
		return len(zones) > 0
	}
	r.region = r.intern(zones)
	if r.tiles != nil {
		r.tiles = slices.DeleteFunc(slices.Clone(r.tiles), func(p grid.Point) bool { return !r.region.Has(r.Zones.At(r.anyRoom(), p)) })
	}
	return true
}

// keepTiles narrows the stand to some tiles of a room, and reports whether any is left.
func (r *run) keepTiles(room *world.Room, tiles []grid.Point) bool {
	var kept []grid.Point
	for _, p := range tiles {
		if r.region.Has(r.Zones.At(room, p)) && (r.tiles == nil || slices.Contains(r.tiles, p)) {
			kept = append(kept, p)
		}
	}
	if kept != nil {
		r.stand = r.standOn(room, kept)
	}
	return kept != nil
}

// split tries each group of the stand's zones that have the same class.
func (r *run) split(class func(zone int) any) {
	if len(r.region.Zones) == 1 {
		return
	}
	var groups [][]int
	groupOf := map[any]int{}
	for _, z := range r.region.Zones {
		i, known := groupOf[class(z)]
		if !known {
			i, groups = len(groups), append(groups, nil)
			groupOf[class(z)] = i
		}
		groups[i] = append(groups[i], z)
	}
	r.keepZones(groups[r.state.Choose(len(groups))])
}

func (r *run) room() *world.Room {
	if zones := r.region.Zones; r.roomOf(zones[0]) != r.roomOf(zones[len(zones)-1]) {
		r.split(func(z int) any { return r.roomOf(z) })
	}
	return r.anyRoom()
}

func (r *run) splitZones() { r.split(func(z int) any { return z }) }

// candidates returns every tile of the stand, after narrowing it to one zone if it has no list of them.
func (r *run) candidates() []grid.Point {
	if r.tiles != nil {
		return r.tiles
	}
	r.splitZones()
	return r.Zones.Zones[r.region.Zones[0]].Tiles
}

// tile tries each tile of the stand: the player can walk to any of them before giving a command.
func (r *run) tile() grid.Point {
	tiles := r.candidates()
	stride := 1
	if len(tiles) > mostTiles {
		stride = len(tiles) / 64
		r.doubt("%s depends on the hero's exact tile, in too large a part of room %q to try each", r.name, r.anyRoom().ID)
	}
	i := r.state.Choose(len(tiles)/stride) * stride
	r.stand = r.standOn(r.anyRoom(), tiles[i:i+1])
	return tiles[i]
}

// moveHero puts the hero on a tile. What the stand was until then is where the move began.
func (r *run) moveHero(room *world.Room, p grid.Point) {
	if !room.Floor.Open(p) {
		r.giveUp("%s puts the hero inside a wall of room %q", r.name, room.ID)
		return
	}
	if r.began == nil {
		r.began = new(r.stand)
	}
	r.stand, r.changed = r.standOn(room, []grid.Point{p}), true
}
