package session

import (
	"cmp"

	"tallow/core/advice"
	"tallow/core/solve/moves"
	"tallow/core/story"
)

// Advice is something that the solver has found out in the background.
type Advice advice.Note

// routeSave names the save that BeginRoute makes.
const routeSave = "before-route"

type advising struct {
	// adviser is nil if there is to be no search.
	adviser advice.Adviser
	advice  chan Advice
	version advice.Version
	// hinted are the written hints that were last asked for, asked times in a row.
	hinted []string
	asked  int
}

// Advice delivers hints that were asked for, and news of dead ends.
func (s *Session) Advice() <-chan Advice { return s.advice }

// startAdvising turns the adviser to the version and the language in play.
func (s *Session) startAdvising() {
	game, solvable := s.game.(moves.Game)
	if s.advice == nil {
		s.advice = make(chan Advice, 16)
	}
	if s.adviser != nil && solvable {
		s.version.Language, s.Hint = s.language, nil
		s.adviser.Follow(s.version, s.advise)
	}
	if s.hintWriter() != nil || s.adviser != nil && solvable && game.Hints() {
		s.Hint = func() string {
			answer := make(chan string, 1)
			s.findHint(func(text string) { answer <- text })
			return <-answer
		}
	}
}

// advise never waits: advice that nobody collects is not worth holding a job for.
func (s *Session) advise(note advice.Note) {
	select {
	case s.advice <- Advice(note):
	default:
	}
}

// AskHint has a hint for the present moment delivered by Advice, where Hint would wait for it.
// It does nothing if Hint is nil.
func (s *Session) AskHint() {
	if s.Hint != nil {
		s.findHint(func(text string) { s.advise(advice.Note{Text: text, Hint: true}) })
	}
}

func (s *Session) findHint(answer func(text string)) {
	none := s.game.Translate("There is no hint for now.")
	if hint := s.writtenHint(); hint != "" || s.adviser == nil {
		answer(cmp.Or(hint, none))
		return
	}
	s.adviser.Hint(s.Story.Snapshot(), func(text string, err error) {
		if err != nil {
			text = none
		}
		answer(text)
	})
}

// BeginRoute returns the commands that start a new game and lead to the fault that Advice last
// told of, or nil. It first saves the present as "before-route".
func (s *Session) BeginRoute() []string {
	if s.adviser == nil {
		return nil
	}
	route := s.adviser.Route()
	if route == nil {
		return nil
	}
	if err := s.Save(routeSave); err != nil {
		s.notify("cannot save: " + err.Error())
	} else {
		s.notify("where you were is saved as " + routeSave)
	}
	return route
}

// playRoute is /route: it plays BeginRoute's commands at once.
func (s *Session) playRoute() error {
	route := s.BeginRoute()
	if route == nil {
		return story.Refusal("The solver has no route to show.")
	}
	for _, command := range route {
		s.emit(story.EventNote, "> "+command)
		if err := s.Do(command); err != nil {
			return err
		}
		s.Story.Settle()
	}
	return nil
}
