package story

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"tallow/core/diag"
	"tallow/core/world"
)

// ScreenDate is the Screen of the prompt for today's date, which a Story answers itself.
const ScreenDate = "(date)"

// A Prompt is a question for the player: a menu, or a screen such as the Wordle board.
type Prompt struct {
	// Options are the answers. A screen with none takes any text.
	Options []Option
	// Screen is the id of the screen that shows Board; "" for a menu.
	Screen string
	Board  world.Value
	// Text describes the screen for a terminal, when it opens.
	Text string
	// Moves counts the answers that this screen has had since it opened.
	Moves int
	// Outcomes, if set, lists the ways in which the screen can end from where it is now.
	Outcomes func() ([]Outcome, error)
}

// An Option is one answer to a menu.
type Option struct {
	// ID stays the same in every language and position: a topic's id, or the untranslated text.
	ID   string
	Text string
	// Action is what an option of a conversation runs.
	Action world.Action
	// Asked says that it is a topic which has been chosen before.
	Asked bool
}

// An Outcome is one way in which a screen can end.
type Outcome struct {
	Name string
	// Moves are answers that lead there.
	Moves []string
	// Known is false if the player has had no way to find those answers.
	Known bool
}

// Fold returns the form in which names are compared: no letter case, and single spaces.
func Fold(name string) string {
	name = strings.Join(strings.Fields(name), " ")
	for i := range len(name) {
		if name[i] >= 0x80 {
			return strings.ReplaceAll(norm.NFC.String(cases.Fold().String(name)), "’", "'")
		}
	}
	return strings.ToLower(name)
}

// pick finds the option that the player means by a position, an id or its text.
func (p *Prompt) pick(input string) (int, bool) {
	if n, err := strconv.Atoi(input); err == nil && n >= 1 && n <= len(p.Options) {
		return n - 1, true
	}
	const punctuation = ".!?… "
	folded := Fold(input)
	for _, same := range []func(Option) bool{
		func(o Option) bool { return o.ID == input },
		func(o Option) bool { return Fold(o.ID) == folded },
		func(o Option) bool { return Fold(o.Text) == folded },
		func(o Option) bool {
			return input != "" && strings.TrimRight(Fold(o.Text), punctuation) == strings.TrimRight(folded, punctuation)
		},
	} {
		if i := slices.IndexFunc(p.Options, same); i >= 0 {
			return i, true
		}
	}
	return 0, false
}

// refusal says that input is none of the options.
func (p *Prompt) refusal(input string, translate func(string) string) error {
	var names []string
	for _, option := range p.Options {
		names = append(names, option.ID, option.Text)
	}
	message := unknownOption.In(translate, "{word}", strconv.Quote(input), "{n}", strconv.Itoa(len(p.Options)))
	if nearest := diag.Nearest(input, names); nearest != "" {
		message += " " + didYouMean.In(translate, "{word}", nearest)
	}
	return Refusal(message)
}

// Command returns what to type for option i: its id, or its position if the id would be misread.
func (p *Prompt) Command(i int) string {
	id := p.Options[i].ID
	plain := id != "" && id == strings.TrimSpace(id) && id[0] != '/' && !strings.ContainsAny(id, "\r\n")
	if picked, ok := p.pick(id); plain && ok && picked == i {
		return id
	}
	return strconv.Itoa(i + 1)
}

// Lines returns the prompt as a terminal shows it. A screen describes itself only if it is fresh.
func (p *Prompt) Lines(fresh bool) []string {
	var lines []string
	if p.Text != "" && (fresh || p.Moves == 0) {
		lines = strings.Split(p.Text, "\n")
	}
	for i, option := range p.Options {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, option.Text))
	}
	return lines
}

// An Answer is a reply to a Prompt, by meaning: an Option's ID, or a move on a screen.
type Answer struct {
	Screen string `json:"screen,omitempty"`
	Text   string `json:"text"`
}

// match returns what to reply for an answer that was given to an earlier version of the prompt.
func (p *Prompt) match(a Answer) (reply string, fits bool) {
	if p.Screen != a.Screen || len(p.Options) == 0 {
		return a.Text, p.Screen == a.Screen
	}
	i := slices.IndexFunc(p.Options, func(o Option) bool { return o.ID == a.Text })
	if i < 0 { // a save may hold an option by its translation
		i = slices.IndexFunc(p.Options, func(o Option) bool { return o.Text == a.Text })
	}
	if i < 0 {
		return "", false
	}
	return p.Options[i].ID, true
}
