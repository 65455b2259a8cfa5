package scripts_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"go.uber.org/goleak"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/luabind"
	"tallow/scripts"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(diag.Detail(err))
	}
	return v
}

// filesOf makes a game from a script, or from several files in txtar form after it.
func filesOf(text string) *bundle.Files {
	archive := txtar.Parse([]byte(text))
	files := fstest.MapFS{
		"game.lua": {Data: archive.Comment},
		"bang.wav": {Data: must(fs.ReadFile(scripts.Files, "sounds/click.wav"))},
	}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return must(bundle.FromFS(files))
}

func load(files, library *bundle.Files) (session.Game, error) {
	game, err := luabind.Load(files, luabind.Options{Library: library})
	if err != nil {
		return nil, err
	}
	return game, nil
}

// A player is a session that fails its test on a refused command.
type player struct {
	*session.Session
	t testing.TB
}

func play(t testing.TB, files *bundle.Files, change ...func(*session.Config)) player {
	t.Helper()
	config := session.Config{Files: files, Load: load, Saves: t.TempDir(), Seed: new(uint64(walkthrough.Seed)), Date: story.DefaultDate}
	for _, apply := range change {
		apply(&config)
	}
	game, err := load(files, nil)
	if err != nil {
		t.Fatal(diag.Detail(err))
	}
	s := must(session.Open(config, game))
	t.Cleanup(func() { s.Close() })
	return player{s, t}
}

func transcript(events []story.Event) string {
	var lines []string
	for _, event := range events {
		lines = append(lines, event.String())
	}
	return strings.Join(lines, "\n")
}

// do plays commands and returns what the last one said.
func (p player) do(commands ...string) string {
	p.t.Helper()
	said := transcript(p.Settle())
	for _, command := range commands {
		p.start(command)
		said = transcript(p.Settle())
	}
	return said
}

// start gives a command and lets no time pass.
func (p player) start(command string) {
	p.t.Helper()
	if err := p.Do(command); err != nil {
		p.t.Fatalf("%s: %v", command, diag.Detail(err))
	}
}

func (p player) holds(expression string) {
	p.t.Helper()
	if ok, err := p.Holds(expression); !ok {
		p.t.Errorf("not true: %s (%v)\n%s", expression, err, p.moment())
	}
}

func (p player) moment() string { return string(must(json.Marshal(p.Story.Snapshot()))) }

// edit reloads and returns what was said at once.
func (p player) edit(text string) string {
	p.Drain()
	p.Reload(session.Edit{Files: filesOf(text)})
	return transcript(p.Drain())
}

func same(t testing.TB, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

// eachGame visits the games in testdata and the shipped ones.
func eachGame(t *testing.T, visit func(t *testing.T, files *bundle.Files)) {
	for _, name := range append(must(filepath.Glob("testdata/*.txtar")), must(filepath.Glob("../games/*/game.lua"))...) {
		t.Run(strings.Trim(name, "./"), func(t *testing.T) {
			t.Parallel()
			if filepath.Ext(name) == ".txtar" {
				visit(t, filesOf(string(must(os.ReadFile(name)))))
			} else {
				visit(t, must(bundle.Open(name)))
			}
		})
	}
}

func eachWalkthrough(t *testing.T, visit func(t *testing.T, files *bundle.Files, script *walkthrough.Script)) {
	eachGame(t, func(t *testing.T, files *bundle.Files) {
		found := false
		for _, name := range files.Names() {
			if filepath.Ext(name) == ".play" {
				found = true
				t.Run(name, func(t *testing.T) { visit(t, files, must(walkthrough.Parse(name, must(files.Read(name))))) })
			}
		}
		if !found {
			t.Error("the game has no walkthrough")
		}
	})
}
