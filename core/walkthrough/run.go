package walkthrough

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tallow/core/diag"
	"tallow/core/story"
)

// A Player is a game that a script can be run on.
type Player interface {
	// Do takes a command; its error means that the command was refused.
	Do(command string) error
	// Settle lets time pass until the game waits for the player, and returns all that it said.
	Settle() []story.Event
	// Holds evaluates a Lua expression.
	Holds(expression string) (bool, error)
}

// Run plays the script and returns its first failure, as a diag.List whose first entry is at the
// script's line. Any others are the faults in the game that caused it.
func (s *Script) Run(player Player) error {
	r := runner{script: s, player: player}
	if err := r.listen(Line{Number: 1}); err != nil {
		return err
	}
	for _, line := range s.Lines {
		if err := r.step(line); err != nil {
			return err
		}
	}
	return nil
}

type runner struct {
	script *Script
	player Player
	// output is that of the last command, of which unread follows the last expectation.
	output, unread string
}

func (r *runner) step(line Line) error {
	switch line.Kind {
	case Command:
		if err := r.player.Do(line.Text); err != nil {
			return r.failure(line, "", "the command was refused: %v", err)
		}
		return r.listen(line)
	case Condition:
		holds, err := r.player.Holds(line.Text)
		if err != nil {
			cause := diag.From(err)[0]
			return r.failure(line, cause.Hint, "%s", cause.Message)
		}
		if !holds {
			return r.failure(line, "", "expected this to be true: %s", line.Text)
		}
		return nil
	default:
		return r.expect(line)
	}
}

func (r *runner) listen(line Line) error {
	var lines []string
	for _, event := range r.player.Settle() {
		switch event.Kind {
		case story.EventFault:
			return append(r.failure(line, "", "the game failed"), diag.From(event.Err)...)
		case story.EventNotice:
		default:
			lines = append(lines, event.String())
		}
	}
	r.output = norm.NFC.String(strings.Join(lines, "\n"))
	r.unread = r.output
	return nil
}

func (r *runner) expect(line Line) error {
	want := norm.NFC.String(line.Text)
	if _, rest, found := strings.Cut(r.unread, want); found {
		r.unread = rest
		return nil
	}
	hint := ""
	if strings.Contains(r.output, want) {
		hint = "it was said, but not after the lines expected above it"
	}
	if r.output == "" {
		return r.failure(line, hint, "expected %q, but nothing was said", line.Text)
	}
	return r.failure(line, hint, "expected %q, but the game said:\n    %s", line.Text, strings.ReplaceAll(r.output, "\n", "\n    "))
}

func (r *runner) failure(line Line, hint, format string, args ...any) diag.List {
	d := &diag.Diagnostic{File: r.script.Name, Line: line.Number, Message: fmt.Sprintf(format, args...), Hint: hint}
	if line.Kind != Expectation && line.Text != "" {
		d.Source = line.String()
	}
	return diag.List{d}
}
