package world

import (
	"fmt"
	"maps"
	"slices"

	"tallow/core/grid"
	"tallow/core/scene"
)

// LongestLinger is the longest that one command may wait, in ticks.
const LongestLinger = 3600 * scene.TicksPerSecond

// Declared is how a version of a game declared the state that a world has written.
type Declared struct {
	// Types holds the type of each default, and Tables those defaults that are tables.
	Types  map[string]string `json:"types,omitempty"`
	Tables map[string]Table  `json:"tables,omitempty"`
	// Unsealed is what World.Unsealed gave, if it was asked.
	Unsealed string `json:"unsealed,omitempty"`
}

// Declared returns what Fit will need to know of the stage that w is leaving.
func (w *World) Declared(stage *Stage) Declared {
	d := Declared{Types: map[string]string{}, Tables: map[string]Table{}}
	for key := range w.vars {
		if initial, declared := stage.Defaults[key.Name]; declared && key.Space == SpaceState {
			d.Types[key.Name] = typeName(initial)
			if table, ok := initial.(Table); ok {
				d.Tables[key.Name] = table
			}
		}
	}
	return d
}

// Renamed returns d under the state's new names.
func (d Declared) Renamed(r Renames) Declared {
	state := func(name string) string { return renamed(r.State, name) }
	return Declared{rekeyed(d.Types, state), rekeyed(d.Tables, state), d.Unsealed}
}

// Fit makes a clone or a loaded world playable on its Stage, which the caller has just set, and
// returns a notice for each thing that it had to change. What the stage does not know is kept.
func (w *World) Fit(was Declared) []string {
	notices := append(w.fitState(was.Types), w.fitCast()...)
	w.startRhythms()
	for name, old := range was.Tables {
		key := Key{SpaceState, name}
		now, declared := w.Stage.Defaults[name].(Table)
		if written, ok := w.vars[key].(Table); ok && declared && now != old {
			w.Set(key, written.Tree().withNewFields(old.Tree(), now.Tree()).Pack())
		}
	}
	if notice := w.fitHero(); notice != "" {
		w.Stop()
		notices = append(notices, notice)
	}
	for _, id := range slices.Sorted(maps.Keys(w.spots)) {
		if b := w.Stage.Body(id); b != nil && b != w.Hero() {
			if notice := w.fitBody(b); notice != "" {
				notices = append(notices, notice)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(w.spots)) {
		if b := w.Stage.Body(id); b != nil && w.unseal(b, was) {
			name := id
			if b == w.Hero() {
				name = "the hero"
				w.Stop()
			}
			notices = append(notices, fmt.Sprintf("%s was walled in and has moved to %d,%d", name, w.tileOf(b).X+1, w.tileOf(b).Y+1))
		}
	}
	for id, g := range w.gaits {
		if b := w.Stage.Body(id); b != nil && !w.walkable(w.Spot(b), g.steps) {
			w.halt(b)
		}
	}
	return notices
}

func (w *World) fitState(types map[string]string) (notices []string) {
	for key, value := range w.vars {
		live := Key{SpaceState, key.Name}
		if key.Space == spaceKept && w.vars[live] == nil && typeName(value) == typeName(w.Stage.Defaults[key.Name]) {
			w.Set(live, value)
			w.Set(key, nil)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		key := Key{SpaceState, name}
		initial, declared := w.Stage.Defaults[name]
		now, value := typeName(initial), w.vars[key]
		if declared && value != nil && now != types[name] && now != typeName(value) {
			w.Set(Key{spaceKept, name}, value)
			w.Set(key, nil)
			notices = append(notices, fmt.Sprintf(
				"state.%s was a %s and is now a %s, so it takes its default; a migration can convert it", name, types[name], now))
		}
	}
	return notices
}

func (w *World) fitHero() string {
	spot := w.spots[w.Hero().ID]
	room := w.Stage.Room(spot.Room)
	if room == nil {
		w.spots[w.Hero().ID] = w.Stage.Start
		w.Set(Talk, nil)
		w.Set(Key{spaceWay, w.Hero().ID}, wayStart)
		return fmt.Sprintf("room %q is gone, so the hero is back at the start", spot.Room)
	}
	if room.Floor.Open(spot.Tile) {
		return ""
	}
	tile := w.NearestFree(room, spot.Tile)
	w.spots[w.Hero().ID] = Spot{Room: room.ID, Tile: tile}
	return fmt.Sprintf("the hero was left in a wall and has moved to %d,%d", tile.X+1, tile.Y+1)
}

func (w *World) fitBody(b *Body) string {
	spot := w.spots[b.ID]
	room := w.Stage.Room(spot.Room)
	switch {
	case spot.Room == "":
	case room == nil && b.Home.Room != "":
		w.Put(b, b.Home)
		return fmt.Sprintf("room %q is gone, so %s is back where it began", spot.Room, b.ID)
	case room == nil:
		w.Put(b, Spot{Room: w.Room().ID, Tile: w.NearestFree(w.Room(), w.Tile(), w.Tile())})
		return fmt.Sprintf("room %q is gone, so %s has moved to the hero", spot.Room, b.ID)
	case !room.Floor.Open(spot.Tile) && (w.vars[Key{spaceWalled, b.ID}] == nil || !room.Floor.Inside(spot.Tile)):
		tile := w.NearestFree(room, spot.Tile)
		w.Put(b, Spot{Room: room.ID, Tile: tile})
		return fmt.Sprintf("%s was left in a wall and has moved to %d,%d", b.ID, tile.X+1, tile.Y+1)
	}
	return ""
}

func (w *World) walkable(from Spot, steps []grid.Point) bool {
	room, tile := w.Stage.Room(from.Room), from.Tile
	for _, step := range steps {
		if room == nil || !room.Floor.Open(step) || abs(step.X-tile.X) > 1 || abs(step.Y-tile.Y) > 1 {
			return false
		}
		tile = step
	}
	return true
}

// Written returns the state variables that differ from a new game's by having been written.
func (w *World) Written() map[string]Value {
	state := map[string]Value{}
	for key, value := range w.vars {
		if key.Space == SpaceState {
			state[key.Name] = value
		}
	}
	return state
}
