package world

import (
	"cmp"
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
