package world

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Hero returns the active actor: the one whom the player moves now.
func (w *World) Hero() *Body {
	if len(w.Stage.cast) > 1 {
		return w.Stage.Body(activeID(w.Get(Active)))
	}
	return cmp.Or(w.Stage.Hero(), unstaged)
}

// unstaged stands in for the hero on a Stage that declares none.
var unstaged = &Body{ID: HeroID}

func activeID(value Value) string {
	id, _ := value.(string)
	return cmp.Or(id, HeroID)
}

func activeValue(id string) Value {
	if id == HeroID {
		return nil
	}
	return id
}

// Holder returns whoever carries b, or nil.
func (w *World) Holder(b *Body) *Body {
	if spot := w.memory().locate(b, itsRoom); spot.Held {
		return w.Stage.Body(cmp.Or(spot.Holder, HeroID))
	}
	return nil
}

// Holds reports whether holder carries b.
func (w *World) Holds(holder, b *Body) bool { return w.memory().isAt(b, HeldBy(holder)) }

// Carries reports whether the hero holds b.
func (w *World) Carries(b *Body) bool { return w.Holds(w.Hero(), b) }

// Held returns the hero's Inventory.
func (w *World) Held() []*Body { return w.Inventory(w.Hero()) }

// Inventory returns what holder carries, in the order that it was gained.
func (w *World) Inventory(holder *Body) []*Body {
	order := func(b *Body) float64 {
		n, _ := w.Get(Key{SpaceOrder, b.ID}).(float64)
		return n
	}
	held := w.memory().carried(holder)
	if !w.Traced() { // a search does not follow the order
		slices.SortFunc(held, func(a, b *Body) int { return cmp.Or(cmp.Compare(order(a), order(b)), cmp.Compare(a.ID, b.ID)) })
	}
	return held
}

// CanSwitchTo reports whether the player may take over b now.
func (w *World) CanSwitchTo(b *Body) bool {
	return b != w.Hero() && slices.Contains(w.Stage.cast, b) && b.Walker.Playable.In(w) && w.RoomOf(b) != "" && b.Shown.In(w)
}

// SetHero makes b, one of the Cast who is in a room, the active actor. The last one stays where they are.
func (w *World) SetHero(b *Body) {
	old := w.Hero()
	if b == old {
		return
	}
	w.Stop()
	w.halt(b)
	left := w.Room()
	if w.RoomOf(b) != left.ID {
		w.Show.leaveRoom()
	}
	w.loseWatchers(left)
	if spot, due := w.appointment(b); due {
		w.noteWay(b, spot)
		w.memory().place(b, spot)
	} else if !w.Traced() && w.vars[Key{spaceWay, b.ID}] == nil {
		w.noteWay(b, w.Spot(b))
	}
	w.revision++
	w.memory().swap(old, b)
	w.present = presence{}
}

// loseWatchers has the guards of a room forget that they have seen the hero.
func (w *World) loseWatchers(room *Room) {
	for _, b := range w.candidates(room) {
		if b.Walker != nil && b.Walker.Sight > 0 {
			w.Set(Key{SpaceWatching, b.ID}, nil)
		}
	}
}

// fitCast finds a hero for a world whose own can no longer be played, and gives the first hero
// what one who is gone was carrying.
func (w *World) fitCast() (notices []string) {
	id, first := activeID(w.vars[Active]), cmp.Or(w.Stage.Hero(), unstaged)
	if b := w.Stage.Body(id); id != first.ID && !slices.Contains(w.Stage.cast, b) {
		if _, placed := w.spots[first.ID]; b == nil && (id == HeroID || !placed) {
			w.Rename(Renames{Objects: map[string]string{id: first.ID}})
		} else {
			notices = append(notices, fmt.Sprintf("%s can no longer be played, so the hero is %s", id, first.ID))
			own{w}.set(Active, activeValue(first.ID))
			w.Set(Talk, nil)
			w.errand = nil
		}
		if w.spots[first.ID].Room == "" {
			w.spots[first.ID] = w.Stage.Start
		}
	}
	for _, item := range slices.Sorted(maps.Keys(w.spots)) {
		if holder := cmp.Or(w.spots[item].Holder, HeroID); w.spots[item].Held && holder != first.ID && w.Stage.Body(holder) == nil {
			w.spots[item] = HeldBy(w.Hero())
			notices = append(notices, fmt.Sprintf("%s is gone, so the hero now carries %s", holder, item))
		}
	}
	return notices
}
