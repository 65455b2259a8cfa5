package replay

import (
	"errors"
	"slices"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/trace"
	"tallow/core/walkthrough"
	"tallow/core/world"
)

// A StuckError names the step that real play could not follow.
type StuckError struct{ Step string }

func (e *StuckError) Error() string { return "real play could not follow the route at " + e.Step }

// Follow plays a route from the model's start. The variables that matter to the planner must turn out as foreseen.
func Follow(m *adapt.Model, planner *plan.Planner, route plan.Route) (*Result, error) {
	p := &follower{Model: m, planner: planner, Player: Player{Rules: m.Game, From: m.From, Done: planner.Pulse}}
	defer p.Close()
	if last := route[len(route)-1]; last.Outcome == model.Fails {
		p.wanted = last.Last().Reason
	}
	for _, l := range split(planner, route) {
		if p.Fault == nil && !p.advance(l) {
			return nil, errors.Join(p.Done(), &StuckError{l.name})
		}
	}
	ending, _ := p.Story.Ending()
	room, tile := p.Story.World().Room(), p.Story.World().Tile()
	played := p.Play(p.script)
	if played == nil || !p.failedAsWanted() && (played.Fault != nil || p.wanted != "" ||
		played.World.Room() != room || played.World.Tile() != tile || ending != "" && played.World.Get(world.Ending) != ending) {
		return nil, errors.Join(p.Done(), &StuckError{"its end"})
	}
	return played, nil
}

// A follower is a player who keeps to a route.
type follower struct {
	Player
	*adapt.Model
	planner *plan.Planner
	script  Script
	// wanted is the text of the error that the route is to end in, if any.
	wanted string
	// last is where the latest leg began. cornered is set if the patrols left the present one no move.
	last     *checkpoint
	cornered bool
}

func (p *follower) failedAsWanted() bool { return p.Fault != nil && p.Fault.Error() == p.wanted }

// agrees reports whether the variables are as in a state.
func (p *follower) agrees(s trace.State) bool {
	w := p.Story.World()
	return !slices.ContainsFunc(p.planner.Variables, func(v *trace.Variable) bool {
		return (p.planner.Matters == nil || p.planner.Matters(v)) && !p.Agrees(w, v.Name, v.Value(s.Value(v)))
	})
}

// arrived reports whether the story is as it should be after l.
func (p *follower) arrived(l *leg) bool {
	if ending, _ := p.Story.Ending(); ending != "" || l.outcome != model.Continues {
		return ending == l.Ending && ending != ""
	}
	w := p.Story.World()
	return p.Story.Acting() == l.Asking && w.Get(world.Talk) == l.Talk && p.Zones.At(w.Room(), w.Tile()) == l.after.Zone &&
		p.agrees(l.after) && (l.Talk == nil || !l.stays || l.Tiles == nil || slices.Contains(l.Tiles, w.Tile()))
}

// give is Do that adds the inputs to the script.
func (p *follower) give(inputs ...Input) bool {
	given, ok := p.Do(inputs...)
	p.script.Inputs = append(p.script.Inputs, given...)
	return ok
}

// finishWith gives inputs and then l's answers, and reports whether they do what l should.
func (p *follower) finishWith(l *leg, inputs ...Input) bool {
	ok := p.give(inputs...)
	for _, answer := range l.Answers {
		ok = ok && p.Story.Acting() && p.give(Input{Text: answer})
	}
	if ok && l.patient && l.outcome == model.Continues && !p.arrived(l) {
		p.align(l.after)
	}
	return p.failedAsWanted() || ok && p.arrived(l)
}

// align waits for the timers until the variables are as in a state, which a clock that goes round brings about.
func (p *follower) align(s trace.State) bool {
	const mostRounds = 400
	for range mostRounds {
		soonest := 0
		for _, id := range p.Game.Stage().Timers {
			if ticks, running := p.Story.World().TimerLeft(id); running && (soonest == 0 || ticks < soonest) {
				soonest = max(ticks, 1)
			}
		}
		if p.agrees(s) || soonest == 0 || p.Story.Prompt() != nil || !p.give(wait(min(soonest, world.LongestLinger))) {
			break
		}
	}
	return p.agrees(s)
}

// open plays the leg that starts the game.
func (p *follower) open(l *leg) bool {
	seeds := l.seeds()
	if seeds == nil {
		seeds = []uint64{walkthrough.Seed}
	}
	return slices.ContainsFunc(seeds, func(seed uint64) bool {
		p.script = Script{Seed: seed}
		p.Begin(seed)
		return p.finishWith(l)
	})
}
