package cli

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/locale"
)

type translateCommand struct {
	Game string `arg:"" help:"The game: a folder or its game.lua. It can be left out for the current folder."`
	Code string `arg:"" optional:"" help:"The language, such as fr or pt_BR; or pseudo, for testing."`
}

func (*translateCommand) Help() string {
	return `Run it again after changing the game: translations are kept, and that of a line which
changed a little is marked fuzzy, to be checked.

Examples:

  tallow translate mygame fr
  tallow translate pt_BR
  tallow translate mygame pseudo`
}

func (c *translateCommand) Run(a *app) error {
	if c.Code == "" {
		if _, err := os.Stat(filepath.Join(c.Game, "game.lua")); err == nil || locale.CheckCode(c.Game) != nil {
			return usageError("translate needs a language code\nTry: tallow translate " + c.Game + " fr")
		}
		c.Game, c.Code = ".", c.Game
	}
	if err := locale.CheckCode(c.Code); err != nil {
		return usageError(err.Error())
	}
	files, game, err := a.open(c.Game)
	if err != nil {
		return err
	}
	defer game.Close()
	source, ok := game.(interface {
		Texts() ([]locale.Message, diag.List)
	})
	if !ok {
		return errors.New("this engine cannot list a game's texts")
	}
	name, existing, err := findCatalog(files, c.Code)
	if err != nil {
		return err
	}
	messages, warnings := source.Texts()
	a.report(warnings)
	updated, summary, err := locale.Update(existing, name, c.Code, messages)
	if err != nil {
		return err
	}
	if err := locale.Save(filepath.Join(files.Dir(), name), updated); err != nil {
		return err
	}
	fmt.Fprintf(a.out, "%s: %d translated, %d fuzzy, %d untranslated, %d obsolete\n",
		name, summary.Translated, summary.Fuzzy, summary.Untranslated, summary.Obsolete)
	if summary.GuessedPlurals {
		a.notice(fmt.Sprintf("%s: warning: the plural rule of %q is not known; check Plural-Forms in the header", name, c.Code))
	}
	return nil
}

// findCatalog returns the language's file however its code is spelled there, and what it holds so far.
func findCatalog(files *bundle.Files, code string) (name string, data []byte, err error) {
	if files.Dir() == "" {
		return "", nil, diag.At("", 0, "a zipped game cannot be changed").WithHint("unpack it, and translate the folder")
	}
	name = "lang/" + code + ".po"
	for _, other := range files.Names() {
		if stem, ok := strings.CutSuffix(path.Base(other), ".po"); ok && path.Dir(other) == "lang" && !files.Has(name) && locale.Same(stem, code) {
			name = other
		}
	}
	// A file that is there but is no part of the game must not be taken for a new one.
	if _, err := os.Lstat(filepath.Join(files.Dir(), name)); err != nil {
		return name, nil, nil //nolint:nilerr // it is new; any other cause shows when it is written
	}
	data, err = files.Read(name)
	return name, data, err
}
