package adapt

import (
	"slices"
	"strings"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/zone"
	"tallow/core/world"
)

// Locate returns the place of a real world in which no handler is running. ok is false for a
// conversation that the search has not come to.
func (m *Model) Locate(w *world.World) (at model.Place, ok bool) {
	at.Zone = m.Zones.At(w.Room(), w.Tile())
	if talk, open := w.Get(world.Talk).(string); open {
		at.Mode = slices.IndexFunc(m.modes, func(mode mode) bool {
			return mode.talk == talk && mode.resume == nil && mode.region.Has(at.Zone) && (mode.tiles == nil || slices.Contains(mode.tiles, w.Tile()))
		})
	}
	return at, at.Mode >= 0 && at.Zone != zone.None
}

// Observe returns the value of a variable in a real world, as the search would know it.
func (m *Model) Observe(w *world.World, name string) model.Value {
	key := m.Key(name)
	b := m.stage.Body(key.Name)
	switch value := m.value(w, key); {
	case key.Space == spaceDormant:
		m.Game.Use(w)
		return map[bool]world.Value{true: true}[w.Placed(b).Room != b.Home.Room || w.Room().ID == b.Home.Room && !b.Shown.In(w)]
	case key.Space == world.SpaceWatching && b != nil && b.Wanders():
		return nil
	case key.Space == world.SpacePlace && value == w.Placed(b) && w.Placed(b).Room != "":
		return m.blurred(w, b)
	default:
		return value
	}
}

func (m *Model) blurred(w *world.World, b *world.Body) model.Value {
	spot := w.Placed(b)
	known := m.spots[zone.Placement{Body: b, Spot: spot}]
	if m.Game.Use(w); b.Wanders() && (!known || spot.Room == w.Room().ID && b.Walker.Follow.In(w) && b.Shown.In(w)) {
		return roving{spot.Room}
	}
	if z := m.Zones.At(m.stage.Room(spot.Room), spot.Tile); !known && z != zone.None && m.mayRest(b, z) {
		return resting{z}
	}
	return spot
}

// Agrees reports whether a variable can have a value in the search while a real world is as it is.
func (m *Model) Agrees(w *world.World, name string, value model.Value) bool {
	key := m.Key(name)
	b := m.stage.Body(key.Name)
	switch at := value.(type) {
	case roving:
		return w.Placed(b).Room == at.room
	case resting:
		return w.Placed(b).Room == m.roomOf(at.zone).ID && m.Zones.At(m.roomOf(at.zone), w.Placed(b).Tile) == at.zone
	}
	return key.Space == spaceDormant || key.Space == world.SpaceWatching && b.Wanders() || m.value(w, key) == value
}

// Values yields each variable of a real world that is not as it was at the start. The model learns
// from them as from a run, and so may be stale afterwards.
func (m *Model) Values(w *world.World) func(yield func(string, model.Value) bool) {
	return func(yield func(string, model.Value) bool) {
		for _, key := range m.keysOf(w) {
			v := m.variable(key)
			value := m.Observe(w, v.name)
			if value == m.Initial(v.name) {
				continue
			}
			if key.Space == world.SpacePlace {
				m.noteMove(m.stage.Body(key.Name))
			}
			if spot, exact := value.(world.Spot); exact {
				m.place(m.stage.Body(key.Name), spot)
			}
			if v.symbol != 0 && !isSmallWhole(value) {
				learn(m, m.learnt.exact, key)
			} else if !yield(v.name, value) {
				return
			}
		}
	}
}

// keysOf lists the variables in which a real world may differ from the start.
func (m *Model) keysOf(w *world.World) []world.Key {
	var keys []world.Key
	note := func(key world.Key, _ world.Value) world.Value {
		switch {
		case key.Space == world.SpaceOrder || key == world.Talk || key == world.AfterDue || key == world.Ending || key == world.Won:
		case key.Space == world.SpaceState && m.Fieldwise(key.Name):
			for _, of := range []*world.World{w, m.origin} {
				table, _ := of.Get(key).(world.Table)
				for _, entry := range table.Tree() {
					if keys = append(keys, m.Field(key.Name, entry.Key)); isNested(entry) {
						m.Whole(key.Name)
						keys = keys[:len(keys)-1]
					}
				}
			}
		default:
			keys = append(keys, key)
		}
		return nil
	}
	w.AppendMoment(nil, true, note)
	m.origin.AppendMoment(nil, true, note)
	for _, b := range m.stage.Bodies {
		if w.Placed(b) != m.origin.Placed(b) || b.Wanders() || slices.Contains(m.stage.Cast(), b) {
			keys = append(keys, placeKey(b))
		}
		if sees(b) && patrols(b, b.Home.Room) {
			keys = append(keys, dormantKey(b))
		}
	}
	slices.SortFunc(keys, func(a, b world.Key) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(keys)
}
