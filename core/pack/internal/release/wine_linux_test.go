package release

import (
	"bufio"
	"bytes"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func (d *desk) startDisplay() {
	server := d.command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x960x24")
	pipe, err := server.StdoutPipe()
	must(d.T, err)
	must(d.T, server.Start())
	d.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(pipe).ReadString('\n')
	must(d.T, err)
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(number))
}

// startWine makes a Windows of the desk's own, without the add-ons that wine would offer to fetch.
func (d *desk) startWine() {
	d.env = append(d.env, "WINEPREFIX="+d.path("wine"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=")
	d.Cleanup(func() { _ = d.command("wineserver", "--wait").Run() })
	d.run("wine", "wineboot", "--init")
	library := d.path("wine/drive_c/windows/system32/bcryptprimitives.dll")
	if _, err := os.Stat(library); err != nil {
		source, err := filepath.Abs("testdata/bcryptprimitives.c")
		must(d.T, err)
		d.run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source, "-ladvapi32")
	}
}

func (d *desk) picture(name string) image.Image {
	picture, err := png.Decode(bytes.NewReader(contents(d.T, d.path(name))))
	must(d.T, err)
	return picture
}

// alike allows for the few pixels of a flame, or of the row under the pointer.
func alike(a, b image.Image) bool {
	if a.Bounds() != b.Bounds() {
		return false
	}
	size, different := a.Bounds().Size(), 0
	for i := range size.X * size.Y {
		_, first, _, _ := a.At(i%size.X, i/size.X).RGBA()
		_, second, _, _ := b.At(i%size.X, i/size.X).RGBA()
		if max(first, second)-min(first, second) > 0x1000 {
			different++
		}
	}
	return different < size.X*size.Y/100
}

// awaitPicture waits until the window looks like the named picture. It keeps a screenshot in dist.
func (d *desk) awaitPicture(window, name string, meanwhile func()) {
	d.Helper()
	defer func() {
		must(d.T, os.WriteFile(filepath.Join(dist, "wine-"+name), contents(d.T, d.path("seen.png")), 0o644))
	}()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(300 * time.Millisecond) {
		if d.run("import", "-window", window, "seen.png"); alike(d.picture("seen.png"), d.picture(name)) {
			return
		}
		meanwhile()
	}
	d.Fatalf("the window never looked like %s: see dist/wine-%[1]s", name)
}

func TestWindowsUnderWine(t *testing.T) {
	if dist == "" {
		t.Skip("this is slow: `make test-release` runs it")
	}
	d := newDesk(t)
	d.startDisplay()
	d.startWine()
	d.run("unzip", "-q", filepath.Join(dist, "tallow-windows.zip"))
	d.copyGame("cellar")
	for target, name := range map[string]string{"windows": "cellar.exe", "linux": "cellar.x86_64"} {
		d.tallow("pack", "cellar", "--target", target, "-o", "linux-"+name)
		d.run("wine", "tallow-windows/tallow.exe", "pack", "cellar", "--target", target, "-o", name)
		if !bytes.Equal(contents(t, d.path(name)), contents(t, d.path("linux-"+name))) {
			t.Errorf("the two systems pack %s differently", name)
		}
	}
	input := d.winningInput("cellar")
	d.expect(d.finish(d.command("wine", "cellar.exe", "--text", "--saves", "first"), input), "THE END: treasure")

	// The window takes over from a save at the last guess. It must draw what Linux draws.
	opening := input[:strings.LastIndex(input, " ember")]
	d.finish(d.command("wine", "cellar.exe", "--text", "--saves", "saves"), opening)
	must(t, os.WriteFile(d.path("board.play"), []byte(strings.ReplaceAll(">"+opening, "\n ", "\n> ")), 0o644))
	d.tallow("shot", "cellar", "--play", "board.play", "-o", "board.png")
	d.tallow("shot", "cellar", "--play", "cellar/tests/win.play", "-o", "ending.png")
	must(t, os.RemoveAll(d.path("cellar")))
	game := d.command("wine", "cellar.exe", "--saves", "saves")
	must(t, game.Start())
	d.Cleanup(func() { stop(game) })
	window := strings.Fields(d.run("timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--name", "The Cellar"))[0]
	d.run("xdotool", "windowfocus", "--sync", window)
	press := func() { d.run("xdotool", "key", "Return") }
	d.awaitPicture(window, "board.png", press)
	d.run("xdotool", "type", "--delay", "100", "ember")
	press()
	d.awaitPicture(window, "ending.png", func() {})
}

func stop(command *exec.Cmd) {
	_ = command.Process.Kill()
	_ = command.Wait()
}
