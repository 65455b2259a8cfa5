package replay

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/search"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
)

// A leg is one command of a route, with the walk that leads up to it and the answers that follow.
type leg struct {
	adapt.Play
	name string
	// corridor is the zones that the walk may cross, ending with the one in which the command is given.
	corridor []int
	zone     int
	outcome  model.Outcome
	// stays is set if no handler moves the hero from where the command is given.
	stays bool
}

func split(m *adapt.Model, route search.Route) []*leg {
	var legs []*leg
	var corridor []int
	// standing is the leg that chose the tile on which the hero still is. A later reply may depend on which.
	var standing *leg
	for i, step := range route {
		play, _ := step.Result.Detail.(*adapt.Play)
		corridor = append(corridor, step.From.Zone)
		if play.Kind == adapt.Walk && !play.Acted && play.Writes == nil && i < len(route)-1 {
			continue
		}
		if play.Kind != adapt.Answer {
			legs = append(legs, &leg{Play: *play, name: m.Moves()[step.Move].Name, corridor: corridor})
			legs[len(legs)-1].Answers, legs[len(legs)-1].Rolls, legs[len(legs)-1].Writes = nil, nil, map[world.Key]model.Value{}
		}
		l := legs[len(legs)-1]
		if step.From.Mode == 0 {
			standing = l
		} else if standing != nil {
			standing.Tiles = play.Tiles
		}
		if step.Result.To.Zone != model.Stay {
			standing = nil
		}
		l.stays = standing == l
		l.Answers, l.Rolls = slices.Concat(l.Answers, play.Answers), slices.Concat(l.Rolls, play.Rolls)
		maps.Copy(l.Writes, play.Writes)
		l.Asking, l.Paused, l.Talk, l.Ending = play.Asking, play.Paused, play.Talk, play.Ending
		l.zone, l.outcome, corridor = step.Result.After(step.From).Zone, step.Result.Outcome, nil
	}
	return legs
}

// A checkpoint is a player about to follow a leg.
type checkpoint struct {
	leg      *leg
	moment   *story.Snapshot
	commands []string
	expected map[world.Key]model.Value
}

func (p *player) checkpoint(l *leg) *checkpoint {
	return &checkpoint{l, p.story.Snapshot(), slices.Clone(p.commands), maps.Clone(p.expected)}
}

func (p *player) goBack(to *checkpoint) {
	p.restore(to.moment)
	p.commands, p.expected = slices.Clone(to.commands), maps.Clone(to.expected)
}

// mostRetries is how many other ways of following a leg are tried when one leaves the hero cornered.
const mostRetries = 12

// advance follows a leg, if need be after following the one before it in another way.
func (p *player) advance(l *leg) bool {
	if l.Kind == adapt.Opening {
		return p.follow(l, 0)
	}
	first := p.checkpoint(l)
	for here, retry := first, 1; ; retry++ {
		if p.cornered = false; p.follow(l, 0) {
			p.last = here
			return true
		}
		if !p.cornered || p.last == nil || retry > mostRetries {
			break
		}
		if p.goBack(p.last); !p.follow(p.last.leg, retry) {
			break
		}
		here = p.checkpoint(l)
	}
	p.goBack(first)
	return false
}

// follow plays one leg, after waiting for at least delay pauses.
func (p *player) follow(l *leg, delay int) bool {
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
	if follower := p.dismissed(l); follower != nil && delay == 0 {
		if rewind(); p.gather(l, follower) {
			return true
		}
	}
	prefixes := [][]string{nil}
	if len(l.Rolls) > 0 {
		prefixes = nil
		for _, seed := range seedsFor(l.Rolls) {
			prefixes = append(prefixes, []string{fmt.Sprintf(seedCommand, seed)})
		}
	}
	for approach := range p.approaches(l, rewind, delay) {
		for _, seed := range prefixes {
			if rewind(); p.done() == nil && p.attempt(l, approach, seed) {
				return true
			}
		}
	}
	return false
}

// attempt walks, sets the seed and gives the leg's command.
func (p *player) attempt(l *leg, approach, seed []string) bool {
	before := len(p.commands)
	ok := true
	for i := 0; ok && i < len(approach); i++ {
		if command := approach[i]; command != adapt.WalkTo(p.story.World().Tile()) {
			_, ok = p.do(command)
			p.commands = append(p.commands, command)
		}
	}
	for ok && l.Kind == adapt.Timer && p.story.Prompt() == nil {
		if ticks, _ := p.story.World().TimerLeft(l.Command); ticks <= world.LongestLinger {
			break
		}
		_, ok = p.do(wait(world.LongestLinger))
		p.commands = append(p.commands, wait(world.LongestLinger))
	}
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
func (p *player) approaches(l *leg, rewind func(), delay int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		if delay == 0 && !p.direct(l, rewind, yield) || l.Kind == adapt.Topic {
			return
		}
		rewind()
		if !slices.ContainsFunc(p.story.World().Room().Residents, patrols) {
			return
		}
		stops := p.stops(l)
		for ticks := max(delay, 1) * pause; l.Kind != adapt.Seen && ticks <= (delay+mostPauses)*pause; ticks += pause {
			later := []string{wait(ticks)}
			if !yield(later) || len(stops) > 0 && (!yield(slices.Concat(later, stops)) || !yield(slices.Concat(stops, later))) {
				return
			}
		}
		rewind()
		p.sneak(l, yield)
	}
}

// mostPauses is how often the hero simply sets out a little later, before each step is timed.
const mostPauses = 8

func patrols(b *world.Body) bool { return b.Walker != nil && len(b.Walker.Patrol) > 0 }

// direct yields the approaches that take no account of patrols, and reports whether to go on.
func (p *player) direct(l *leg, rewind func(), yield func([]string) bool) bool {
	// Waiting happens where the hero is, so it is not worth trying from the wrong place.
	inPlace := l.Kind != adapt.Seen && l.Kind != adapt.Timer || p.isGoal(l, p.story.World().Tile())
	if inPlace && !yield(nil) || l.Kind == adapt.Topic {
		return false
	}
	if l.Kind == adapt.Typed && p.Game.Stage().Body(l.Target) != nil && !yield([]string{"walk " + l.Target}) {
		return false
	}
	rewind()
	stops := p.stops(l)
	// A timer or a guard with nothing at stake still ends a walk, which must then be taken up again.
	var insistent []string
	for _, stop := range stops {
		insistent = append(insistent, slices.Repeat([]string{stop}, mostInterruptions)...)
	}
	return !slices.ContainsFunc([][]string{stops[:max(len(stops)-1, 0)], stops, insistent, p.steps(l)}, func(walk []string) bool {
		return len(walk) > 0 && !yield(walk)
	})
}

const mostInterruptions = 50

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
			got := dice.Roll(want.N)
			return got < want.Low || got > want.High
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
