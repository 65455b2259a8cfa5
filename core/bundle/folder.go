package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tallow/core/diag"
	"tallow/core/internal/lazy"
)

// Small files are read with the listing, so that scripts and maps are seen as of one moment and
// can be compared by content. Large ones, pictures and sounds wait until they are asked for.
const (
	smallFile   = 512 << 10
	smallBudget = 64 << 20
)

var mediaEndings = []string{".png", ".jpg", ".jpeg", ".gif", ".ogg", ".wav", ".mp3", ".flac", ".opus"}

var saveOpening = lazy.Regexp(`^\{\s+"format": \d+,\s+"game": "`)

// A stamp is what the system says of a file without its being read.
type stamp struct {
	size, modified, changed int64
	inode                   uint64
}

// settledBy reports whether the file's times are too old at now for a later write to repeat them.
func (s stamp) settledBy(now time.Time) bool {
	latest, granularity := max(s.modified, s.changed), 50*time.Millisecond
	if latest%int64(time.Millisecond) == 0 {
		granularity = 3 * time.Second // FAT counts in twos.
	}
	return now.Sub(time.Unix(0, latest)) > granularity
}

// OpenFolder opens a folder as Open does, but needs no game.lua in it.
func OpenFolder(dir string) (*Files, error) { return openFolder(dir, true, careful) }

func openFolder(dir string, plain bool, how manner) (*Files, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, diag.At(dir, 0, "%v", cause(err))
	}
	if dir == "." {
		dir = absolute
	}
	return scan(dir, &Files{dir: absolute, plain: plain}, how)
}

// Refresh returns the folder as it is now, with the sorted names of the files that were added,
// removed or given other contents. A large file, a picture or a sound that was never read counts as
// changed if it was written to. A game that is not in a folder returns itself. It is an error if the folder or its
// game.lua is gone; f stays usable.
func (f *Files) Refresh() (next *Files, changed []string, err error) {
	if f.dir == "" {
		return f, nil, nil
	}
	if next, err = scan(f.dir, f, careful); err != nil {
		return nil, nil, err
	}
	for _, name := range next.names {
		if f.entries[name].File != next.entries[name].File {
			changed = append(changed, name)
		}
	}
	for _, name := range f.names {
		if e, ok := next.entries[name]; !ok || e.output {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	return next, changed, nil
}

// RefreshOnly is Refresh for a caller who knows that no file but those named has been touched, and
// takes a time that hardly grows with the game. If any of them is new or gone, it looks at everything.
func (f *Files) RefreshOnly(names []string) (next *Files, changed []string, err error) {
	root, err := os.OpenRoot(f.dir)
	if err != nil || f.linked {
		return f.Refresh()
	}
	defer root.Close()
	next = new(*f)
	next.entries = maps.Clone(f.entries)
	s := scanner{root: root, previous: f, next: next, start: time.Now()}
	for _, name := range names {
		key := tidy(name)
		old, known := f.entries[key]
		info, err := root.Lstat(name)
		if !known || err != nil || !info.Mode().IsRegular() {
			return f.Refresh()
		}
		e := s.regular(name, key, stampOf(info))
		if e.output != old.output {
			return f.Refresh()
		}
		if next.entries[key] = e; e.File != old.File && !e.output {
			changed = append(changed, key)
		}
	}
	slices.Sort(changed)
	return next, changed, nil
}

type scanner struct {
	root           *os.Root
	previous, next *Files
	how            manner
	start          time.Time
	seen           int
	smallBytes     int64
	totalBytes     int64
	// guessedBytes takes each file that is taken on trust to be as large as the one last looked at.
	guessedBytes, lastSize int64
}

func scan(label string, previous *Files, how manner) (*Files, error) {
	root, err := os.OpenRoot(previous.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.At(label, 0, "no such folder or file")
	} else if err != nil {
		return nil, diag.At(label, 0, "%v", cause(err))
	}
	defer root.Close()
	if _, err := root.Lstat(mainFile); !previous.plain && errors.Is(err, fs.ErrNotExist) {
		return nil, noMainFile(label, nearTheTop(root))
	}
	s := scanner{root: root, previous: previous, next: newFiles(previous.dir), how: how, start: time.Now()}
	s.next.plain, s.next.listed, s.next.names = previous.plain, s.start, make([]string, 0, len(previous.names))
	s.next.entries = make(map[string]entry, len(previous.entries))
	if err := s.folder("."); err != nil {
		return nil, diag.At(label, 0, "%v", cause(err))
	}
	if s.guessedBytes > 0 && s.totalBytes+s.guessedBytes > maxTotalSize/2 {
		return scan(label, previous, careful)
	}
	return s.next.finish(label)
}

// nearTheTop lists enough for a hint, without walking a folder that may be somebody's whole home.
func nearTheTop(root *os.Root) (names []string) {
	items, _ := fs.ReadDir(root.FS(), ".")
	for _, item := range items {
		names = append(names, item.Name())
		inner := item.Name() + "/" + mainFile
		if _, err := root.Lstat(inner); err == nil && !Ignored(inner) {
			names = append(names, inner)
		}
	}
	return names
}

func (s *scanner) folder(dir string) error {
	items, err := list(s.root, dir, maxFiles-s.seen, s.how)
	switch {
	case errors.Is(err, errTooManyFiles), err != nil && dir == ".":
		return err
	case errors.Is(err, fs.ErrNotExist):
		return nil // It went while we looked.
	case err != nil:
		return fmt.Errorf("the folder %q cannot be read: %w", dir, cause(err))
	}
	s.seen += len(items)
	s.next.entries = withRoom(s.next.entries, len(items))
	for _, item := range items {
		if item.info == nil {
			s.next.add(item.key, entry{File: &File{name: item.key, open: opener(s.next.dir, item.name)}})
			s.guessedBytes += s.lastSize
			continue
		}
		if !item.info.IsDir() {
			if s.file(item); s.totalBytes > maxTotalSize {
				return errGameTooLarge
			}
			continue
		}
		s.next.folders = append(s.next.folders, item.name)
		if err := s.folder(item.name); err != nil {
			return err
		}
	}
	return nil
}

// withRoom spares a map that is about to be outgrown many times the steps between.
func withRoom(entries map[string]entry, more int) map[string]entry {
	if more < manyFiles || more < 4*len(entries) {
		return entries
	}
	larger := make(map[string]entry, len(entries)+more)
	maps.Copy(larger, entries)
	return larger
}

func (s *scanner) file(item item) {
	name, key, info := item.name, item.key, item.info
	if info.Mode()&fs.ModeSymlink != 0 {
		s.next.linked = true
		var err error
		if info, err = s.root.Stat(name); err != nil {
			if target, err := os.Stat(filepath.Join(s.next.dir, name)); err == nil && target.IsDir() {
				s.next.unlisted[key] = errLinkedFolder
				return
			}
			// It is listed, so that a linked script is refused aloud and not passed over.
			s.next.add(key, entry{File: reuse(s.previous.entries[key].File, &File{name: key, err: errBadLink})})
			s.next.unlisted[key] = errBadLink
			return
		}
	}
	switch {
	case info.IsDir():
		s.next.unlisted[key] = errLinkedFolder
	case !info.Mode().IsRegular():
		s.next.unlisted[key] = errNotAFile
	default:
		e := s.regular(name, key, stampOf(info))
		if s.next.add(key, e); !e.output && info.Size() <= MaxFileSize {
			s.totalBytes, s.lastSize = s.totalBytes+info.Size(), info.Size()
		}
	}
}

// regular takes a file's name on disk and its name in the game.
func (s *scanner) regular(name, key string, now stamp) entry {
	media := isMedia(name)
	small := !media && now.size <= smallFile && s.smallBytes+now.size <= smallBudget
	if small {
		s.smallBytes += now.size
	}
	old, known := s.previous.entries[key]
	if known && old.stamp == (stamp{}) && s.previous.unlisted[key] == nil && now.settledBy(s.previous.listed) {
		old.stamp, old.settled = now, true
	}
	if known && old.stamp == now && (old.settled || !old.kept()) {
		return old
	}
	e := entry{stamp: now, settled: now.settledBy(s.start), File: &File{name: key, size: now.size}}
	if small || known && old.kept() {
		data, err := readOpened(func() (io.ReadCloser, error) { return openRegular(s.root, name) }, now.size)
		e.data, e.err, e.output = slices.Clip(data), err, isOutput(name, data)
		e.File = reuse(old.File, e.File)
		return e
	}
	e.open = opener(s.next.dir, name)
	if !media {
		opening, _ := e.Head(64) // Read reports what is wrong with it.
		e.output = isOutput(name, opening)
	}
	return e
}

func isMedia(name string) bool { return slices.Contains(mediaEndings, strings.ToLower(path.Ext(name))) }

func opener(dir, name string) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		return openRegular(root, name)
	}
}

// reuse returns old if it is known to equal fresh.
func reuse(old, fresh *File) *File {
	if old != nil && old.kept() && bytes.Equal(old.data, fresh.data) && fmt.Sprint(old.err) == fmt.Sprint(fresh.err) {
		return old
	}
	return fresh
}

func isOutput(name string, opening []byte) bool {
	return bytes.HasPrefix(opening, []byte(elfMagic)) ||
		path.Ext(name) != ".lua" && isProgram(opening) ||
		strings.HasSuffix(name, ".json") && saveOpening().Match(opening)
}

// openRegular does not block, even if a pipe has just taken the file's place.
func openRegular(root *os.Root, name string) (io.ReadCloser, error) {
	file, err := root.OpenFile(name, os.O_RDONLY|nonBlocking, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, errNotAFile
	}
	return file, nil
}
