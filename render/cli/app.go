package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/session"
	"tallow/render/terminal"
)

// An app is what every command is given.
type app struct {
	Engine
	in       io.Reader
	out, err io.Writer
}

// gameArgument is the GAME that most commands take.
type gameArgument struct {
	Game string `arg:"" optional:"" default:"." help:"The game: a folder, its game.lua or a zip (default: the current folder)."`
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// The colours of paint.
const (
	red    = "1;31"
	green  = "32"
	yellow = "1;33"
)

// paint colours text if it is going to a terminal that wants colour.
func paint(to io.Writer, colour, text string) string {
	if !isTerminal(to) || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// report prints each diagnostic of err, with its source line and hint.
func (a *app) report(err error) {
	for _, d := range diag.From(err) {
		head, rest, _ := strings.Cut(terminal.Printable(d.Detail()), "\n")
		colour := red
		if d.Warning {
			colour = yellow
		}
		fmt.Fprintln(a.err, strings.TrimSuffix(paint(a.err, colour, head)+"\n"+rest, "\n"))
	}
}

func (a *app) notice(text string) { fmt.Fprintln(a.err, terminal.Printable(text)) }

func (a *app) printJSON(v any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// load is a session.Loader that shows what scripts print.
func (a *app) load(files, library *bundle.Files) (session.Game, error) {
	return a.Load(files, library, a.notice)
}

// openFiles tells of what the game leaves out.
func (a *app) openFiles(open func(string) (*bundle.Files, error), path string) (*bundle.Files, error) {
	files, err := open(path)
	if err == nil {
		a.report(files.Skipped())
	}
	return files, err
}

// open loads the game at a path.
func (a *app) open(path string) (*bundle.Files, session.Game, error) {
	files, err := a.openFiles(bundle.Open, path)
	if err != nil {
		return nil, nil, err
	}
	game, err := a.load(files, nil)
	return files, game, err
}

// readFile reads a file that the command line names, up to the size that a game's own may have.
func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, bundle.MaxFileSize+1))
	}
	if pathErr, ok := err.(*os.PathError); ok { //nolint:errorlint // os returns it unwrapped
		return nil, diag.At(name, 0, "cannot read it: %v", pathErr.Err)
	}
	if len(data) > bundle.MaxFileSize {
		return nil, diag.At(name, 0, "it is larger than %d MB", bundle.MaxFileSize>>20)
	}
	return data, err
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
