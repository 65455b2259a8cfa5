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
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"tallow/core/diag"
)

// The limits on a game. Sizes are those of the files once unpacked.
const (
	maxFiles     = 100_000
	MaxFileSize  = 64 << 20
	maxTotalSize = 4 << 30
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
	// listed is when the folder was read.
	listed time.Time
	// linked is set if the folder has symbolic links, whose contents can change untouched.
	linked bool
	// before is the snapshot given to Since.
	before *Files
}

type entry struct {
	*File
	// stamp is zero for a file that was taken on trust.
	stamp stamp
	// settled is set if any later write is sure to change the stamp.
	settled bool
	output  bool
}

func newFiles(dir string) *Files {
	return &Files{dir: dir, entries: map[string]entry{}, unlisted: map[string]error{}}
}

func (f *Files) add(name string, e entry) {
	if f.entries[name] = e; !e.output {
		f.names = append(f.names, name)
	}
}

// finish lists the entries, and checks that they are a game. The game is called label in errors.
func (f *Files) finish(label string) (*Files, error) {
	if f.names == nil {
		f.names = slices.Collect(maps.Keys(f.entries))
	}
	slices.Sort(f.names) // quick for those that come nearly in order
	f.names = slices.Compact(f.names)
	if !f.plain && !f.Has(mainFile) {
		return nil, noMainFile(label, f.names)
	}
	return f, nil
}

// Names returns the names of the game's files, sorted, with slashes. It leaves out what is
// Ignored, packed games and saves.
func (f *Files) Names() []string { return slices.Clone(f.names) }

// Under returns those of Names that are in a folder or below it.
func (f *Files) Under(folder string) []string {
	first, _ := slices.BinarySearch(f.names, folder+"/")
	last := first
	for last < len(f.names) && strings.HasPrefix(f.names[last], folder+"/") {
		last++
	}
	return slices.Clone(f.names[first:last])
}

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
	data, err := e.keep()
	if err != nil {
		return nil, diag.At(name, 0, "%v", cause(err))
	}
	return data, nil
}

// File finds a file as Read does, without reading it.
func (f *Files) File(name string) (*File, error) {
	if e, ok := f.entries[tidy(name)]; ok && !e.output {
		return e.File, nil
	}
	return nil, f.explainMissing(name)
}

// Since returns the same snapshot, but one whose Edited compares it with an earlier one.
func (f *Files) Since(before *Files) *Files {
	compared := *f
	compared.before = before
	return &compared
}

// Edited reports whether a file is new or has changed, in a snapshot made by Since.
func (f *Files) Edited(file *File) bool {
	return f.before != nil && f.before.entries[file.name].File != file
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
	errGameTooLarge = fmt.Errorf("the game's files come to more than the limit of %d GB", maxTotalSize>>30)
	errTooManyFiles = fmt.Errorf("the game has more than the limit of %d files and folders", maxFiles)
)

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
