package cli

import (
	"fmt"

	"tallow/core/bundle"
	"tallow/core/diag"
)

type checkCommand struct {
	gameArgument
	JSON bool `help:"Print the results as JSON."`
}

func (*checkCommand) Help() string {
	return `It reads every handler without running it. Warnings alone leave the exit status 0.

Examples:

  tallow check mygame
  tallow check --json`
}

type checkResults struct {
	OK          bool      `json:"ok"`
	Errors      int       `json:"errors"`
	Warnings    int       `json:"warnings"`
	Diagnostics diag.List `json:"diagnostics"`
}

func (c *checkCommand) Run(a *app) error {
	files, err := bundle.Open(c.Game)
	found := diag.From(err)
	if err == nil {
		found = a.check(files)
	}
	results := checkResults{Diagnostics: append(diag.List{}, found...)}
	for _, d := range found {
		if d.Warning {
			results.Warnings++
		} else {
			results.Errors++
		}
	}
	results.OK = results.Errors == 0
	switch {
	case c.JSON:
		if err := a.printJSON(results); err != nil {
			return err
		}
	case len(found) == 0:
		fmt.Fprintln(a.out, paint(a.out, green, "ok"))
	default:
		a.report(found)
		fmt.Fprintf(a.out, "%s, %s\n", plural(results.Errors, "error"), plural(results.Warnings, "warning"))
	}
	if !results.OK {
		return statusFault
	}
	return nil
}

func (a *app) check(files *bundle.Files) diag.List { return append(files.Skipped(), a.Check(files)...) }
