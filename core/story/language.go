package story

import (
	"encoding/json"
	"slices"
	"strings"

	"tallow/core/world"
)

// A Polyglot is Rules that can be played in more than one language.
type Polyglot interface {
	// Language returns the one in use; "" is the game's own.
	Language() string
	SetLanguage(code string) error
	// Languages returns the others that it has.
	Languages() []string
	Translate(text string) string
}

// A Language is one in which an action ran, from the place with that many answers given and cues
// watched since. A script can tell languages apart, so an answer is replayed in its own.
type Language struct {
	Code    string `json:"code"`
	Answers int    `json:"answers,omitempty"`
	Watched int    `json:"watched,omitempty"`
}

func (s *Story) polyglot() (Polyglot, bool) {
	p, ok := s.rules.(Polyglot)
	return p, ok && len(p.Languages()) > 0
}

func (s *Story) language() string {
	if p, ok := s.rules.(Polyglot); ok {
		return p.Language()
	}
	return ""
}

func (s *Story) translate(text string) string {
	if p, ok := s.rules.(Polyglot); ok {
		return p.Translate(text)
	}
	return text
}

// takeUp changes to each of the languages whose place the running action has reached, and returns the rest.
func (s *Story) takeUp(languages []Language) []Language {
	r := s.run
	for ; len(languages) > 0; languages = languages[1:] {
		l := languages[0]
		if l.Answers > len(r.answers) || l.Answers == len(r.answers) && l.Watched > r.watched && r.prompt == nil {
			break
		}
		s.speak(l.Code)
	}
	return languages
}

// speak has the running action go on in a language, if this version of the game still has it.
func (s *Story) speak(code string) {
	r := s.run
	if p, ok := s.rules.(Polyglot); ok && p.Language() != code && p.SetLanguage(code) == nil {
		now := Language{code, len(r.answers), r.watched}
		r.languages = slices.DeleteFunc(r.languages, func(l Language) bool { return l.Answers == now.Answers && l.Watched == now.Watched })
		r.languages = slices.CompactFunc(append(r.languages, now), func(a, b Language) bool { return a.Code == b.Code })
	}
}

// inAnyLanguage replays in the languages in which the answers were given. If the present language
// leads to the same place, it takes that, so that what is on screen is translated.
func (re *rerun) inAnyLanguage() error {
	s := re.story
	p, ok := s.polyglot()
	if !ok || len(re.to.Answers) == 0 {
		return re.try(nil, nil)
	}
	present := p.Language()
	faithfully := func(languages []Language) error {
		defer s.speak(present)
		return re.try(languages, nil)
	}
	history := re.to.Languages
	err := faithfully(history)
	if history == nil { // a save that does not say: any language in which its answers fit
		for _, code := range append([]string{""}, append(p.Languages(), present)...) {
			if err == nil && re.arrived() {
				break
			}
			history = []Language{{Code: code}}
			err = faithfully(history)
		}
	}
	if err != nil || len(s.run.languages) == 1 && s.run.languages[0].Code == present || !s.run.translatable() {
		return err
	}
	want, picks := s.run.outcome(), s.run.picks
	if re.arrived() && re.try(nil, picks) == nil && re.arrived() && s.run.outcome() == want {
		return nil
	}
	return faithfully(history)
}

// translatable reports whether all that the player's answers led to shows in the outcome. What was
// typed may have been compared with a translation, unless it is still on the open screen's board.
func (r *run) translatable() bool {
	typed := 0
	for i, a := range r.answers {
		if r.picks[i].of == 0 && a.Screen != ScreenDate {
			typed++
		}
	}
	return typed == 0 || r.prompt != nil && r.prompt.Moves == typed
}

// An outcome is where a run has got to, in a form that can be compared.
type outcome struct {
	world, screen    string
	board            world.Value
	watched, options int
}

func (r *run) outcome() outcome {
	saved, _ := json.Marshal(r.world) // a world always encodes
	o := outcome{world: string(saved), watched: r.watched}
	if r.prompt != nil {
		o.screen, o.options = r.prompt.Screen, len(r.prompt.Options)
		if r.prompt.Moves > 0 {
			o.board = r.prompt.Board
		}
	}
	return o
}

// alignJournal has the Journal's answers replayed in the language that they were given in.
func (s *Story) alignJournal() {
	j, present := &s.journal, s.language()
	if j.answered && j.language != present {
		change := func(code string) []Step { return []Step{{Command: strings.TrimSpace("/lang " + code)}} }
		j.Steps = slices.Concat(change(j.language), j.Steps, change(present))
	}
	j.language = present
}
