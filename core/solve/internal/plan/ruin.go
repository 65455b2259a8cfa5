package plan

import (
	"slices"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/trace"
)

// report cuts a route that ends in a dead end at its first step that surely is one, and tells of it.
func (h *Hunter) report(route Route, safe int) {
	// The dead end is certain already, so a shorter way to it is not worth many runs.
	defer func(paths int) { h.Paths = paths }(h.Paths)
	h.Paths /= 32
	last := len(route) - 1
	for safe < last {
		if half := (safe + last) / 2; h.ruins(route[half]) {
			last = half
		} else {
			safe = half + 1
		}
	}
	const polishing = 750_000
	fatal, end := route[last].Move.Name, route[last].After()
	// A route that leaves more to spend is seldom a dead end, and slow to judge, so those are tried last.
	route = h.Polish(route[:last+1], func(step *trace.Step) bool {
		return step.Move.Name == fatal && step.Outcome == model.Continues &&
			(h.withinRuin(step.After()) || h.sameAmounts(step.After(), end)) && h.ruins(step)
	}, polishing)
	limit := h.Graph.Paths + 2*h.Paths
	h.Found(h.Polish(route, func(step *trace.Step) bool {
		return step.Move.Name == fatal && (h.Graph.Paths <= limit || h.withinRuin(step.After())) && h.ruins(step)
	}, polishing))
}

// sameAmounts reports whether each number in a is as in b, or as the latest hopeless state could make it.
func (h *Hunter) sameAmounts(a, b trace.State) bool {
	latest := h.ruined[len(h.ruined)-1]
	return !slices.ContainsFunc(h.Variables, func(v *trace.Variable) bool {
		return a.Value(v) != b.Value(v) && isAmount(v.Value(a.Value(v))) && !latest.Allows(v, a.Value(v))
	})
}
