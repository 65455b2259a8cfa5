package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/pack"
)

// packedCommand is the whole command line of a packed game.
type packedCommand struct {
	playFlags
	Licenses bool `help:"Print the licence notices of the game and of what it is built from."`

	files *bundle.Files
}

func (c *packedCommand) Run(a *app) error {
	if c.Licenses {
		_, err := fmt.Fprint(a.out, pack.Notices(c.files))
		return err
	}
	s := a.newSitting(c.playFlags, c.files)
	s.config.Packed = true
	return a.play(s)
}

// runPacked plays the game that is packed into this executable. It returns false if there is none.
func runPacked(args []string, engine Engine) (exitStatus int, packed bool) {
	files, err := bundle.Attached()
	if files == nil && err == nil {
		return 0, false
	}
	heard := findConsole(args)
	a := &app{Engine: engine, in: os.Stdin, out: os.Stdout, err: os.Stderr}
	name := filepath.Base(os.Args[0])
	if err == nil {
		err = a.dispatch(&packedCommand{files: files}, name, "A game made with Tallow. It needs no flags to play.", args)
	}
	if err != nil && !heard {
		alert(name, diag.Detail(err))
	}
	return a.exitStatus(err), true
}
