package bundle

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestALargeFolderIsListedWhole(t *testing.T) {
	dir, want := t.TempDir(), []string{}
	write := func(name string, size int) {
		if err := os.WriteFile(filepath.Join(dir, name), make([]byte, size), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 2*manyFiles + 1 {
		want = append(want, fmt.Sprintf("%04d.ogg", i))
		write(want[i], i%7)
	}
	write("ignored.bak", 0)
	files, err := OpenFolder(dir)
	if err != nil || !slices.Equal(files.Names(), want) {
		t.Fatalf("it is not listed as it is: %v", err)
	}
	for i, name := range want {
		if file, err := files.File(name); err != nil || file.Size() != int64(i%7) {
			t.Fatalf("%s has another's size: %v", name, err)
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	if _, err := list(root, ".", len(want)-1, careful); !errors.Is(err, errTooManyFiles) {
		t.Errorf("one file too many gave %v", err)
	}
}

func TestWhatIsTakenOnTrustIsLookedAtByARefresh(t *testing.T) {
	var pairs []string
	for i := range manyFiles {
		pairs = append(pairs, fmt.Sprintf("voice/%d.ogg", i), "old")
	}
	dir := write(t, t.TempDir(), append(pairs, "game.lua", "", "voice/notes.txt", "notes")...)
	files, err := OpenQuickly(dir)
	must(t, err)
	if !slices.Equal(files.Names(), open(t, dir).Names()) || read(t, files, "voice/1.ogg") != "old" || read(t, files, "voice/notes.txt") != "notes" {
		t.Fatal("it is not the game that Open gives")
	}
	files.listed = files.listed.Add(time.Hour) // as if all had been there long before
	write(t, dir, "voice/2.ogg", "new")
	must(t, os.Chtimes(filepath.Join(dir, "voice/2.ogg"), time.Time{}, files.listed.Add(time.Second)))
	next, changed, err := files.Refresh()
	must(t, err)
	wantNames(t, changed, "voice/2.ogg")
	write(t, dir, "voice/3.ogg", "newer")
	_, changed, err = next.Refresh()
	must(t, err)
	wantNames(t, changed, "voice/3.ogg")
}

func TestAGameOfManyFilesThatIsTooLargeIsRefusedEvenQuickly(t *testing.T) {
	dir := write(t, t.TempDir(), "game.lua", "")
	for i := range manyFiles {
		name := filepath.Join(write(t, dir, fmt.Sprint(i, ".ogg"), ""), fmt.Sprint(i, ".ogg"))
		must(t, os.Truncate(name, maxTotalSize/manyFiles+1))
	}
	_, err := OpenQuickly(dir)
	wantError(t, err, dir+": "+errGameTooLarge.Error())
}
