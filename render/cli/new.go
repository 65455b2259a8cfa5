package cli

import (
	"fmt"
	"strings"

	"tallow/core/scaffold"
	"tallow/scripts"
)

type newCommand struct {
	Dir string `arg:"" help:"The folder to write the game in. Nothing that exists is overwritten."`
}

func (*newCommand) Help() string {
	return `Example:

  tallow new "The Lost Lighthouse"`
}

func (c *newCommand) Run(a *app) error {
	if c.Dir == "" {
		return usageError("the folder's name is empty")
	}
	if err := scaffold.Write(c.Dir, a.Template, scripts.Definitions()); err != nil {
		return err
	}
	dir := c.Dir
	if strings.ContainsAny(dir, " \t'\"$&;()<>|*?`\\!#") {
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	fmt.Fprintf(a.out, "Wrote a new game in %s. Play it, and edit rooms/study.lua while it runs:\n\n  tallow run %s\n", c.Dir, dir)
	return nil
}
