package save

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/adrg/xdg"

	"tallow/core/diag"
)

const (
	ending       = ".json"
	backupEnding = ".bak"
)

// A Store is one game's saves. It is safe for concurrent use. Its errors are *diag.Diagnostic
// values, fit to show to a player.
type Store struct {
	shelf   Shelf
	game    string
	writing sync.Mutex
}

// New returns the store of the game gameID on a shelf.
func New(shelf Shelf, gameID string) *Store { return &Store{shelf: shelf, game: gameID} }

// Open returns the store in dir or, if dir is "", in the user's data folder for the game.
// Nothing is made on disk until something is written.
func Open(dir, gameID string) *Store {
	if dir == "" {
		dir = filepath.Join(xdg.DataHome, "tallow", folderName(gameID))
	}
	return New(folder(dir), gameID)
}

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.shelf.Place("") }

// has is false for a file that cannot be read, unless only for its size.
func (s *Store) has(file string) bool {
	_, err := s.shelf.Read(file)
	return err == nil || errors.Is(err, errTooLarge)
}

// Write saves f as NAME.json, wholly or not at all. It fills in Format and Game, and Saved if that
// is zero, without changing f. The save that it replaces becomes NAME.json.bak; one that cannot be
// read is put aside as by Keep instead, and the backup stays. If f.Unknown is nil, the replaced
// save's unknown keys carry over.
func (s *Store) Write(name string, f *File) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.writeNamed(name, f)
}

// WriteBehind is Write on another goroutine, whose result comes once. Later calls that read or write
// saves wait for it. f must not be changed meanwhile.
func (s *Store) WriteBehind(name string, f *File) <-chan error {
	result := make(chan error, 1)
	s.writing.Lock()
	go func() {
		defer s.writing.Unlock()
		result <- s.writeNamed(name, f)
	}()
	return result
}

func (s *Store) writeNamed(name string, f *File) error {
	file, err := s.fileOf(name)
	if err != nil {
		return err
	} else if isKept(file) {
		return diag.At("", 0, "%q is kept as it is; choose another name", name)
	}
	if err := s.write(file, *f); err != nil {
		return diag.At(s.shelf.Place(file), 0, "the game was not saved: %v", cause(err))
	}
	return nil
}

func (s *Store) write(file string, f File) error {
	previous, err := s.shelf.Read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var items []Item
	if old, err := decode(file, previous, s.game); err == nil {
		if f.Unknown == nil {
			f.Unknown = old.Unknown
		}
		items = append(s.unreadableBackup(file), Item{file + backupEnding, previous})
	} else if len(previous) > 0 {
		items = s.aside(file, previous, true)
	} else if backup, err := s.shelf.Read(file + backupEnding); err == nil && previous != nil {
		items = s.aside(file, backup, false) // The save was emptied, so this is all that is left of it.
	}
	data, err := s.encode(f)
	if err != nil {
		return err
	}
	return s.shelf.Write(append(items, Item{file, data})...)
}

// unreadableBackup returns what to write to keep the backup of file, if this release refuses it.
func (s *Store) unreadableBackup(file string) []Item {
	backup, _ := s.shelf.Read(file + backupEnding)
	if _, err := decode(file, backup, s.game); err == nil || len(backup) == 0 {
		return nil
	}
	return s.aside(file, backup, false)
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

func (s *Store) read(file string) (*File, error) {
	s.writing.Lock()
	data, err := s.shelf.Read(file)
	s.writing.Unlock()
	return decodeRead(s.shelf.Place(file), s.game, data, err)
}

// Read returns the save called name, as ReadFile does. A refusal's hint names the nearest save,
// or the backup if that is sound.
func (s *Store) Read(name string) (*File, error) {
	file, err := s.fileOf(name)
	if err != nil {
		return nil, err
	}
	f, err := s.read(file)
	if err == nil {
		return f, nil
	}
	refusal := diag.From(err)[0]
	if _, err := s.shelf.Read(file); errors.Is(err, fs.ErrNotExist) {
		refusal = diag.At("", 0, "there is no save called %q", name).Missing(name).WithHint(diag.Suggest(name, slices.Sorted(maps.Keys(s.files()))))
	}
	if _, err := s.ReadBackup(name); err == nil && refusal.Hint == "" {
		refusal.Hint = fmt.Sprintf("the save before it is sound: load %q", name+" (backup)")
	}
	return nil, refusal
}

// ReadBackup returns the save that name held before it was last written.
func (s *Store) ReadBackup(name string) (*File, error) {
	file, err := s.fileOf(name)
	if err != nil {
		return nil, err
	}
	return s.read(file + backupEnding)
}

// A Slot is one entry of List. Either File is set, or Err says why it is refused.
type Slot struct {
	Name string
	File *File
	Err  error
}

// List returns every save, kept ones too, the latest first and refused ones last.
func (s *Store) List() []Slot {
	slots := []Slot{}
	for name, file := range s.files() {
		f, err := s.read(file)
		slots = append(slots, Slot{name, f, err})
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

// files returns the file of each save, by the save's name.
func (s *Store) files() map[string]string {
	s.writing.Lock()
	defer s.writing.Unlock()
	files := map[string]string{}
	for _, file := range s.shelf.Names() {
		if stem, isSave := strings.CutSuffix(file, ending); isSave {
			if name, ok := nameOf(stem); ok {
				files[name] = file
			}
		} else if parts := keptFile().FindStringSubmatch(file); parts != nil {
			if name, ok := nameOf(parts[1]); ok {
				name += " (kept " + parts[2] + ")"
				files[name] = cmp.Or(files[name], file)
			}
		}
	}
	return files
}

// WriteReport writes an error report to a new .play file, and returns its path.
func (s *Store) WriteReport(text string) (string, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	var file string
	for n := 1; file == "" || s.has(file); n++ {
		file = fmt.Sprintf("error-reports/%s-%d.play", time.Now().Format(time.DateOnly), n)
	}
	if err := s.shelf.Write(Item{file, []byte(text)}); err != nil {
		return "", diag.At(s.shelf.Place(file), 0, "the report was not written: %v", cause(err))
	}
	return s.shelf.Place(file), nil
}
