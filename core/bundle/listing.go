package bundle

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"sync"
)

// manyFiles is how many make a folder worth sharing among the processors.
const manyFiles = 1000

// Of the files that might be taken on trust, one in sampled is looked at.
const sampled = 32

// A manner says whether a listing may take files on trust, as OpenQuickly describes.
type manner bool

const careful, hasty manner = false, true

// An item is something in a folder, with its name on disk and its name in the game.
type item struct {
	name, key string
	// info is nil for a picture or a sound that is taken on trust.
	info fs.FileInfo
}

// list returns what is in a folder and is not ignored, sorted by name. It is an error if that is over most.
func list(root *os.Root, dir string, most int, how manner) ([]item, error) {
	folder, err := root.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	names, describe, err := namesIn(folder)
	if err != nil {
		return nil, err
	}
	if names = slices.DeleteFunc(names, Ignored); len(names) > most {
		return nil, errTooManyFiles
	}
	slices.Sort(names)
	trusting := how == hasty && len(names) >= manyFiles
	items, errs := make([]item, len(names)), make([]error, len(names))
	var workers sync.WaitGroup
	share := max(manyFiles, len(names)/runtime.GOMAXPROCS(0)+1)
	for first := 0; first < len(names); first += share {
		workers.Go(func() {
			for i := first; i < min(first+share, len(names)); i++ {
				name := path.Join(dir, names[i])
				if trusting && i%sampled > 0 && isMedia(name) {
					items[i] = item{name, tidy(name), nil}
				} else if info, err := describe(names[i]); err == nil {
					items[i] = item{name, tidy(name), info}
				} else if !errors.Is(err, fs.ErrNotExist) {
					errs[i] = err
				}
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(items, func(i item) bool { return i.name == "" }), cmp.Or(errs...)
}

// namesIn leaves the slow part of a listing to describe, which is safe for concurrent use.
func namesIn(folder *os.Root) (names []string, describe func(name string) (fs.FileInfo, error), err error) {
	file, err := folder.Open(".")
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	if runtime.GOOS != "windows" {
		names, err = file.Readdirnames(-1)
		return names, folder.Lstat, err
	}
	// There, the listing tells all, and to ask again is slow.
	entries, err := file.ReadDir(-1)
	byName := make(map[string]fs.DirEntry, len(entries))
	for _, e := range entries {
		names, byName[e.Name()] = append(names, e.Name()), e
	}
	return names, func(name string) (fs.FileInfo, error) { return byName[name].Info() }, err
}
