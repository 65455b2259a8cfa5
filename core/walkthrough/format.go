package walkthrough

import (
	"encoding/json"
	"fmt"
	"strings"

	"tallow/core/story"
)

// Seed is the seed that a walkthrough starts with.
const Seed = 1

// Format writes a journal as a .play file, under a comment. chance says whether the seed mattered.
func Format(comment string, journal story.Journal, language string, chance bool) (string, error) {
	var out strings.Builder
	for line := range strings.Lines(comment) {
		fmt.Fprintln(&out, "#", strings.TrimSpace(strings.ReplaceAll(line, "\r", " ")))
	}
	if language != "" {
		fmt.Fprintln(&out, "> /lang", language)
	}
	if journal.Date != "" {
		fmt.Fprintln(&out, "> /date", journal.Date)
	}
	if journal.From != nil {
		moment, err := json.Marshal(journal.From)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&out, "> /restore %s\n", moment)
	} else if chance && journal.Seed != Seed || journal.Date != "" {
		fmt.Fprintln(&out, "> /new", journal.Seed)
	}
	for _, step := range journal.Steps {
		fmt.Fprintln(&out, strings.TrimSpace("> "+step.Command))
		for _, output := range step.Output {
			writeExpectation(&out, output)
		}
	}
	return out.String(), nil
}

// writeExpectation leaves off any start of a line that would make it more than text.
func writeExpectation(out *strings.Builder, output string) {
	for _, line := range strings.FieldsFunc(strings.ToValidUTF8(output, "\n"), func(r rune) bool { return r == '\n' || r == '\r' }) {
		for line = strings.TrimSpace(line); line != "" && strings.ContainsRune(">?#", rune(line[0])); {
			line = strings.TrimSpace(line[1:])
		}
		if line != "" {
			fmt.Fprintln(out, line)
		}
	}
}
