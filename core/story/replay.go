package story

import "tallow/core/world"

func (s *Story) replay(snapshot *Snapshot) error {
	s.enter(snapshot.World.Clone())
	action, was, err := s.migrate(snapshot)
	if err != nil {
		return err
	}
	for _, notice := range s.world.Fit(was) {
		s.emit(Event{Kind: EventNotice, Text: notice, Refit: true})
	}
	defer func() { s.next = order{text: snapshot.Next} }()
	if len(action) == 0 {
		return s.openMenu()
	}
	r := &rerun{story: s, action: action, from: s.world.Clone(), to: snapshot, told: len(s.events)}
	if err := r.inAnyLanguage(); err != nil {
		return err
	}
	if !r.arrived() {
		s.emit(Event{Kind: EventNotice, Text: stoppedShort.In(s.translate)})
	}
	return s.conclude()
}

// A rerun is an action being played up to a snapshot's place in it, perhaps more than once.
type rerun struct {
	story  *Story
	action world.Action
	from   *world.World
	to     *Snapshot
	// told counts the story's events before the action.
	told int
}

// arrived reports whether the last try took every answer, and found something of the action left.
func (re *rerun) arrived() bool {
	r := re.story.run
	return len(r.answers) == len(re.to.Answers) && (!r.ended() || r.watched > 0 || len(r.answers) > 0)
}

// try runs the action up to the snapshot's place, or to the first answer that no longer fits. It is
// silent until its last move, which brings the line that was on screen. It takes up each of the
// languages on the way. If there are picks, it answers each menu by position.
func (re *rerun) try(languages []Language, picks []pick) error {
	s, to := re.story, re.to
	s.enter(re.from.Clone())
	s.events = s.events[:re.told]
	r := s.newRun(re.action)
	r.hear, s.history = s.hear, history{}
	speakAfter := func(answers, watched int) {
		if answers == len(to.Answers) && watched >= to.Watched && !to.Asking {
			r.tell, s.world.Show.Sounds = s.emit, nil
		}
	}
	speakAfter(0, 0)
	languages = s.takeUp(languages)
	err := r.start(s.rules)
	for err == nil && !r.ended() && r.tell == nil {
		languages = s.takeUp(languages)
		given := len(r.answers)
		if r.prompt == nil {
			speakAfter(given, r.watched+1)
			err = r.finishCue()
			continue
		}
		if given == len(to.Answers) {
			break
		}
		answer, fits := r.prompt.match(to.Answers[given])
		if picks != nil && picks[given].of > 0 {
			answer, fits = picks[given].in(r.prompt)
		}
		if !fits {
			break
		}
		speakAfter(given+1, 0)
		err = r.answer(answer)
	}
	if r.tell == nil {
		s.world.Show.Sounds = nil
	}
	return err
}

// A pick is an answer as a position among a number of options. Typed text is the zero pick.
type pick struct{ index, of int }

func (p pick) in(prompt *Prompt) (id string, fits bool) {
	if len(prompt.Options) != p.of {
		return "", false
	}
	return prompt.Options[p.index].ID, true
}
