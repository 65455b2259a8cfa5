package world

// A Rhythm is how a timer differs from one that fires once and stops the hero.
type Rhythm struct {
	// Ticks, if not zero, is the time after which it fires again and again, from the start of the game.
	Ticks int
	// Quiet lets the hero's errand go on afterwards.
	Quiet bool
}

// StartTimer has a timer fire after that many ticks of roaming, at least one.
func (w *World) StartTimer(id string, ticks int) {
	w.Set(Key{SpaceTimer, id}, true)
	w.Set(Key{spaceDue, id}, float64(w.Clock+max(1, ticks)))
}

// StopTimer stops a timer if it is running.
func (w *World) StopTimer(id string) {
	w.Set(Key{SpaceTimer, id}, nil)
	w.Set(Key{spaceDue, id}, nil)
	if w.Stage.Rhythms[id].Ticks > 0 {
		w.Set(Key{spaceDue, id}, false)
	}
}

// TimerLeft returns the ticks until a timer fires, if it is running.
func (w *World) TimerLeft(id string) (ticks int, running bool) {
	due, running := w.vars[Key{spaceDue, id}].(float64)
	return int(due) - w.Clock, running
}

// startRhythms starts each repeating timer that the world has never met.
func (w *World) startRhythms() {
	for id, rhythm := range w.Stage.Rhythms {
		if _, met := w.vars[Key{spaceDue, id}]; rhythm.Ticks > 0 && !met {
			w.StartTimer(id, rhythm.Ticks)
		}
	}
}

// FireTimer returns the action of a running timer, which it stops or starts again.
func (w *World) FireTimer(id string) Action {
	rhythm := w.Stage.Rhythms[id]
	if rhythm.Ticks == 0 {
		w.StopTimer(id)
	} else {
		late, _ := w.TimerLeft(id) // it fires only when the hero is on a tile
		w.StartTimer(id, rhythm.Ticks+min(late, 0))
	}
	if !rhythm.Quiet {
		w.interrupt()
	}
	return Action{ActionTimer, id}
}

// Interrupts reports whether an action that the world has asked for cancels what the player had asked for.
func (s *Stage) Interrupts(action Action) bool {
	return len(action) != 2 || action[0] != ActionTimer || !s.Rhythms[action[1]].Quiet
}
