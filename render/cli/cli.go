// Package cli is the command line: one file for each command, with its flags.
package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"runtime"
	"strings"

	"github.com/alecthomas/kong"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/session"
)

// An Engine is what the commands need of the Lua side.
type Engine struct {
	Version        string
	Demo, Template fs.FS
	// Program, if not "", is the path of a program that gives its arguments to Main. `run` has it search for dead ends.
	Program string
	// Load loads a game; library is nil for the built-in one, and printLine may be nil.
	Load func(files, library *bundle.Files, printLine func(string)) (session.Game, error)
	// LoadToShow, if set, is Load for a game that a window is waiting for. checked says that it has passed Check.
	LoadToShow func(files, library *bundle.Files, checked bool, printLine func(string)) (session.Game, error)
	// Prepare, if set, does ahead of time what it can of the next LoadToShow.
	Prepare func()
	// Check returns a game's mistakes and warnings.
	Check   func(files *bundle.Files) diag.List
	Console func(output, errors io.Writer, interactive bool) Console
}

// A Console runs Lua outside any game.
type Console interface {
	Run(name string, text []byte, args ...string) error
	Prompt(input io.Reader) (failures int, err error)
}

// A status ends a command that has already said all that it has to.
type status int

const (
	statusFault        status = 1
	statusUsage        status = 2
	statusInconclusive status = 3
)

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

// A usageError is a mistake in the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

const errNoGame = usageError("this is a player with no game in it; tallow pack adds one")

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Demo      demoCommand      `cmd:"" default:"withargs" help:"Play the built-in demo. This is what tallow alone does."`
	New       newCommand       `cmd:"" help:"Write a small working game to start from."`
	Run       runCommand       `cmd:"" help:"Play a game, and reload it as you edit."`
	Check     checkCommand     `cmd:"" help:"Report every mistake that shows without playing."`
	Test      testCommand      `cmd:"" help:"Run a game's walkthroughs, tests/*.play."`
	Shot      shotCommand      `cmd:"" help:"Draw a frame of a game, or a Tiled map, as a PNG."`
	Translate translateCommand `cmd:"" help:"Create or update the catalogue lang/CODE.po."`
	Voice     voiceCommand     `cmd:"" help:"Write the script for voice actors, and tell which recordings are missing."`
	Solve     solveCommand     `cmd:"" help:"Prove that a game can always be won, or show the route that breaks it."`
	Pack      packCommand      `cmd:"" help:"Make a standalone game for Linux, Windows or the web."`
	Lua       luaCommand       `cmd:"" help:"Run Lua in the games' sandbox; a prompt without FILE."`
}

const description = `Tallow is an engine for top-down point-and-click adventures, written in Lua.

Examples:

  tallow new mygame
  tallow run mygame
  tallow solve mygame
  tallow pack mygame -o mygame.zip --zip

Exit status: 0 fine, 1 the game has a fault, 2 bad usage, 3 solve was inconclusive.`

// Main runs a command line and returns its exit status.
func Main(args []string, engine Engine) int {
	// SDL's bindings tie the program to its first thread, and then every call of a handler is a switch of threads.
	// Only macOS needs that thread. Elsewhere a window keeps whichever one opens it.
	if runtime.GOOS != "darwin" {
		runtime.UnlockOSThread()
	}
	if status, packed := runPacked(args, engine); packed {
		return status
	}
	a := &app{Engine: engine, in: os.Stdin, out: os.Stdout, err: os.Stderr}
	if playerOnly {
		return a.exitStatus(errNoGame)
	}
	if len(args) == 1 && args[0] == searchArgument {
		return a.exitStatus(a.searchForRun())
	}
	return a.exitStatus(a.dispatch(grammarFor(args), "tallow", description, args))
}

// grammarFor leaves out the commands that args do not name, since each takes time to read.
func grammarFor(args []string) any {
	all, name := reflect.TypeFor[commands](), "demo"
	if len(args) > 0 {
		name = args[0]
	}
	command, found := all.FieldByNameFunc(func(field string) bool { return strings.ToLower(field) == name })
	if _, isCommand := command.Tag.Lookup("cmd"); !found || !isCommand {
		return &commands{}
	}
	version, _ := all.FieldByName("Version")
	return reflect.New(reflect.StructOf([]reflect.StructField{version, command})).Interface()
}

// dispatch parses args by a grammar and runs the command that they name.
func (a *app) dispatch(grammar any, name, about string, args []string) error {
	answered := false // by --help or --version
	parser, err := kong.New(grammar, kong.Name(name), kong.Description(about), kong.Writers(a.out, a.err),
		kong.Vars{"version": "tallow " + a.Version}, kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
	if err != nil {
		return err
	}
	if args, err = recogniseCommand(parser, args); err != nil {
		return err
	}
	context, err := parser.Parse(args)
	switch {
	case answered:
		return nil
	case err != nil:
		return usageError(fmt.Sprintf("%v\nTry: %s --help", err, name))
	}
	return context.Run(a)
}

// recogniseCommand turns `help X` into `X --help`, and suggests a command for a word that is none.
func recogniseCommand(parser *kong.Kong, args []string) ([]string, error) {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || len(parser.Model.Children) == 0 {
		return args, nil
	}
	if args[0] == "help" {
		return append(args[1:], "--help"), nil
	}
	var names []string
	for _, command := range parser.Model.Children {
		if command.Name == args[0] {
			return args, nil
		}
		names = append(names, command.Name)
	}
	advice := "Try: tallow --help"
	if nearest := diag.Nearest(args[0], names); nearest != "" {
		advice = fmt.Sprintf("Did you mean %q?", nearest)
	} else if _, err := os.Stat(args[0]); err == nil {
		advice = "To play it: tallow run " + args[0]
	}
	return nil, usageError(fmt.Sprintf("there is no command %q\n%s", args[0], advice))
}

func (a *app) exitStatus(err error) int {
	if s, ok := errors.AsType[status](err); ok {
		return int(s)
	}
	if usage, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintln(a.err, "tallow:", usage)
		return int(statusUsage)
	}
	if err != nil {
		a.report(err)
		return int(statusFault)
	}
	return 0
}
