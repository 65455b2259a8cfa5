package pack

import (
	"archive/zip"
	"bytes"
	"debug/pe"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"tallow/core/bundle"
	"tallow/core/diag"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sampleGame(t *testing.T, when time.Time) Game {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{
		"game.lua", "art/a.png", "fonts/OFL.txt", "noticeboard.txt", "tests/win.play", "tests/old.json", "bug.play", "lang/pseudo.po", ".luarc.json", "game.lua~",
	} {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte("text of "+name), 0o644))
		must(t, os.Chtimes(path, when, when))
	}
	return Game{Files: shipped(t, dir), Source: dir, ID: "../cellar", Title: "The Café", Version: 1.25}
}

func shipped(t *testing.T, dir string) *bundle.Files {
	t.Helper()
	files, err := bundle.Open(dir)
	must(t, err)
	files, err = Shipped(files)
	must(t, err)
	return files
}

func packForLinux(t *testing.T, g Game) []byte {
	t.Helper()
	player, err := FindPlayer(os.Args[0], Linux)
	must(t, err)
	packed, err := g.Executable(Linux, player)
	must(t, err)
	return packed
}

func TestAPackHoldsTheGameAloneAndIsRepeatable(t *testing.T) {
	g := sampleGame(t, time.Now())
	packed, out := packForLinux(t, g), filepath.Join(g.Source, "out", "cellar")
	must(t, g.Write(out, packed))
	files, err := bundle.Open(out)
	must(t, err)
	if want := []string{"art/a.png", "fonts/OFL.txt", "game.lua", "noticeboard.txt"}; !slices.Equal(files.Names(), want) {
		t.Errorf("packed %q, want %q", files.Names(), want)
	}
	if info, _ := os.Stat(out); info.Mode()&0o100 == 0 {
		t.Errorf("the mode is %v", info.Mode())
	}
	if !bytes.Equal(packed, packForLinux(t, sampleGame(t, time.Unix(1e9, 0)))) {
		t.Error("the same game in another folder, with other times, gave other bytes")
	}
	g.Files = shipped(t, g.Source)
	if !bytes.Equal(packed, packForLinux(t, g)) {
		t.Error("earlier output changed the pack")
	}
	must(t, g.Write(out, packed))
}

func TestZipKeepsTheExecutableBitAndTheNotices(t *testing.T) {
	g := sampleGame(t, time.Now())
	data, err := g.Zip(Linux, []byte("program"))
	must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	if f := archive.File; len(f) != 2 || f[0].Name != "cellar" || f[0].Mode() != 0o755 || f[1].Name != "LICENSES.txt" {
		t.Errorf("got %+v", f)
	}
	if got := Notices(g.Files); !strings.HasPrefix(got, "======== fonts/OFL.txt\n\ntext of fonts/OFL.txt\n\n======== Go\n") {
		t.Errorf("the notices start %.100q", got)
	}
}

func TestWriteSparesSourcesAndPlayers(t *testing.T) {
	g := sampleGame(t, time.Now())
	for path, want := range map[string]string{
		filepath.Join(g.Source, "game.lua"):      "this is one of the game's own files",
		filepath.Join(g.Source, "bug.play"):      "this is one of the game's own files",
		filepath.Join(g.Source, "art"):           "this is a folder or a device, not a file",
		filepath.Join(g.Source, "game.lua", "x"): "the game was not written: not a directory",
		os.Args[0]:                               "this is part of Tallow itself",
	} {
		if err := g.Write(path, []byte("x")); err == nil || err.Error() != path+": "+want {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestAMissingOrBrokenPlayerSaysHowToGetOne(t *testing.T) {
	self := filepath.Join(t.TempDir(), "tallow")
	path := playerPath(self, Windows)
	_, err := FindPlayer(self, Windows)
	if want := "packing for windows needs the player " + path + ", which is missing\n  hint: " + whereToGetPlayers; diag.Detail(err) != want {
		t.Errorf("got %q, want %q", diag.Detail(err), want)
	}
	must(t, os.WriteFile(path, []byte("MZ"), 0o755))
	_, err = FindPlayer(self, Windows)
	if want := path + ": this is not a whole program for windows\n  hint: " + whereToGetPlayers; diag.Detail(err) != want {
		t.Errorf("got %q, want %q", diag.Detail(err), want)
	}
}

func TestWindowsGetsIconTitleVersionAndNoConsole(t *testing.T) {
	self := filepath.Join(t.TempDir(), "tallow")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", playerPath(self, Windows), "./testdata/player")
	build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	player, err := FindPlayer(self, Windows)
	must(t, err)
	g := sampleGame(t, time.Now())
	g.Icon = image.NewNRGBA(image.Rect(0, 0, 16, 24))
	packed, err := g.Executable(Windows, player)
	must(t, err)
	if again, _ := g.Executable(Windows, player); !bytes.Equal(packed, again) {
		t.Error("packing twice gave different bytes")
	}
	file, err := pe.NewFile(bytes.NewReader(packed))
	must(t, err)
	if got := file.OptionalHeader.(*pe.OptionalHeader64).Subsystem; got != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Errorf("the subsystem is %d", got)
	}
	resources, err := winres.LoadFromEXE(bytes.NewReader(packed))
	must(t, err)
	_, err = resources.GetIcon(winres.ID(1))
	must(t, err)
	info, err := version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault))
	must(t, err)
	if table := info.Table().GetMainTranslation(); table[version.ProductName] != g.Title || info.FileVersion != [4]uint16{1, 25} {
		t.Errorf("got %v, version %v", table, info.FileVersion)
	}
	must(t, g.Write(self+".exe", packed))
	_, err = bundle.Open(self + ".exe")
	must(t, err)
}

func TestIconsStayCrisp(t *testing.T) {
	red := color.NRGBA{R: 255, A: 255}
	icon := image.NewNRGBA(image.Rect(16, 0, 32, 24))
	icon.Set(16, 0, red)
	large := iconImages(icon)[0] // Ten times the size, centred in 256.
	if large.At(48, 8) != red || large.At(57, 17) != red || large.At(58, 17) != (color.NRGBA{}) {
		t.Error("the first pixel is not a sharp square of 10")
	}
}

func TestEverythingLinkedHasItsNotice(t *testing.T) {
	wanted := []string{"Go", "The Go fonts", "SDL 2.0.12"}
	for _, target := range []Target{Linux, Windows} {
		list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", "tallow/...")
		list.Env = append(os.Environ(), "GOOS="+string(target), "CGO_ENABLED=1")
		out, err := list.Output()
		must(t, err)
		wanted = append(wanted, strings.Fields(string(out))...)
	}
	if !slices.Contains(wanted, "github.com/tc-hib/winres") {
		t.Fatalf("the modules were not listed: %q", wanted)
	}
	slices.Sort(wanted)
	for _, name := range slices.Compact(wanted) {
		if !strings.Contains(Notices(nil), "======== "+name+"\n") {
			t.Errorf("%s has no notice: run `make notices`", name)
		}
	}
}

func TestStreamingGivesTheSameBytes(t *testing.T) {
	g := sampleGame(t, time.Now())
	// It is past the size up to which a packed game is checked whole.
	must(t, os.WriteFile(filepath.Join(g.Source, "long.ogg"), make([]byte, 17<<20), 0o644))
	g.Files = shipped(t, g.Source)
	player, err := FindPlayer(os.Args[0], Linux)
	must(t, err)
	packed, dir := packForLinux(t, g), t.TempDir()
	zipped, err := g.Zip(Linux, packed)
	must(t, err)
	for name, want := range map[string][]byte{"game": packed, "game.zip": zipped} {
		var parts []float64
		size, err := g.WriteFile(Order{
			Path: filepath.Join(dir, name), Target: Linux, Player: player, Zipped: name != "game",
			Progress: func(done float64) { parts = append(parts, done) },
		})
		must(t, err)
		if got, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(got, want) || size != int64(len(want)) {
			t.Errorf("%s has %d bytes, and was said to have %d; want %d", name, len(got), size, len(want))
		}
		if !slices.IsSorted(parts) || parts[0] > 0.1 || parts[len(parts)-1] != 1 {
			t.Errorf("the progress of %s went from %v to %v", name, parts[0], parts[len(parts)-1])
		}
	}
	if left, _ := os.ReadDir(dir); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}

	packed[len(packed)-1<<20]++
	must(t, os.WriteFile(filepath.Join(dir, "game"), packed, 0o755))
	files, err := bundle.Open(filepath.Join(dir, "game"))
	must(t, err)
	if _, err := files.Read("long.ogg"); err == nil || err.Error() != "long.ogg: the file is damaged in the zip" {
		t.Errorf("a damaged file gave %v", err)
	}
	must(t, os.Truncate(filepath.Join(dir, "game"), int64(len(packed)-1)))
	if _, err := bundle.Open(filepath.Join(dir, "game")); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("a game cut short gave %v", err)
	}
}
