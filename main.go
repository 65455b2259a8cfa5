// Tallow is an engine for top-down point-and-click adventures, written in Lua.
// Run `tallow --help` for its commands.
package main

import (
	"io"
	"os"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/session"
	"tallow/games"
	"tallow/luabind"
	"tallow/render/cli"
	"tallow/render/text"
)

// version is set by the release build.
var version = "0.1.0"

func main() { os.Exit(cli.Main(os.Args[1:], engine())) }

// engine joins the front ends to Lua, which they do not import.
func engine() cli.Engine {
	program, _ := os.Executable() // Without it, searches share this process.
	return cli.Engine{
		Program:  program,
		Version:  version,
		Demo:     games.Demo(),
		Template: games.Template(),
		Load: func(files, library *bundle.Files, printLine func(string)) (session.Game, error) {
			return load(files, luabind.Options{Library: library, Print: printLine})
		},
		LoadToShow: func(files, library *bundle.Files, checked bool, printLine func(string)) (session.Game, error) {
			return load(files, luabind.Options{Library: library, Print: printLine, Checked: checked, Showing: true})
		},
		Prepare: luabind.Prepare,
		Check: func(files *bundle.Files) diag.List {
			return luabind.Check(files, luabind.Options{CheckFont: text.Check}, text.New().Missing)
		},
		Console: func(output, errors io.Writer, interactive bool) cli.Console {
			return luabind.Console{Output: output, Errors: errors, Interactive: interactive}
		},
	}
}

func load(files *bundle.Files, options luabind.Options) (session.Game, error) {
	options.CheckFont = text.Check
	game, err := luabind.Load(files, options)
	if err != nil {
		return nil, err
	}
	return game, nil
}
