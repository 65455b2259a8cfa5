package adapt

import (
	"fmt"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/zone"
	"tallow/core/world"
)

// following is the place of an actor who is with the hero, wherever that is.
type following struct{}

// nearHero returns a spot that stands for a follower's.
func (r *run) nearHero() world.Spot {
	r.splitZones()
	z := &r.Zones.Zones[r.region.Zones[0]]
	return world.Spot{Room: z.Room.ID, Tile: z.Tiles[0]}
}

// releaseFollowers gives followers real spots before a handler moves the hero, for those who stay behind.
func (r *run) releaseFollowers() {
	for _, b := range r.followers {
		if r.Is(placeKey(b), following{}) {
			r.set(placeKey(b), r.nearHero())
		}
	}
	r.unsettled = true
}

// settleFollowers notes who has begun or stopped following.
func (r *run) settleFollowers() {
	if !r.changed {
		return
	}
	for _, b := range r.followers {
		key := placeKey(b)
		_, r.reread = r.play.Writes[key]
		follows := b.Walker.Follow.In(r.traced) && b.Shown.In(r.traced)
		_ = r.traced.Fault() // the actor may be elsewhere; a check reports the fault if not
		switch cutOff := (world.Key{Space: spaceCutOff, Name: b.ID}); {
		case !r.reread && !r.unsettled && (!follows || !r.Is(cutOff, true)):
		case follows == r.Is(key, following{}):
		case !follows:
			spot := r.nearHero()
			r.set(key, spot)
			if (zone.Placement{Body: b, Spot: spot}).Matters() {
				r.doubt("%q stops following on a tile that is not known, and may block or watch from there", b.ID)
			}
		case r.traced.Spot(b).Room == r.room().ID:
			if _, way := r.traced.ScriptedRoute(r.room(), r.traced.Spot(b).Tile, r.AnyTile(), world.Beside); !way {
				r.set(cutOff, true)
				continue
			}
			if r.Is(cutOff, true) {
				r.set(cutOff, nil)
			}
			r.set(key, following{})
			r.mark(fmt.Sprintf("%s%q keeps up with the hero while following", MarkAssumed, b.ID))
		}
	}
}

// The spaces of the model's own variables.
const (
	// spaceCutOff is true for a follower who had no way to the hero.
	spaceCutOff = "cut off"
	// spaceRange holds a patrol's reach.
	spaceRange = "range"
)

// A reach is the points, one bit each, that a patrol has been able to get to from a spot.
type reach struct {
	from   world.Spot
	points uint64
}

// addRange adds a move that no route needs. It lets the search find out whether something can
// close across a patrol's beat, which leaves the patrol on a side that is not known.
func (m *Model) addRange(b *world.Body) {
	m.add(fmt.Sprintf("the patrol of %q", b.ID), 0, func(r *run) {
		if r.follows(b) {
			return
		}
		room, tile := r.present(b)
		if room == nil || room.ID != b.Home.Room {
			return
		}
		now := reach{from: r.traced.Spot(b)}
		for i, point := range b.Walker.Patrol {
			if _, way := r.traced.ScriptedRoute(room, tile, point, world.Onto); way {
				now.points |= 1 << (i % 64)
			}
		}
		key := world.Key{Space: spaceRange, Name: b.ID}
		if before, _ := r.Read(key).(reach); before.from == now.from && before.points&^now.points != 0 {
			r.doubt("the patrol of %q can be cut in two, leaving it on a side that is not known", b.ID)
		} else {
			r.set(key, now)
		}
		r.result.Outcome = model.Continues
	})
}

// wanders reports whether the exact tile of b is not known now.
func (r *run) wanders(b *world.Body) bool {
	return r.follows(b) || len(b.Walker.Patrol) > 0 && zone.Placement{Body: b, Spot: r.traced.Spot(b)}.Patrols()
}

func (r *run) follows(b *world.Body) bool {
	return slices.Contains(r.followers, b) && r.Is(placeKey(b), following{})
}

// noticed is World.Due for the guards who stand still. Every tile of a zone is alike to them.
func (r *run) noticed() world.Action {
	if !r.guarded || !r.changed && !r.unsettled {
		return nil
	}
	r.split(func(z int) any {
		if r.Zones.Guarded(r.roomOf(z)) {
			return z
		}
		return nil
	})
	room := r.anyRoom()
	if !r.Zones.Guarded(room) {
		return nil
	}
	r.glancing = true
	defer func() { r.glancing = false }()
	visitors := slices.SortedFunc(slices.Values(r.visitors[room.ID]), byID)
	for _, b := range slices.Concat(room.Residents, visitors) {
		if b.Walker == nil || b.Walker.Sight <= 0 || r.wanders(b) {
			continue
		}
		key := world.Key{Space: world.SpaceWatching, Name: b.ID}
		switch sees, saw := r.traced.Sees(b), r.Is(key, true); {
		case sees && !saw:
			r.set(key, true)
			return world.Action{world.ActionSee, b.ID}
		case saw && !sees:
			r.set(key, nil)
		}
	}
	return nil
}

// beat returns the tiles that a patrol walks over while the room stays as it is now.
func (r *run) beat(b *world.Body, room *world.Room, from grid.Point) []grid.Point {
	var tiles []grid.Point
	for lap := range 2 {
		for _, point := range b.Walker.Patrol {
			steps, _ := r.traced.ScriptedRoute(room, from, point, world.Onto)
			if len(steps) > 0 {
				from = steps[len(steps)-1]
			}
			if lap > 0 {
				tiles = append(append(tiles, steps...), from)
			}
		}
	}
	return tiles
}

// addWatch adds the move in which a guard who wanders comes to see the hero.
func (m *Model) addWatch(b *world.Body) {
	m.add(fmt.Sprintf("on_see of %q", b.ID), 0, func(r *run) {
		*r.play = Play{Kind: Seen, Target: b.ID}
		if !r.wanders(b) || !r.follows(b) && !r.inPatrolsSight(b) {
			return
		}
		r.risk(model.Chancy)
		r.mark(fmt.Sprintf("%sthe player can slip past %q", MarkAssumed, b.ID))
		r.finish(world.Action{world.ActionSee, b.ID})
	})
}

func (r *run) inPatrolsSight(b *world.Body) bool {
	spot := r.traced.Spot(b)
	room := r.stage.Room(spot.Room)
	if !r.keepZones(r.Zones.In(room)) || !b.Shown.In(r.traced) {
		return false
	}
	var seen []grid.Point
	for _, eye := range distinct(append(r.beat(b, room, spot.Tile), spot.Tile)) {
		seen = append(seen, r.watchedFrom(b, room, eye)...)
	}
	return r.keepTiles(room, distinct(seen))
}

func distinct(tiles []grid.Point) []grid.Point {
	seen := map[grid.Point]bool{}
	return slices.DeleteFunc(tiles, func(p grid.Point) bool {
		again := seen[p]
		seen[p] = true
		return again
	})
}
