// Package pack makes a standalone game: a ready-built player with the game's files zipped on to
// its end. It needs no compiler, and the same input always gives the same bytes.
package pack

import (
	"bytes"
	"errors"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/internal/atomicfile"
	"tallow/core/internal/lazy"
)

// A Target is a system that a game can be packed for. Its value is Go's name for it.
type Target string

// The targets that have players in a release.
const (
	Linux   Target = "linux"
	Windows Target = "windows"
)

// A Game is what is packed.
type Game struct {
	// Files are from Shipped.
	Files *bundle.Files
	// Source is the path that Files was opened from, if any.
	Source    string
	ID, Title string
	Version   float64
	// Icon is shown by Windows. It may be nil.
	Icon image.Image
}

var unsafeInName = lazy.Regexp(`[^\pL\pN_-]+`)

// FileName returns the name that suits the game's executable, made from its id.
func (g Game) FileName(target Target) string {
	name := strings.Trim(unsafeInName().ReplaceAllString(g.ID, "-"), "-")
	if name == "" {
		name = "game"
	}
	if target == Windows {
		name += ".exe"
	}
	return name
}

// Executable returns the game as one program for target. The player is from FindPlayer.
func (g Game) Executable(target Target, player Player) ([]byte, error) {
	var archive bytes.Buffer
	if err := writeArchive(&archive, io.Discard, g.Files); err != nil {
		return nil, err
	}
	program, err := g.program(target, player)
	if err != nil {
		return nil, err
	}
	return bundle.Attach(program, archive.Bytes())
}

// program returns the player, ready to have the game attached.
func (g Game) program(target Target, player Player) (program []byte, err error) {
	if program = player.program; target == Windows {
		if program, err = g.dressForWindows(program); err != nil {
			return nil, diag.At(player.Path, 0, "the player cannot be given the game's icon and title: %v", err)
		}
	}
	if _, err := bundle.Marked(program, 0, 0); err != nil {
		return nil, diag.At(player.Path, 0, "%v", err).WithHint(whereToGetPlayers)
	}
	return program, nil
}

// Zip returns an archive to upload, which holds the executable and its licence notices.
func (g Game) Zip(target Target, executable []byte) ([]byte, error) {
	var archive bytes.Buffer
	err := g.writeUpload(&archive, target, bytes.NewReader(executable))
	return archive.Bytes(), err
}

// Write puts data at path wholly or not at all, making its folder if need be. A slip in the path
// must cost nothing, so it refuses to replace a source file of the game, or a player.
func (g Game) Write(path string, data []byte) error {
	return g.replace(path, func(file *os.File) error {
		_, err := file.Write(data)
		return err
	})
}

// replace is Write for contents that fill writes.
func (g Game) replace(path string, fill func(*os.File) error) error {
	if err := g.checkReplaceable(path); err != nil {
		return err
	}
	mode := fs.FileMode(0o755)
	if strings.EqualFold(filepath.Ext(path), ".zip") {
		mode = 0o644
	}
	var staged atomicfile.Staged
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		staged, err = atomicfile.StageWith(path, mode, fill)
	}
	if err == nil {
		defer staged.Discard()
		err = staged.Commit()
	}
	if unreadable, ok := errors.AsType[diag.List](err); ok {
		return unreadable
	} else if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return diag.At(path, 0, "the game was not written: %v", err)
	}
	return nil
}

func (g Game) checkReplaceable(path string) error {
	const hint = "give the packed game a file name of its own with -o"
	existing, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // Either nothing is there, or writing will say what is wrong.
	}
	if !existing.Mode().IsRegular() {
		return diag.At(path, 0, "this is a folder or a device, not a file").WithHint(hint)
	}
	is := func(other string) bool {
		info, err := os.Stat(other)
		return err == nil && os.SameFile(existing, info)
	}
	if self, err := os.Executable(); err == nil {
		if is(self) || is(playerPath(self, Linux)) || is(playerPath(self, Windows)) || is(webPlayerPath(self)) {
			return diag.At(path, 0, "this is part of Tallow itself").WithHint(hint)
		}
	}
	if is(g.Source) {
		return diag.At(path, 0, "this is the game that is being packed").WithHint(hint)
	}
	// An empty file has nothing to lose, and is what mktemp leaves.
	if g.Files.Dir() == "" || existing.Size() == 0 {
		return nil
	}
	withTests, _, err := g.Files.Refresh()
	if err != nil {
		return err
	}
	for _, name := range withTests.Names() {
		if is(filepath.Join(g.Files.Dir(), name)) {
			return diag.At(path, 0, "this is one of the game's own files").WithHint(hint)
		}
	}
	return nil
}
