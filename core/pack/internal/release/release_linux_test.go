// Package release tries Tallow as it is shipped. With TALLOW_DIST naming the folder that `make dist`
// wrote, it tries those archives, on glibc 2.17 and under wine. Otherwise it tries this checkout's build.
package release

import (
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	checkout    = "../../../.."
	largestPack = 25_000_000
)

var dist = os.Getenv("TALLOW_DIST")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// A desk is a folder outside the checkout, with Tallow for Linux unpacked in it.
type desk struct {
	*testing.T
	dir string
	env []string
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	d := &desk{T: t, dir: t.TempDir()}
	d.env = []string{"XDG_DATA_HOME=" + d.path("data"), "DISPLAY="}
	if dist != "" {
		d.run("tar", "xzf", filepath.Join(dist, "tallow-linux.tar.gz"))
		return d
	}
	for name, tags := range map[string]string{"tallow": "static", "tallow-player-linux": "static,player"} {
		build := d.command("go", "build", "-tags", tags, "-ldflags=-s -w", "-o", d.path("tallow-linux/"+name), ".")
		build.Dir = checkout
		d.finish(build, "")
	}
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d *desk) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	d.Cleanup(cancel)
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = d.dir, append(os.Environ(), d.env...)
	return command
}

func (d *desk) finish(command *exec.Cmd, input string) string {
	d.Helper()
	command.Stdin = strings.NewReader(input)
	out, err := command.CombinedOutput()
	if err != nil {
		d.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

func (d *desk) run(program string, args ...string) string {
	d.Helper()
	return d.finish(d.command(program, args...), "")
}

func (d *desk) tallow(args ...string) string {
	d.Helper()
	return d.run("tallow-linux/tallow", args...)
}

func (d *desk) expect(output, want string) {
	d.Helper()
	if !strings.Contains(output, want) {
		d.Fatalf("%q is not in:\n%s", want, output)
	}
}

func (d *desk) copyGame(name string) {
	must(d.T, os.CopyFS(d.path(name), os.DirFS(filepath.Join(checkout, "games", name))))
}

// winningInput returns what a player types in a game's walkthrough.
func (d *desk) winningInput(game string) string {
	var input strings.Builder
	for line := range strings.Lines(string(contents(d.T, d.path(game+"/tests/win.play")))) {
		if command, ok := strings.CutPrefix(line, ">"); ok {
			input.WriteString(command)
		}
	}
	return input.String()
}

// furnish puts the C library, and nothing else, in a folder that is to be a root.
func (d *desk) furnish(root string) {
	from := "/lib/x86_64-linux-gnu"
	if dist != "" {
		from = filepath.Join(os.Getenv("TALLOW_CACHE"), "sysroot/x86_64-conda-linux-gnu/sysroot/lib64")
		_, err := os.Stat(filepath.Join(from, "libc-2.17.so"))
		must(d.T, err)
	} else if _, err := os.Stat(from); err != nil {
		d.Skip("the C library is not where Debian keeps it")
	}
	must(d.T, os.MkdirAll(filepath.Join(root, "lib64"), 0o755))
	for _, name := range append(slices.Clone(cLibrary), "ld-linux-x86-64.so.2") {
		must(d.T, os.WriteFile(filepath.Join(root, "lib64", name), contents(d.T, filepath.Join(from, name)), 0o755))
	}
}

// Before version 2.34, glibc kept threads and loading in files of their own.
var cLibrary = []string{"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0"}

// inRoot runs a program that can see nothing outside root.
func (d *desk) inRoot(root, input, program string, args ...string) string {
	d.Helper()
	confined := func(args ...string) *exec.Cmd {
		command := d.command(program, args...)
		command.Dir, command.Env = "/", []string{"LD_LIBRARY_PATH=/lib64", "HOME=/"}
		command.SysProcAttr = &syscall.SysProcAttr{Chroot: root}
		if os.Getuid() != 0 {
			command.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
			command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		}
		return command
	}
	if err := confined("--help").Run(); errors.Is(err, os.ErrPermission) || errors.Is(err, syscall.ENOSPC) {
		d.Skip("this system does not let a test change its root:", err)
	}
	return d.finish(confined(args...), input)
}

func TestANewGamePacksAndPlaysWithOnlyTheCLibrary(t *testing.T) {
	d := newDesk(t)
	d.tallow("new", "mine")
	input := d.winningInput("mine")
	d.tallow("pack", "mine", "-o", "root/game")
	d.tallow("pack", "mine", "-o", "again")
	must(t, os.RemoveAll(d.path("mine")))
	if !bytes.Equal(contents(t, d.path("root/game")), contents(t, d.path("again"))) {
		t.Error("packing twice gave different bytes")
	}
	d.expect(d.finish(d.command("root/game", "--text"), input), "THE END")
	d.expect(d.run("root/game", "--licenses"), "======== SDL 2.0.12")
	program, err := elf.Open(d.path("root/game"))
	must(t, err)
	defer program.Close()
	needed, err := program.ImportedLibraries()
	must(t, err)
	if extra := slices.DeleteFunc(needed, func(name string) bool { return slices.Contains(cLibrary, name) }); len(extra) > 0 {
		t.Errorf("the game needs %q", extra)
	}

	root := d.path("root")
	d.furnish(root)
	d.expect(d.inRoot(root, input, "/game", "--text"), "THE END")
	// A picture goes through SDL, so this shows that SDL works there too.
	must(t, os.Mkdir(d.path("root/tmp"), 0o755))
	must(t, os.Link(d.path("tallow-linux/tallow"), d.path("root/tallow")))
	d.inRoot(root, "", "/tallow", "shot", "/game", "-o", "/inside.png")
	d.tallow("shot", "again", "-o", "outside.png")
	if !bytes.Equal(contents(t, d.path("root/inside.png")), contents(t, d.path("outside.png"))) {
		t.Error("the game is drawn differently there")
	}
}

func TestTheDemoPacksUnder25MB(t *testing.T) {
	d := newDesk(t)
	d.copyGame("castle")
	outputs := []string{"demo"}
	if dist != "" {
		outputs = append(outputs, "demo.exe")
	}
	for _, output := range outputs {
		t.Log(d.tallow("pack", "castle", "-o", output))
		if size := len(contents(t, d.path(output))); size >= largestPack {
			t.Errorf("%s has %d bytes", output, size)
		}
	}
}
