package bundle

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"

	"tallow/core/diag"
)

// A File is one version of one of a game's files. The snapshots in which it is unchanged share it,
// so its address can key a cache. It is for what is too large to keep, such as music: unlike
// Files.Read, its methods hold on to nothing. It is safe for concurrent use.
type File struct {
	name string
	size int64

	mutex sync.Mutex
	open  func() (io.ReadCloser, error) // nil once data or err is kept
	data  []byte
	err   error
}

// Name returns the file's name in the game.
func (f *File) Name() string { return f.name }

// Size returns its length in bytes, as it was listed.
func (f *File) Size() int64 { return f.size }

// Fetch reads the whole file. The caller must not change it. An error is a *diag.Diagnostic.
func (f *File) Fetch() ([]byte, error) {
	open, data, err := f.state()
	if open != nil {
		data, err = readOpened(open, f.size)
	}
	return data, f.explain(err)
}

// Head reads at most the first n bytes.
func (f *File) Head(n int64) ([]byte, error) {
	var head bytes.Buffer
	err := f.copy(&head, n)
	return head.Bytes(), err
}

// CopyTo writes the file to w in pieces. An error in reading is a *diag.Diagnostic; one of w's is as it was.
func (f *File) CopyTo(w io.Writer) error {
	if f.size > MaxFileSize {
		return f.explain(errFileTooLarge)
	}
	return f.copy(w, MaxFileSize)
}

var pieces = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func (f *File) copy(w io.Writer, most int64) error {
	open, data, err := f.state()
	source := io.NopCloser(bytes.NewReader(data))
	if open != nil {
		source, err = open()
	}
	if err != nil {
		return f.explain(err)
	}
	defer source.Close()
	piece := pieces.Get().(*[64 << 10]byte)
	defer pieces.Put(piece)
	for limited := io.LimitReader(source, most); err == nil; {
		var n int
		n, err = limited.Read(piece[:])
		if _, err := w.Write(piece[:n]); err != nil {
			return err
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return f.explain(err)
}

func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	return diag.At(f.name, 0, "%v", cause(err))
}

func (f *File) state() (open func() (io.ReadCloser, error), data []byte, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.open, f.data, f.err
}

// keep reads the file for good.
func (f *File) keep() ([]byte, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.open != nil {
		f.data, f.err = readOpened(f.open, f.size)
		f.data, f.open = slices.Clip(f.data), nil
	}
	return f.data, f.err
}

func (f *File) kept() bool {
	open, _, _ := f.state()
	return open == nil
}

func readOpened(open func() (io.ReadCloser, error), size int64) ([]byte, error) {
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAll(file, size)
}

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
