package solve_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/solve"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/luabind"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func filesOf(source string) *bundle.Files {
	return must(bundle.FromFS(fstest.MapFS{"game.lua": {Data: []byte(source)}}))
}

func load(tb testing.TB, source string) *luabind.Game {
	tb.Helper()
	game, err := luabind.Load(filesOf(source), luabind.Options{})
	if err != nil {
		tb.Fatalf("%v\n%s", err, source)
	}
	tb.Cleanup(game.Close)
	return game
}

// cellar returns the sample game as one file, with each old text, which must occur, replaced by the new one after it.
func cellar(tb testing.TB, changes ...string) string {
	tb.Helper()
	var source string
	for _, name := range []string{"game.lua", "vault.lua"} {
		source += string(must(os.ReadFile(filepath.Join("../../games/cellar", name))))
	}
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(source, changes[i]) {
			tb.Fatalf("the cellar has no %q", changes[i])
		}
		source = strings.Replace(source, changes[i], changes[i+1], 1)
	}
	return source
}

// play gives commands to a new game, and returns it with the faults that it had.
func play(tb testing.TB, game *luabind.Game, commands ...string) (s *story.Story, faults []error) {
	tb.Helper()
	s = story.New(game, story.Settings{Seed: walkthrough.Seed})
	tb.Cleanup(s.Close)
	s.Settle()
	for _, command := range commands {
		var err error
		switch word, rest, _ := strings.Cut(command, " "); word {
		case "/seed":
			err = s.Reseed(seedOf(rest))
		case "/new":
			s.Drain() // what befell another seed is no part of the route
			s.Restart(seedOf(rest))
		case "/date":
		default:
			err = s.Do(command)
		}
		if err != nil {
			tb.Fatalf("%q of %q: %v", command, commands, err)
		}
		s.Settle()
	}
	for _, event := range s.Drain() {
		if event.Kind == story.EventFault {
			faults = append(faults, event.Err)
		}
	}
	return s, faults
}

func seedOf(digits string) uint64 { return must(strconv.ParseUint(digits, 10, 64)) }

// solved solves a game and checks that the routes of the report do what it says.
func solved(tb testing.TB, game *luabind.Game) *solve.Report {
	tb.Helper()
	return solvedWith(tb, game, solve.Options{})
}

func solvedWith(tb testing.TB, game *luabind.Game, options solve.Options) *solve.Report {
	tb.Helper()
	report := must(solve.Solve(tb.Context(), game, options))
	if report.Walkthrough != nil {
		s, faults := play(tb, game, report.Walkthrough.Commands()...)
		if _, won := s.Ending(); !won || faults != nil {
			tb.Errorf("the walkthrough does not win: %v\n%v", faults, report)
		}
	}
	for _, fault := range report.Faults {
		if fault.Kind != solve.ScriptError {
			continue
		}
		if _, faults := play(tb, game, fault.Route.Commands()...); len(faults) == 0 || faults[0].Error() != fault.Message {
			tb.Errorf("the route to %s gives %v", fault.Message, faults)
		}
	}
	return report
}
