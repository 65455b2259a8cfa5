package solve

import (
	"slices"
	"strconv"
	"strings"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/internal/plan"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/trace"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
)

// An example is one of the author's walkthroughs that wins, as it really plays.
type example struct {
	played *replay.Result
	turns  []turn
}

// A turn is a moment of an example at which the player is free to walk, and the actions that lead to the next.
type turn struct {
	world   *world.World
	actions []world.Action
}

// example returns the first of the author's walkthroughs that wins a new game, or nil.
func (s *solver) example() *example {
	if s.examples == nil && s.model.Probe != nil && s.model.From == nil {
		var found *example
		for _, commands := range s.model.Probe.Walkthroughs() {
			if found = s.playExample(commands); found != nil {
				break
			}
		}
		s.sound()
		s.examples = []*example{found}
	}
	if s.examples == nil {
		return nil
	}
	return s.examples[0]
}

func (s *solver) playExample(commands []string) *example {
	p, e := s.player(), &example{}
	defer p.Close()
	script := replay.Script{Seed: walkthrough.Seed}
	ok := p.Begin(script.Seed)
	for ; ok && len(commands) > 0 && p.Story.World().Get(world.Ending) == nil; commands = commands[1:] {
		input := replay.Input{Text: commands[0]}
		word, rest, _ := strings.Cut(input.Text, " ")
		if seed, err := strconv.ParseUint(rest, 10, 64); err == nil && word == "/seed" {
			input = replay.Input{Seed: &seed}
		} else if err == nil && word == "/new" && script.Inputs == nil {
			script.Seed, ok = seed, p.Begin(seed)
			continue
		} else if slices.Contains([]string{"/save", "/hint", "/date"}, word) {
			continue
		}
		if p.Story.Prompt() == nil {
			w := p.Story.World().Clone()
			w.Stage = p.Story.World().Stage
			e.turns = append(e.turns, turn{world: w})
		}
		if action := actionOf(p.Story, input.Text); action != nil && e.turns != nil {
			e.turns[len(e.turns)-1].actions = append(e.turns[len(e.turns)-1].actions, action)
		}
		// A walkthrough may show that something is refused.
		if _, obeyed := p.Do(input); obeyed {
			script.Inputs = append(script.Inputs, input)
		}
		ok = p.Fault == nil && !strings.HasPrefix(input.Text, "/") && s.ctx.Err() == nil
	}
	if _, won := p.Story.Ending(); !ok || !won {
		return nil
	}
	e.played = &replay.Result{Script: script, Journal: p.Story.Journal(), Rolled: p.Story.Rolled(), World: p.Story.World()}
	return e
}

// actionOf returns the action that some typed words ask for, or nil.
func actionOf(s *story.Story, text string) world.Action {
	if prompt := s.Prompt(); prompt != nil {
		for i, option := range prompt.Options {
			if text == strconv.Itoa(i+1) || story.Fold(text) == story.Fold(option.ID) || story.Fold(text) == story.Fold(option.Text) {
				return option.Action
			}
		}
		return nil
	}
	planned, _ := s.Rules().Plan(text) // the story reports any fault when it is given the same
	if planned.Errand != nil {
		return planned.Errand.Then
	}
	return planned.Action
}

// observe returns a real world, in which no handler is running, as a state. If the search has not
// come to its conversation, that is taken to be over.
func (s *solver) observe(w *world.World) trace.State {
	place, known := s.model.Locate(w)
	if !known {
		place.Mode = 0
	}
	state := s.graph.StateAt(place, s.model.Values(w))
	s.sound()
	return state
}

// followExample makes the author's walkthrough the report's, and returns it as a route if the model can follow it.
func (s *solver) followExample(planner *plan.Planner) (route plan.Route) {
	e := s.example()
	if e == nil {
		return nil
	}
	if s.found.Walkthrough == nil {
		s.setWalkthrough(e.played)
	}
	// All that the model has to learn from the walkthrough, it learns at once.
	for _, t := range e.turns {
		s.graph.StateAt(model.Place{}, s.model.Values(t.world))
	}
	work := 20 * len(s.graph.InMode(0))
	p, at := *planner, trace.State{}
	var actions []world.Action
	for i := 0; i <= len(e.turns); i++ {
		goal := plan.Wins
		if i < len(e.turns) {
			target := s.observe(e.turns[i].world)
			if goal = s.leadsTo(target, e.turns[i].world); at.Key() == target.Key() {
				actions = e.turns[i].actions
				continue
			}
		}
		names := map[string]bool{}
		for _, action := range actions {
			names[s.model.MoveName(action)] = true
		}
		tries := 0
		p.Only = func(m *trace.Move) bool {
			if m.Role == model.Deed && m.Mode == 0 && names[m.Name] {
				tries++
				return tries <= 2*len(actions)
			}
			return m.Role != model.Deed || m.Mode != 0
		}
		leg := p.Seek(at, goal, work, nil)
		if leg == nil {
			return nil
		}
		if route, at = append(route, leg...), leg[len(leg)-1].After(); i < len(e.turns) {
			actions = e.turns[i].actions
		}
	}
	return route
}

// leadsTo returns the goal of being as a real world is, which was observed as a state.
func (s *solver) leadsTo(target trace.State, w *world.World) plan.Goal {
	return func(step *trace.Step) bool {
		if step.Outcome != model.Continues || step.To != target.Place {
			return false
		}
		after := step.After()
		return !slices.ContainsFunc(s.graph.Variables, func(v *trace.Variable) bool {
			return after.Value(v) != target.Value(v) && !s.model.Agrees(w, v.Name, v.Value(after.Value(v)))
		})
	}
}
