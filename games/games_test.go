package games_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/session"
	"tallow/core/solve"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/games"
	"tallow/luabind"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(diag.Detail(err))
	}
	return v
}

func load(files, _ *bundle.Files) (session.Game, error) {
	return luabind.Load(files, luabind.Options{})
}

func openDemo(t *testing.T, saves string) *session.Session {
	files := must(bundle.FromFS(games.Demo()))
	config := session.Config{Files: files, Load: load, Saves: saves, Seed: new(uint64(walkthrough.Seed)), Date: story.DefaultDate}
	s := must(session.Open(config, must(load(files, nil))))
	t.Cleanup(func() { s.Close() })
	return s
}

// The saves in testdata/saves were made by the released demo, on the way through its walkthrough.
// Never change one; add more.
func TestSavesOfTheReleasedDemoCanBeWon(t *testing.T) {
	win := string(must(fs.ReadFile(games.Demo(), "tests/win.play")))
	from := func(command string) string {
		_, rest, found := strings.Cut(win, "> "+command)
		if !found {
			t.Fatalf("win.play has no %q", command)
		}
		return "> " + command + rest
	}
	for name, rest := range map[string]string{
		"mid-conversation":  from("lunch"),
		"feather-dropped":   from("take feather"),
		"mid-nested-topics": from("Back"),
		"corporal-marching": from("use bedroom_door"),
		"choosing-a-book":   from("Paying Your Way"),
		"mid-lock":          "> goose\n> 2\nTHE END: goose",
		"last-choice":       from("Forget the penny."),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			saves := t.TempDir()
			if err := os.CopyFS(saves, os.DirFS("testdata/saves")); err != nil {
				t.Fatal(err)
			}
			if err := must(walkthrough.Parse(name, []byte("> /load "+name+"\n"+rest))).Run(openDemo(t, saves)); err != nil {
				t.Error(diag.Detail(err))
			}
		})
	}
}

func TestTheDemoIsProved(t *testing.T) {
	t.Parallel()
	game := must(luabind.Load(must(bundle.FromFS(games.Demo())), luabind.Options{}))
	defer game.Close()
	if report := must(solve.Solve(t.Context(), game, solve.Options{})); report.Verdict != solve.Proved {
		t.Error(report)
	}
}
