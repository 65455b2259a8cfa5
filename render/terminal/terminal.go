// Package terminal plays a game as lines of text. It uses no cursor movement, colour or drawing,
// so a screen reader and a pipe get the same thing.
package terminal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"tallow/core/diag"
	"tallow/core/session"
	"tallow/core/story"
)

// longestLine is the most bytes in one command.
const longestLine = 1 << 20

// A Terminal is where a game is played.
type Terminal struct {
	In       io.Reader
	Out, Err io.Writer
	// Interactive shows a prompt before each command.
	Interactive bool
	// Report, if set, prints a fault in place of the plain form.
	Report func(error)
	// Opening is played first, each command shown as if it had been typed.
	Opening []string
	// Stop ends play as the end of input does.
	Stop <-chan struct{}
}

type line struct {
	text    string
	tooLong bool
}

// Play runs s until the input ends, the output is closed or the player quits, and closes it.
func (t *Terminal) Play(s *session.Session) {
	own, out := *t, &outlet{to: t.Out, stop: t.Stop}
	own.Out, own.Err = out, &outlet{to: t.Err, stop: t.Stop}
	t = &own
	defer func() { t.print(s.Close()) }()
	t.print(s.Settle())
	for _, command := range t.Opening {
		fmt.Fprintln(t.Out, ">", command)
		t.do(s, line{text: command})
	}
	lines, done := make(chan line), make(chan struct{})
	defer close(done)
	go read(t.In, lines, done)
	if t.Interactive {
		fmt.Fprintln(t.Out, "Type help for the commands.")
	}
	for more := true; more && !s.Quit() && out.err == nil; {
		more = t.turn(s, lines)
	}
}

func (t *Terminal) turn(s *session.Session, lines <-chan line) (more bool) {
	if t.Interactive {
		fmt.Fprint(t.Out, "> ")
	}
	select {
	case input, open := <-lines:
		if open {
			t.do(s, input)
			return true
		}
	case edit := <-s.Edits():
		t.leavePrompt()
		s.Reload(edit)
		t.print(s.Settle())
		return true
	case advice := <-s.Advice():
		t.leavePrompt()
		if advice.Routed {
			advice.Text += "; /route plays the way there"
		}
		fmt.Fprintln(t.Err, Printable(advice.Text))
		return true
	case <-t.Stop:
	}
	t.leavePrompt()
	return false
}

func (t *Terminal) leavePrompt() {
	if t.Interactive {
		fmt.Fprintln(t.Out)
	}
}

func (t *Terminal) do(s *session.Session, input line) {
	var err error = story.Refusal(s.Game().Translate("That command is too long.")) // the parser's words, so in the catalogue
	if !input.tooLong {
		err = s.Do(input.text)
	}
	if refusal, ok := errors.AsType[story.Refusal](err); ok {
		fmt.Fprintln(t.Out, Printable(refusal.Error()))
	} else if err != nil {
		t.report(err)
	}
	if !s.Quit() {
		t.print(s.Settle())
	}
}

func (t *Terminal) report(err error) {
	if t.Report != nil {
		t.Report(err)
	} else {
		fmt.Fprintln(t.Err, Printable(diag.Detail(err)))
	}
}

func (t *Terminal) print(events []story.Event) {
	for _, event := range events {
		switch {
		case event.Kind == story.EventFault && event.Text == "":
			t.report(event.Err)
		case event.Kind == story.EventFault || event.Kind == story.EventNotice:
			fmt.Fprintln(t.Err, Printable(event.String()))
		default:
			fmt.Fprintln(t.Out, Printable(event.String()))
		}
	}
}

// Printable keeps a game's text from giving orders to the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func read(in io.Reader, lines chan<- line, done <-chan struct{}) {
	defer close(lines)
	reader := bufio.NewReaderSize(in, longestLine)
	for {
		text, more, err := reader.ReadLine()
		if err != nil {
			return
		}
		next := line{strings.TrimPrefix(string(text), "\ufeff"), more}
		for more && err == nil {
			_, more, err = reader.ReadLine()
		}
		select {
		case lines <- next:
		case <-done:
			return
		}
	}
}
