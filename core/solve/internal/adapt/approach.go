package adapt

import (
	"cmp"
	"slices"

	"tallow/core/fog"
	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/zone"
	"tallow/core/world"
)

func touching(tiles ...grid.Point) []grid.Point {
	var near []grid.Point
	for _, p := range tiles {
		for _, d := range world.Directions {
			near = append(near, d.From(p))
		}
	}
	return zone.Distinct(append(near, tiles...))
}

// present narrows the stand to the room in which b is, and returns that room if b is shown.
func (r *run) present(b *world.Body) *world.Room {
	room := r.stage.Room(r.traced.RoomOf(b))
	if room == nil || !r.keep(r.rooms[room]) || !b.Shown.In(r.traced) {
		return nil
	}
	return room
}

// approach narrows the stand to where b is in sight and, unless afar, within reach.
func (r *run) approach(b *world.Body, afar bool) bool {
	room := r.present(b)
	if room == nil {
		return false
	}
	dark := room.Fog.In(r.traced).On
	reached := afar && !dark
	var at world.Value
	if !scheduled(b) {
		at = r.read(placeKey(b))
	}
	switch at := at.(type) {
	case roving:
		reached = reached || r.catchUp(b, room, afar, dark)
	case resting:
		reached = reached || r.comeUpon(b, at.zone, afar, dark)
	default:
		tiles := r.traced.Tiles(b)
		near := touching(tiles...)
		if stand, has := r.traced.StandOf(b); has {
			near = []grid.Point{stand}
		}
		reached = (afar || r.keepTiles(room, near)) && (!dark || r.keepInSight(b, room, tiles))
	}
	r.sighted = b
	return reached
}

// comeUpon narrows the stand to within reach of something that is somewhere in a zone.
func (r *run) comeUpon(b *world.Body, z int, afar, dark bool) bool {
	if r.vague = true; r.state.Pick(2) == 0 {
		return r.keep(r.intern([]int{z})) && (!dark || r.seesNextTile())
	}
	r.risk(model.Unsure)
	r.sought[b] = true
	return afar || r.keepTiles(r.roomOf(z), slices.DeleteFunc(touching(r.Zones.Zones[z].Tiles...), func(p grid.Point) bool {
		return !dark && r.Zones.At(r.roomOf(z), p) == z
	}))
}

// catchUp narrows the stand to where the hero may meet someone who roves, and says whether that is sure.
func (r *run) catchUp(b *world.Body, room *world.Room, afar, dark bool) bool {
	floor, beat := r.Zones.Of(room), r.beatOf(b, room)
	if r.state.Pick(2) == 1 {
		r.risk(model.Unsure)
		return afar || r.keepTiles(room, touching(r.rangeOf(b, room)...))
	}
	if dark && !r.seesNextTile() {
		return false
	}
	if len(floor.Watched) > 0 {
		r.result.Timing |= model.Exposed
	}
	switch {
	case beat != nil && beat.Round != nil:
		r.result.Timing |= model.Patient
		return r.keepTiles(room, touching(zone.Distinct(slices.Clone(beat.Round))...))
	case floor.Core == zone.None || slices.ContainsFunc(r.placements, func(p zone.Placement) bool {
		return p.Body == b && p.Spot.Room == room.ID && !r.Zones.Touches(room, p.Spot.Tile, floor.Core)
	}):
		return false
	case b.Walker.Follow.In(r.traced):
		return true
	}
	r.vague = true
	return beat == nil && floor.Quiet && !dark && r.keep(r.intern([]int{floor.Core}))
}

// seesNextTile reports whether the hero sees whoever has come close, wherever that is.
func (r *run) seesNextTile() (sees bool) {
	r.glance(func() {
		if f := r.anyRoom().Fog.In(r.traced); max(f.Clear, f.Dim) > 1 {
			sees = true
			return
		}
		r.traced.SurveyFrom(r.anyTile(), func(v world.Vision) {
			tiles, bounded := v.Range()
			sees = bounded && tiles > 1
		})
	})
	return sees
}

// keepInSight narrows the stand to where b, on some tiles of a room with fog, is World.InSight.
func (r *run) keepInSight(b *world.Body, room *world.Room, tiles []grid.Point) bool {
	var seeing []grid.Point
	r.traced.SurveyFrom(tiles[0], func(v world.Vision) {
		for _, tile := range tiles {
			seeing = append(seeing, r.vantages(v, room, tile)...)
		}
	})
	if b.Walker != nil && b.Walker.Sight > 0 {
		seeing = append(seeing, r.watchedFrom(b, room, r.traced.Spot(b).Tile)...)
	}
	return r.keepTiles(room, zone.Distinct(seeing))
}

// vantages returns the floor from which a tile is not in black fog.
func (r *run) vantages(v world.Vision, room *world.Room, tile grid.Point) []grid.Point {
	var seeing []grid.Point
	look := func(eye grid.Point) {
		if v = v.From(eye); room.Floor.Open(eye) && v.At(tile) != fog.Black {
			seeing = append(seeing, eye)
		}
	}
	for _, eye := range r.tiles {
		look(eye)
	}
	width, height := room.Floor.Size()
	reach := width + height
	if tiles, bounded := v.Range(); bounded && tiles < float64(reach) {
		reach = int(tiles) + 1
	}
	for y := max(tile.Y-reach, 0); r.tiles == nil && y <= min(tile.Y+reach, height-1); y++ {
		for x := max(tile.X-reach, 0); x <= min(tile.X+reach, width-1); x++ {
			look(grid.Point{X: x, Y: y})
		}
	}
	return seeing
}

// watchedFrom returns the tiles on which a guard at eye would see the hero, who then sees the guard too.
func (r *run) watchedFrom(guard *world.Body, room *world.Room, eye grid.Point) []grid.Point {
	screened := room.Clear
	for _, b := range r.bodiesOf(room) {
		if b.Opaque.Never() || r.traced.RoomOf(b) != room.ID || !b.Shown.In(r.traced) || !b.Opaque.In(r.traced) {
			continue
		}
		if screened == room.Clear {
			screened = screened.Clone()
		}
		for _, tile := range r.traced.Tiles(b) {
			screened.Set(tile, false)
		}
	}
	return slices.DeleteFunc(zone.Seen(room, guard, eye), func(p grid.Point) bool { return !fog.Visible(screened, eye, p) })
}

// bodiesOf returns all that may be in a room, in the engine's order.
func (r *run) bodiesOf(room *world.Room) []*world.Body {
	others := slices.DeleteFunc(slices.Concat(r.Visitors(room), r.stage.Scheduled()), func(b *world.Body) bool { return b.Home.Room == room.ID })
	slices.SortFunc(others, func(a, b *world.Body) int { return cmp.Compare(a.ID, b.ID) })
	hero := r.traced.Hero()
	return slices.DeleteFunc(slices.Concat(room.Residents, slices.Compact(others)), func(b *world.Body) bool { return b == hero })
}
