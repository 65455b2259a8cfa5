package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/save"
	"tallow/core/session"
	"tallow/core/solve"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/render/terminal"
)

type solveCommand struct {
	gameArgument
	JSON      bool           `help:"Print the report as JSON."`
	Play      string         `short:"o" aliases:"output" placeholder:"FILE" help:"Write the route, to the first fault or else to a win, as a walkthrough."`
	Graph     string         `placeholder:"FILE" help:"Draw the puzzle dependency chart as SVG; without Graphviz, write a .dot file."`
	From      string         `placeholder:"SAVE" help:"Start from a save: its file, or its name among the game's saves. A folder tries each save in it."`
	Saves     string         `placeholder:"DIR" help:"Look for --from's name here, not in the user's data folder."`
	MaxPaths  int            `placeholder:"N" default:"300000" help:"Run handlers at most this often (default: ${default})."`
	MaxNodes  int            `placeholder:"N" default:"8000000" help:"Hold sets of states in at most this many nodes (default: ${default})."`
	MaxValues int            `placeholder:"N" default:"1100" help:"Follow at most this many values of one variable (default: ${default})."`
	Timeout   *time.Duration `placeholder:"TIME" help:"Give up after this long, such as 30s or 5m; 0 for never (default: within a minute, unless a budget is raised)."`
}

func (*solveCommand) Help() string {
	return `Exit status: 0 proved; 1 unwinnable, a dead end or a script error; 3 inconclusive.

Examples:

  tallow solve mygame
  tallow solve mygame --play route.play --graph puzzles.svg
  tallow solve mygame --from autosave
  tallow solve mygame --from players-saves/`
}

func (c *solveCommand) Run(a *app) error {
	if min(c.MaxPaths, c.MaxNodes, c.MaxValues) < 1 || c.timeout() < 0 {
		return usageError("a budget must be above zero")
	}
	if err := cmp.Or(checkOutput(c.Play, ".play"), checkOutput(c.Graph, ".svg", ".dot", ".gv")); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	game, err := c.load(a)
	if err != nil {
		return c.fail(a, err)
	}
	defer game.Close()
	if c.fromFolder(game) {
		return c.solveFolder(ctx, a, game)
	}
	report, err := c.solve(ctx, a, game, c.From)
	if err != nil {
		return c.fail(a, err)
	}
	if err := c.print(a, report); err != nil {
		return err
	}
	if err := errors.Join(c.writeRoute(a, report), c.writeGraph(a, report)); err != nil {
		return err
	}
	return statusOf(report.Verdict)
}

// usualTimeout leaves time to load the game and print the report within a minute.
const usualTimeout = 55 * time.Second

// timeout returns 0 for none.
func (c *solveCommand) timeout() time.Duration {
	if c.Timeout != nil {
		return *c.Timeout
	}
	if c.MaxPaths > solve.DefaultPaths || c.MaxNodes > solve.DefaultNodes || c.MaxValues > solve.DefaultValues {
		return 0
	}
	return usualTimeout
}

func statusOf(verdict solve.Verdict) error {
	switch verdict {
	case solve.Proved:
		return nil
	case solve.Inconclusive:
		return statusInconclusive
	default:
		return statusFault
	}
}

// verdictError stands for the verdict of a game or a save that does not load.
const verdictError solve.Verdict = "error"

func (c *solveCommand) fail(a *app, err error) error {
	if !c.JSON {
		return err
	}
	return errors.Join(a.printJSON(map[string]any{"verdict": verdictError, "diagnostics": diag.From(err)}), statusFault)
}

func (c *solveCommand) load(a *app) (moves.Game, error) {
	files, err := bundle.Open(c.Game)
	if err != nil {
		return nil, err
	}
	game, err := a.loadQuietly(files, nil)
	if err != nil {
		return nil, err
	}
	return game.(moves.Game), nil
}

// solve searches from a save, or from a new game if from is "".
func (c *solveCommand) solve(ctx context.Context, a *app, game moves.Game, from string) (report *solve.Report, err error) {
	if c.timeout() > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.timeout())
		defer cancel()
	}
	progress := progressLine{app: a, started: time.Now()}
	defer progress.clear()
	options := solve.Options{Paths: c.MaxPaths, Nodes: c.MaxNodes, Values: c.MaxValues, Progress: progress.show, Found: progress.found}
	if options.From, err = c.readSave(from, game.Stage().ID); err != nil {
		return nil, err
	}
	if report, err = solve.Solve(ctx, game, options); err != nil && from != "" {
		return nil, diag.At(from, 0, "cannot load the save: %v", err)
	}
	return report, err
}

// loadQuietly is a session.Loader for the solver, which runs scripts too often for their prints to be of use.
func (a *app) loadQuietly(files, library *bundle.Files) (session.Game, error) {
	return a.Load(files, library, nil)
}

func (c *solveCommand) readSave(from, gameID string) (moment *story.Snapshot, err error) {
	if from == "" {
		return moment, nil
	}
	var file *save.File
	if info, missing := os.Stat(from); missing == nil && !info.IsDir() || strings.ContainsAny(from, `/\`) {
		file, err = save.ReadFile(from, gameID)
	} else {
		file, err = save.Open(c.Saves, gameID).Read(strings.TrimSuffix(from, ".json"))
	}
	if err != nil {
		return nil, err
	}
	if moment, err = session.Moment(file.Story); err != nil {
		return nil, diag.At(from, 0, "cannot load the save: %v", err)
	}
	return moment, nil
}

func (c *solveCommand) print(a *app, report *solve.Report) error {
	if c.JSON {
		return a.printJSON(report)
	}
	for _, fault := range report.Faults {
		if fault.Error != nil {
			a.report(fault.Error)
		}
	}
	head, rest, _ := strings.Cut(terminal.Printable(report.String()), "\n")
	_, err := fmt.Fprint(a.out, paint(a.out, colourOf(report.Verdict), head), "\n", rest)
	return err
}

func colourOf(verdict solve.Verdict) string {
	return cmp.Or(map[solve.Verdict]string{solve.Proved: green, solve.Inconclusive: yellow}[verdict], red)
}

func (c *solveCommand) writeRoute(a *app, report *solve.Report) error {
	if c.Play == "" {
		return nil
	}
	text, err := report.Play()
	if err != nil {
		return err
	}
	if text == "" {
		a.notice("there is no route to write to " + c.Play)
		return nil
	}
	return writeOutput(c.Play, []byte(text))
}

func (c *solveCommand) writeGraph(a *app, report *solve.Report) error {
	if c.Graph == "" {
		return nil
	}
	chart := report.Chart()
	if chart == "" {
		a.notice("there is no chart to write to " + c.Graph + ": no win was found")
		return nil
	}
	extension := filepath.Ext(c.Graph)
	if strings.EqualFold(extension, ".dot") || strings.EqualFold(extension, ".gv") {
		return writeOutput(c.Graph, []byte(chart))
	}
	var complaint bytes.Buffer
	dot := exec.CommandContext(context.Background(), "dot", "-Tsvg")
	dot.Stdin, dot.Stderr = strings.NewReader(chart), &complaint
	picture, err := dot.Output()
	if err == nil {
		return writeOutput(c.Graph, picture)
	}
	why := "Graphviz's dot is not installed"
	if !errors.Is(err, exec.ErrNotFound) {
		why = strings.TrimSpace(fmt.Sprintf("Graphviz's dot failed (%v) %s", err, &complaint))
	}
	name := strings.TrimSuffix(c.Graph, extension) + ".dot"
	a.notice(why + "; writing " + name + " instead")
	return writeOutput(name, []byte(chart))
}

// A progressLine shows that a long search is alive: in place on a terminal, else as a line now and then.
type progressLine struct {
	*app
	started time.Time
	shown   time.Duration
	// waiting has the findings of the first second, which the report will have soon enough if it ends by then.
	waiting []string
}

func (p *progressLine) found(fault solve.Fault) {
	line := "found: " + fault.Headline()
	if fault.Route != nil {
		line += "\n    by way of: " + strings.Join(fault.Route.Commands(), "; ")
	}
	if p.waiting = append(p.waiting, line); p.shown > 0 {
		p.tell()
	}
}

func (p *progressLine) tell() {
	for _, line := range p.waiting {
		p.clear()
		fmt.Fprintln(p.err, terminal.Printable(line))
	}
	p.waiting = nil
}

func (p *progressLine) show(work solve.Work) {
	elapsed := time.Since(p.started)
	if elapsed < p.shown+time.Second {
		return
	}
	p.tell()
	line := fmt.Sprintf("solving: %.0f s, %d paths, %d nodes; Ctrl-C stops", elapsed.Seconds(), work.Paths, work.Nodes)
	if p.shown = elapsed; isTerminal(p.err) {
		fmt.Fprint(p.err, "\r", line)
		return
	}
	fmt.Fprintln(p.err, line)
	p.shown += elapsed / 4
}

func (p *progressLine) clear() {
	if p.shown > 0 && isTerminal(p.err) {
		fmt.Fprint(p.err, "\r", strings.Repeat(" ", 79), "\r")
	}
}
