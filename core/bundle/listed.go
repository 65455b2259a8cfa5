package bundle

import (
	"io"
	"maps"
)

// NewFile returns a file that open gives each time it is read, for a game that is kept elsewhere.
func NewFile(name string, size int64, open func() (io.ReadCloser, error)) *File {
	return &File{name: tidy(name), size: size, open: open}
}

// Of returns the game that is made of files. Snapshots that share a File share what is made from it.
func Of(files []*File) (*Files, error) {
	f := newFiles("")
	for _, file := range files {
		f.entries[file.name] = entry{File: file}
	}
	return f.finish("")
}

// With returns a snapshot that also has a file, in place of any other of its name.
func (f *Files) With(file *File) (*Files, error) {
	more := newFiles(f.dir)
	more.unlisted, more.entries = f.unlisted, maps.Clone(f.entries)
	more.entries[file.name] = entry{File: file}
	return more.finish(f.dir)
}
