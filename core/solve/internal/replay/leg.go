package replay

import (
	"fmt"
	"math"
	"slices"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/solve/internal/adapt"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
)

// follow plays one leg. If it fails, the story is as it was.
func (p *player) follow(l *leg) bool {
	if l.Kind == adapt.Opening {
		seeds := seedsFor(l.Rolls)
		if seeds == nil {
			seeds = []uint64{walkthrough.Seed}
		}
		return slices.ContainsFunc(seeds, func(seed uint64) bool {
			p.seed = seed
			p.begin()
			return p.finishWith(l, nil)
		})
	}
	moment, dirty := p.story.Snapshot(), false
	rewind := func() {
		if dirty {
			p.restore(moment)
		}
		dirty = true
	}
	prefixes := [][]string{nil}
	if len(l.Rolls) > 0 {
		prefixes = nil
		for _, seed := range seedsFor(l.Rolls) {
			prefixes = append(prefixes, []string{fmt.Sprintf(seedCommand, seed)})
		}
	}
	for approach := range p.approaches(l, rewind) {
		for _, seed := range prefixes {
			if rewind(); p.done() == nil && p.attempt(l, approach, seed) {
				return true
			}
		}
	}
	rewind()
	return false
}

// attempt walks, sets the seed and gives the leg's command.
func (p *player) attempt(l *leg, approach, seed []string) bool {
	before := len(p.commands)
	given, ok := p.do(approach...)
	p.commands = append(p.commands, given...)
	if p.failedAsWanted() {
		return true
	}
	if ok && l.Kind == adapt.Seen && p.watched(l, seed) {
		return true
	}
	if command := p.command(l); ok && command != "" && p.finishWith(l, append(slices.Clip(seed), command)) {
		return true
	}
	p.commands = p.commands[:before]
	return false
}

// command returns what to type for l, or "" if that cannot be typed now.
func (p *player) command(l *leg) string {
	prompt := p.story.Prompt()
	switch {
	case l.Kind == adapt.Topic && prompt != nil:
		if i := slices.IndexFunc(prompt.Options, func(o story.Option) bool { return o.ID == l.Command }); i >= 0 {
			return prompt.Command(i)
		}
	case prompt != nil:
	case l.Kind == adapt.Typed:
		return l.Command
	case l.Kind == adapt.Walk:
		return adapt.WalkTo(l.Step.To)
	case l.Kind == adapt.Timer:
		ticks, _ := p.story.World().TimerLeft(l.Command)
		return wait(min(max(ticks, 1), world.LongestLinger))
	}
	return ""
}

// wait returns the command that waits at least that long, in whole tenths of a second.
func wait(ticks int) string {
	return fmt.Sprint("wait ", math.Ceil(float64(ticks)*10/scene.TicksPerSecond)/10)
}

const (
	// pause is the grain of waiting for a patrol, and patience how long that may go on, in ticks.
	pause    = scene.TicksPerSecond / 2
	patience = 60 * scene.TicksPerSecond
)

// watched stands still until a patrol sees the hero.
func (p *player) watched(l *leg, seed []string) bool {
	moment := p.story.Snapshot()
	if p.story.Prompt() != nil {
		return false
	}
	for ticks := pause; ticks <= patience && p.done() == nil; ticks += pause {
		if p.finishWith(l, append(slices.Clip(seed), wait(ticks))) {
			return true
		}
		if p.fault != nil || p.story.Prompt() != nil || !p.unchanged(nil) {
			break
		}
		p.restore(moment)
	}
	return false
}

// approaches yields the commands to give before a leg's own, simplest first. It calls rewind
// before it looks at the story.
func (p *player) approaches(l *leg, rewind func()) func(func([]string) bool) {
	return func(yield func([]string) bool) {
		patrolled := slices.ContainsFunc(p.story.World().Room().Residents, func(b *world.Body) bool {
			return b.Walker != nil && len(b.Walker.Patrol) > 0
		})
		// Waiting happens where the hero is, so it is not worth trying from the wrong place.
		inPlace := l.Kind != adapt.Seen && l.Kind != adapt.Timer || p.isGoal(l, p.story.World().Tile())
		if inPlace && !yield(nil) || l.Kind == adapt.Topic {
			return
		}
		if l.Kind == adapt.Typed && p.Game.Stage().Body(l.Target) != nil && !yield([]string{"walk " + l.Target}) {
			return
		}
		rewind()
		stops := p.stops(l)
		// A timer or a guard with nothing at stake still ends a walk, which must then be taken up again.
		var insistent []string
		for _, stop := range stops {
			insistent = append(insistent, stop, stop, stop, stop)
		}
		for _, walk := range [][]string{stops[:max(len(stops)-1, 0)], stops, insistent} {
			if len(walk) > 0 && !yield(walk) {
				return
			}
		}
		for ticks := pause; patrolled && l.Kind != adapt.Seen && ticks <= patience/2; ticks += pause {
			if !yield([]string{wait(ticks)}) || len(stops) > 0 && !yield(append([]string{wait(ticks)}, stops...)) {
				return
			}
		}
		if rewind(); patrolled {
			p.sneak(l, yield)
		}
	}
}

// blunder does a leg's plainest attempt, whatever comes of it, and reports whether play can go on.
func (p *player) blunder(l *leg) bool {
	if l.Kind == adapt.Opening || l.Kind == adapt.Topic {
		return false
	}
	commands := p.stops(l)
	if len(commands) == 0 {
		commands = []string{wait(pause)}
	}
	given, ok := p.do(commands...)
	p.commands = append(p.commands, given...)
	ending, won := p.story.Ending()
	return ok && !p.story.Acting() && (won || ending == "")
}

// seedsFor returns a few seeds after which the dice fall as given, or nil if there are no rolls.
func seedsFor(rolls []adapt.Roll) []uint64 {
	const mostSeeds, enough = 1 << 20, 8
	var seeds []uint64
	dice := new(world.World)
	for seed := uint64(walkthrough.Seed); len(rolls) > 0 && seed < mostSeeds && len(seeds) < enough; seed++ {
		dice.Reseed(seed)
		if !slices.ContainsFunc(rolls, func(want adapt.Roll) bool {
			miss := math.Abs(dice.Roll(want.N) - want.Value)
			return miss > 0 && (!want.Sample || miss > float64(max(want.N, 1))/50)
		}) {
			seeds = append(seeds, seed)
		}
	}
	return seeds
}

// isGoal reports whether l's command can be given on a tile of the hero's room.
func (p *player) isGoal(l *leg, tile grid.Point) bool {
	return p.Zones.At(p.story.World().Room(), tile) == l.corridor[len(l.corridor)-1] && (l.Tiles == nil || slices.Contains(l.Tiles, tile))
}
