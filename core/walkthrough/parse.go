// Package walkthrough reads, writes and runs .play files.
//
//	# A comment.
//	> use oil on lamp
//	Ada: That's better.
//	? has "lit_lamp"
//
// A plain line must occur in the output of the command above it, after the lines before it.
// A line with "?" is Lua that must be true.
package walkthrough

import (
	"strings"

	"tallow/core/diag"
	"tallow/core/textfile"
)

// Kind says what a Line asks for.
type Kind int

// The kinds of Line.
const (
	Command Kind = iota
	Expectation
	Condition
)

// A Line is one instruction, without its mark.
type Line struct {
	Kind   Kind
	Number int
	Text   string
}

// A Script is a parsed .play file.
type Script struct {
	Name  string
	Lines []Line
}

// Parse reads a .play file. An error is a *diag.Diagnostic.
func Parse(name string, data []byte) (*Script, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	script := &Script{Name: name}
	for i, raw := range strings.Split(text, "\n") {
		line := Line{Kind: Expectation, Number: i + 1, Text: strings.TrimSpace(raw)}
		switch {
		case line.Text == "" || line.Text[0] == '#':
			continue
		case line.Text[0] == '>':
			line.Kind, line.Text = Command, strings.TrimSpace(line.Text[1:])
		case line.Text[0] == '?':
			line.Kind, line.Text = Condition, strings.TrimSpace(line.Text[1:])
			if line.Text == "" {
				return nil, diag.At(name, line.Number, `"?" has no expression after it`).WithHint(`write one like: ? has "lamp"`)
			}
		}
		script.Lines = append(script.Lines, line)
	}
	return script, nil
}

// Commands returns the script's commands alone.
func (s *Script) Commands() []string {
	var commands []string
	for _, line := range s.Lines {
		if line.Kind == Command {
			commands = append(commands, line.Text)
		}
	}
	return commands
}

func (l Line) String() string {
	return [...]string{Command: "> ", Expectation: "", Condition: "? "}[l.Kind] + l.Text
}
