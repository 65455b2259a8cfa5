package world

import (
	"cmp"
	"slices"

	"tallow/core/grid"
)

// presence caches the bodies of one room until a body changes rooms.
type presence struct {
	room   *Room
	bodies []*Body
}

// Room returns the hero's room.
func (w *World) Room() *Room {
	if w.Tracer != nil {
		id, _ := w.Tracer.Read(HeroRoom).(string)
		return w.Stage.Room(id)
	}
	return w.Stage.Room(w.spots[HeroID].Room)
}

// Tile returns the hero's tile.
func (w *World) Tile() grid.Point {
	if w.Tracer != nil {
		tile, _ := w.Tracer.Read(HeroTile).(grid.Point)
		return tile
	}
	return w.spots[HeroID].Tile
}

// Spot returns where b is.
func (w *World) Spot(b *Body) Spot {
	if b.ID == HeroID {
		return Spot{Room: w.Room().ID, Tile: w.Tile()}
	}
	if w.Tracer != nil {
		spot, _ := w.Tracer.Read(Key{SpacePlace, b.ID}).(Spot)
		return spot
	}
	if spot, moved := w.spots[b.ID]; moved {
		return spot
	}
	return b.Home
}

// RoomOf returns the id of b's room, or "". It does not read the hero's tile.
func (w *World) RoomOf(b *Body) string {
	if b.ID == HeroID {
		return w.Room().ID
	}
	return w.Spot(b).Room
}

// Carries reports whether the hero holds b.
func (w *World) Carries(b *Body) bool {
	if w.Tracer != nil && b.ID != HeroID {
		return w.Tracer.Is(Key{SpacePlace, b.ID}, Spot{Held: true})
	}
	return w.spots[b.ID].Held
}

// Put moves b at once and ends any walk of its own. The hero's followers change rooms with it.
func (w *World) Put(b *Body, spot Spot) {
	w.halt(b)
	if b.ID == HeroID && w.Room().ID != spot.Room {
		w.changeRoom(spot)
		return
	}
	if spot.Held {
		latest, _ := w.vars[Key{SpaceShow, "pickups"}].(float64)
		w.Set(Key{SpaceShow, "pickups"}, latest+1)
		w.Set(Key{SpaceOrder, b.ID}, latest+1)
	} else {
		w.Set(Key{SpaceOrder, b.ID}, nil)
	}
	if room := w.Stage.Room(spot.Room); room != nil && !room.Floor.Open(spot.Tile) {
		w.Set(Key{spaceWalled, b.ID}, true)
	} else {
		w.Set(Key{spaceWalled, b.ID}, nil)
	}
	w.present = presence{}
	w.place(b, spot)
}

func (w *World) place(b *Body, spot Spot) {
	w.revision++
	switch {
	case w.Tracer != nil && b.ID == HeroID:
		w.Tracer.Write(HeroRoom, spot.Room)
		w.Tracer.Write(HeroTile, spot.Tile)
	case w.Tracer != nil:
		w.Tracer.Write(Key{SpacePlace, b.ID}, spot)
	case spot == b.Home && b.ID != HeroID:
		delete(w.spots, b.ID) // so that it moves with its marker when the map is edited
	default:
		w.spots[b.ID] = spot
	}
}

func (w *World) changeRoom(to Spot) {
	var followers []*Body
	left := w.Room()
	for _, b := range w.candidates(left) {
		if b.Walker == nil {
			continue
		}
		if b.Walker.Sight > 0 {
			w.Set(Key{SpaceWatching, b.ID}, nil)
		}
		if b.Walker.Follow.In(w) && w.isIn(b, left) {
			followers = append(followers, b)
		}
	}
	w.place(w.Stage.Hero(), to)
	w.Show.leaveRoom()
	taken := []grid.Point{to.Tile}
	for _, b := range followers {
		tile := w.NearestFree(w.Stage.Room(to.Room), to.Tile, taken...)
		taken = append(taken, tile)
		w.Put(b, Spot{Room: to.Room, Tile: tile})
	}
}

// candidates returns every body but the hero that may be in the room, in a fixed order.
func (w *World) candidates(room *Room) []*Body {
	if w.Tracer != nil {
		return withVisitors(room, w.Tracer.Visitors(room))
	}
	if w.present.room != room {
		var visitors []*Body
		for id, spot := range w.spots {
			if b := w.Stage.Body(id); b != nil && spot.Room == room.ID {
				visitors = append(visitors, b)
			}
		}
		w.present = presence{room, withVisitors(room, visitors)}
	}
	return w.present.bodies
}

func withVisitors(room *Room, visitors []*Body) []*Body {
	all := slices.Clip(room.Residents)
	for _, b := range visitors {
		if b.Home.Room != room.ID && b.ID != HeroID {
			all = append(all, b)
		}
	}
	slices.SortFunc(all[len(room.Residents):], func(a, b *Body) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

func (w *World) isIn(b *Body, room *Room) bool {
	return w.Spot(b).Room == room.ID && b.Shown.In(w)
}

// AppendPresent appends the shown bodies of the room, without the hero.
func (w *World) AppendPresent(bodies []*Body, room *Room) []*Body {
	for _, b := range w.candidates(room) {
		if w.isIn(b, room) {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

// Held returns what the hero carries, in the order that it was picked up.
func (w *World) Held() []*Body {
	var held []*Body
	if w.Tracer != nil {
		for _, b := range w.Stage.Bodies {
			if b.Kind == "item" && w.Carries(b) {
				held = append(held, b)
			}
		}
		return held
	}
	for id, spot := range w.spots {
		if b := w.Stage.Body(id); b != nil && spot.Held {
			held = append(held, b)
		}
	}
	order := func(b *Body) float64 {
		n, _ := w.vars[Key{SpaceOrder, b.ID}].(float64)
		return n
	}
	slices.SortFunc(held, func(a, b *Body) int {
		return cmp.Or(cmp.Compare(order(a), order(b)), cmp.Compare(a.ID, b.ID))
	})
	return held
}

// Verify evaluates everything that the hero's room derives, and returns the first Fault.
func (w *World) Verify() error {
	room := w.Room()
	room.Fog.In(w)
	room.Music.In(w)
	for _, b := range append(w.AppendPresent(w.Held(), room), w.Stage.Hero()) {
		b.Solid.In(w)
		b.Opaque.In(w)
		b.Light.In(w)
		b.Sprite.In(w)
		if b.Walker != nil {
			b.Walker.Follow.In(w)
		}
	}
	return w.Fault()
}
