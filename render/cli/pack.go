package cli

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/pack"
	"tallow/core/solve/moves"
	"tallow/core/walkthrough"
)

type packCommand struct {
	gameArgument
	Output string `short:"o" placeholder:"FILE" help:"The file to write (default: ID-linux, ID-windows.exe or ID-web.zip, after the game's id)."`
	Target string `placeholder:"SYSTEM" help:"linux, windows or web (default: windows if FILE ends in .exe, else this system)."`
	Zip    bool   `help:"Write an archive to upload, with the program and its licence notices. A FILE that ends in .zip implies it."`
}

func (*packCommand) Help() string {
	return `The game must pass tallow check. Walkthroughs, dot files and editor backups are left out.

Examples:

  tallow pack mygame -o mygame.exe
  tallow pack mygame --target web -o mygame-web.zip
  tallow pack mygame --target linux --zip -o mygame-linux.zip`
}

func (c *packCommand) outputEndsIn(ending string) bool {
	return strings.EqualFold(filepath.Ext(c.Output), ending)
}

func (c *packCommand) target() (pack.Target, error) {
	target := pack.Target(strings.ToLower(c.Target))
	if target == "" && c.outputEndsIn(".exe") {
		return pack.Windows, nil
	}
	target = cmp.Or(target, pack.Target(runtime.GOOS))
	if target != pack.Linux && target != pack.Windows && target != pack.Web {
		return "", usageError(fmt.Sprintf("--target must be linux, windows or web, not %q", target))
	}
	return target, nil
}

func (c *packCommand) Run(a *app) error {
	target, err := c.target()
	if err != nil {
		return err
	}
	game, err := a.gameToPack(c.Game)
	if err != nil {
		return err
	}
	if target == pack.Web {
		return c.packForWeb(a, game)
	}
	self, err := os.Executable()
	if err != nil {
		self = os.Args[0]
	}
	player, err := pack.FindPlayer(self, target)
	if err != nil {
		return err
	}
	zipped, progress := c.Zip || c.outputEndsIn(".zip"), newBar(a.err)
	path := c.outputPath(game, target, zipped)
	size, err := game.WriteFile(pack.Order{
		Path: path, Target: target, Player: player, Zipped: zipped, Progress: func(done float64) { progress.advance("Packing", done) },
	})
	if progress.show(""); err != nil {
		return err
	}
	if target == pack.Windows && !zipped && c.Output != "" && !c.outputEndsIn(".exe") {
		a.notice("Windows runs it only if its name ends in .exe.")
	}
	fmt.Fprintf(a.out, "Wrote %s for %s: %s, %.1f MB.\n", path, target, ownFiles(game), float64(size)/1e6)
	return nil
}

// ownFiles counts the author's.
func ownFiles(game pack.Game) string {
	return plural(len(slices.DeleteFunc(game.Files.Names(), func(name string) bool { return name == walkthrough.RoutesFile })), "file")
}

// outputPath names the system by default, since the bare id is usually the name of the game's folder.
func (c *packCommand) outputPath(game pack.Game, target pack.Target, zipped bool) string {
	stem := game.FileName(pack.Linux) + "-" + string(target)
	switch {
	case zipped && !c.outputEndsIn(".zip"):
		return cmp.Or(c.Output, stem) + ".zip"
	case target == pack.Windows:
		return cmp.Or(c.Output, stem+".exe")
	}
	return cmp.Or(c.Output, stem)
}

// gameToPack checks the very files that will be packed.
func (a *app) gameToPack(path string) (pack.Game, error) {
	source, err := bundle.Open(path)
	if err != nil {
		return pack.Game{}, err
	}
	files, err := pack.Shipped(source)
	if err != nil {
		return pack.Game{}, err
	}
	progress := newBar(a.err)
	progress.show("Checking every file...")
	found := a.check(files)
	progress.show("")
	a.report(found)
	if slices.ContainsFunc(found, func(d *diag.Diagnostic) bool { return !d.Warning }) {
		a.notice("Nothing was packed: the game must pass tallow check.")
		return pack.Game{}, statusFault
	}
	loaded, err := a.Load(files, nil, nil)
	if err != nil {
		return pack.Game{}, err
	}
	defer loaded.Close()
	stage := loaded.Stage()
	if named, ok := loaded.(interface{ DeclaresID() bool }); ok && !named.DeclaresID() {
		a.report(&diag.Diagnostic{
			File: "game.lua", Warning: true, Code: diag.CodeMissing, Subject: "id",
			Message: "the game has no id, so its players' saves go by its title, and would be lost to them if that ever changed",
			Hint:    fmt.Sprintf("write game { id = %q }, which keeps the saves made so far, and never change it", stage.ID),
		})
	}
	if warning := placeholderWarning(files); warning != nil {
		a.report(warning)
	}
	if solvable, ok := loaded.(moves.Game); ok && solvable.Hints() {
		if files, err = walkthrough.WithRoutes(files, walkthrough.Routes(source)); err != nil {
			return pack.Game{}, err
		}
	}
	game := pack.Game{Files: files, Source: path, ID: stage.ID, Title: stage.Title, Version: stage.Version}
	if drawn, ok := loaded.(interface{ Icon() image.Image }); ok {
		game.Icon = drawn.Icon()
	}
	return game, nil
}
