package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/walkthrough"
)

type testCommand struct {
	gameArgument
	Files []string `arg:"" optional:"" help:"Run only these walkthroughs, which may lie anywhere."`
	JSON  bool     `help:"Print the results as JSON."`
	Cover bool     `help:"List the handlers and lines of speech that no walkthrough reaches."`
}

func (*testCommand) Help() string {
	return `Examples:

  tallow test mygame
  tallow test mygame --cover
  tallow test mygame report.play`
}

type testResults struct {
	OK           bool                  `json:"ok"`
	Walkthroughs []testResult          `json:"walkthroughs"`
	Coverage     *walkthrough.Coverage `json:"coverage,omitempty"`
	// Diagnostics are why nothing could be run.
	Diagnostics diag.List `json:"diagnostics,omitempty"`
}

type testResult struct {
	File        string    `json:"file"`
	OK          bool      `json:"ok"`
	Diagnostics diag.List `json:"diagnostics,omitempty"`
}

func (c *testCommand) Run(a *app) error {
	results := testResults{Walkthroughs: []testResult{}}
	results.Diagnostics = diag.From(c.runAll(a, &results))
	passed := 0
	for _, result := range results.Walkthroughs {
		if result.OK {
			passed++
		}
	}
	failed := len(results.Walkthroughs) - passed
	results.OK = failed == 0 && results.Diagnostics == nil
	switch {
	case c.JSON:
		if err := a.printJSON(results); err != nil {
			return err
		}
	case results.Diagnostics != nil:
		a.report(results.Diagnostics)
	default:
		if results.Coverage != nil {
			a.printCoverage(results.Coverage)
		}
		fmt.Fprintf(a.out, "%d passed, %d failed\n", passed, failed)
	}
	if !results.OK {
		return statusFault
	}
	return nil
}

func (c *testCommand) runAll(a *app, results *testResults) error {
	if isWalkthrough(c.Game) { // it is in the tests folder of its game
		c.Game, c.Files = filepath.Join(filepath.Dir(c.Game), ".."), append([]string{c.Game}, c.Files...)
	}
	files, game, err := a.open(c.Game)
	if err != nil {
		return err
	}
	defer game.Close()
	if covered, ok := game.(coverer); ok && c.Cover {
		covered.Cover()
		defer func() { results.Coverage = new(covered.Coverage()) }()
	}
	names, read := c.Files, readFile
	if len(names) == 0 {
		read = files.Read
		names = slices.DeleteFunc(slices.Clone(files.Names()), func(name string) bool {
			return !strings.HasPrefix(name, "tests/") || !isWalkthrough(name)
		})
	}
	for _, name := range names {
		failure := a.runWalkthrough(files, game, name, read)
		results.Walkthroughs = append(results.Walkthroughs, testResult{name, failure == nil, diag.From(failure)})
		switch {
		case c.JSON:
		case failure == nil:
			fmt.Fprintln(a.out, paint(a.out, green, "ok  "), name)
		default:
			fmt.Fprintln(a.out, paint(a.out, red, "FAIL"), name)
			a.report(failure)
		}
	}
	if len(results.Walkthroughs) == 0 {
		return diag.At("", 0, "there are no walkthroughs in tests/*.play, so nothing was tested").
			WithHint("record one: tallow run --record tests/first.play")
	}
	return nil
}

func isWalkthrough(name string) bool { return strings.EqualFold(filepath.Ext(name), ".play") }

func (a *app) runWalkthrough(files *bundle.Files, game session.Game, name string, read func(string) ([]byte, error)) error {
	data, err := read(name)
	if err != nil {
		return err
	}
	script, err := walkthrough.Parse(name, data)
	if err != nil {
		return err
	}
	if len(script.Lines) == 0 {
		return diag.At(name, 0, "it is empty, so it tests nothing").WithHint(`give it commands, such as "> take lamp"`)
	}
	return a.rehearse(files, game, func(s *session.Session) error { return script.Run(s) })
}

// rehearse lends use a new game with a fixed seed and date, whose saves are thrown away.
// The game stays open.
func (a *app) rehearse(files *bundle.Files, game session.Game, use func(*session.Session) error) error {
	saves, err := os.MkdirTemp("", "tallow-saves-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(saves) }() // it is only a temporary folder
	s, err := session.Open(session.Config{
		Files: files, Load: a.load, Saves: saves, Seed: new(uint64(walkthrough.Seed)), Date: story.DefaultDate,
	}, game)
	if err != nil {
		return err
	}
	defer s.Story.Close()
	return use(s)
}
