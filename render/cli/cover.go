package cli

import (
	"fmt"

	"tallow/core/walkthrough"
	"tallow/render/terminal"
)

// A coverer is a game that can record what is played of it.
type coverer interface {
	Cover()
	Coverage() walkthrough.Coverage
}

func (a *app) printCoverage(c *walkthrough.Coverage) {
	const longest = 160
	for _, d := range c.Unreached {
		line := []rune(d.Error())
		if len(line) > longest {
			line = append(line[:longest], '…')
		}
		fmt.Fprintln(a.out, terminal.Printable(string(line)))
	}
	fmt.Fprintf(a.out, "reached %d of %s and %d of %s of speech\n",
		c.HandlersReached, plural(c.Handlers, "handler"), c.LinesReached, plural(c.Lines, "line"))
}
