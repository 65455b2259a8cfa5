package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Renames map old names to new. A room's things follow its name, and an actor's topics follow the actor's.
type Renames struct {
	State, Rooms, Timers map[string]string
	// Objects holds bodies and topics by their full ids: "oil", "cellar.gate", "monk.job".
	Objects map[string]string
}

// Object returns the new id of a body or topic.
func (r Renames) Object(id string) string {
	for end := len(id); end > 0; end = strings.LastIndexByte(id[:end], '.') {
		if renamed, ok := r.Objects[id[:end]]; ok {
			return renamed + id[end:]
		}
	}
	if room, rest, inRoom := strings.Cut(id, "."); inRoom {
		return renamed(r.Rooms, room) + "." + rest
	}
	return id
}

func renamed(names map[string]string, name string) string {
	if to, ok := names[name]; ok {
		return to
	}
	return name
}

func (r Renames) key(key Key) Key {
	switch key.Space {
	case SpaceState, spaceKept:
		key.Name = renamed(r.State, key.Name)
	case SpaceTimer, spaceDue:
		key.Name = renamed(r.Timers, key.Name)
	case spaceExplored:
		if room, block, found := strings.Cut(key.Name, "."); found {
			key.Name = renamed(r.Rooms, room) + "." + block
		}
	case SpaceTopic, SpaceAsked, SpaceWatching, SpaceOrder, spaceWalled, spaceWay:
		key.Name = r.Object(key.Name)
	}
	return key
}

// rekeyed returns m under new keys. An entry that is renamed replaces one that had the name already,
// as a leftover from an older version may; of several, the last in order wins.
func rekeyed[K comparable, V any](m map[K]V, rename func(K) K) map[K]V {
	out := make(map[K]V, len(m))
	var moved []K
	for key, value := range m {
		if rename(key) == key {
			out[key] = value
		} else {
			moved = append(moved, key)
		}
	}
	slices.SortFunc(moved, func(a, b K) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	for _, key := range moved {
		out[rename(key)] = m[key]
	}
	return out
}

// Rename rewrites a clone or a loaded world for a later version of its game.
func (w *World) Rename(r Renames) {
	w.vars, w.spots, w.gaits = rekeyed(w.vars, r.key), rekeyed(w.spots, r.Object), rekeyed(w.gaits, r.Object)
	if talk, ok := w.vars[Talk].(string); ok {
		w.vars[Talk] = r.Object(talk)
	}
	for key, value := range w.vars {
		if way, _ := value.(string); key.Space == spaceWay && strings.Contains(way, ".") && !strings.HasPrefix(way, wayMarker) {
			w.vars[key] = r.Object(way)
		}
	}
	own{w}.set(Active, activeValue(r.Object(activeID(w.vars[Active]))))
	for id, spot := range w.spots {
		if spot.Room = renamed(r.Rooms, spot.Room); spot.Held {
			spot = heldBy(r.Object(cmp.Or(spot.Holder, HeroID)))
		}
		w.spots[id] = spot
	}
	if w.errand != nil {
		e := *w.errand
		e.Target, e.Then = r.Object(e.Target), r.Action(e.Then)
		w.errand = &e
	}
}
