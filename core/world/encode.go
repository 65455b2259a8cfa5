package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tallow/core/grid"
)

// unknownFields are the parts of a saved world that a later release added. They are written back.
type unknownFields map[string]json.RawMessage

// savedWorld is the stored form; docs/saves.md describes it. Its tiles count from 1.
type savedWorld struct {
	Clock     int                                   `json:"clock"`
	Seed      uint64                                `json:"seed,string"`
	Rolls     uint64                                `json:"rolls"`
	Variables map[string]map[string]json.RawMessage `json:"variables"`
	Places    map[string]savedSpot                  `json:"places"`
	Walkers   map[string]savedGait                  `json:"walkers,omitempty"`
	Errand    *savedErrand                          `json:"errand,omitempty"`
	Idle      int                                   `json:"idle,omitempty"`
}

var savedFields = []string{"clock", "seed", "rolls", "variables", "places", "walkers", "errand", "idle"}

type savedTile struct {
	X int `json:"x,omitempty"`
	Y int `json:"y,omitempty"`
}

func saveTile(p grid.Point) savedTile { return savedTile{p.X + 1, p.Y + 1} }

func (t savedTile) point() grid.Point { return grid.Point{X: t.X - 1, Y: t.Y - 1} }

type savedSpot struct {
	Room string `json:"room,omitempty"`
	savedTile
	Held   bool   `json:"held,omitempty"`
	Holder string `json:"holder,omitempty"`
}

type savedGait struct {
	Facing   Direction   `json:"facing,omitempty"`
	Steps    []savedTile `json:"steps,omitempty"`
	Progress int         `json:"progress,omitempty"`
	Leg      int         `json:"leg,omitempty"`
	Rest     int         `json:"rest,omitempty"`
}

type savedErrand struct {
	Errand
	savedTile
}

// MarshalJSON writes everything but the Show. Equal worlds give equal bytes.
func (w *World) MarshalJSON() ([]byte, error) {
	saved := savedWorld{
		Clock: w.Clock, Seed: w.seed, Rolls: w.rolls, Idle: w.idle,
		Variables: map[string]map[string]json.RawMessage{}, Places: map[string]savedSpot{}, Walkers: map[string]savedGait{},
	}
	for key, value := range w.vars {
		if saved.Variables[key.Space] == nil {
			saved.Variables[key.Space] = map[string]json.RawMessage{}
		}
		saved.Variables[key.Space][key.Name] = appendJSON(nil, value)
	}
	for id, spot := range w.spots {
		s := savedSpot{Room: spot.Room, Held: spot.Held, Holder: spot.Holder}
		if spot.Room != "" {
			s.savedTile = saveTile(spot.Tile)
		}
		saved.Places[id] = s
	}
	for id, g := range w.gaits {
		s := savedGait{Facing: g.facing, Progress: g.progress, Leg: g.leg, Rest: g.rest}
		for _, step := range g.steps {
			s.Steps = append(s.Steps, saveTile(step))
		}
		saved.Walkers[id] = s
	}
	if w.errand != nil {
		saved.Errand = &savedErrand{*w.errand, saveTile(w.errand.Goal)}
	}
	known, err := json.Marshal(saved)
	if err != nil || len(w.unknown) == 0 {
		return known, err
	}
	all := maps.Clone(w.unknown)
	if err := json.Unmarshal(known, &all); err != nil {
		return nil, err
	}
	return json.Marshal(all)
}

// UnmarshalJSON reads a world that has no Stage yet: see Fit.
func (w *World) UnmarshalJSON(data []byte) error {
	var saved savedWorld
	var unknown unknownFields
	if err := errors.Join(json.Unmarshal(data, &saved), json.Unmarshal(data, &unknown)); err != nil {
		return err
	}
	maps.DeleteFunc(unknown, func(name string, _ json.RawMessage) bool { return slices.Contains(savedFields, name) })
	*w = World{
		Clock: max(0, saved.Clock), seed: saved.Seed, rolls: saved.Rolls, idle: min(saved.Idle, LongestLinger), unknown: unknown,
		vars: map[Key]Value{}, spots: map[string]Spot{}, gaits: map[string]gait{},
	}
	for space, variables := range saved.Variables {
		for name, raw := range variables {
			value, err := parseValue(raw)
			if err != nil {
				return fmt.Errorf("%s.%s: %w", space, name, err)
			}
			w.vars[Key{space, name}] = value
		}
	}
	for id, s := range saved.Places {
		switch {
		case s.Room != "":
			w.spots[id] = Spot{Room: s.Room, Tile: s.point()}
		case s.Held:
			w.spots[id] = heldBy(s.Holder)
		default:
			w.spots[id] = Spot{}
		}
	}
	if w.spots[activeID(w.vars[Active])].Room == "" {
		return errors.New("the hero has no place")
	}
	for id, s := range saved.Walkers {
		w.gaits[id] = s.gait()
	}
	if saved.Errand != nil {
		w.errand = &saved.Errand.Errand
		w.errand.Goal = saved.Errand.point()
	}
	return nil
}

func (s savedGait) gait() gait {
	g := gait{leg: max(0, s.Leg), rest: s.Rest}
	if slices.Contains(Directions[:], s.Facing) {
		g.facing = s.Facing
	}
	for _, step := range s.Steps {
		g.steps, g.progress = append(g.steps, step.point()), min(max(0, s.Progress), LongestLinger)
	}
	return g
}
