package replay

import (
	"errors"
	"iter"
	"slices"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/dice"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/trace"
	"tallow/core/story"
	"tallow/core/world"
)

// A leg is one command of a route, with the walk that leads up to it and the answers that follow.
type leg struct {
	adapt.Play
	name string
	// corridor is the zones that the walk may cross, ending with the one in which the command is given.
	corridor      []int
	before, after trace.State
	outcome       model.Outcome
	// stays is set if no handler moves the hero from where the command is given.
	stays bool
	// patient is set while the player is to wait out whatever the timers have done meanwhile.
	patient bool
}

func (l *leg) seeds() []uint64 { return dice.Seeds(l.Rolls) }

// PlayOf returns what a player does to take a step, and what it does.
func PlayOf(g *trace.Graph, step *trace.Step) (whole adapt.Play) {
	moved := false
	for i, leaf := range step.Leaves {
		play, _ := g.Retrace(leaf).Detail.(*adapt.Play)
		if i == 0 {
			whole = *play
		} else {
			whole.Answers, whole.Rolls = slices.Concat(whole.Answers, play.Answers), slices.Concat(whole.Rolls, play.Rolls)
			whole.Asking, whole.Talk, whole.Ending, whole.Err = play.Asking, play.Talk, play.Ending, play.Err
		}
		if !moved {
			whole.Tiles, whole.Picked = play.Tiles, whole.Picked || play.Picked
		}
		moved = moved || leaf.To.Zone != model.Stay
	}
	return whole
}

func split(planner *plan.Planner, route plan.Route) []*leg {
	var legs []*leg
	var corridor []int
	// standing is the leg that chose the tile on which the hero still is. A later reply may depend on which.
	var standing *leg
	for i, step := range route {
		play := PlayOf(planner.Graph, step)
		corridor = append(corridor, step.Before.Zone)
		if play.Kind == adapt.Walk && play.Action == nil && len(step.Changes) == 0 && i < len(route)-1 {
			continue
		}
		if play.Kind != adapt.Answer {
			legs = append(legs, &leg{Play: play, name: step.Move.Name, corridor: corridor, before: step.Before})
			legs[len(legs)-1].Answers, legs[len(legs)-1].Rolls = nil, nil
		}
		l := legs[len(legs)-1]
		if step.Before.Mode == 0 {
			standing = l
		} else if standing != nil {
			standing.Tiles = play.Tiles
		}
		if slices.ContainsFunc(step.Leaves, func(leaf *trace.Node) bool { return leaf.To.Zone != model.Stay }) {
			standing = nil
		}
		l.stays, l.Answers, l.Rolls = standing == l, slices.Concat(l.Answers, play.Answers), slices.Concat(l.Rolls, play.Rolls)
		l.Asking, l.Talk, l.Ending, l.after, l.outcome, corridor = play.Asking, play.Talk, play.Ending, step.After(), step.Outcome, nil
	}
	return legs
}

// A checkpoint is a player about to follow a leg.
type checkpoint struct {
	leg    *leg
	moment *story.Snapshot
	inputs []Input
}

func (p *follower) checkpoint(l *leg) *checkpoint {
	return &checkpoint{l, p.Story.Snapshot(), slices.Clip(p.script.Inputs)}
}

func (p *follower) goBack(to *checkpoint) {
	p.restore(to.moment)
	p.script.Inputs = to.inputs
}

// mostRetries is how many other ways of following a leg are tried when one leaves the hero cornered.
const mostRetries = 12

// mostTicks is how much play is spent on one leg in all the ways that are tried, unless it waits for a timer.
const mostTicks = 600_000

var errTired = errors.New("too many ways were tried")

// advance follows a leg, if need be after following the one before it in another way.
func (p *follower) advance(l *leg) bool {
	if l.Kind == adapt.Opening {
		return p.open(l)
	}
	done, limit := p.Done, p.ticks+mostTicks
	defer func() { p.Done = done }()
	p.Done = func() error {
		if p.ticks > limit && l.Kind != adapt.Timer && !l.patient {
			return errTired
		}
		return done()
	}
	for here, retry := p.checkpoint(l), 1; ; retry++ {
		if p.cornered = false; p.follow(here, 0) {
			p.last = here
			return true
		}
		if !p.cornered || p.last == nil || retry > mostRetries {
			return false
		}
		if p.goBack(p.last); !p.follow(p.last, retry) {
			return false
		}
		here = p.checkpoint(l)
	}
}

// follow plays the leg of the checkpoint that the player is at, after waiting for at least delay pauses.
func (p *follower) follow(from *checkpoint, delay int) bool {
	l, dirty := from.leg, false
	rewind := func() {
		if dirty {
			p.goBack(from)
		}
		dirty = true
	}
	seeds := [][]Input{nil}
	if len(l.Rolls) > 0 {
		seeds = nil
		for _, seed := range l.seeds() {
			seeds = append(seeds, []Input{{Seed: &seed}})
		}
	}
	for approach := range p.approaches(l, rewind, delay) {
		for _, seed := range seeds {
			if rewind(); p.Done() == nil && p.attempt(l, approach, seed) {
				return true
			}
		}
	}
	return false
}

// attempt walks, sets the seed and gives the leg's command.
func (p *follower) attempt(l *leg, approach, seed []Input) bool {
	ok := true
	for i := 0; ok && i < len(approach); i++ {
		ok = approach[i] == walkTo(p.Story.World().Tile()) || p.give(approach[i])
	}
	for ok && l.Kind == adapt.Timer && p.Story.Prompt() == nil {
		if ticks, _ := p.Story.World().TimerLeft(l.Name); ticks <= world.LongestLinger {
			break
		}
		ok = p.give(wait(world.LongestLinger))
	}
	if p.failedAsWanted() || !ok || l.patient && !p.align(l.before) {
		return p.failedAsWanted()
	}
	if l.Kind == adapt.Seen {
		return p.watched(l, seed)
	}
	input, possible := p.input(l)
	return possible && p.finishWith(l, append(slices.Clip(seed), input)...)
}

// input returns what to do for l, if that can be done now.
func (p *follower) input(l *leg) (Input, bool) {
	prompt := p.Story.Prompt()
	switch {
	case l.Kind == adapt.Topic && prompt != nil:
		if i := slices.IndexFunc(prompt.Options, func(o story.Option) bool { return o.ID == l.Name }); i >= 0 {
			return Input{Text: prompt.Command(i)}, true
		}
	case prompt != nil:
	case l.Kind == adapt.Typed, l.Kind == adapt.Walk:
		return Input{Command: l.Command}, true
	case l.Kind == adapt.Asked:
		return Input{Text: l.Name}, true
	case l.Kind == adapt.Timer:
		ticks, _ := p.Story.World().TimerLeft(l.Name)
		return wait(max(ticks, 1)), true
	}
	return Input{}, false
}

func wait(ticks int) Input { return Input{Command: adapt.Wait(ticks)} }

func walkTo(tile grid.Point) Input { return Input{Command: adapt.WalkTo(tile)} }

const (
	// pause is the grain of waiting for a patrol, and patience how long that may go on, in ticks.
	pause    = scene.TicksPerSecond / 2
	patience = 64 * scene.TicksPerSecond
)

// watched stands still until a patrol sees the hero.
func (p *follower) watched(l *leg, seed []Input) bool {
	here := p.checkpoint(l)
	for ticks := pause; ticks <= patience && p.Done() == nil && p.Story.Prompt() == nil; ticks *= 2 {
		if p.finishWith(l, append(slices.Clip(seed), wait(ticks))...) {
			return true
		}
		if p.Fault != nil || p.Story.Prompt() != nil || !p.agrees(l.before) {
			break
		}
		p.goBack(here)
	}
	return false
}

// approaches yields what to do before a leg's own command, simplest first. It calls rewind before it looks at the story.
func (p *follower) approaches(l *leg, rewind func(), delay int) iter.Seq[[]Input] {
	return func(yield func([]Input) bool) {
		if l.patient = false; delay == 0 && !p.direct(l, rewind, yield) || l.Kind == adapt.Topic {
			return
		}
		rewind()
		w, stops := p.Story.World(), p.stops(l)
		if !slices.ContainsFunc(w.AppendPresent(nil, w.Room()), (*world.Body).Wanders) {
			return
		}
		for ticks := max(delay, 1) * pause; l.Kind != adapt.Seen && ticks <= (delay+mostPauses)*pause; ticks += pause {
			later := []Input{wait(ticks)}
			if !yield(later) || len(stops) > 0 && (!yield(slices.Concat(later, stops)) || !yield(slices.Concat(stops, later))) {
				return
			}
		}
		if rewind(); len(p.Zones.Of(p.Story.World().Room()).Watched) > 0 {
			p.sneak(l, yield)
		}
	}
}

// mostPauses is how often the hero simply sets out a little later, before each step is timed.
const mostPauses = 8

// direct yields the approaches that take no account of patrols, and reports whether to go on.
func (p *follower) direct(l *leg, rewind func(), yield func([]Input) bool) bool {
	// Waiting happens where the hero is, so it is not worth trying from the wrong place.
	inPlace := l.Kind != adapt.Seen && l.Kind != adapt.Timer || p.isGoal(l, p.Story.World().Tile())
	if inPlace && !yield(nil) || l.Kind == adapt.Topic {
		return false
	}
	if target := l.Command.Target; l.Command.Kind != story.CommandSwitch && target != "" && !yield([]Input{{Command: adapt.Approach(target)}}) {
		return false
	}
	rewind()
	stops, steps := p.stops(l), p.steps(l)
	// A timer or a guard with nothing at stake still ends a walk, which must then be taken up again.
	var insistent []Input
	for _, stop := range stops {
		insistent = append(insistent, slices.Repeat([]Input{stop}, mostInterruptions)...)
	}
	if slices.ContainsFunc([][]Input{stops[:max(len(stops)-1, 0)], stops, insistent, steps}, func(walk []Input) bool { return len(walk) > 0 && !yield(walk) }) {
		return false
	}
	l.patient = len(p.Game.Stage().Timers) > 0
	return !l.patient || yield(insistent)
}

const mostInterruptions = 50

// isGoal reports whether l's command can be given on a tile of the hero's room.
func (p *follower) isGoal(l *leg, tile grid.Point) bool {
	return p.Zones.At(p.Story.World().Room(), tile) == l.corridor[len(l.corridor)-1] && (l.Tiles == nil || slices.Contains(l.Tiles, tile))
}
