// Bench measures Tallow beside LÖVE and libtcod in one run, and prints the table of docs/performance.md.
// Run it from the root of the checkout, on Linux, with nothing else going on:
//
//	go run ./.ci/bench [-shared DIR] [window] [primitives] [growth] [studio] [painted] [web]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A bench is one run's scratch folder, built program and display.
type bench struct {
	dir, shared, tallow string
	env                 []string
}

func main() {
	shared := flag.String("shared", "../shared", "the folder with peers/love-scene and corpus/movingai")
	flag.Parse()
	if err := run(*shared, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(shared string, only []string) error {
	dir, err := os.MkdirTemp("", "tallow-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // It is only scratch.
	b := &bench{dir: dir, shared: shared, tallow: filepath.Join(dir, "bin", "tallow")}
	if err := b.install(); err != nil {
		return err
	}
	display, stop, err := startDisplay("1280x900x24")
	if err != nil {
		return err
	}
	defer stop()
	b.env = append(os.Environ(), "DISPLAY="+display, "SDL_AUDIODRIVER=dummy", "SDL_RENDER_VSYNC=0",
		"XDG_DATA_HOME="+dir, "XDG_CACHE_HOME="+dir, "XDG_RUNTIME_DIR="+dir)

	fmt.Println("| Work | Tallow | Compared with | Ratio | Target | |\n| --- | --- | --- | --- | --- | --- |")
	var failures []error
	for _, part := range []struct {
		name string
		run  func() error
	}{{"window", b.window}, {"primitives", b.primitives}, {"growth", b.growth}, {"studio", b.studio}, {"painted", b.painted}, {"web", b.web}} {
		if len(only) == 0 || slices.Contains(only, part.name) {
			failures = append(failures, part.run())
		}
	}
	return errors.Join(failures...)
}

// install copies the program into place, as unpacking a release does. Linux keeps a file that the linker
// has just written in larger pieces, and would count several megabytes of unused ones as the program's memory.
func (b *bench) install() error {
	built := filepath.Join(b.dir, "built")
	if _, err := output(".ci/build", "-ldflags", "-s -w", "-o", built, "."); err != nil {
		return err
	}
	_, err := output("install", "-D", built, b.tallow)
	return err
}

// compare prints a row whose target is a ratio; a peer of zero was not measured.
func compare(work, unit string, ours float64, peerName string, peer, target float64) {
	if peer == 0 {
		fmt.Printf("| %s | %s | %s not measured | | %gx | |\n", work, figure(ours, unit), peerName, target)
		return
	}
	fmt.Printf("| %s | %s | %s %s | %.2gx | %gx | %s |\n",
		work, figure(ours, unit), peerName, figure(peer, unit), ours/peer, target, verdict(ours/peer <= target))
}

// limit prints a row whose target is a figure; a negative one is no target.
func limit(work, unit string, ours, target float64, beside string) {
	if target < 0 {
		fmt.Printf("| %s | %s | %s | | | |\n", work, figure(ours, unit), beside)
		return
	}
	fmt.Printf("| %s | %s | %s | | %s | %s |\n", work, figure(ours, unit), beside, figure(target, unit), verdict(ours <= target))
}

func figure(value float64, unit string) string {
	if value >= 100 {
		return strings.TrimSpace(fmt.Sprintf("%.0f %s", value, unit))
	}
	return strings.TrimSpace(fmt.Sprintf("%.3g %s", value, unit))
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func output(program string, args ...string) (string, error) {
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, out)
	}
	return string(out), nil
}

// has reports whether the shared folder has something, and says so if it does not.
func (b *bench) has(name string) (path string, found bool) {
	path = filepath.Join(b.shared, name)
	if _, err := os.Stat(path); err != nil {
		fmt.Fprintln(os.Stderr, "bench: leaving out what needs", path)
		return path, false
	}
	return path, true
}
