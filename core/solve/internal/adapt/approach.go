package adapt

import (
	"fmt"
	"slices"

	"tallow/core/fog"
	"tallow/core/grid"
	"tallow/core/solve/internal/zone"
	"tallow/core/world"
)

// approach narrows the stand to where b is in sight and, unless afar, within reach.
func (r *run) approach(b *world.Body, afar bool) bool {
	if r.follows(b) {
		r.sighted = b
		return !r.foggy || r.seesNextTile()
	}
	room, tile := r.present(b)
	if room == nil {
		return false
	}
	r.sighted = b
	if (zone.Placement{Body: b, Spot: world.Spot{Room: room.ID}}).Patrols() {
		r.mark(fmt.Sprintf("%sthe player can catch up with %q", MarkAssumed, b.ID))
		if afar {
			return !room.Fog.In(r.traced).On || r.keepInSight(b, room, distinct(r.beat(b, room, tile))...)
		}
		return r.keepTiles(room, touching(r.beat(b, room, tile)...)) && r.seesNextTile()
	}
	return (afar || r.keepTiles(room, touching(tile))) && r.keepInSight(b, room, tile)
}

// seesNextTile reports whether the hero can see someone who has come close.
func (r *run) seesNextTile() (sees bool) {
	if !r.room().Fog.In(r.traced).On {
		return true
	}
	eye := r.anyTile()
	r.traced.SurveyFrom(eye, func(v world.Vision) {
		sees = slices.ContainsFunc(world.Directions[:], func(d world.Direction) bool { return v.At(d.From(eye)) != fog.Black })
	})
	return sees
}

// keepInSight narrows the stand to where b is World.InSight on any of some tiles of the hero's room.
func (r *run) keepInSight(b *world.Body, room *world.Room, tiles ...grid.Point) bool {
	if !room.Fog.In(r.traced).On {
		return true
	}
	var seeing []grid.Point
	for _, tile := range tiles {
		r.traced.SurveyFrom(tile, func(v world.Vision) { seeing = append(seeing, r.vantages(v, room, tile)...) })
		if b.Walker != nil && b.Walker.Sight > 0 {
			seeing = append(seeing, r.watchedFrom(b, room, tile)...)
		}
	}
	return r.keepTiles(room, distinct(seeing))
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
	for _, b := range slices.Concat(room.Residents, r.visitors[room.ID]) {
		if b.Opaque.Never() || r.traced.Spot(b).Room != room.ID || !b.Shown.In(r.traced) || !b.Opaque.In(r.traced) {
			continue
		}
		if screened == room.Clear {
			screened = screened.Clone()
		}
		screened.Set(r.traced.Spot(b).Tile, false)
	}
	return slices.DeleteFunc(zone.Seen(room, guard, eye), func(p grid.Point) bool { return !fog.Visible(screened, eye, p) })
}
