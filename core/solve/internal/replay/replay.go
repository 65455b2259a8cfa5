// Package replay turns a route of the search into commands, by playing it through the real tick.
//
// The search knows zones, not tiles, and no time. Each leg is therefore tried in several ways, from
// the bare command to a walk timed past a patrol, until the real world is as the search foresaw.
package replay

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/search"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
)

// A Result is a route as it really played.
type Result struct {
	Journal story.Journal
	// Rolled is set if the seed of the new game mattered.
	Rolled bool
	// World is how the route left it, unless a handler was still asking.
	World *world.World
}

// A StuckError names the step that real play could not follow.
type StuckError struct{ Step string }

func (e *StuckError) Error() string { return "real play could not follow the route at " + e.Step }

// A Replanner returns a winning route from where real play has got to, or nil.
type Replanner func(*world.World) search.Route

const mostReplans = 40

// Play follows a route from the model's start. key names the variables that must turn out as
// foreseen. If they do not, replan, which may be nil, is asked for another route.
// done is called very often, and its error ends the replay.
func Play(done func() error, m *adapt.Model, key []string, route search.Route, replan Replanner) (*Result, error) {
	p := &player{Model: m, done: done, seed: walkthrough.Seed, expected: map[world.Key]model.Value{}}
	p.expect(key, m.Initial)
	if last := route[len(route)-1].Result; last.Outcome == model.Fails {
		p.wanted = last.Reason
	}
	defer p.close()
	legs := split(m, route)
	for replans := 0; len(legs) > 0 && p.fault == nil; {
		leg := legs[0]
		if legs = legs[1:]; p.advance(leg) {
			continue
		}
		if err := done(); err != nil {
			return nil, err
		}
		stuck := &StuckError{leg.name}
		if replans++; replan == nil || replans > mostReplans || p.baffled > 1 || !p.blunder(leg) {
			return nil, stuck
		}
		if _, won := p.story.Ending(); won {
			break
		}
		if legs = split(m, replan(p.story.World())); len(legs) == 0 {
			return nil, stuck
		}
		_, read, _ := m.Observe(p.story.World())
		p.expect(key, read)
		p.last = nil
	}
	return p.confirm()
}

// A player is a story being steered.
type player struct {
	*adapt.Model
	done     func() error
	story    *story.Story
	seed     uint64
	commands []string
	expected map[world.Key]model.Value
	// wanted is the text of the error that the route is to end in, if any; fault is the one that came.
	wanted string
	fault  error
	// last is where the latest leg began. cornered is set if the patrols left the present one no move.
	last     *checkpoint
	cornered bool
	// baffled counts the times that long sneaking found no way.
	baffled int
}

// expect sets the variables to compare. Time decides those of timers, guards' sight and wanderers.
func (p *player) expect(names []string, read func(string) model.Value) {
	for _, name := range names {
		key := p.Key(name)
		if key.Space == world.SpaceState || key.Space == adapt.SpaceField || key.Space == world.SpaceTopic ||
			key.Space == world.SpacePlace && !wanders(p.Game.Stage().Body(key.Name)) {
			p.expected[key] = read(name)
		}
	}
}

func wanders(b *world.Body) bool {
	return b.Walker != nil && (len(b.Walker.Patrol) > 0 || !b.Walker.Follow.Never())
}

func (p *player) close() {
	if p.story != nil {
		p.story.Close()
	}
}

// begin starts the game.
func (p *player) begin() bool {
	p.close()
	p.fault = nil
	settings := story.Settings{Seed: p.seed}
	if p.From == nil {
		p.story = story.New(p.Game, settings)
	} else if p.story, p.fault = story.Open(p.Game, settings, p.From); p.fault != nil {
		return false
	}
	return p.settle()
}

func (p *player) settle() bool {
	p.story.Settle()
	p.story.World().Show.Sounds = nil
	for _, event := range p.story.Drain() {
		if event.Kind == story.EventFault && p.fault == nil {
			p.fault = event.Err
		}
	}
	return p.fault == nil
}

// do gives commands until one is refused or fails, and returns those that it gave.
func (p *player) do(commands ...string) (given []string, ok bool) {
	for i, command := range commands {
		var seed uint64
		var err error
		if _, unparsed := fmt.Sscanf(command, seedCommand, &seed); unparsed == nil {
			err = p.story.Reseed(seed)
		} else {
			err = p.story.Do(command)
		}
		if err != nil || p.done() != nil || !p.settle() {
			return commands[:i+1], false
		}
	}
	return commands, true
}

const seedCommand = "/seed %d"

func (p *player) failedAsWanted() bool { return p.fault != nil && p.fault.Error() == p.wanted }

// confirm plays all the commands again, with no going back, and checks that they end the same way.
func (p *player) confirm() (*Result, error) {
	ending, _ := p.story.Ending()
	room, tile := p.story.World().Room(), p.story.World().Tile()
	ok := p.begin()
	rolled := p.From == nil && p.story.Rolled()
	var unnoted []story.Step
	for _, command := range p.commands {
		if !ok {
			break
		}
		// The journal leaves out a command that fails while it is being read.
		inputs := p.story.Inputs()
		if _, ok = p.do(command); !ok && p.story.Inputs() == inputs {
			unnoted = []story.Step{{Command: command}}
		}
	}
	again, _ := p.story.Ending()
	w := p.story.World()
	if !p.failedAsWanted() && (!ok || p.wanted != "" || again != ending || w.Room() != room || w.Tile() != tile) {
		return nil, errors.Join(p.done(), &StuckError{"its end"})
	}
	result := &Result{Journal: p.story.Journal(), Rolled: rolled || p.seed != walkthrough.Seed}
	result.Journal.Steps = slices.Concat(result.Journal.Steps, unnoted)
	if !p.story.Acting() {
		result.World = w
	}
	return result, nil
}

// unchanged reports whether the variables are as expected, but for some writes.
func (p *player) unchanged(writes map[world.Key]model.Value) bool {
	w := p.story.World()
	for key, want := range p.expected {
		if written, ok := writes[key]; ok {
			want = written
		}
		if p.Value(w, key) != want {
			return false
		}
	}
	return true
}

// arrived reports whether the story is as it should be after l.
func (p *player) arrived(l *leg) bool {
	w := p.story.World()
	if l.Paused {
		return true // the route ends in mid-handler, and says nothing of the rest
	}
	if ending, _ := p.story.Ending(); ending != "" || l.outcome != model.Continues {
		return ending == l.Ending && ending != ""
	}
	for key, value := range l.Writes {
		if key.Space == world.SpaceTimer && w.Get(key) != value {
			return false
		}
	}
	return p.story.Acting() == l.Asking && w.Get(world.Talk) == l.Talk &&
		p.Zones.At(w.Room(), w.Tile()) == l.zone && p.unchanged(l.Writes) &&
		(l.Talk == nil || !l.stays || l.Tiles == nil || slices.Contains(l.Tiles, w.Tile()))
}

// finishWith gives commands and then l's answers, and keeps them if they do what l should.
func (p *player) finishWith(l *leg, commands []string) bool {
	given, ok := p.do(commands...)
	for _, answer := range l.Answers {
		if ok = ok && p.story.Acting(); ok {
			given = append(slices.Clip(given), answer)
			ok = !strings.HasPrefix(answer, "/") && p.story.Do(answer) == nil && p.settle()
		}
	}
	if !p.failedAsWanted() && (!ok || !p.arrived(l)) {
		return false
	}
	p.commands = append(p.commands, given...)
	for key, value := range l.Writes {
		if _, compared := p.expected[key]; compared {
			p.expected[key] = value
		}
	}
	return true
}

func (p *player) restore(moment *story.Snapshot) {
	p.fault = p.story.Restore(moment)
	p.story.Drain()
}
