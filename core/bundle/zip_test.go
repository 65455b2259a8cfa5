package bundle

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	if os.Getenv("BUNDLE_TEST_PLAYER") == "" {
		os.Exit(m.Run())
	}
	switch files, err := Attached(); {
	case err != nil:
		fmt.Print(err)
	case files == nil:
		fmt.Print("plain")
	default:
		fmt.Print(files.Names())
	}
}

// declaring returns a zip whose members claim the given sizes, and hold ten bytes each.
func declaring(t *testing.T, sizes ...uint64) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i, size := range sizes {
		name := strings.Repeat("x", i) + "game.lua"
		w, err := archive.CreateRaw(&zip.FileHeader{Name: name, CompressedSize64: 10, UncompressedSize64: size})
		must(t, err)
		_, err = w.Write(make([]byte, 10))
		must(t, err)
	}
	must(t, archive.Close())
	return out.Bytes()
}

func TestBadZipsAreRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		`the zip holds "../a.lua", a path that leads outside the game`:    zipped(t, "game.lua", "", `..\a.lua`, ""),
		`the zip holds "a/../b.lua", a path that leads outside the game`:  zipped(t, "game.lua", "", "a/../b.lua", ""),
		`the zip holds "/a.lua", a path that leads outside the game`:      zipped(t, "game.lua", "", "/a.lua", ""),
		`the zip holds "game.lua" twice`:                                  zipped(t, "game.lua", "", "./game.lua", ""),
		`"game.lua" unpacks to more than the limit of 64 MB for one file`: declaring(t, 1<<62),
		"the game's files come to more than the limit of 4 GB":            declaring(t, slices.Repeat([]uint64{MaxFileSize}, 65)...),
	} {
		_, err := openZipBytes(data)
		wantError(t, err, "g.zip: "+want)
	}
	files, err := openZipBytes(declaring(t, 3))
	must(t, err)
	_, err = files.Read("game.lua")
	wantError(t, err, "game.lua: the file is damaged in the zip")
}

func TestZipNamesInTheDOSCodePage(t *testing.T) {
	files, err := openZipBytes(zipped(t, "game.lua", "", "caf\x82.lua", ""))
	must(t, err)
	wantNames(t, files.Names(), "café.lua", "game.lua")
}

func TestAPackedGameKnowsWhatItIs(t *testing.T) {
	self, err := os.Executable()
	must(t, err)
	player, err := os.ReadFile(self)
	must(t, err)
	if n := bytes.Count(player, mark[:tagSize]); n != 1 {
		t.Fatalf("the player holds the tag %d times", n)
	}
	packed, err := Attach(player, zipped(t, "game.lua", "main"))
	must(t, err)
	flipped := slices.Clone(packed)
	flipped[len(player)+40] ^= 1
	for name, c := range map[string]struct {
		program []byte
		want    string
	}{
		"plain":   {player, "plain"},
		"packed":  {packed, "[game.lua]"},
		"signed":  {slices.Concat(packed, make([]byte, 100_000)), "[game.lua]"},
		"cut":     {packed[:len(packed)-1], "the packed game is damaged: it is cut short"},
		"bare":    {packed[:len(player)], "the packed game is damaged: it is cut short"},
		"flipped": {flipped, "the packed game is damaged"},
	} {
		path := filepath.Join(t.TempDir(), name)
		must(t, os.WriteFile(path, c.program, 0o755))
		command := exec.Command(path)
		command.Env = append(os.Environ(), "BUNDLE_TEST_PLAYER=1")
		out, err := command.Output()
		must(t, err)
		if got := strings.TrimPrefix(string(out), path+": "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if _, err := Open(path); (err == nil) != (c.want == "[game.lua]") {
			t.Errorf("Open of %s: %v", name, err)
		}
	}
	_, err = Attach(packed, nil)
	wantError(t, err, "this is a packed game, not a plain player")
}

func FuzzZip(f *testing.F) {
	f.Add(zipped(f, sample...))
	f.Add(zipped(f, "top/game.lua", "x"))
	f.Fuzz(func(t *testing.T, data []byte) {
		files, err := openZipBytes(data)
		if err != nil {
			return
		}
		for _, name := range files.Names() {
			if data, _ := files.Read(name); leadsOutside(name) || len(data) > MaxFileSize {
				t.Errorf("%q, of %d bytes, was let in", name, len(data))
			}
		}
	})
}
