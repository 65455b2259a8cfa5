package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"
	"go.uber.org/goleak"

	"tallow/core/bundle"
	"tallow/core/play"
	"tallow/core/session"
	"tallow/render/text"
	"tallow/render/window"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tallow": main}) }

// TestCommands runs the commands from outside, as a user does. In a script, $GAMES is the folder
// of the shipped games, and `status N ARGS` runs tallow and expects that exit status.
func TestCommands(t *testing.T) {
	games, err := filepath.Abs("games")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "render/cli/testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GAMES", games)
			env.Setenv("CELLAR", filepath.Join(games, "cellar"))
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, ".data"))
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("tallow", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func TestImportsRunOneWay(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	// Each of these may be imported only from under the paths listed for it.
	allowed := map[string][]string{
		"github.com/yuin/gopher-lua": {"tallow/luabind"},
		"github.com/veandco/go-sdl2": {"tallow/render/window"},
		"tallow/luabind":             {"tallow/luabind"},
		"tallow/render":              {"tallow/render"},
		"tallow/scripts":             {"tallow/luabind", "tallow/render/cli", "tallow/scripts", "tallow/docs"},
		"tallow/games":               {"tallow/games"},
	}
	checked := 0
	for line := range strings.Lines(string(listing)) {
		names := strings.Fields(line)
		for _, imported := range names[1:] {
			for guarded, importers := range allowed {
				if !strings.HasPrefix(imported, guarded) || names[0] == "tallow" && strings.HasPrefix(guarded, "tallow/") {
					continue
				}
				checked++
				if !slices.ContainsFunc(importers, func(p string) bool { return strings.HasPrefix(names[0], p) }) {
					t.Errorf("%s imports %s", names[0], imported)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no import was checked")
	}
}

// Each reload makes new sprites, and so new textures for what the hero carries.
func TestReloadsInAWindowLeakNothing(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	t.Setenv("SDL_AUDIODRIVER", "dummy")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	version := func(n int) *bundle.Files {
		files, err := bundle.FromFS(fstest.MapFS{"game.lua": {Data: fmt.Appendf(nil, `sprite "dot" { "y%s" } item "dot" {}
			room "r" { map = "@", on_enter = function() gain "dot"; play_sound "click"; say "Line %d." end }`, strings.Repeat("r", n%7), n)}})
		must(err)
		return files
	}
	load := func(files, library *bundle.Files) (session.Game, error) { return engine().Load(files, library, nil) }
	w, err := window.Open(window.Options{Renderer: window.RendererSoftware})
	must(err)
	game, err := load(version(0), nil)
	must(err)
	played, err := session.Open(session.Config{Files: version(0), Load: load, Saves: t.TempDir()}, game)
	must(err)
	player, counts := play.New(played, play.Config{Measurer: text.New()}), map[int]int{}
	for n := 1; n <= 200; n++ {
		player.Reload(session.Edit{Files: version(n)})
		must(cmp.Or(played.Broken, w.Step(player, 1)))
		counts[n] = window.Textures()
	}
	played.Close()
	if w.Close(); counts[1] == 0 || counts[200] > counts[150] || window.Textures() != 0 {
		t.Errorf("%d textures at first, %d after 150 reloads, %d after 200, %d when closed",
			counts[1], counts[150], counts[200], window.Textures())
	}
}

func TestEveryWayOfEndingWritesTheAutosave(t *testing.T) {
	type game struct {
		*exec.Cmd
		in  io.WriteCloser
		out io.Closer
	}
	signals := func(signals ...os.Signal) func(game) {
		return func(g game) {
			for _, signal := range signals {
				_ = g.Process.Signal(signal) // The last may find it gone.
			}
		}
	}
	for way, end := range map[string]func(game){
		"the end of input":      func(g game) { _ = g.in.Close() },
		"a closed output":       func(g game) { _ = g.out.Close(); fmt.Fprintln(g.in, "look") },
		"Ctrl-C":                signals(os.Interrupt),
		`Ctrl-\`:                signals(syscall.SIGQUIT),
		"a terminal that shuts": signals(syscall.SIGHUP, syscall.SIGHUP, syscall.SIGTERM, syscall.SIGHUP),
		"a stalled reader": func(g game) {
			fmt.Fprint(g.in, strings.Repeat("/help\n", 20_000)) // more than two pipes hold, so some have been answered
			signals(syscall.SIGTERM)(g)
		},
	} {
		t.Run(way, func(t *testing.T) {
			saves := t.TempDir()
			command := exec.CommandContext(t.Context(), "tallow", "run", "games/cellar", "--text", "--saves", saves)
			in, _ := command.StdinPipe()
			out, _ := command.StdoutPipe()
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			fmt.Fprintln(in, "take lamp")
			for lines := bufio.NewScanner(out); lines.Scan() && !strings.HasPrefix(lines.Text(), "Taken"); {
				continue
			}
			end(game{command, in, out})
			err := command.Wait()
			if saved, _ := os.ReadFile(filepath.Join(saves, "autosave.json")); err != nil || !strings.Contains(string(saved), `"lamp"`) {
				t.Errorf("it ended with %v, and saved %s", err, saved)
			}
		})
	}
}
