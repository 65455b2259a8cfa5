// Package replay turns a route of the search into commands, by playing it through the real tick.
//
// The search knows zones, not tiles, and no time. Each leg is therefore tried in several ways, from
// the bare command to a walk timed past a patrol, until the real world is as the search foresaw.
package replay

import (
	"slices"
	"strings"

	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
)

// An Input is one thing that a player does: a Command, else a new Seed for the dice, else some Text.
type Input struct {
	Command story.Command
	Seed    *uint64
	// Text answers a prompt, or asks something that changes nothing.
	Text string
}

// A Script is inputs from the start of play.
type Script struct {
	// Seed is that of the new game.
	Seed   uint64
	Inputs []Input
}

// A Result is a script as it really played.
type Result struct {
	Script
	Journal story.Journal
	// Rolled is set if the seed of the new game mattered.
	Rolled bool
	// World is how the script left it. Acting is set if a handler was still asking.
	World  *world.World
	Acting bool
	// Fault is the error that ended it, if any.
	Fault error
}

// Won reports whether the script won the game.
func (r *Result) Won() bool { return r.Fault == nil && r.World.Get(world.Won) == true }

// A Player steers a story.
type Player struct {
	Rules story.Rules
	// From is where play starts; nil for a new game.
	From *story.Snapshot
	// Done is called very often, and its error ends play.
	Done func() error

	Story *story.Story
	// Fault is the first error of the game's since play began or went back.
	Fault error
	// ticks counts those played, on every way that was tried.
	ticks int
}

// Close frees the story.
func (p *Player) Close() {
	if p.Story != nil {
		p.Story.Close()
	}
}

// Begin starts the game, and reports whether that went well.
func (p *Player) Begin(seed uint64) bool {
	p.Close()
	p.Fault = nil
	settings := story.Settings{Seed: seed}
	if p.From == nil {
		p.Story = story.New(p.Rules, settings)
	} else if p.Story, p.Fault = story.Open(p.Rules, settings, p.From); p.Fault != nil {
		return false
	}
	return p.settle()
}

func (p *Player) settle() bool {
	// Nobody is watching, so lines need not stay up. They take none of the world's time.
	for s := p.Story; !s.Settled(); {
		if !s.Dismiss() {
			s.Tick()
			p.ticks++
		}
	}
	p.Story.World().Show.Sounds = nil
	for _, event := range p.Story.Drain() {
		if event.Kind == story.EventFault && p.Fault == nil {
			p.Fault = event.Err
		}
	}
	return p.Fault == nil
}

// Do gives inputs until one is refused or fails, and returns those that it gave.
func (p *Player) Do(inputs ...Input) (given []Input, ok bool) {
	for i, input := range inputs {
		var err error
		switch {
		case input.Command.Kind != "":
			err = p.Story.Submit(input.Command)
		case input.Seed != nil:
			err = p.Story.Reseed(*input.Seed)
		case strings.HasPrefix(input.Text, "/"):
			return inputs[:i], false // no walkthrough could hold it
		default:
			err = p.Story.Do(input.Text)
		}
		if err != nil || p.Done() != nil || !p.settle() {
			return inputs[:i+1], false
		}
	}
	return inputs, true
}

func (p *Player) restore(moment *story.Snapshot) {
	p.Fault = p.Story.Restore(moment)
	p.Story.Drain()
}

// Play plays a script from the start, with no going back, up to any fault. It returns nil if an input is refused.
func (p *Player) Play(script Script) *Result {
	ok := p.Begin(script.Seed)
	if p.Story == nil {
		return nil
	}
	result := &Result{Script: script, Rolled: p.From == nil && (p.Story.Rolled() || script.Seed != walkthrough.Seed)}
	var unnoted []story.Step
	for i := 0; ok && i < len(script.Inputs); i++ {
		// The journal leaves out a command that fails while it is being read.
		input, before := script.Inputs[i], p.Story.Inputs()
		if _, ok = p.Do(input); !ok && p.Story.Inputs() == before {
			unnoted = []story.Step{{Command: input.Command.String() + input.Text}}
		}
	}
	if !ok && p.Fault == nil {
		return nil
	}
	result.Journal, result.World, result.Acting, result.Fault = p.Story.Journal(), p.Story.World(), p.Story.Acting(), p.Fault
	result.Journal.Steps = slices.Concat(result.Journal.Steps, unnoted)
	return result
}

// Trim drops each input of a script without which it still suits, as far as some work allows.
func (p *Player) Trim(played *Result, suits func(*Result) bool) *Result {
	const mostInputs = 20_000
	for i, work := len(played.Inputs)-2, 0; i >= 0 && work < mostInputs && p.Done() == nil; i-- {
		shorter := Script{played.Seed, slices.Delete(slices.Clone(played.Inputs), i, i+1)}
		if again := p.Play(shorter); again != nil && suits(again) {
			played = again
		}
		work += len(shorter.Inputs)
	}
	return played
}
