package story

import (
	"cmp"
	"slices"

	"tallow/core/world"
)

// A run is one action in progress.
type run struct {
	world      *world.World
	action     world.Action
	checkpoint *world.World
	answers    []Answer
	// picks are the answers by position, and languages those in which it has run.
	picks     []pick
	languages []Language
	// watched counts the cues finished since the last answer.
	watched int
	// tell is nil while the run is silent.
	tell func(Event)
	// hear, if set, is told of each line, even while the run is silent.
	hear func(Event)
	// stretch, if set, adjusts a spoken cue to the player's reading speed.
	stretch func(*world.Cue)

	threads []*thread
	// now is the action's own time, which passes only by the stated lengths of cues.
	now    int
	prompt *Prompt
}

type thread struct {
	task     Task
	parent   *thread
	children int
	cue      *world.Cue
	// room is where the cue's walker set out.
	room string
	due  int
}

func (r *run) start(rules Rules) error {
	r.threads = []*thread{{task: rules.Start(r.action)}}
	return r.proceed("")
}

func (r *run) ended() bool { return len(r.threads) == 0 }

// front returns the thread whose turn is next.
func (r *run) front() *thread {
	var first *thread
	for _, t := range r.threads {
		if t.children == 0 && (first == nil || t.due < first.due) {
			first = t
		}
	}
	return first
}

// proceed runs handlers until the action has ended, or waits for a cue or an answer.
func (r *run) proceed(answer string) error {
	for !r.ended() && r.prompt == nil && r.front().cue == nil {
		t := r.front()
		request, err := t.task.Resume(answer)
		if err = cmp.Or(err, r.world.Fault()); err != nil {
			r.stop()
			return err
		}
		answer = ""
		r.serve(t, request)
	}
	return nil
}

func (r *run) serve(t *thread, request *Request) {
	switch {
	case request == nil:
		r.threads = slices.DeleteFunc(r.threads, func(other *thread) bool { return other == t })
		if t.parent != nil {
			t.parent.children--
			t.parent.due = r.now
		}
	case request.End:
		r.stop()
	case request.Cue != nil:
		r.begin(t, request)
	case request.Prompt != nil:
		r.prompt = request.Prompt
	case request.Event != nil && r.tell != nil:
		r.tell(*request.Event)
	default:
		t.children = len(request.Fork)
		for _, task := range request.Fork {
			r.threads = append(r.threads, &thread{task: task, parent: t, due: r.now})
		}
	}
}

func (r *run) begin(t *thread, request *Request) {
	cue := request.Cue
	said := Event{Kind: EventKind(cue.Kind), Speaker: request.Speaker, Text: cue.Text}
	if r.hear != nil && cue.Spoken() {
		r.hear(said)
	}
	if r.tell != nil && (cue.Spoken() || cue.Kind == world.CueCaption) {
		r.tell(said)
	}
	if cue.Ambient && r.tell == nil {
		return
	}
	if cue.Kind == world.CueWalk {
		t.room = r.world.Spot(cue.Who).Room
	}
	r.world.Begin(cue)
	if !cue.Ambient {
		t.cue, t.due = cue, r.now+cmp.Or(request.Ticks, cue.Ticks)
	}
	if r.stretch != nil && cue.Spoken() {
		r.stretch(cue)
	}
}

// finishCue ends the cue that the action is waiting for, whether or not it has had its time.
func (r *run) finishCue() error {
	t := r.front()
	r.world.Finish(t.cue, t.room)
	t.cue, r.now = nil, t.due
	r.watched++
	return r.proceed("")
}

func (r *run) answer(text string) error {
	r.answers = append(r.answers, Answer{r.prompt.Screen, text})
	var p pick
	if i := slices.IndexFunc(r.prompt.Options, func(o Option) bool { return o.ID == text }); i >= 0 {
		p = pick{i, len(r.prompt.Options)}
	}
	r.picks, r.prompt, r.watched = append(r.picks, p), nil, 0
	return r.proceed(text)
}

func (r *run) stop() {
	for _, t := range slices.Backward(r.threads) {
		t.task.Stop()
	}
	r.threads, r.prompt = nil, nil
}

// Perform runs a whole action on w at once, in silence and with no checkpoint. ask answers each
// prompt with an Option's ID or a move; its error abandons the action and is returned.
func Perform(rules Rules, w *world.World, action world.Action, ask func(*Prompt) (string, error)) error {
	rules.Use(w)
	r := &run{world: w, action: action}
	defer func() {
		r.stop()
		w.EndAction()
		w.Show = world.Show{}
	}()
	err := r.start(rules)
	for err == nil && !r.ended() {
		if r.prompt == nil {
			err = r.finishCue()
			continue
		}
		var answer string
		if answer, err = ask(r.prompt); err == nil {
			err = r.answer(answer)
		}
	}
	return err
}
