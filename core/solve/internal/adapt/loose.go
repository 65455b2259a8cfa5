package adapt

// While the variable looseKey is true the model allows more than the game does, in two ways that
// would otherwise have too many cases. No route is taken from it; it only shows that no win remains.

import (
	"tallow/core/solve/internal/model"
	"tallow/core/solve/moves"
	"tallow/core/world"
)

var (
	looseKey = world.Key{Space: "loose", Name: "on"}
	// keptKey takes every item of a list as a value, and is nil at the end of one.
	keptKey = world.Key{Space: "loose", Name: "lists"}
	// tilesKey is no variable: it is only ever learnt to be exact, as keptKey may be.
	tilesKey = world.Key{Space: "loose", Name: "tiles"}
)

const coordinate = moves.AnyCoordinate

var _ moves.Looser = (*run)(nil)

// Loose returns what makes a state loose.
func (m *Model) Loose() (name string, value model.Value) { return m.variable(looseKey).name, true }

func (r *run) loosens(what world.Key) bool {
	return !r.known.exact[what] && r.state.Is(r.variable(looseKey).name, true)
}

// Keep implements moves.Looser.
func (r *run) Keep(items []string) bool {
	if !r.loosens(keptKey) {
		return false
	}
	for _, item := range items {
		if item != moves.AnyItems {
			r.Spell(item)
			r.result.Offers = append(r.result.Offers, model.Offer{Name: r.variable(keptKey).name, Value: item})
		}
	}
	return true
}

// Loop implements moves.Looser.
func (r *run) Loop() { r.wide = 2 * longestPiece }

// Kept implements moves.Looser.
func (r *run) Kept() (item string, more bool) {
	if r.looped {
		r.giveUp("%s reads a list where it cannot be cut", r.name)
		return "", false
	}
	r.looped = true
	item, more = r.state.Read(r.variable(keptKey).name).(string)
	return item, more
}

// Blurs implements moves.Looser.
func (r *run) Blurs(b *world.Body) bool {
	if b.Walker == nil || r.glancing || !r.loosens(tilesKey) || b != r.traced.Hero() && r.traced.RoomOf(b) == "" {
		return false
	}
	r.inspect()
	return true
}

// Aim implements moves.Looser.
func (r *run) Aim(x, y float64) bool {
	if r.aiming = x == coordinate && y == coordinate; !r.aiming && (x == coordinate || y == coordinate) {
		r.Settle(coordinate)
	}
	return r.aiming
}

// scatter puts a body on any tile of a room.
func (r *run) scatter(b *world.Body, room *world.Room) {
	r.aiming = false
	switch {
	case b == r.traced.Hero():
		r.moveTo(stand{region: r.rooms[room]})
	case b.Walker == nil || shapes(b, room.ID):
		r.Settle(coordinate)
	default:
		delete(r.spotted, b)
		r.set(placeKey(b), roving{room.ID})
	}
}

// forgetWhere has a loose run go on alike wherever it has met an actor who may be in many places.
// It reports whether the run has been cut for that.
func (r *run) forgetWhere(c moves.Command) bool {
	b := r.sighted
	if b.Walker == nil || scheduled(b) {
		return false
	}
	if _, exact := r.read(placeKey(b)).(world.Spot); exact || !r.loosens(looseKey) {
		return false
	}
	r.stand, r.vague = stand{region: r.everywhere}, true
	cut := r.join(c.Text)
	r.sighted = b
	return cut
}
