package adapt

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"tallow/core/solve/internal/model"
	"tallow/core/story"
	"tallow/core/world"
)

// asking is the part of a run that deals with questions and dice.
type asking struct {
	action world.Action
	// given are answers that need no choice: those of a save, or the rest of a screen's outcome.
	given []string
	// dice, if set, decides the rolls: a save made in mid-action has its seed.
	dice *world.World
	// prompts counts the choices so far, and sites has where each was asked.
	prompts int
	sites   []string
	resume  *resumption
	// rolled has the script's position at each roll since the last write.
	rolled []string
	writes int
	// repeats is set once the run has come back to where it was; it then adds nothing new.
	repeats bool
	spare   *rand.Rand
}

// errCut abandons an action whose result is already set.
var errCut = errors.New("the action was cut short")

const (
	// mostRepeats is how often a prompt may come again in a run that cannot be resumed.
	mostRepeats = 3
	// largestDie is the most faces that are all tried; of a larger one there are samples.
	largestDie, samples = 100, 12
	mostRolls           = 40
)

// answer replies to a prompt, trying every way.
func (r *run) answer(p *story.Prompt) (string, error) {
	if p.Screen == story.ScreenDate {
		r.mark(MarkAssumed + "the game can be won on any date if it can on " + story.DefaultDate)
		return story.DefaultDate, nil
	}
	if len(r.given) == 0 && !r.stopped() {
		r.choose(p)
	}
	if r.stopped() {
		return "", errCut
	}
	answer := r.given[0]
	r.given = r.given[1:]
	if r.prompts == 0 {
		return answer, nil // it is in the save
	}
	typed := answer
	if i := slices.IndexFunc(p.Options, func(o story.Option) bool { return o.ID == answer }); i >= 0 {
		typed = p.Command(i)
	}
	r.play.Answers = append(r.play.Answers, typed)
	return answer, nil
}

// choose sets the answers to give, or stops the run.
func (r *run) choose(p *story.Prompt) {
	if p.Moves > 0 && r.prompts > 0 {
		r.giveUp("screen %q does not end after the moves that its outcomes give", p.Screen)
		return
	}
	if r.prompts++; r.loops() {
		return
	}
	if p.Outcomes == nil && len(p.Options) > 0 {
		r.given = []string{p.Options[r.state.Choose(len(p.Options))].ID}
		return
	}
	var outcomes []story.Outcome
	if p.Outcomes != nil {
		var err error
		outcomes, err = p.Outcomes()
		r.fail(err)
	}
	if len(outcomes) == 0 || slices.ContainsFunc(outcomes, func(o story.Outcome) bool { return len(o.Moves) == 0 }) {
		r.giveUp("screen %q declares no outcomes (%s opens it)", p.Screen, r.name)
		return
	}
	outcome := outcomes[r.state.Choose(len(outcomes))]
	if r.given = outcome.Moves; !outcome.Known {
		r.risk(model.Lucky)
		r.mark(MarkGuessed + p.Screen)
	}
}

// loops stops the run at a prompt that it has been at before. That prompt becomes a mode of its
// own, so a menu in a loop is finite, and one with no way out is a dead end like any other.
func (r *run) loops() bool {
	if r.resume != nil && r.prompts < r.resume.prompts {
		return false
	}
	if r.resume != nil && r.prompts == r.resume.prompts {
		r.state.goLive()
		r.began, r.unsettled, r.changed, r.sighted, r.sites, r.rolled = nil, true, true, nil, nil, nil
		r.result, *r.play = model.Result{}, Play{Kind: Answer, Acted: true}
	}
	site, locals := r.Game.Position()
	before := len(r.sites) - len(slices.DeleteFunc(slices.Clone(r.sites), func(s string) bool { return s == site }))
	r.sites = append(r.sites, site)
	switch {
	case site == "" && before > mostRepeats:
		r.giveUp("%s keeps asking from inside together or a coroutine", r.name)
	case site != "" && before > 0:
		r.suspend(site, locals)
	}
	return r.stopped()
}

func (r *run) suspend(site, locals string) {
	key := r.modeKey(fmt.Sprint(r.action, r.dice != nil, site, locals))
	number, known := r.modeOf[key]
	if !known {
		if r.modesAt[site]++; r.modesAt[site] > r.mostModes {
			r.giveUp("%s asks in a loop whose locals take more than %d values", r.name, r.mostModes)
			return
		}
		number = r.addMode(key, mode{stand: r.stand, resume: &resumption{slices.Clone(r.state.heard), r.prompts}})
		r.add(r.name, number, r.body)
	}
	r.result.Outcome, r.result.To.Mode, r.play.Asking = model.Continues, number, true
}

// Roll implements world.Tracer.
func (r *run) Roll(n int) float64 {
	if r.dice != nil {
		return r.dice.Roll(n)
	}
	if n == 1 {
		r.play.Rolls = append(r.play.Rolls, Roll{N: n})
		return 0
	}
	if r.rollsAgain(); r.stopped() {
		return r.idleRoll(n)
	}
	r.risk(model.Chancy)
	roll := Roll{N: n, Sample: n == 0 || n > largestDie}
	if roll.Sample {
		r.doubt("%s rolls a fraction or a number with more than %d values, of which only %d were tried", r.name, largestDie, samples)
		roll.Value = float64(r.state.Choose(samples)) / (samples - 1) * math.Nextafter(1, 0)
		if n > 0 {
			roll.Value = min(math.Floor(roll.Value*float64(n)), float64(n-1))
		}
	} else {
		roll.Value = float64(r.state.Choose(n))
	}
	r.play.Rolls = append(r.play.Rolls, roll)
	return roll.Value
}

// rollsAgain stops a run that rolls until it likes the result, once it is where it has been before.
func (r *run) rollsAgain() {
	if r.stopped() {
		return
	}
	if r.writes != r.state.writes {
		r.writes, r.rolled = r.state.writes, nil
	}
	site, locals := r.Game.Position()
	position := fmt.Sprint(site, locals, r.stand, r.talk)
	r.repeats = site != "" && slices.Contains(r.rolled, position)
	if r.rolled = append(r.rolled, position); len(r.play.Rolls) >= mostRolls {
		r.giveUp("%s rolls more than %d times", r.name, mostRolls)
	}
}

// idleRoll lets a script come to its end after its run has stopped.
func (r *run) idleRoll(n int) float64 {
	r.spare = cmp.Or(r.spare, rand.New(rand.NewPCG(1, 1)))
	if n == 0 {
		return r.spare.Float64()
	}
	return float64(r.spare.IntN(n))
}

// A mode is what the player is in the middle of: nothing, a conversation or a looping prompt.
type mode struct {
	stand
	talk   string
	resume *resumption
}

// A resumption leads a handler back to a prompt: it is run again, and told what it was told then.
type resumption struct {
	tape    []model.Value
	prompts int
}

type modeKey struct {
	region *model.Region
	rest   string
}

func (r *run) modeKey(prompt string) modeKey {
	return modeKey{r.region, fmt.Sprint(r.tiles, r.talk, prompt)}
}

func (m *Model) addMode(key modeKey, fresh mode) int {
	m.modeOf[key], m.modes = len(m.modes), append(m.modes, fresh)
	return len(m.modes) - 1
}

// conversation returns the mode in which a level of topics is open, with a move for each.
func (r *run) conversation(talk string) int {
	key, at := r.modeKey(""), r.stand
	if number, known := r.modeOf[key]; known {
		return number
	}
	number := r.addMode(key, mode{stand: at, talk: talk})
	actor, _, _ := strings.Cut(talk, ".")
	for _, topic := range r.List.Topics[talk] {
		r.add(fmt.Sprintf("topic %q", cmp.Or(topic.Key, topic.ID)), number, func(r *run) {
			r.stand, r.talk, r.unsettled = at, talk, true
			*r.play = Play{Kind: Topic, Command: topic.ID, Key: topic.Key, Target: actor}
			offered, err := topic.Offered()
			if r.fail(err); offered && topic.Key != "" {
				r.mark(MarkTopic + topic.Key)
			}
			if offered {
				r.finish(topic.Action)
			}
		})
	}
	return number
}

// A tape is a model.State that notes its answers, after first giving any that were noted earlier.
type tape struct {
	live model.State
	// recorded is nil once the run is live.
	recorded, heard []model.Value
	writes          int
}

func (t *tape) goLive() { t.recorded = nil }

func hear[T any](t *tape, ask func() T) T {
	var answer T
	if t.recorded == nil {
		answer = ask()
	} else if len(t.heard) < len(t.recorded) {
		answer, _ = t.recorded[len(t.heard)].(T)
	}
	t.heard = append(t.heard, answer)
	return answer
}

func (t *tape) Read(name string) model.Value {
	return hear(t, func() model.Value { return t.live.Read(name) })
}

func (t *tape) Is(name string, v model.Value) bool {
	return hear(t, func() bool { return t.live.Is(name, v) })
}

func (t *tape) Choose(n int) int { return hear(t, func() int { return t.live.Choose(n) }) }

func (t *tape) Write(name string, v model.Value) {
	if t.writes++; t.recorded == nil {
		t.live.Write(name, v)
	}
}
