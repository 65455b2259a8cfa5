package bundle

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

var sample = []string{
	"game.lua", "main", "rooms/hall.lua", "hall", "art/Door.png", "door", "cafe\u0301.lua", "accent",
	".git/config", "", "rooms/.hall.lua.swp", "", "game.lua~", "", "#game.lua#", "", "Thumbs.db", "", "old.zip", "",
	"game.lua.orig", "", "__MACOSX/._game.lua", "",
}

func TestEverySourceReadsAlike(t *testing.T) {
	dir := write(t, t.TempDir(), sample...)
	inFolder := func(prefix, slash string) string {
		pairs := []string{"__MACOSX/._top", "", ".DS_Store", ""}
		for i := 0; i < len(sample); i += 2 {
			pairs = append(pairs, strings.ReplaceAll(prefix+sample[i], "/", slash), sample[i+1])
		}
		return string(zipped(t, pairs...))
	}
	t.Chdir(write(t, t.TempDir(), "flat.zip", inFolder("./", "/"), "top.zip", inFolder("My Game/", "/"), "dos", inFolder("g/", `\`)))
	embedded, err := FromFS(os.DirFS(dir))
	must(t, err)
	for source, files := range map[string]*Files{
		"folder": open(t, dir), "game.lua": open(t, filepath.Join(dir, "game.lua")), "fs": embedded,
		"zip": open(t, "flat.zip"), "top folder": open(t, "top.zip"), "backslashes": open(t, "dos"),
	} {
		t.Run(source, func(t *testing.T) {
			wantNames(t, files.Names(), "art/Door.png", "café.lua", "game.lua", "rooms/hall.lua")
			for name, want := range map[string]string{"./game.lua": "main", "rooms/../art/Door.png": "door", "café.lua": "accent"} {
				if got := read(t, files, name); got != want {
					t.Errorf("%s holds %q, want %q", name, got, want)
				}
			}
			const outside = "the path leads outside the game's folder\n" +
				"  hint: copy the file into the game, and name it from the folder that holds game.lua"
			for name, want := range map[string]string{
				"art/door.png":   "the letter case differs from the file's name, which only some systems allow\n  hint: write \"art/Door.png\"",
				`art\Door.png`:   "a path takes forward slashes on every system\n  hint: write \"art/Door.png\"",
				"rooms/hal.lua":  "no such file in the game\n  hint: did you mean \"rooms/hall.lua\"?",
				"Door.png":       "no such file in the game\n  hint: did you mean \"art/Door.png\"?",
				"elephant":       "no such file in the game",
				"rooms":          "this is a folder, not a file",
				".git/config":    "dot files, backups, logs, archives and programs are not part of a game",
				"rooms/../../up": outside, "/top.png": outside, `C:\art\a.png`: outside,
			} {
				_, err := files.Read(name)
				wantError(t, err, name+": "+want)
			}
		})
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	t.Chdir(write(t, t.TempDir(), "cellar/game.lua", "", "cellar/vault.lua", "", "caps/Game.lua", "", "deep/in/game.lua", "",
		"none/a.txt", "", "cut.zip", string(zipped(t, "game.lua", "x")[:40])))
	for path, want := range map[string]string{
		"celar":            "no such folder or file\n  hint: did you mean \"cellar\"?",
		"none":             "there is no game.lua here\n  hint: `tallow new DIR` starts a game",
		"caps":             "there is no game.lua here\n  hint: rename \"Game.lua\" to \"game.lua\"",
		"deep":             "there is no game.lua here\n  hint: there is one in \"in\"",
		"cellar/vault.lua": "this is not a game\n  hint: name a game's folder, its game.lua or a zip",
		"cut.zip":          "the zip is damaged or cut short\n  hint: download or make it again",
	} {
		_, err := Open(path)
		wantError(t, err, path+": "+want)
	}
}

func TestAPlainFolderNeedsNoMainFile(t *testing.T) {
	dir := t.TempDir()
	files, err := OpenFolder(dir)
	must(t, err)
	write(t, dir, "verbs.lua", "")
	_, changed, err := files.Refresh()
	must(t, err)
	wantNames(t, changed, "verbs.lua")
}

func TestEarlierOutputIsLeftOut(t *testing.T) {
	dir := write(t, t.TempDir(), "game.lua", "", "data.json", `{"format": 2}`, "out/cellar", elfMagic+strings.Repeat("x", smallFile),
		"saves/one.json", "{\n  \"format\": 1,\n  \"game\": \"cellar\"}", "saves/one.json.bak", "", "Cellar.EXE", "")
	wantNames(t, open(t, dir).Names(), "data.json", "game.lua")
}

func TestRefreshComparesContents(t *testing.T) {
	large := strings.Repeat("x", smallFile+1)
	dir := write(t, t.TempDir(), "game.lua", "one", "same.lua", "same", "gone.lua", "", "a.ogg", large, "b.ogg", large)
	before := open(t, dir)
	read(t, before, "a.ogg")
	info, err := os.Stat(filepath.Join(dir, "game.lua"))
	must(t, err)
	write(t, dir, "game.lua", "two", "same.lua", "same", "new/room.lua", "", "a.ogg", large)
	must(t, os.Chtimes(filepath.Join(dir, "game.lua"), time.Time{}, info.ModTime()))
	must(t, os.Remove(filepath.Join(dir, "gone.lua")))

	after, changed, err := before.Refresh()
	must(t, err)
	wantNames(t, changed, "game.lua", "gone.lua", "new/room.lua")
	if read(t, before, "game.lua") != "one" || read(t, after, "game.lua") != "two" {
		t.Error("each snapshot should keep its own game.lua")
	}
	for _, name := range []string{"same.lua", "a.ogg", "b.ogg"} {
		first, _ := before.Read(name)
		second, _ := after.Read(name)
		if &first[0] != &second[0] {
			t.Errorf("%s is unchanged but has a new slice", name)
		}
	}
	write(t, dir, "b.ogg", large[1:]+"y")
	_, changed, err = after.Refresh()
	must(t, err)
	wantNames(t, changed, "b.ogg")
}

func TestRefreshSeesWritesWithinOneClockTick(t *testing.T) {
	dir := write(t, t.TempDir(), "game.lua", "start")
	files := open(t, dir)
	for i := range 300 {
		text := fmt.Sprintf("%05d", i)
		write(t, dir, "game.lua", text)
		next, changed, err := files.Refresh()
		must(t, err)
		if files = next; len(changed) != 1 || read(t, files, "game.lua") != text {
			t.Fatalf("write %d was missed", i)
		}
	}
}

func TestConcurrentReadsShareOneSlice(t *testing.T) {
	files := open(t, write(t, t.TempDir(), "game.lua", strings.Repeat("x", smallFile+1)))
	var group sync.WaitGroup
	var results [8][]byte
	for i := range results {
		group.Go(func() { results[i], _ = files.Read("game.lua") })
	}
	group.Wait()
	for _, data := range results {
		if &data[0] != &results[0][0] {
			t.Fatal("two reads gave different slices")
		}
	}
}

func TestAHugeFileIsRefusedOnlyWhenRead(t *testing.T) {
	dir := write(t, t.TempDir(), "game.lua", "", "huge.psd", "")
	must(t, os.Truncate(filepath.Join(dir, "huge.psd"), MaxFileSize+1))
	_, err := open(t, dir).Read("huge.psd")
	wantError(t, err, "huge.psd: the file is larger than the limit of 64 MB")
}

func BenchmarkRefresh2000Files(b *testing.B) {
	dir := write(b, b.TempDir(), "game.lua", "")
	for i := range 2000 {
		write(b, dir, fmt.Sprintf("rooms/%d/%d.lua", i/100, i), strings.Repeat("x", 2000))
	}
	files := open(b, dir)
	for name, e := range files.entries {
		e.settled = true // as it would be in a moment; a file that was only just written is read again
		files.entries[name] = e
	}
	for b.Loop() {
		_, _, err := files.Refresh()
		must(b, err)
	}
}

func TestAFileIsReadOnlyWhenWantedAndNotKept(t *testing.T) {
	dir := write(t, t.TempDir(), "game.lua", "", "voice/a.ogg", "first", "voice/b.ogg", "other", "voices.png", "")
	before := open(t, dir)
	wantNames(t, before.Under("voice"), "voice/a.ogg", "voice/b.ogg")
	file, err := before.File("voice/a.ogg")
	must(t, err)
	head, _ := file.Head(2)
	var copied strings.Builder
	must(t, file.CopyTo(&copied))
	if data, _ := file.Fetch(); string(data) != "first" || string(head) != "fi" || copied.String() != "first" || file.kept() {
		t.Errorf("got %q, %q and %q; kept: %v", data, head, copied.String(), file.kept())
	}

	write(t, dir, "voice/b.ogg", "longer")
	after, _, err := before.Refresh()
	must(t, err)
	other, _ := after.File("voice/b.ogg")
	if compared := after.Since(before); compared.Edited(file) || !compared.Edited(other) || after.Edited(other) {
		t.Error("only b.ogg is edited, and only in a comparison")
	}
	must(t, os.Remove(filepath.Join(dir, "voice/a.ogg")))
	_, err = file.Fetch()
	wantError(t, err, "voice/a.ogg: no such file or directory")
}

func TestAGamePastTheLimitIsRefusedOnce(t *testing.T) {
	dir := write(t, t.TempDir(), "game.lua", "")
	for i := range maxTotalSize/MaxFileSize + 1 {
		if i == maxTotalSize/MaxFileSize {
			open(t, dir)
		}
		name := fmt.Sprint(i, ".ogg")
		must(t, os.Truncate(filepath.Join(write(t, dir, name, ""), name), MaxFileSize)) // It takes no room on disk.
	}
	_, err := Open(dir)
	wantError(t, err, dir+": the game's files come to more than the limit of 4 GB")
}

func TestRefreshOnlyLooksAtTheNamedFilesUnlessOneIsNewOrGone(t *testing.T) {
	dir := write(t, t.TempDir(), "game.lua", "one", "a.lua", "one", "same.lua", "")
	before := open(t, dir)
	write(t, dir, "game.lua", "two", "a.lua", "two", "new.lua", "")
	after, changed, err := before.RefreshOnly([]string{"same.lua", "game.lua"})
	must(t, err)
	if wantNames(t, changed, "game.lua"); read(t, after, "game.lua") != "two" || read(t, before, "game.lua") != "one" {
		t.Error("each snapshot should keep its own game.lua")
	}
	_, changed, err = after.RefreshOnly([]string{"new.lua"})
	must(t, err)
	wantNames(t, changed, "a.lua", "new.lua")
}
