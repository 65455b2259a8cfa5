package world

import (
	"slices"

	"tallow/core/grid"
)

// An Errand is a walk of the hero's, and what is to happen at its end.
type Errand struct {
	// Target is the body to walk to; if it is "", the walk is to Goal.
	Target string     `json:"target,omitempty"`
	Goal   grid.Point `json:"-"`
	Reach  Reach      `json:"reach"`
	// Then runs on arrival, and Otherwise if there is no way. Either may be nil.
	Then      Action `json:"then,omitempty"`
	Otherwise Action `json:"otherwise,omitempty"`
	// Routes counts those that it has set out on.
	Routes int `json:"routes,omitempty"`
}

// mostRoutes ends an errand whose way keeps closing in front of the hero.
const mostRoutes = 32

// Send starts the hero, who must be Poised, on an errand. It returns the action to run if that ends at once.
func (w *World) Send(e Errand) Action {
	w.Stop()
	w.errand = &e
	return w.pursue(true)
}

// Linger has the hero stand for a time. Actions do not cut it short.
func (w *World) Linger(ticks int) { w.idle = ticks }

// Lingering returns the ticks that are left of Linger.
func (w *World) Lingering() int { return w.idle }

// Stop ends the hero's errand and lingering.
func (w *World) Stop() {
	w.interrupt()
	w.idle = 0
}

func (w *World) interrupt() {
	w.errand = nil
	w.halt(w.Hero())
}

// Walking reports whether the hero is on an errand.
func (w *World) Walking() bool { return w.errand != nil }

// Occupied reports whether the hero is on an errand or lingering.
func (w *World) Occupied() bool { return w.errand != nil || w.idle > 0 }

// Poised reports whether the hero is exactly on a tile. Commands and actions start only then.
func (w *World) Poised() bool { return w.gaits[w.Hero().ID].progress == 0 }

// ahead returns the steps that the hero has yet to take.
func (w *World) ahead() []grid.Point { return w.gaits[w.Hero().ID].steps }

// pursue finishes the errand or finds its next steps, when the hero has none left.
func (w *World) pursue(fresh bool) Action {
	e, target := w.errand, w.Stage.Body(w.errand.Target)
	if e.Target != "" && (target == nil || !w.isIn(target, w.Room())) {
		w.interrupt()
		return nil
	}
	goal := e.Goal
	if target != nil {
		goal = w.NearestTile(target, w.Tile())
	}
	var steps []grid.Point
	ok := true
	if target != nil {
		steps, ok = w.approach(target, e.Reach)
	} else if fresh || e.Reach != Nearish {
		steps, ok = w.politeRoute([]grid.Point{goal}, e.Reach)
	}
	if len(steps) > 0 && e.Routes >= mostRoutes {
		ok = false
	} else if len(steps) > 0 {
		counted := *e // clones share it
		counted.Routes++
		w.errand = &counted
		g := w.gaits[w.Hero().ID]
		g.steps = steps
		w.gaits[w.Hero().ID] = g
		w.Show.LastRoute = append([]grid.Point{w.Tile()}, steps...)
		return nil
	}
	w.interrupt()
	if !ok || e.Reach == Nearish && w.Tile() != goal {
		return e.Otherwise
	}
	w.Face(w.Hero(), Heading(w.Tile(), goal))
	return e.Then
}

// Roam is the tick outside handlers and menus: the hero, patrols, followers and timers advance.
// It returns the action that must run now, if any.
func (w *World) Roam() Action {
	w.Clock++
	w.idle = max(0, w.idle-1)
	room, hero, from := w.Room(), w.Hero(), w.Tile()
	stepped := w.stride(hero, room, hero.Walker.StepTicks)
	for _, b := range w.candidates(room) {
		if b.Walker != nil && (len(b.Walker.Patrol) > 0 || !b.Walker.Follow.Never()) && w.isIn(b, room) {
			w.wander(b, room)
		}
	}
	if stepped {
		w.Explore()
		if action := w.StepAction(from, w.Tile()); action != nil {
			w.interrupt()
			return action
		}
	}
	if !w.Poised() {
		return nil
	}
	if action := w.Due(); action != nil {
		return action
	}
	if w.errand != nil && len(w.ahead()) == 0 {
		return w.pursue(false)
	}
	return nil
}

// StepAction returns the action for the hero's step between two tiles, or nil if nothing notices it.
func (w *World) StepAction(from, to grid.Point) Action {
	room := w.Room()
	var off, on Action
	for _, b := range w.candidates(room) {
		if b.OnStepOff && w.crosses(b, room, from, to) && b.Shown.In(w) {
			off = append(off, "off", b.ID)
		}
		if b.OnStep && w.crosses(b, room, to, from) && b.Shown.In(w) {
			on = append(on, "on", b.ID)
		}
	}
	if off == nil && on == nil {
		return nil
	}
	return slices.Concat(Action{ActionStep}, off, on)
}

// crosses reports whether b has one tile of a step and, if it is wide, not the other.
func (w *World) crosses(b *Body, room *Room, on, off grid.Point) bool {
	return w.Occupies(b, room, on) && (!b.Area.Wide() || !w.Occupies(b, room, off))
}

// Due returns the action that must run before the player's next: ActionAfter; else, outside a
// conversation, that of a guard who has just seen the hero or of a timer that has run out. It ends
// the hero's errand for one that interrupts. Each is returned once.
func (w *World) Due() Action {
	if w.Stage.HasAfter && w.Get(AfterDue) == true {
		w.Set(AfterDue, nil)
		return Action{ActionAfter}
	}
	if w.Conversing() {
		return nil
	}
	for _, b := range w.candidates(w.Room()) {
		if b.Walker == nil || b.Walker.Sight <= 0 {
			continue
		}
		key := Key{SpaceWatching, b.ID}
		switch sees, saw := w.Sees(b), w.Get(key) == true; {
		case sees && !saw:
			w.Set(key, true)
			w.interrupt()
			return Action{ActionSee, b.ID}
		case saw && !sees:
			w.Set(key, nil)
		}
	}
	for _, id := range w.Stage.Timers {
		if due, running := w.vars[Key{spaceDue, id}].(float64); running && float64(w.Clock) >= due {
			return w.FireTimer(id)
		}
	}
	return nil
}

// Timed reports whether standing still can change anything in this game.
func (s *Stage) Timed() bool {
	return len(s.Timers) > 0 || slices.ContainsFunc(s.Bodies, func(b *Body) bool {
		return b.Walker != nil && (len(b.Walker.Patrol) > 0 || !b.Walker.Follow.Never())
	})
}

// Remarker returns the body in sight whose idle remark falls on this tick, or nil.
// count says how many of its turns came before.
func (w *World) Remarker() (b *Body, count int) {
	for i, b := range w.candidates(w.Room()) {
		if b.Walker == nil || b.Walker.RemarkTicks <= 0 {
			continue
		}
		const stagger = 47 // ticks, so that neighbours do not speak in chorus
		if t := w.Clock - i*stagger%b.Walker.RemarkTicks; t > 0 && t%b.Walker.RemarkTicks == 0 && w.InSight(b) {
			return b, t/b.Walker.RemarkTicks - 1
		}
	}
	return nil, 0
}
