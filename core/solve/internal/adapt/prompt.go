package adapt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tallow/core/solve/internal/model"
	"tallow/core/story"
	"tallow/core/world"
)

// asking is the part of a run that deals with questions and dice.
type asking struct {
	// given are answers that need no choice: those of a save, or the rest of a screen's outcome.
	given []string
	// dice, if set, decides the rolls: a save made in mid-action has its seed.
	dice *world.World
	// prompts counts the choices so far.
	prompts int
}

// errCut abandons an action whose result is already set.
var errCut = errors.New("the action was cut short")

// answer replies to a prompt, trying every way.
func (r *run) answer(p *story.Prompt) (string, error) {
	if p.Screen == story.ScreenDate {
		r.doubt("%s", r.blindly("%s depends on the date, and only %s was tried", r.name, story.DefaultDate))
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
	if r.prompts++; r.loops(max(len(p.Options), 2)) {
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
		r.giveUp("%s", r.blindly("screen %q declares no outcomes (%s opens it)", p.Screen, r.name))
		return
	}
	r.mark(MarkTrusted + p.Screen)
	outcome := outcomes[r.state.Choose(len(outcomes))]
	if r.given = outcome.Moves; !outcome.Known {
		r.risk(model.Lucky)
		r.mark(MarkGuessed + p.Screen)
	}
}

// A mode is what the player is in the middle of: nothing, a conversation, or a handler that was cut.
type mode struct {
	lasting
	resume *resumption
}

type modeKey struct {
	region *model.Region
	rest   string
}

func (r *run) modeKey(position string) modeKey {
	return modeKey{r.region, fmt.Sprint(r.tiles, r.talk, r.after, r.vague, r.stepped, r.jolted, r.unasked, r.chain, position)}
}

func (m *Model) addMode(key modeKey, fresh mode) int {
	m.modeOf[key], m.modes = len(m.modes), append(m.modes, fresh)
	return len(m.modes) - 1
}

// closeTalk ends a conversation whose speaker has gone.
func (r *run) closeTalk() {
	if talk, open := r.talk.(string); open {
		id, _, _ := strings.Cut(talk, ".")
		if b := r.stage.Body(id); b == nil || r.traced.RoomOf(b) != r.room().ID || !b.Shown.In(r.traced) {
			r.talk = nil
		}
	}
}

// conversation returns the mode in which a level of topics is open, with a move for each.
func (r *run) conversation(talk string) int {
	r.chain, r.jolted = 0, r.jolted && r.watched
	key, at := r.modeKey(""), r.lasting
	if number, known := r.modeOf[key]; known {
		return number
	}
	number := r.addMode(key, mode{lasting: at})
	actor, _, _ := strings.Cut(talk, ".")
	for _, topic := range r.List.Topics[talk] {
		r.add(model.Move{Name: fmt.Sprintf("topic %q", cmp.Or(topic.Key, topic.ID)), Mode: number}, func(r *run) {
			r.lasting, r.changed = at, true
			*r.play = Play{Kind: Topic, Name: topic.ID, Key: topic.Key, Speaker: actor}
			offered, err := topic.Offered()
			if r.fail(err); offered && topic.Key != "" {
				r.mark(MarkTopic + topic.Key)
			}
			if offered {
				r.finish(topic.Action)
			}
		})
	}
	r.add(model.Move{Name: "a function of state", Mode: number}, func(r *run) {
		r.lasting, *r.play = lasting{stand: stand{region: at.region}, vague: true}, Play{Kind: Asked}
		if !r.join("check") {
			r.check()
		}
	})
	return number
}
