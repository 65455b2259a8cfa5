package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/search"
	"tallow/core/solve/internal/trace"
	"tallow/core/world"
)

// explain says why a proof was given up.
func (s *solver) explain(err error) string {
	if many, ok := errors.AsType[*search.ValuesError](err); ok {
		return fmt.Sprintf("%s takes more than %d values (--max-values); %s",
			describe(s.model.Key(many.Variable.Name)), s.mostValues(many.Variable), s.advice(many.Variable))
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "the time ran out (--timeout)"
	case errors.Is(err, context.Canceled):
		return "the search was interrupted"
	case errors.Is(err, search.ErrNodes):
		return fmt.Sprintf("the sets of states outgrew %d nodes (--max-nodes)", s.options.Nodes)
	case errors.Is(err, trace.ErrPaths):
		return fmt.Sprintf("the handlers have too many paths to try them all (--max-paths is %d)", s.options.Paths)
	case errors.Is(err, adapt.ErrStale):
		return "solid things are moved to too many places"
	}
	return err.Error()
}

// advice says how a variable could have fewer values.
func (s *solver) advice(v *trace.Variable) string {
	switch v.Value(0).(type) {
	case world.Table:
		return "keep its numbers in names of their own, and use a table of flags only as state.name[key]"
	case float64:
		if v.Counts {
			return "compare it with smaller numbers"
		}
		return "bound it with math.min, or only add to it, subtract from it, compare it and show it"
	case string:
		return "use vary for wording, and a flag for each fact"
	}
	return "move things to a place by name or to the hero, and not by x and y"
}

// costs lists the handlers with the most paths, and the variables with the most values.
func (s *solver) costs() (lines []string) {
	const most, manyPaths, manyValues = 3, 200, 24
	at := func(place string) string {
		if place == "" {
			return ""
		}
		return place + ": "
	}
	moves := slices.SortedStableFunc(slices.Values(s.graph.Moves), func(a, b *trace.Move) int { return cmp.Compare(b.Paths, a.Paths) })
	for _, m := range moves[:min(most, len(moves))] {
		if m.Paths >= manyPaths {
			lines = append(lines, fmt.Sprintf("%s%s has %d paths so far; have it ask about fewer things, or keep a count in state", at(s.model.HandlerLine(m.Name)), m.Name, m.Paths))
		}
	}
	variables := slices.SortedStableFunc(slices.Values(s.graph.Variables), func(a, b *trace.Variable) int { return cmp.Compare(b.Size(), a.Size()) })
	for _, v := range variables[:min(most, len(variables))] {
		if key := s.model.Key(v.Name); v.Size() >= manyValues {
			lines = append(lines, fmt.Sprintf("%s%s has %d values so far; %s", at(s.model.VariableLine(key)), describe(key), v.Size(), s.advice(v)))
		}
	}
	if s.survey != nil && s.analysis == nil && len(lines) == 0 && s.found.Work.Nodes > 0 {
		lines = append(lines, "many puzzles are open at once and depend on each other; solve from a later save (--from), or raise --max-nodes")
	}
	return lines
}
