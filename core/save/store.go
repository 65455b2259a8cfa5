package save

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/adrg/xdg"
	"golang.org/x/text/unicode/norm"

	"tallow/core/diag"
	"tallow/core/internal/atomicfile"
)

const (
	ending       = ".json"
	backupEnding = ".json.bak"
)

// A Store is one game's folder of saves. It is safe for concurrent use. Its errors are
// *diag.Diagnostic values, fit to show to a player.
type Store struct {
	dir, game string
	writing   sync.Mutex
}

// Open returns the store in dir or, if dir is "", in the user's data folder for the game.
// Nothing is made on disk until something is written.
func Open(dir, gameID string) *Store {
	if dir == "" {
		dir = filepath.Join(xdg.DataHome, "tallow", folderName(gameID))
	}
	return &Store{dir: dir, game: gameID}
}

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.dir }

func (s *Store) path(name, ending string) string {
	return filepath.Join(s.dir, norm.NFC.String(name)+ending)
}

// Write saves f as NAME.json, wholly or not at all. It fills in Format and Game, and Saved if that
// is zero, without changing f. The save that it replaces becomes NAME.json.bak; one that cannot be
// read becomes NAME.json.kept-N.bak instead, and the backup stays. If f.Unknown is nil, the
// replaced save's unknown keys carry over.
func (s *Store) Write(name string, f *File) error {
	if err := checkName(name); err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.write(name, *f); err != nil {
		return diag.At(s.path(name, ending), 0, "the game was not saved: %v", cause(err))
	}
	return nil
}

func (s *Store) write(name string, f File) error {
	path := s.path(name, ending)
	previous, err := readLimited(path)
	exists := !errors.Is(err, fs.ErrNotExist)
	if exists && err != nil {
		return err
	}
	old, unreadable := decode(path, previous, s.game)
	if f.Unknown == nil && unreadable == nil {
		f.Unknown = old.Unknown
	}
	data, err := s.encode(f)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return err
	}
	// The new save is on disk before the backup is touched, and NAME.json is never absent.
	staged, err := atomicfile.Stage(path, data, 0o644)
	if err != nil {
		return err
	}
	defer staged.Discard()
	switch {
	case exists && unreadable == nil:
		err = atomicfile.Write(s.path(name, backupEnding), previous, 0o644)
	case len(previous) > 0:
		err = keep(path, previous)
	}
	if err != nil {
		return err
	}
	return staged.Commit()
}

func (s *Store) encode(f File) ([]byte, error) {
	if len(f.Story) == 0 || string(f.Story) == "null" {
		return nil, errors.New("there is no story to save")
	}
	f.Format, f.Game = Format, s.game
	if f.Saved.IsZero() {
		f.Saved = time.Now()
	}
	data, err := encode(f, unknownKeys(f.Unknown, fileKeys))
	if err != nil {
		return nil, err
	}
	if len(data) > maxSize {
		return nil, errTooLarge
	}
	// Nothing that would be refused later may replace a good save.
	if _, err := decode("", data, s.game); err != nil {
		return nil, err
	}
	return data, nil
}

// keep puts aside a file that is about to be replaced and that this release cannot read.
func keep(path string, data []byte) error {
	return atomicfile.Write(freePath(path+".kept-", ".bak"), data, 0o644)
}

func freePath(prefix, suffix string) string {
	for n := 1; ; n++ {
		path := fmt.Sprintf("%s%d%s", prefix, n, suffix)
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// Read returns the save called name, as ReadFile does. A refusal's hint names the nearest save,
// or the backup if that is sound.
func (s *Store) Read(name string) (*File, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	path := s.path(name, ending)
	f, err := ReadFile(path, s.game)
	if err == nil {
		return f, nil
	}
	refusal := diag.From(err)[0]
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		refusal = diag.At("", 0, "there is no save called %q", name).WithHint(diag.Suggest(name, s.names()))
	}
	if _, err := s.ReadBackup(name); err == nil && refusal.Hint == "" {
		refusal.Hint = fmt.Sprintf("the save before it is sound: load %q", name+" (backup)")
	}
	return nil, refusal
}

// ReadBackup returns the save that name held before it was last written.
func (s *Store) ReadBackup(name string) (*File, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	return ReadFile(s.path(name, backupEnding), s.game)
}

// A Slot is one entry of List. Either File is set, or Err says why it is refused.
type Slot struct {
	Name string
	File *File
	Err  error
}

// List returns every save, the latest first and refused ones last.
func (s *Store) List() []Slot {
	names := s.names()
	slots := make([]Slot, len(names))
	for i, name := range names {
		slots[i].Name = name
		slots[i].File, slots[i].Err = ReadFile(s.path(name, ending), s.game)
	}
	saved := func(slot Slot) time.Time {
		if slot.File == nil {
			return time.Time{}
		}
		return slot.File.Saved
	}
	slices.SortFunc(slots, func(a, b Slot) int {
		return cmp.Or(saved(b).Compare(saved(a)), strings.Compare(a.Name, b.Name))
	})
	return slots
}

func (s *Store) names() (names []string) {
	items, _ := os.ReadDir(s.dir) // No folder means no saves.
	for _, item := range items {
		if name, ok := strings.CutSuffix(item.Name(), ending); ok && !item.IsDir() && checkName(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

// WriteReport writes an error report to a new .play file, and returns its path.
func (s *Store) WriteReport(text string) (string, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	dir := filepath.Join(s.dir, "error-reports")
	path := freePath(filepath.Join(dir, time.Now().Format("2006-01-02-")), ".play")
	err := os.MkdirAll(dir, 0o755)
	if err == nil {
		err = atomicfile.Write(path, []byte(text), 0o644)
	}
	if err != nil {
		return "", diag.At(path, 0, "the report was not written: %v", cause(err))
	}
	return path, nil
}
