package adapt

import (
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/world"
)

// mostTiles is how many tiles are tried when a handler depends on where someone stands.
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

func (m *Model) roomOf(zone int) *world.Room { return m.Zones.Zones[zone].Room }

// anyRoom is the hero's room, once the stand lies in one.
func (r *run) anyRoom() *world.Room { return r.roomOf(r.region.Zones[0]) }

// anyTile is one tile of the stand.
func (r *run) anyTile() grid.Point {
	if r.tiles != nil {
		return r.tiles[0]
	}
	return r.Zones.Zones[r.region.Zones[0]].Tiles[0]
}

// AnyTile implements world.Tracer.
func (r *run) AnyTile() grid.Point {
	r.notePlaced()
	r.splitZones()
	return r.anyTile()
}

// narrow tries each of some parts of the stand's region.
func (r *run) narrow(parts ...*model.Region) {
	if parts[0] == r.region {
		return
	}
	if r.began != nil {
		r.region = parts[r.state.Pick(len(parts))] // the hero has been scattered
	} else {
		r.region = parts[r.state.Within(parts...)]
	}
	if r.tiles != nil {
		r.tiles = slices.DeleteFunc(slices.Clone(r.tiles), func(p grid.Point) bool { return !r.region.Has(r.Zones.At(r.anyRoom(), p)) })
	}
}

// keep narrows the stand to a region, and reports whether any of it is left.
func (r *run) keep(region *model.Region) bool {
	if r.region != r.everywhere {
		region = r.intern(slices.DeleteFunc(slices.Clone(r.region.Zones), func(z int) bool { return !region.Has(z) }))
	}
	if len(region.Zones) > 0 {
		r.narrow(region)
	}
	return len(region.Zones) > 0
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
		narrower := r.standOn(room, kept)
		r.narrow(narrower.region)
		r.stand = narrower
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
	parts := make([]*model.Region, len(groups))
	for i, group := range groups {
		parts[i] = r.intern(group)
	}
	r.narrow(parts...)
}

func (r *run) room() *world.Room {
	if zones := r.region.Zones; r.roomOf(zones[0]) == r.roomOf(zones[len(zones)-1]) {
		return r.anyRoom()
	}
	if r.region == r.everywhere {
		r.narrow(r.eachRoom...)
	} else {
		r.split(func(z int) any { return r.roomOf(z) })
	}
	return r.anyRoom()
}

func (r *run) splitZones() { r.split(func(z int) any { return z }) }

// candidates returns every tile of the stand, after narrowing it to one zone.
func (r *run) candidates() []grid.Point {
	if r.splitZones(); r.tiles != nil {
		return r.tiles
	}
	return r.Zones.Zones[r.region.Zones[0]].Tiles
}

// tile tries each tile of the stand: the player can walk to any of them before giving a command.
func (r *run) tile() grid.Point {
	several := len(r.region.Zones) > 1
	tiles, choose := r.candidates(), r.state.Pick
	if r.vague {
		choose = r.state.Fate
	}
	tile := r.oneOf(tiles, choose)
	if r.tiles = []grid.Point{tile}; several || len(tiles) > 1 {
		// Paths with different tiles cannot join, and the tile is usually about to be used.
		r.play.Picked, r.wide = true, -longestPiece
	}
	return tile
}

func (r *run) oneOf(tiles []grid.Point, choose func(n int) int) grid.Point {
	stride := 1
	if len(tiles) > mostTiles {
		stride = len(tiles) / 64
		r.doubt("%s depends on where someone stands, among more than %d tiles", r.name, mostTiles)
	}
	return tiles[choose(len(tiles)/stride)*stride]
}

// moveHero puts the hero on a tile. What the stand was until then is where the move began.
func (r *run) moveHero(room *world.Room, p grid.Point) {
	if !room.Floor.Open(p) {
		r.giveUp("%s puts the hero inside a wall of room %q", r.name, room.ID)
		return
	}
	r.moveTo(r.standOn(room, []grid.Point{p}))
}

// moveTo is moveHero for a stand, which is in one zone unless the model is loose.
func (r *run) moveTo(to stand) {
	if r.began == nil {
		r.began = new(r.stand)
	}
	if r.stand, r.changed, r.vague = to, true, true; r.unasked {
		r.result.Timing |= model.Displaced
	}
}

// Pinpoint implements world.Tracer.
func (r *run) Pinpoint(b *world.Body, place string) {
	if r.glancing && b == r.traced.Hero() {
		r.doubt("%s: what is shown, solid or seen depends on the hero's exact tile", place)
	}
}

// glance asks the engine something whose answer is the same on every tile of the hero's zone, unless a script makes it differ.
func (r *run) glance(ask func()) {
	outer := r.glancing
	r.glancing = true
	ask()
	r.glancing = outer
}
