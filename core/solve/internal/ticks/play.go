package ticks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tallow/core/solve/internal/dice"
	"tallow/core/story"
	"tallow/core/world"
)

// extras are what a turn takes besides its command.
type extras struct {
	answers []string
	rolls   []dice.Roll
}

func (e *extras) seeds() []uint64 { return dice.Seeds(e.rolls) }

// A play is one way in which a turn goes.
type play struct {
	*Graph
	w *world.World
	extras
	flags
	cup dice.Cup
	// given has the rest of a screen's outcome, or the answers of a save.
	given []string
	// passed has the moments on a walk at which the player could have changed their mind.
	passed []*world.World
	err    error
	doubt  string
}

// mostWays bounds the ways of one turn, and mostChoices the choices in any of them.
const mostWays, mostChoices = 2000, 40

// each plays a turn in every way that its answers and its dice can go.
func (g *Graph) each(from *world.World, body, end func(*play)) {
	for todo, ways := [][]int{nil}, 0; len(todo) > 0; todo, ways = todo[1:], ways+1 {
		p, choices, used := &play{Graph: g, w: from.Clone()}, todo[0], 0
		if ways == mostWays || g.Done() != nil {
			p.doubt = "a handler can go in too many ways"
			end(p)
			return
		}
		p.w.Stage = from.Stage
		p.cup.Choose = func(n int) int {
			if used == mostChoices {
				p.doubt = "a handler asks or rolls too often"
				return from.Clock % n
			}
			for other := 1; used == len(choices) && other < n && len(todo) <= mostWays; other++ {
				todo = append(todo, append(choices[:used:used], other))
			}
			if used++; used > len(choices) {
				choices = append(slices.Clip(choices), 0)
			}
			return choices[used-1]
		}
		g.m.Game.Use(p.w)
		g.m.Probe.Dice(p.roll)
		body(p)
		g.m.Probe.Inspect(nil)
		if p.rolls = p.cup.Rolls; p.cup.Sampled {
			p.doubt = "a handler computes with a fraction, or rolls too many dice"
		}
		end(p)
	}
}

func (p *play) roll(n int) float64 {
	if p.doubt != "" {
		return p.w.Roll(n) // so that a loop of rolls ends
	}
	if n == 0 {
		p.m.Probe.Inspect(&p.cup)
	}
	return p.cup.Roll(n)
}

// try adds the edges of a turn.
func (g *Graph) try(from *world.World, command story.Command, kind flags, body func(*play)) {
	first := len(g.edges)
	g.each(from, body, func(p *play) {
		e := edge{flags: kind | p.flags}
		if p.doubt != "" && !slices.Contains(g.Doubts, p.doubt) {
			g.Doubts = append(g.Doubts, p.doubt)
		}
		if e.to = p.end(); !slices.ContainsFunc(g.edges[first:], func(other edge) bool { return other.to == e.to && other.flags == e.flags }) {
			e.turn = g.turn(command, p.extras)
			g.edges = append(g.edges, e)
		}
		for _, w := range p.passed {
			g.m.Game.Use(w)
			g.edges = append(g.edges, edge{to: g.number(w), flags: hasty})
		}
	})
	g.m.Game.Use(from)
}

func (g *Graph) turn(command story.Command, more extras) int32 {
	n, known := g.turnOf[command]
	switch {
	case more.answers != nil || more.rolls != nil:
		g.turns = append(g.turns, turn{command, &more})
	case known:
		return n
	default:
		g.turnOf[command], g.turns = int32(len(g.turns)), append(g.turns, turn{command: command})
	}
	return int32(len(g.turns) - 1)
}

// end returns the number of the moment that a play has come to, or how it has ended.
func (p *play) end() int32 {
	switch {
	case p.doubt != "":
		return unknown
	case p.err != nil:
		i := slices.IndexFunc(p.errors, func(err error) bool { return err.Error() == p.err.Error() })
		if i < 0 {
			i, p.errors = len(p.errors), append(p.errors, p.err)
		}
		return failure - int32(i)
	case p.w.Get(world.Won) == true:
		return won
	case p.over():
		return lost
	}
	p.w.Stop()
	return p.number(p.w)
}

func (p *play) over() bool { return p.err != nil || p.doubt != "" || p.w.Get(world.Ending) != nil }

func (p *play) open() {
	from := p.m.From
	if from == nil {
		p.act(world.Action{world.ActionStart})
		return
	}
	for _, answer := range from.Answers {
		if answer.Screen != story.ScreenDate {
			p.given = append(p.given, answer.Text)
		}
	}
	if from.Action != nil {
		p.m.Probe.Dice(nil) // a save made in mid-action has its seed
		p.act(from.Action)
		p.answers = p.answers[min(len(p.answers), len(from.Answers)):]
	}
}

// longestChain is the story's bound on actions that set each other off.
const longestChain = 1000

// act runs an action, and all that the story would before the player's next turn.
func (p *play) act(action world.Action) {
	w, revision, nextRoll := p.w, p.w.Revision(), p.w.Clone().Roll(0)
	running := make([]bool, len(w.Stage.Timers))
	for i, id := range w.Stage.Timers {
		_, running[i] = w.TimerLeft(id)
	}
	for chain := 0; action != nil; chain++ {
		if chain == longestChain {
			p.doubt = "handlers set each other off for ever"
			return
		}
		if err := story.Perform(p.m.Game, w, action, p.answer); p.doubt == "" {
			p.err = cmp.Or(err, w.Verify())
		}
		if !p.over() && w.Conversing() {
			menu, err := p.m.Game.Menu()
			if p.err = cmp.Or(err, w.Fault()); menu == nil {
				w.Set(world.Talk, nil)
			}
		}
		if action = nil; !p.over() {
			action = w.Due()
		}
	}
	if w.Revision() != revision {
		p.flags |= changes
	}
	for i, id := range w.Stage.Timers {
		if _, now := w.TimerLeft(id); now && !running[i] {
			p.flags |= startsUp
		}
	}
	if w.Clone().Roll(0) != nextRoll && (p.m.From == nil || len(p.untimed) > 1) {
		p.doubt = cmp.Or(p.doubt, "a handler calls math.randomseed")
	}
}

var errDoubt = errors.New("the action cannot be followed")

// answer replies to a prompt, trying every way.
func (p *play) answer(prompt *story.Prompt) (string, error) {
	if len(p.given) == 0 && p.doubt == "" {
		if err := p.choose(prompt); err != nil {
			return "", err
		}
	}
	if p.doubt != "" || prompt.Screen == story.ScreenDate {
		p.doubt = cmp.Or(p.doubt, "a handler depends on the date")
		return "", errDoubt
	}
	answer, typed := p.given[0], p.given[0]
	if i := slices.IndexFunc(prompt.Options, func(o story.Option) bool { return o.ID == answer }); i >= 0 {
		typed = prompt.Command(i)
	}
	p.given, p.answers = p.given[1:], append(p.answers, typed)
	return answer, nil
}

func (p *play) choose(prompt *story.Prompt) (err error) {
	if prompt.Outcomes == nil && len(prompt.Options) > 0 {
		p.given = []string{prompt.Options[p.cup.Choose(len(prompt.Options))].ID}
		return nil
	}
	var outcomes []story.Outcome
	if prompt.Outcomes != nil && (prompt.Moves == 0 || len(p.untimed) == 1) {
		outcomes, err = prompt.Outcomes()
	}
	if len(outcomes) == 0 {
		if err == nil {
			p.doubt = fmt.Sprintf("screen %q declares no outcomes", prompt.Screen)
		}
		return err
	}
	if !slices.Contains(p.Trusted, prompt.Screen) {
		p.Trusted = append(p.Trusted, prompt.Screen)
	}
	outcome := outcomes[p.cup.Choose(len(outcomes))]
	if p.given = outcome.Moves; !outcome.Known {
		p.flags, p.Guessed = p.flags|lucky, prompt.Screen
	}
	return nil
}

// tick is one of the story's, and reports whether play goes on freely.
func (p *play) tick() bool {
	if action := p.w.Roam(); action != nil {
		p.act(action)
	} else {
		p.err = p.w.Fault()
	}
	return !p.over() && !p.w.Conversing()
}

func (p *play) wait(ticks int) {
	for ticks > 0 && p.tick() {
		ticks--
	}
}

// walk carries out a command to walk.
func (p *play) walk(command story.Command) {
	w, errand := p.w, &world.Errand{Goal: command.Tile, Reach: world.Nearish}
	if command.Kind != story.CommandWalk || !w.Room().Floor.Inside(command.Tile) || w.Avoided(w.Room(), command.Tile) {
		plan, err := p.m.Game.(story.Planner).PlanCommand(command)
		if p.err, errand = err, plan.Errand; errand == nil {
			return
		}
	}
	if action := w.Send(*errand); action != nil {
		p.act(action)
	}
	for !p.over() && !w.Conversing() && w.Walking() && p.tick() {
		if w.Poised() && w.Walking() && p.flags == 0 && p.cup.Rolls == nil {
			passed := w.Clone()
			passed.Stage = w.Stage
			passed.Stop()
			p.passed = append(p.passed, passed)
		}
	}
}
