// Package atomicfile replaces a file wholly or not at all, even if the disk fills or the power fails.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const (
	stagePrefix = ".tallow-partial-"
	// abandonedAfter is the age at which a staged file can only be from a process that was killed.
	abandonedAfter = time.Hour
)

// Staged is a file that is safely on disk under a hidden name, beside its destination.
type Staged struct{ temporary, destination string }

// Write replaces the file at path with data.
func Write(path string, data []byte, mode fs.FileMode) error {
	staged, err := Stage(path, data, mode)
	if err != nil {
		return err
	}
	defer staged.Discard()
	return staged.Commit()
}

// Stage writes and syncs data without touching path. The caller defers Discard.
func Stage(path string, data []byte, mode fs.FileMode) (Staged, error) {
	return StageWith(path, mode, func(file *os.File) error {
		_, err := file.Write(data)
		return err
	})
}

// StageWith is Stage for contents that fill writes to an empty file, which it may also read.
func StageWith(path string, mode fs.FileMode, fill func(*os.File) error) (Staged, error) {
	dir := filepath.Dir(path)
	removeAbandoned(dir)
	staged := Staged{filepath.Join(dir, stagePrefix+rand.Text()), path}
	file, err := os.OpenFile(staged.temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return Staged{}, err
	}
	if err = fill(file); err == nil {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		staged.Discard()
		return Staged{}, err
	}
	return staged, nil
}

// Commit puts the file in its place.
func (s Staged) Commit() error {
	err := os.Rename(s.temporary, s.destination)
	// On Windows a virus scanner or an indexer may hold either file for a moment.
	for tries := 0; err != nil && runtime.GOOS == "windows" && tries < 10; tries++ {
		time.Sleep(20 * time.Millisecond)
		err = os.Rename(s.temporary, s.destination)
	}
	if err != nil {
		return err
	}
	// Not every system can sync a folder, and the file is in place either way.
	if dir, err := os.Open(filepath.Dir(s.destination)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

// Discard removes the staged file, unless it has been committed.
func (s Staged) Discard() { _ = os.Remove(s.temporary) }

func removeAbandoned(dir string) {
	items, _ := os.ReadDir(dir)
	for _, item := range items {
		if !strings.HasPrefix(item.Name(), stagePrefix) {
			continue
		}
		if info, err := item.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(dir, item.Name()))
		}
	}
}
