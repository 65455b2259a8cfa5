package save

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tallow/core/diag"
	"tallow/core/internal/lazy"
)

// A refused save that is in the way of a new one moves to NAME.json.kept-N.bak, where it is known
// as "NAME (kept N)". Nothing is ever written over such a file.
var (
	keptName = lazy.Regexp(`^(.+) \(kept ([1-9][0-9]{0,8})\)$`)
	keptFile = lazy.Regexp(`^(.+)\.json\.kept-([1-9][0-9]{0,8})\.bak$`)
)

func isKept(file string) bool { return strings.HasSuffix(file, backupEnding) }

// fileOf returns the file that the save called name is read from.
func (s *Store) fileOf(name string) (string, error) {
	name = norm.NFC.String(name)
	if parts := keptName().FindStringSubmatch(name); parts != nil && checkName(parts[1]) == nil {
		if kept := stemOf(parts[1]) + ending + ".kept-" + parts[2] + backupEnding; s.has(kept) && !s.has(stemOf(name)+ending) {
			return kept, nil
		}
	}
	return stemOf(name) + ending, checkName(name)
}

// Keep puts a copy of the save called name, and of its backup, where no Write will replace them.
// It is for a save that the game refuses; Write itself keeps one that cannot be read.
func (s *Store) Keep(name string) error { return s.keepFile(name, "") }

// KeepBackup is Keep for the backup alone, which becomes a kept save of its own.
func (s *Store) KeepBackup(name string) error { return s.keepFile(name, backupEnding) }

func (s *Store) keepFile(name, suffix string) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	file, err := s.fileOf(name)
	if err != nil || isKept(file) {
		return err
	}
	data, err := s.shelf.Read(file + suffix)
	if err == nil {
		err = s.shelf.Write(s.aside(file, data, suffix == "")...)
	}
	if err != nil {
		return diag.At(s.shelf.Place(file+suffix), 0, "the save cannot be put aside: %v", cause(err))
	}
	return nil
}

// aside returns what to write so that data, which file holds, is kept: nothing if it is already.
func (s *Store) aside(file string, data []byte, withBackup bool) []Item {
	for n := 1; ; n++ {
		kept := fmt.Sprintf("%s.kept-%d%s", file, n, backupEnding)
		held, err := s.shelf.Read(kept)
		if errors.Is(err, fs.ErrNotExist) || err != nil && !slices.Contains(s.shelf.Names(), kept) {
			items := []Item{{kept, data}}
			if backup, err := s.shelf.Read(file + backupEnding); err == nil && withBackup {
				items = []Item{{kept + backupEnding, backup}, {kept, data}}
			}
			return items
		}
		if backup, _ := s.shelf.Read(kept + backupEnding); bytes.Equal(held, data) || !withBackup && bytes.Equal(backup, data) {
			return nil
		}
	}
}
