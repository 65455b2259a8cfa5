package bundle

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tallow/core/diag"
)

// maxArchiveSize leaves room for a player and for the zip's own records.
const maxArchiveSize = maxTotalSize + 2*maxPlayerSize

// Open opens the game at path: a folder, its game.lua, a zip or a packed game. In a zip, the game
// may be inside a single top folder. An error is a *diag.Diagnostic.
func Open(path string) (*Files, error) { return openPath(path, careful) }

// OpenQuickly is Open for a caller who will soon Refresh. Where a folder has a thousand files, most of its pictures
// and sounds are taken on trust and have a Size of 0, unless a sample suggests that the game nears the limit.
func OpenQuickly(path string) (*Files, error) { return openPath(path, hasty) }

func openPath(path string, how manner) (*Files, error) {
	if path == "" {
		path = "."
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, noSuchPath(path)
	case err != nil:
		return nil, diag.At(path, 0, "%v", cause(err))
	case info.IsDir():
		return openFolder(path, false, how)
	case !info.Mode().IsRegular():
		return nil, notAGame(path)
	case strings.EqualFold(filepath.Base(path), mainFile):
		return openFolder(filepath.Dir(path), false, how)
	case info.Size() > maxArchiveSize:
		return nil, diag.At(path, 0, "%v", errGameTooLarge)
	}
	archive, err := openArchive(path, info.Size())
	if err != nil {
		return nil, diag.At(path, 0, "%v", cause(err))
	}
	opening := make([]byte, 4)
	_, _ = archive.ReadAt(opening, 0) // A shorter file is neither.
	switch {
	case isProgram(opening):
		return openPacked(path, archive)
	case strings.HasPrefix(string(opening), "PK") || strings.EqualFold(filepath.Ext(path), ".zip"):
		return openZip(path, archive, info.Size())
	}
	return nil, notAGame(path)
}

// openArchive reads a small file at once, so that it may be replaced while the game is played.
// A large one stays open until nothing refers to it.
func openArchive(path string, size int64) (io.ReaderAt, error) {
	if size > MaxFileSize {
		return os.Open(path)
	}
	data, err := os.ReadFile(path)
	return bytes.NewReader(data), err
}

func notAGame(path string) error {
	return diag.At(path, 0, "this is not a game").WithHint("name a game's folder, its game.lua or a zip")
}

func noSuchPath(path string) error {
	parent, base := filepath.Split(filepath.Clean(path))
	siblings, _ := os.ReadDir(filepath.Clean(parent)) // They only serve the hint.
	names := make([]string, len(siblings))
	for i, sibling := range siblings {
		names[i] = sibling.Name()
	}
	d := diag.At(path, 0, "no such folder or file")
	if nearest := diag.Nearest(base, names); nearest != "" {
		d.Hint = `did you mean "` + parent + nearest + `"?`
	}
	return d
}

// FromFS opens the game at the top of fsys, which must not change.
func FromFS(fsys fs.FS) (*Files, error) {
	f := newFiles("")
	err := fs.WalkDir(fsys, ".", func(name string, item fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case Ignored(name) && item.IsDir():
			return fs.SkipDir
		case Ignored(name) || !item.Type().IsRegular():
			return nil
		case len(f.entries) == maxFiles:
			return errTooManyFiles
		}
		info, err := item.Info()
		if err != nil {
			return err
		}
		f.entries[tidy(name)] = entry{File: &File{name: tidy(name), size: info.Size(), open: func() (io.ReadCloser, error) { return fsys.Open(name) }}}
		return nil
	})
	if err != nil {
		return nil, diag.At("", 0, "%v", err)
	}
	return f.finish("")
}
