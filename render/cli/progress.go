package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
)

// A bar shows on one line of a terminal how far some work has got. Anywhere else it shows nothing.
type bar struct {
	to   io.Writer
	text string
}

func newBar(to io.Writer) *bar {
	if !isTerminal(to) || os.Getenv("TERM") == "dumb" {
		to = io.Discard
	}
	return &bar{to: to}
}

// show replaces the line; "" clears it.
func (b *bar) show(text string) {
	if text != b.text {
		fmt.Fprint(b.to, "\r", text, strings.Repeat(" ", max(0, len(b.text)-len(text))), "\r")
		b.text = text
	}
}

// advance shows a part from 0 to 1.
func (b *bar) advance(label string, done float64) {
	const width = 30
	b.show(fmt.Sprintf("%s [%-*s] %3d%%", label, width, strings.Repeat("#", int(done*width)), int(done*100)))
}
