package adapt

import (
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/zone"
	"tallow/core/world"
)

// The value of a body's place is a world.Spot, or one of these two.
type (
	// roving is somewhere in a room, for one who has been walking about by itself.
	roving struct{ room string }
	// resting is somewhere in a zone, for what was put down where the hero stood.
	resting struct{ zone int }
)

func placeKey(b *world.Body) world.Key { return world.Key{Space: world.SpacePlace, Name: b.ID} }

func patrols(b *world.Body, room string) bool {
	return zone.Placement{Body: b, Spot: world.Spot{Room: room}}.Patrols()
}

// Locate implements world.Locator. It is the only way to a tile, so nothing can take one for granted.
func (r *run) Locate(b *world.Body, tile bool) world.Spot {
	switch at := r.read(placeKey(b)).(type) {
	case roving:
		spotted, known := r.spotted[b]
		if tile && !known {
			spotted = r.oneOf(r.rangeOf(b, r.stage.Room(at.room)), r.state.Fate)
			r.spot(b, spotted)
		}
		return world.Spot{Room: at.room, Tile: spotted}
	case resting:
		spotted, known := r.spotted[b]
		if tile && !known {
			spotted, r.sought[b] = r.oneOf(r.Zones.Zones[at.zone].Tiles, r.state.Fate), true
			r.spot(b, spotted)
		}
		return world.Spot{Room: r.roomOf(at.zone).ID, Tile: spotted}
	default:
		return at.(world.Spot)
	}
}

func (r *run) spot(b *world.Body, tile grid.Point) {
	if r.spotted == nil {
		r.spotted = map[*world.Body]grid.Point{}
	}
	r.spotted[b] = tile
}

// beatOf returns the beat of a body in a room, or nil.
func (m *Model) beatOf(b *world.Body, room *world.Room) *zone.Beat {
	beats := m.Zones.Of(room).Beats
	if i := slices.IndexFunc(beats, func(beat *zone.Beat) bool { return beat.Body == b }); i >= 0 {
		return beats[i]
	}
	return nil
}

// rangeOf returns the tiles on which one who roves in a room can be.
func (m *Model) rangeOf(b *world.Body, room *world.Room) []grid.Point {
	if beat := m.beatOf(b, room); beat != nil {
		return beat.Range
	}
	return zone.Anywhere(room, b, m.placements)
}

// put writes a body's place.
func (r *run) put(b *world.Body, spot world.Spot) {
	r.noteMove(b)
	delete(r.spotted, b)
	if spot.Held {
		r.mark(MarkItem + b.ID)
	}
	if r.rests(b, spot) {
		delete(r.placed, b)
		r.spot(b, spot.Tile)
		r.set(placeKey(b), resting{r.region.Zones[0]})
		return
	}
	if r.placed == nil {
		r.placed = map[*world.Body]world.Spot{}
	}
	r.placed[b] = spot
	r.visit(b, spot.Room)
	if patrols(b, spot.Room) {
		r.spot(b, spot.Tile)
		r.set(placeKey(b), roving{spot.Room})
		r.jolted = true
	} else {
		r.set(placeKey(b), spot)
	}
}

// Appointed implements world.Locator.
func (r *run) Appointed(b *world.Body, spot world.Spot) {
	if shapes(b, spot.Room) {
		r.place(b, spot)
	}
}

// notePlaced tells the model where this run has put bodies. It must come before anything that takes
// the tiles of a zone to be alike.
func (r *run) notePlaced() {
	for i := 0; len(r.placed) > 0 && i < len(r.stage.Bodies); i++ {
		if spot, put := r.placed[r.stage.Bodies[i]]; put {
			r.place(r.stage.Bodies[i], spot)
		}
	}
}

// rests reports whether a body is being put where the hero happens to stand, and nothing cares where that is.
func (r *run) rests(b *world.Body, spot world.Spot) bool {
	return r.play.Picked && len(r.tiles) == 1 && spot == world.Spot{Room: r.anyRoom().ID, Tile: r.tiles[0]} && r.mayRest(b, r.region.Zones[0])
}

func (m *Model) mayRest(b *world.Body, z int) bool {
	return !m.known.pinned[b] && !b.Wanders() && !scheduled(b) && (b.Stand == nil || b.Home.Room != m.roomOf(z).ID || m.Zones.At(m.roomOf(z), b.Home.Tile) != z) &&
		!b.Area.Wide() && !shapes(b, m.roomOf(z).ID) &&
		len(m.Zones.Zones[z].Tiles) > 1 && m.Zones.Zones[z].Exposure == zone.Safe
}

// Swap implements world.Locator.
func (r *run) Swap(old, hero *world.Body, active world.Value) {
	room, at := r.room(), r.read(placeKey(hero))
	core := r.Zones.Of(room).Core
	// One who follows comes to the hero, who can wait for that well inside the core.
	near := at == roving{room.ID} && !r.unasked && r.began == nil && r.Zones.Roomy(core) && r.region.Has(core) && r.tiles == nil &&
		hero.Walker.Follow.In(r.traced) && r.state.Pick(2) == 0 && r.keep(r.intern([]int{core}))
	switch tiles := r.candidates(); {
	case len(tiles) > 1 && r.mayRest(old, r.region.Zones[0]):
		r.set(placeKey(old), resting{r.region.Zones[0]})
	case len(tiles) > 1 && old.Wanders() && !patrols(old, room.ID) && !r.known.pinned[old]:
		r.roves(old, room)
		r.sought[old] = true
		r.set(placeKey(old), roving{room.ID})
	default:
		r.put(old, world.Spot{Room: room.ID, Tile: r.tile()})
	}
	if spot, rests := at.(resting); rests {
		r.moveTo(stand{region: r.intern([]int{spot.zone})})
	} else if near {
		r.moveTo(stand{region: r.region})
	} else {
		spot := r.Locate(hero, true)
		r.moveHero(r.stage.Room(spot.Room), spot.Tile)
	}
	r.put(hero, world.Spot{})
	r.set(world.Active, active)
	r.mark(MarkRoom + r.anyRoom().ID)
	r.jolted = true
}
