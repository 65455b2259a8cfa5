package world

import "math/rand/v2"

// own is the memory of a world in play.
type own struct{ w *World }

// presence caches the bodies of one room until a body changes rooms.
type presence struct {
	room   *Room
	bodies []*Body
}

func (o own) get(key Key) Value {
	v, written := o.w.vars[key]
	if !written && key.Space == SpaceState {
		v = o.w.Stage.Defaults[key.Name]
	}
	return v
}

func (o own) set(key Key, value Value) {
	if value == nil {
		delete(o.w.vars, key)
	} else {
		o.w.vars[key] = value
	}
}

func (o own) locate(b *Body, _ aspect) Spot {
	if spot, moved := o.w.spots[b.ID]; moved {
		return spot
	}
	return b.Home
}

func (o own) isAt(b *Body, spot Spot) bool { return o.locate(b, itsRoom|itsTile) == spot }

func (o own) place(b *Body, spot Spot) {
	if spot == b.Home && b != o.w.Hero() {
		delete(o.w.spots, b.ID) // so that it moves with its marker when the map is edited
	} else {
		o.w.spots[b.ID] = spot
	}
}

func (o own) swap(old, hero *Body) {
	o.set(Active, activeValue(hero.ID))
	o.place(hero, o.locate(hero, itsRoom|itsTile))
	o.place(old, o.locate(old, itsRoom|itsTile))
}

func (o own) candidates(room *Room) []*Body {
	if o.w.present.room != room {
		o.w.present = presence{room, o.w.withVisitors(room, o.moved(func(spot Spot) bool { return spot.Room == room.ID }))}
	}
	return o.w.present.bodies
}

func (o own) carried(holder *Body) []*Body {
	return o.moved(func(spot Spot) bool { return spot == HeldBy(holder) })
}

// moved returns the bodies that have been put somewhere that suits.
func (o own) moved(suits func(Spot) bool) (bodies []*Body) {
	for id, spot := range o.w.spots {
		if b := o.w.Stage.Body(id); b != nil && suits(spot) {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

func (own) sighted(*Body) bool { return false }

func (o own) roll(n int) float64 {
	w := o.w
	w.rolls, w.rolled = w.rolls+1, true
	const spread = 0x9e3779b97f4a7c15
	dice := rand.NewPCG(w.seed*spread, w.rolls*spread)
	dice.Uint64()
	fraction := float64(dice.Uint64()>>11) / (1 << 53)
	if n == 0 {
		return fraction
	}
	return float64(int(fraction * float64(n)))
}

func (o own) reseed(seed uint64) { o.w.seed, o.w.rolls = seed, 0 }
