package world

import (
	"cmp"
	"slices"

	"tallow/core/grid"
)

// Room returns the hero's room.
func (w *World) Room() *Room { return w.Stage.Room(w.RoomOf(w.Hero())) }

// Tile returns the hero's tile.
func (w *World) Tile() grid.Point { return w.tileOf(w.Hero()) }

// Spot returns where b is.
func (w *World) Spot(b *Body) Spot { return w.locate(b, itsRoom|itsTile) }

// RoomOf returns the id of b's room, or "". It does not read b's tile.
func (w *World) RoomOf(b *Body) string { return w.locate(b, itsRoom).Room }

func (w *World) tileOf(b *Body) grid.Point { return w.locate(b, itsTile).Tile }

func (w *World) locate(b *Body, asked aspect) Spot {
	if spot, due := w.appointment(b); due {
		return spot
	}
	return w.memory().locate(b, asked)
}

// Put moves b at once and ends any walk of its own. The hero's followers change rooms with it.
func (w *World) Put(b *Body, spot Spot) {
	w.halt(b)
	w.noteWay(b, spot)
	if b == w.Hero() && w.Room().ID != spot.Room {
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
	if !w.divert(b, spot) {
		w.memory().place(b, spot)
	}
}

func (w *World) changeRoom(to Spot) {
	var followers []*Body
	left := w.Room()
	for _, b := range w.candidates(left) {
		if b.Walker != nil && b.Walker.Follow.In(w) && w.isIn(b, left) {
			followers = append(followers, b)
		}
	}
	w.loseWatchers(left)
	w.place(w.Hero(), to)
	w.errand = nil
	w.Show.leaveRoom()
	taken := []grid.Point{to.Tile}
	for _, b := range followers {
		tile := w.NearestFree(w.Stage.Room(to.Room), to.Tile, taken...)
		taken = append(taken, tile)
		w.Put(b, Spot{Room: to.Room, Tile: tile})
	}
}

// candidates returns every body but the hero that may be in the room, in a fixed order.
func (w *World) candidates(room *Room) []*Body { return w.memory().candidates(room) }

func (w *World) withVisitors(room *Room, visitors []*Body) []*Body {
	all, hero := slices.Clip(room.Residents), w.Hero()
	if hero.Home.Room == room.ID {
		all = slices.DeleteFunc(slices.Clone(all), func(b *Body) bool { return b == hero })
	}
	residents := len(all)
	for _, b := range append(slices.Clip(visitors), w.Stage.scheduled...) {
		if b.Home.Room != room.ID && b != hero {
			all = append(all, b)
		}
	}
	slices.SortFunc(all[residents:], func(a, b *Body) int { return cmp.Compare(a.ID, b.ID) })
	return all[:residents+len(slices.Compact(all[residents:]))]
}

func (w *World) isIn(b *Body, room *Room) bool { return w.RoomOf(b) == room.ID && b.Shown.In(w) }

// AppendPresent appends the shown bodies of the room, without the hero.
func (w *World) AppendPresent(bodies []*Body, room *Room) []*Body {
	for _, b := range w.candidates(room) {
		if w.isIn(b, room) {
			bodies = append(bodies, b)
		}
	}
	return bodies
}
