package world

import "tallow/core/grid"

// A Tracer stands in for a world's variables and dice, so that a search can try every case.
type Tracer interface {
	Read(key Key) Value
	// Is reports whether Read would return value, and learns no more than that.
	Is(key Key, value Value) bool
	Write(key Key, value Value)
	// Roll is World.Roll.
	Roll(n int) float64
	// Fraction is Roll(0) for a caller that only compares the result with one of some limits.
	Fraction(limits []float64) float64
	// Reseed is told of World.Reseed.
	Reseed()
	// Visitors returns the bodies that may have been moved into the room.
	Visitors(room *Room) []*Body
	// AnyTile returns a tile from which the hero can walk to just what it can from its own.
	AnyTile() grid.Point
	// Fieldwise reports whether a table of state is traced by Field, each with a variable of its own.
	// Whole says that it must not be, as a script has stored more than a scalar in it.
	Fieldwise(table string) bool
	Field(table string, key Value) Key
	Whole(table string)
	// Pause is told that a handler is about to read a variable, and reports whether to abandon it.
	Pause() bool
	// Sighted reports whether b is already known to be InSight.
	Sighted(b *Body) bool
	// Pinpoint is told that the script at a place (file:line) is about to read the tile of b.
	Pinpoint(b *Body, place string)
}

// A Locator is a Tracer that learns no more of places than is asked.
type Locator interface {
	// Locate is Read for the place of a body other than the hero. Without tile, the Tile may be wrong.
	Locate(b *Body, tile bool) Spot
	// Listed is told that all which someone carries is about to be listed, and not in the order of gaining.
	Listed()
	// Appointed is told where a schedule has b, each time that is asked.
	Appointed(b *Body, spot Spot)
	// Swap leaves old where the hero is, and makes another the Active one, where that one is.
	Swap(old, hero *Body, active Value)
}

// Traced reports whether a search is running the world. Nothing that is only for show is then worked out.
func (w *World) Traced() bool { return w.Tracer != nil }

// An aspect is how much of a body's place is asked for. A search need tell apart no more than that.
type aspect uint8

const (
	itsRoom aspect = 1 << iota // Room, Held and Holder
	itsTile
)

// A memory holds all that decides what happens. The rules read and write through it and nothing
// else, so that play and a search take the same path through them.
type memory interface {
	get(key Key) Value
	set(key Key, value Value)
	// locate is the one accessor for places. What is not asked for may be left out.
	locate(b *Body, asked aspect) Spot
	// isAt reports whether locate would return spot, and learns no more than that.
	isAt(b *Body, spot Spot) bool
	place(b *Body, spot Spot)
	// swap makes another body the hero, and leaves both where they are.
	swap(old, hero *Body)
	// candidates returns every body but the hero that may be in the room, in a fixed order.
	candidates(room *Room) []*Body
	// carried returns what a holder has, in no set order.
	carried(holder *Body) []*Body
	// sighted reports whether b is already known to be InSight.
	sighted(b *Body) bool
	roll(n int) float64
	reseed(seed uint64)
}

func (w *World) memory() memory {
	if w.Traced() {
		return traced{w}
	}
	return own{w}
}

// traced is the memory of a world with a Tracer. The hero's place is in HeroRoom and HeroTile.
type traced struct{ w *World }

func (t traced) get(key Key) Value {
	if key.traced() {
		return t.w.Tracer.Read(key)
	}
	return own(t).get(key)
}

func (t traced) set(key Key, value Value) {
	if key.traced() {
		t.w.Tracer.Write(key, value)
	} else {
		own(t).set(key, value)
	}
}

func (t traced) locate(b *Body, asked aspect) (spot Spot) {
	if b != t.w.Hero() {
		if locator, ok := t.w.Tracer.(Locator); ok {
			return locator.Locate(b, asked&itsTile != 0)
		}
		spot, _ = t.w.Tracer.Read(Key{SpacePlace, b.ID}).(Spot)
		return spot
	}
	if asked&itsRoom != 0 {
		spot.Room, _ = t.w.Tracer.Read(HeroRoom).(string)
	}
	if asked&itsTile != 0 {
		spot.Tile, _ = t.w.Tracer.Read(HeroTile).(grid.Point)
	}
	return spot
}

func (t traced) isAt(b *Body, spot Spot) bool {
	if b == t.w.Hero() {
		return !spot.Held && t.locate(b, itsRoom|itsTile) == spot
	}
	return t.w.Tracer.Is(Key{SpacePlace, b.ID}, spot)
}

func (t traced) place(b *Body, spot Spot) {
	if b != t.w.Hero() {
		t.w.Tracer.Write(Key{SpacePlace, b.ID}, spot)
		return
	}
	t.w.Tracer.Write(HeroRoom, spot.Room)
	t.w.Tracer.Write(HeroTile, spot.Tile)
}

func (t traced) swap(old, hero *Body) {
	if locator, ok := t.w.Tracer.(Locator); ok {
		locator.Swap(old, hero, activeValue(hero.ID))
		return
	}
	parked, spot := t.locate(old, itsRoom|itsTile), t.locate(hero, itsRoom|itsTile)
	t.place(hero, Spot{})
	t.set(Active, activeValue(hero.ID))
	t.place(old, parked)
	t.place(hero, spot)
}

func (t traced) candidates(room *Room) []*Body {
	return t.w.withVisitors(room, t.w.Tracer.Visitors(room))
}

func (t traced) carried(holder *Body) (held []*Body) {
	if locator, ok := t.w.Tracer.(Locator); ok {
		locator.Listed()
	}
	for _, b := range t.w.Stage.Bodies {
		if b.Kind == "item" && t.isAt(b, HeldBy(holder)) {
			held = append(held, b)
		}
	}
	return held
}

func (t traced) sighted(b *Body) bool { return t.w.Tracer.Sighted(b) }

func (t traced) roll(n int) float64 { return t.w.Tracer.Roll(n) }

func (t traced) reseed(seed uint64) {
	t.w.Tracer.Reseed()
	own(t).reseed(seed)
}
