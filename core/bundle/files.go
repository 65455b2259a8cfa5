// Package bundle gives a game its files, and no others, from a folder, a zip, the end of an
// executable or an fs.FS. A name means the same in each of them and on every system.
//
//	files, err := bundle.Open("games/demo")
//	...
//	source, err := files.Read("game.lua")
package bundle

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"tallow/core/diag"
)

// The limits on a game. Sizes are those of the files once unpacked.
const (
	maxFiles     = 20_000
	MaxFileSize  = 64 << 20
	maxTotalSize = 512 << 20
)

const mainFile = "game.lua"

// Files is a snapshot of a game: a name that has been read once always reads the same.
// It is safe for concurrent use.
type Files struct {
	dir     string
	names   []string
	folders []string
	entries map[string]entry
	// unlisted says why a name that exists cannot be read.
	unlisted map[string]error
	// plain is set for a folder that need not be a game.
	plain bool
}

type entry struct {
	*content
	stamp stamp
	// settled is set if any later write is sure to change the stamp.
	settled bool
	output  bool
}

// content is one version of one file, shared by the snapshots in which it is unchanged.
type content struct {
	mutex sync.Mutex
	load  func() ([]byte, error) // nil once it has run
	data  []byte
	err   error
}

func (c *content) read() ([]byte, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.load != nil {
		c.data, c.err = c.load()
		c.data, c.load = slices.Clip(c.data), nil
	}
	return c.data, c.err
}

func (c *content) loaded() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.load == nil
}

func newFiles(dir string) *Files {
	return &Files{dir: dir, entries: map[string]entry{}, unlisted: map[string]error{}}
}

// finish lists the entries, and checks that they are a game. The game is called label in errors.
func (f *Files) finish(label string) (*Files, error) {
	f.names = slices.DeleteFunc(slices.Sorted(maps.Keys(f.entries)), func(name string) bool {
		return f.entries[name].output
	})
	if !f.plain && !f.Has(mainFile) {
		return nil, noMainFile(label, f.names)
	}
	return f, nil
}

// Names returns the names of the game's files, sorted, with slashes. It leaves out what is
// Ignored, packed games and saves.
func (f *Files) Names() []string { return slices.Clone(f.names) }

// Dir returns the absolute path of the game's folder, or "" if the game is not in a folder.
func (f *Files) Dir() string { return f.dir }

// Folders returns the names of the folders below Dir, empty ones too.
func (f *Files) Folders() []string { return slices.Clone(f.folders) }

// Has reports whether name, once tidied as by Read, is one of Names.
func (f *Files) Has(name string) bool {
	e, ok := f.entries[tidy(name)]
	return ok && !e.output
}

// Read returns a file's contents, which the caller must not change. A file that is unchanged by a
// Refresh gives the same slice again. The name is relative to the game's top folder, and may hold
// "." and ".." as long as it stays inside. An error is a new *diag.Diagnostic whose File is name.
func (f *Files) Read(name string) ([]byte, error) {
	e, ok := f.entries[tidy(name)]
	if !ok || e.output {
		return nil, f.explainMissing(name)
	}
	data, err := e.read()
	if err != nil {
		return nil, diag.At(name, 0, "%v", cause(err))
	}
	return data, nil
}

// cause drops the system call and the path from a file error.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

var (
	errFileTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", MaxFileSize>>20)
	errGameTooLarge = fmt.Errorf("the game's files come to more than the limit of %d MB", maxTotalSize>>20)
	errTooManyFiles = fmt.Errorf("the game has more than the limit of %d files and folders", maxFiles)
)

// readAll reads about size bytes, and refuses more than MaxFileSize whatever size says.
func readAll(r io.Reader, size int64) ([]byte, error) {
	if size > MaxFileSize {
		return nil, errFileTooLarge
	}
	data := make([]byte, size+1)
	n, err := 0, error(nil)
	for err == nil {
		if n > MaxFileSize {
			return nil, errFileTooLarge
		}
		if n == len(data) {
			data = slices.Grow(data, n)[:2*n]
		}
		var more int
		more, err = r.Read(data[n:])
		n += more
	}
	if errors.Is(err, io.EOF) {
		return data[:n], nil
	}
	return nil, err
}

// Without returns a snapshot that lacks the files for which drop is true.
// A Refresh brings them back.
func (f *Files) Without(drop func(name string) bool) (*Files, error) {
	rest := newFiles(f.dir)
	rest.unlisted = f.unlisted
	for _, name := range slices.DeleteFunc(f.Names(), drop) {
		rest.entries[name] = f.entries[name]
	}
	return rest.finish(f.dir)
}
