package solve

import (
	"cmp"
	"slices"

	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/ticks"
	"tallow/core/solve/internal/trace"
	"tallow/core/story"
	"tallow/core/world"
)

// nodesPerMoment is how much of Options.Nodes one moment of the exact search counts for.
const nodesPerMoment = 6

// searchTicks plays the whole game in real ticks, if it is small enough, and takes that for the verdict.
// It gets less room unless promising, as then the game was too large even with its tiles left out.
func (s *solver) searchTicks(promising bool) {
	if _, plans := s.model.Game.(story.Planner); !plans || s.model.Probe == nil || s.model.List.Doubts != nil ||
		slices.ContainsFunc(s.found.Doubts, s.model.Blind) {
		return
	}
	options := ticks.Options{View: s.view(), Most: s.options.Nodes / nodesPerMoment, Done: s.pulse}
	if !promising {
		options.Most = min(options.Most, s.options.Paths/30)
	}
	g, err := ticks.Search(s.model, options)
	if err != nil {
		trace.Stop(err)
	}
	r, p := &s.found, s.player()
	defer p.Close()
	confirmed := true
	confirm := func(script *replay.Script, suits func(*replay.Result) bool) *replay.Result {
		played := p.Play(*script)
		if s.sound(); played == nil || !suits(played) {
			confirmed = false
			return nil
		}
		return p.Trim(played, suits)
	}
	for fault, script := range g.Errors {
		if played := confirm(script, func(r *replay.Result) bool { return r.Fault != nil && r.Fault.Error() == fault.Error() }); played != nil {
			s.addError(played)
		}
	}
	if script := g.Win(false); script != nil && r.Walkthrough == nil {
		if played := confirm(script, (*replay.Result).Won); played != nil {
			s.setWalkthrough(played)
		}
	}
	if !g.Winnable() {
		fault := Fault{Kind: Unwinnable, Message: noWin}
		if script := g.Win(true); script != nil {
			if played := confirm(script, (*replay.Result).Won); played != nil {
				fault.Message, fault.Route = needsGuess(g.Guessed), newRoute(played)
			}
		}
		s.add(fault)
	} else if script := g.DeadEnd(); script != nil && s.count(DeadEnd) == 0 {
		if played := confirm(script, func(r *replay.Result) bool { return r.Fault == nil && !r.Acting && g.Ruined(r.World) }); played != nil {
			s.add(Fault{Kind: DeadEnd, Message: "no win remains after " + lastCommand(played) + s.within(played.World.Room()), Route: newRoute(played)})
		}
	}
	if s.sound(); confirmed && g.Safe() {
		r.Doubts, r.Costs, r.Work.States = nil, nil, float64(g.Moments())
		s.proved = len(r.Faults) == 0 && r.Walkthrough != nil
		s.trust(g.Trusted)
	}
}

func (s *solver) player() *replay.Player {
	return &replay.Player{Rules: s.model.Game, From: s.model.From, Done: s.pulse}
}

// setWalkthrough takes a win that the model knows nothing of.
func (s *solver) setWalkthrough(played *replay.Result) {
	ending, _ := played.World.Get(world.Ending).(string)
	s.found.Walkthrough = newRoute(played)
	s.found.chart = s.chartOf(s.found.Walkthrough, ending)
}

func lastCommand(played *replay.Result) string {
	if steps := played.Journal.Steps; len(steps) > 0 {
		return cmp.Or(steps[len(steps)-1].Command, "the last answer")
	}
	return "the start of the game"
}

// view returns what the exact search need know of a variable.
func (s *solver) view() func(world.Key, world.Value) world.Value {
	ceilings, ignored := map[world.Key]float64{}, map[world.Key]bool{}
	if s.analysis != nil && s.survey.Exhaustive() {
		for _, v := range s.graph.Variables {
			key := s.model.Key(v.Name)
			ceiling, bounded, unasked := s.survey.Ceiling(v)
			if ignored[key] = unasked && key.Space == world.SpaceState; bounded {
				ceilings[key], _ = v.Value(ceiling).(float64)
			}
		}
	}
	return func(key world.Key, value world.Value) world.Value {
		n, number := value.(float64)
		if ceiling, bounded := ceilings[key]; ignored[key] {
			return nil
		} else if bounded && number {
			return min(n, ceiling)
		}
		return s.model.Canonical(key, value)
	}
}
