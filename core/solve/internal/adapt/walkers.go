package adapt

import (
	"fmt"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/zone"
	"tallow/core/world"
)

func sees(b *world.Body) bool { return b.Walker != nil && b.Walker.Sight > 0 }

// settleFollowers forgets the tile of each who is following, as time is about to pass.
func (r *run) settleFollowers() {
	if !r.changed {
		return
	}
	for _, b := range r.followers {
		if b == r.traced.Hero() {
			continue
		}
		room := r.room()
		roves := r.Is(placeKey(b), roving{room.ID})
		if roves && b.Solid.Never() {
			continue
		}
		var follows bool
		r.glance(func() { follows = b.Walker.Follow.In(r.traced) })
		_ = r.traced.Fault() // it may be elsewhere; a check reports the fault if not
		switch {
		case roves && !follows && !patrols(b, room.ID):
			r.doubt("%q stops following on a tile that is not known, and may be in the way there", b.ID)
		case !roves && follows && r.traced.RoomOf(b) == room.ID && r.shown(b):
			r.roves(b, room)
			if room.Floor.Open(r.placed[b].Tile) {
				delete(r.placed, b) // it does not stay there
			}
			r.set(placeKey(b), roving{room.ID})
		}
	}
}

func (r *run) shown(b *world.Body) (shown bool) {
	r.glance(func() { shown = b.Shown.In(r.traced) })
	return shown
}

// roves says what the zones do not cover, now that a body walks about in a room.
func (r *run) roves(b *world.Body, room *world.Room) {
	if b.OnStep || b.OnStepOff {
		r.doubt("%q walks about, and notices the hero's steps", b.ID)
	}
	if b.Stand != nil {
		r.doubt("%q walks about, and has a place to stand at", b.ID)
	}
	if !b.Opaque.Never() && slices.ContainsFunc(r.stage.Bodies, sees) {
		r.doubt("%q walks about, and may hide the hero from a guard", b.ID)
	}
	if sees(b) && !patrols(b, room.ID) {
		r.result.Timing |= model.Ambushed
	}
}

// noticed is World.Due for the guards who stand still. Every tile of a zone is alike to them.
func (r *run) noticed() (action world.Action) {
	if r.changed {
		r.notePlaced()
	}
	if !r.guarded || !r.changed {
		return nil
	}
	r.split(func(z int) any {
		if r.Zones.Of(r.roomOf(z)).Guarded {
			return z
		}
		return nil
	})
	room := r.anyRoom()
	if !r.Zones.Of(room).Guarded {
		return nil
	}
	for _, b := range r.bodiesOf(room) {
		if !sees(b) || b.Wanders() && r.Is(placeKey(b), roving{room.ID}) {
			continue
		}
		key, seen := world.Key{Space: world.SpaceWatching, Name: b.ID}, false
		r.glance(func() { seen = r.traced.Sees(b) })
		switch saw := r.Is(key, true); {
		case seen && !saw:
			if r.Zones.Zones[r.region.Zones[0]].Exposure != zone.Safe {
				r.doubt("%q and a patrol can see the hero at the same moment", b.ID)
			}
			r.set(key, true)
			return world.Action{world.ActionSee, b.ID}
		case saw && !seen:
			r.set(key, nil)
		}
	}
	return nil
}

// spaceDormant is true for a patrol that was not about when the player last had a turn in its room.
const spaceDormant = "dormant"

func dormantKey(b *world.Body) world.Key { return world.Key{Space: spaceDormant, Name: b.ID} }

// expose notes what a run that ends where a patrol looks has to fear from it.
func (r *run) expose() {
	if !r.watched || !r.changed {
		return
	}
	r.split(func(z int) any {
		if len(r.Zones.Of(r.roomOf(z)).Watched) > 0 {
			return z
		}
		return nil
	})
	room, z := r.anyRoom(), &r.Zones.Zones[r.region.Zones[0]]
	floor, about, jolted := r.Zones.Of(room), false, r.jolted
	for _, beat := range floor.Beats {
		if b := beat.Body; sees(b) {
			here := r.Is(placeKey(b), roving{room.ID}) && r.shown(b)
			if r.Is(dormantKey(b), true) == here {
				r.set(dormantKey(b), map[bool]world.Value{false: true}[here])
				jolted = jolted || here
			}
			about = about || here
		}
	}
	if !about || z.Exposure == zone.Safe || !slices.ContainsFunc(r.candidates(), func(p grid.Point) bool { return floor.Watched[p] }) {
		return
	}
	switch {
	case jolted || z.Exposure == zone.Wild:
		r.result.Timing |= model.Exposed | model.Ambushed
	case z.Exposure == zone.Fleeting:
		r.result.Timing |= model.Exposed | model.Fleeting
	case r.stepped:
		r.result.Timing |= model.Exposed
	}
}

// addWatch adds the move in which a guard who roves comes to see the hero.
func (m *Model) addWatch(b *world.Body) {
	m.add(model.Move{Name: fmt.Sprintf("on_see of %q", b.ID), Role: model.Watch}, func(r *run) {
		*r.play, r.vague, r.unasked = Play{Kind: Seen, Name: b.ID}, true, true
		at, roves := r.read(placeKey(b)).(roving)
		if !roves || r.present(b) == nil {
			return
		}
		if room := r.stage.Room(at.room); r.beatOf(b, room) == nil || r.keepTiles(room, r.beatOf(b, room).Overlooked()) {
			r.risk(model.Unsure)
			r.finish(world.Action{world.ActionSee, b.ID})
		}
	})
}
