package solve

import (
	"fmt"
	"strings"
	"unicode"

	"tallow/core/solve/internal/plan"
)

// A chart is the steps of a winning route, each with the steps that it cannot do without.
type chart struct {
	title  string
	labels []string
	needs  [][]int
	ending string
}

// newChart must be called where the graph may unwind.
func (s *solver) newChart(planner *plan.Planner, route plan.Route) *chart {
	c := &chart{title: s.model.Game.Stage().Title, needs: planner.Needs(route, polishWork), ending: s.playOf(route[len(route)-1]).Ending}
	for _, deed := range planner.Deeds(route) {
		c.labels = append(c.labels, strings.Replace(s.label(deed.Step), "the start of the game", "start", 1))
	}
	if len(c.labels) > 1 && len(route[0].Changes) == 0 {
		c.dropFirst()
	}
	return c
}

// dropFirst leaves out a start of the game that does nothing.
func (c *chart) dropFirst() {
	c.labels, c.needs = c.labels[1:], c.needs[1:]
	for i, needs := range c.needs {
		c.needs[i] = nil
		for _, need := range needs {
			if need > 0 {
				c.needs[i] = append(c.needs[i], need-1)
			}
		}
	}
}

// chartOf returns the chart of a walkthrough for which only the order is known.
func (s *solver) chartOf(route *Route, ending string) *chart {
	c := &chart{title: s.model.Game.Stage().Title, ending: ending, labels: []string{"start"}, needs: [][]int{nil}}
	for _, step := range route.journal.Steps {
		c.needs, c.labels = append(c.needs, []int{len(c.labels) - 1}), append(c.labels, step.Command)
	}
	return c
}

// Chart returns the puzzle dependency chart in Graphviz's language, or "" if no win was found.
// An arrow runs from each step of the walkthrough to those that cannot be done without it.
func (r *Report) Chart() string {
	c := r.chart
	if c == nil {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "digraph puzzles {\n  label=%s; labelloc=t; fontname=\"sans-serif\"; fontsize=18\n", quote(c.title))
	out.WriteString("  node [shape=box, style=\"rounded,filled\", fillcolor=\"#f6eedc\", fontname=\"sans-serif\", fontsize=11]\n")
	for i, label := range c.labels {
		what, where := label, ""
		if at := strings.LastIndex(label, " (in "); at >= 0 {
			what, where = label[:at], label[at:]
		}
		fmt.Fprintf(&out, "  step%d [label=%s]\n", i, quote(what, where))
		for _, need := range c.needs[i] {
			fmt.Fprintf(&out, "  step%d -> step%d\n", need, i)
		}
	}
	fmt.Fprintf(&out, "  ending [label=%s, fillcolor=\"#bfe3b4\"]\n  step%d -> ending\n}\n", quote("THE END: "+c.ending), len(c.labels)-1)
	return out.String()
}

// Graphviz gives a meaning to backslashes and to HTML entities, even within quotes.
var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// quote returns a label that shows just the given texts, each starting a line.
func quote(texts ...string) string {
	var lines []string
	for _, text := range texts {
		lines = append(lines, wrap(text)...)
	}
	for i, line := range lines {
		lines[i] = escapes.Replace(line)
	}
	return `"` + strings.Join(lines, `\n`) + `"`
}

func wrap(text string) (lines []string) {
	const width, longest = 32, 200
	letters := []rune(text)
	if len(letters) > longest {
		letters = append(letters[:longest], '…')
	}
	for _, word := range strings.FieldsFunc(string(letters), func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' }) {
		if last := len(lines) - 1; last >= 0 && len([]rune(lines[last]+word)) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
