package solve

import (
	"context"
	"slices"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/search"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/world"
)

// winFrom returns a winning route from a real world, or nil if the search knows none.
func (s *solver) winFrom(ctx context.Context, w *world.World) search.Route {
	at, read, known := s.model.Observe(w)
	if !known {
		return nil
	}
	route, _, _ := s.analysis.WinFrom(ctx, at, read)
	return route
}

func (s *solver) replanner(ctx context.Context) replay.Replanner {
	return func(w *world.World) search.Route { return s.winFrom(ctx, w) }
}

// nextStep returns the first step of a route that is more than getting about.
func nextStep(route search.Route) (search.Step, bool) {
	i := slices.IndexFunc(route, func(step search.Step) bool {
		play := playOf(step)
		return !step.Walks && play.Kind != adapt.Opening && play.Action != nil && (play.Kind != adapt.Topic || play.Key != "")
	})
	if i < 0 {
		return search.Step{}, false
	}
	return route[i], true
}

// A Hinter finds the next useful step. It keeps its last search, which usually covers the next question too.
type Hinter struct {
	game   moves.Game
	solver *solver
	last   world.Action
	asked  int
}

// NewHinter returns a Hinter that has the game to itself.
func NewHinter(game moves.Game) *Hinter { return &Hinter{game: game} }

// Hint returns words for the player at a moment of play: the next step towards a win, or that there is none.
func (h *Hinter) Hint(ctx context.Context, moment *story.Snapshot) (string, error) {
	if moment.Asking {
		// The step that opened this prompt is as near as a hint comes to giving its answer.
		moment = moment.Before()
	}
	moment, err := settled(h.game, moment)
	if err != nil {
		return "", err
	}
	w := moment.World.Clone()
	w.Stage = h.game.Stage()
	action, room := h.next(ctx, moment, w)
	if h.asked++; !slices.Equal(action, h.last) {
		h.last, h.asked = action, 0
	}
	h.game.Use(w)
	return h.game.Hint(action, room, h.asked)
}

func (h *Hinter) next(ctx context.Context, moment *story.Snapshot, w *world.World) (action world.Action, room string) {
	if w.Get(world.Ending) != nil {
		return world.Action{moves.ExcuseOver}, ""
	}
	var route search.Route
	if h.solver != nil {
		route = h.solver.winFrom(ctx, w)
	}
	if route == nil {
		s, err := newSolver(h.game, Options{From: moment})
		if err != nil || s.search(ctx) != nil {
			return world.Action{moves.ExcuseUnknown}, ""
		}
		if notes, err := s.analysis.Notes(ctx); err == nil && len(notes) == 0 && !s.analysis.Winnable() {
			return world.Action{moves.ExcuseStuck}, ""
		}
		h.solver = s
		if route = s.winFrom(ctx, w); route == nil {
			route, _, _ = s.analysis.Win(ctx)
		}
	}
	step, found := nextStep(route)
	if !found {
		return world.Action{moves.ExcuseUnknown}, ""
	}
	if there := h.solver.model.Zones.Zones[step.From.Zone].Room; there != w.Room() {
		room = there.ID
	}
	return playOf(step).Action, room
}
