package save

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"tallow/core/internal/atomicfile"
)

// A Shelf is where a Store keeps its files: a folder, or what a browser has in place of one.
// Names have slashes. It must be safe for concurrent use.
type Shelf interface {
	// Read returns a file, or an error that is fs.ErrNotExist if there is none.
	Read(name string) ([]byte, error)
	// Write stores the items in order, each wholly or not at all. It replaces nothing until it
	// knows that there is room for them all.
	Write(items ...Item) error
	// Names lists the files at the top, in any order.
	Names() []string
	// Place says where a file is, in words for a player. For "" it says where the shelf is.
	Place(name string) string
}

// An Item is a file to be put on a Shelf.
type Item struct {
	Name string
	Data []byte
}

// A folder is a Shelf on disk. It is made when something is first written.
type folder string

func (f folder) Place(name string) string {
	if name == "" {
		return string(f)
	}
	return filepath.Join(string(f), filepath.FromSlash(name))
}

func (f folder) Read(name string) ([]byte, error) { return readLimited(f.Place(name)) }

func (f folder) Write(items ...Item) error {
	staged := make([]atomicfile.Staged, len(items))
	for i, item := range items {
		path := f.Place(item.Name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil {
			staged[i], err = atomicfile.Stage(path, item.Data, 0o644)
		}
		if err != nil {
			return err
		}
		defer staged[i].Discard()
	}
	for _, file := range staged {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	return nil
}

func (f folder) Names() (names []string) {
	items, _ := os.ReadDir(string(f)) // No folder means no saves.
	for _, item := range items {
		if !item.IsDir() {
			names = append(names, item.Name())
		}
	}
	return names
}

func readLimited(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > maxSize:
		return nil, errTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxSize))
}
