package solve

import (
	"encoding/json"
	"fmt"
	"strings"

	"tallow/core/diag"
	"tallow/core/solve/internal/replay"
	"tallow/core/story"
	"tallow/core/walkthrough"
)

// A Verdict is the answer of a search.
type Verdict string

// The verdicts. All but Proved and Inconclusive are also the kinds of Fault.
const (
	Proved       Verdict = "proved"
	Unwinnable   Verdict = "unwinnable"
	DeadEnd      Verdict = "dead end"
	ScriptError  Verdict = "script error"
	Inconclusive Verdict = "inconclusive"
)

// A Report is all that a search found.
type Report struct {
	// Verdict is the kind of the first fault, if there is one.
	Verdict Verdict `json:"verdict"`
	Faults  []Fault `json:"faults,omitempty"`
	// Doubts are what was not modelled, and the budgets that ran out. Any of them rules out a proof.
	Doubts []string `json:"doubts,omitempty"`
	// Costs say where a search that ran out spent most, and what would help.
	Costs []string `json:"costs,omitempty"`
	// Assumptions are what a proof takes on trust.
	Assumptions []string `json:"assumptions,omitempty"`
	// Walkthrough wins the game. It is nil if no win was found.
	Walkthrough *Route    `json:"walkthrough,omitempty"`
	Unreached   Unreached `json:"unreached"`
	Work        Work      `json:"work"`

	fromSave bool
	chart    *chart
}

// A Fault is one way in which the game is broken.
type Fault struct {
	Kind    Verdict          `json:"kind"`
	Message string           `json:"message"`
	Error   *diag.Diagnostic `json:"error,omitempty"`
	// Route ends with the command after which no win remains, or that fails. For an Unwinnable
	// game it is the win that needs a lucky guess, or nil.
	Route *Route `json:"route,omitempty"`
}

// Unreached lists the ids of the rooms that are never entered, items never carried, topics never
// offered and endings never come to.
type Unreached struct {
	Rooms   []string `json:"rooms,omitempty"`
	Items   []string `json:"items,omitempty"`
	Topics  []string `json:"topics,omitempty"`
	Endings []string `json:"endings,omitempty"`
}

// Work is the size of a search.
type Work struct {
	Paths int `json:"paths"`
	Nodes int `json:"nodes"`
	// Variables have a say in winning. With the hero's place, they tell States apart.
	Variables int     `json:"variables"`
	States    float64 `json:"states"`
	// Tried counts the states that were looked at one by one, where the proof was out of reach.
	Tried int `json:"tried,omitempty"`
}

// A Route is commands that have been played through the real tick. As JSON it is a list of them.
type Route struct {
	journal story.Journal
	rolled  bool
}

func newRoute(played *replay.Result) *Route { return &Route{played.Journal, played.Rolled} }

// Commands returns what to type, from the start of the search.
func (r *Route) Commands() []string {
	commands := []string{}
	if r.journal.Date != "" {
		commands = append(commands, "/date "+r.journal.Date)
	}
	if r.journal.From == nil && (r.rolled || r.journal.Date != "") {
		commands = append(commands, fmt.Sprint("/new ", r.journal.Seed))
	}
	for _, step := range r.journal.Steps {
		commands = append(commands, step.Command)
	}
	return commands
}

// MarshalJSON implements json.Marshaler.
func (r *Route) MarshalJSON() ([]byte, error) { return json.Marshal(r.Commands()) }

// Headline returns the verdict and its reason in one line.
func (r *Report) Headline() string {
	switch {
	case len(r.Faults) > 0:
		return r.Faults[0].Headline()
	case r.Verdict == Proved && r.fromSave:
		return "proved: from this save, the game can always be won"
	case r.Verdict == Proved:
		return "proved: the game can always be won"
	case len(r.Doubts) == 0:
		return "inconclusive: some states have no known way to win"
	}
	return "inconclusive: " + oneLine(r.Doubts[0])
}

// Headline returns the fault in one line.
func (f *Fault) Headline() string { return string(f.Kind) + ": " + oneLine(f.Message) }

// oneLine keeps an author's text from starting a line of its own, where it could pass for a command.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Route returns the route that the report is about, with the comment that belongs after its last
// command: the first fault's if there are any, else the walkthrough. It may be nil.
func (r *Report) Route() (route *Route, remark string) {
	if len(r.Faults) == 0 {
		return r.Walkthrough, ""
	}
	return r.Faults[0].Route, map[Verdict]string{
		DeadEnd:     "^ after this move, no win remains",
		ScriptError: "^ this move fails",
		Unwinnable:  "^ this wins, but only by luck",
	}[r.Faults[0].Kind]
}

// Play returns the report's Route as a .play file, or "" if there is none.
func (r *Report) Play() (string, error) {
	route, remark := r.Route()
	if route == nil {
		return "", nil
	}
	text, err := walkthrough.Format("Found by tallow solve.\n"+r.Headline(), route.journal, "", route.rolled)
	if remark != "" {
		text += "# " + remark + "\n"
	}
	return text, err
}

// String returns the report for a terminal. Only one route is written as "> command" lines, so
// that those lines can be played as they are.
func (r *Report) String() string {
	var out strings.Builder
	out.WriteString(r.Headline() + "\n")
	if route, remark := r.Route(); route != nil {
		writeRoute(&out, route, remark)
	}
	var others []string
	for _, fault := range r.Faults[min(1, len(r.Faults)):] {
		line := fault.Headline()
		if fault.Route != nil {
			line += "\n    by way of: " + strings.Join(fault.Route.Commands(), "; ")
		}
		others = append(others, line)
	}
	writeList(&out, "Also found", others)
	var doubts []string
	for i, doubt := range r.Doubts {
		if i > 0 || len(r.Faults) > 0 {
			doubts = append(doubts, oneLine(doubt))
		}
	}
	writeList(&out, "Left open", doubts)
	writeList(&out, "What cost most", r.Costs)
	writeList(&out, "Assuming that", r.Assumptions)
	writeList(&out, "No route reaches", r.Unreached.lines())
	if w := r.Work; w.States > 0 {
		fmt.Fprintf(&out, "\nStates searched: %s. Paths through the handlers: %d.\n", count(w.States), w.Paths)
	} else if w.Tried > 0 {
		fmt.Fprintf(&out, "\nThe search was not complete. States tried for a dead end: %d. Paths through the handlers: %d.\n", w.Tried, w.Paths)
	}
	return out.String()
}

func count(n float64) string {
	if n < 1e15 {
		return fmt.Sprintf("%.0f", n)
	}
	return fmt.Sprintf("about %.1e", n)
}

func writeRoute(out *strings.Builder, route *Route, remark string) {
	commands := route.Commands()
	out.WriteString("\n")
	if remark == "" {
		out.WriteString("# A way to win:\n")
	}
	for _, command := range commands {
		out.WriteString(strings.TrimSpace("> "+command) + "\n")
	}
	if len(commands) == 0 {
		out.WriteString("# (it takes no command)\n")
	} else if remark != "" {
		out.WriteString("# " + remark + "\n")
	}
}

func writeList(out *strings.Builder, title string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(out, "\n%s:\n  %s\n", title, strings.Join(lines, "\n  "))
	}
}

func (u Unreached) lines() []string {
	var lines []string
	for i, ids := range [][]string{u.Rooms, u.Items, u.Topics, u.Endings} {
		if len(ids) > 0 {
			lines = append(lines, [...]string{"rooms", "items", "topics", "endings"}[i]+": "+oneLine(strings.Join(ids, ", ")))
		}
	}
	return lines
}
