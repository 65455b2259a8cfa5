package solve

import (
	"context"
	"slices"
	"strings"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/search"
	"tallow/core/world"
)

// winFrom returns a winning route from a real world, or nil if the search knows none.
func (s *solver) winFrom(ctx context.Context, w *world.World) search.Route {
	route, _ := s.lookUp(ctx, w)
	return route
}

// lookUp is winFrom that also reports whether the search came to that world at all.
func (s *solver) lookUp(ctx context.Context, w *world.World) (route search.Route, known bool) {
	at, read, known := s.model.Observe(w)
	if !known {
		return nil, false
	}
	route, known, err := s.analysis.WinFrom(ctx, at, read)
	return route, known && err == nil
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

// authorsWords returns the author's hints for a step, under any of the ways to write it.
func (s *solver) authorsWords(play *adapt.Play) []string {
	names := []string{play.Key}
	if play.Kind == adapt.Topic {
		names = append(names, "talk "+play.Target)
	}
	for _, word := range []func(string) string{func(id string) string { return id }, shortID} {
		command := phrase(play.Action, word)
		names = append(names, command)
		if rest, ok := strings.CutPrefix(command, "use "); ok && len(play.Action) == 3 && play.Action[0] == "with" {
			item, target, _ := strings.Cut(rest, " on ")
			names = append(names, "give "+item+" to "+target, "use "+target+" on "+item)
		}
	}
	for _, name := range names {
		if words := s.model.List.Hints[name]; name != "" && len(words) > 0 {
			return words
		}
	}
	return nil
}
