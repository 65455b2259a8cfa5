package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tallow/core/advice"
	"tallow/core/bundle"
	"tallow/core/session"
	"tallow/luabind"
)

// TestMain lets the tests' own program be the process that searches.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args, searchArgument) {
		os.Exit(Main(os.Args[1:], Engine{Load: func(files, _ *bundle.Files, _ func(string)) (session.Game, error) {
			return luabind.Load(files, luabind.Options{})
		}}))
	}
	m.Run()
}

func TestASecondProcessSearchesOnlyTheVersionInPlay(t *testing.T) {
	const wasteful = `room "r" { map = "o@gl", item "oil" { at = "o" },
		thing "gate" { at = "g", solid = false, with = { oil = function() consume "oil" end } },
		thing "lamp" { at = "l", with = { oil = function() win() end } } }`
	dir := t.TempDir()
	write := func(script string) {
		if err := os.WriteFile(filepath.Join(dir, "game.lua"), []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(wasteful)
	files, err := bundle.Open(dir)
	program, programErr := os.Executable()
	if err != nil || programErr != nil {
		t.Fatal(err, programErr)
	}
	search := func(ctx context.Context, program string) (*advice.Findings, error) {
		return (&app{Engine: Engine{Program: program}}).searchApart(ctx, advice.Version{Files: files})
	}
	found, err := search(t.Context(), program)
	if err != nil || len(found.Faults) != 1 || !slices.Contains(found.Faults[0].Route, "use oil on gate") {
		t.Errorf("it found %+v, %v", found, err)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	refused := func(ctx context.Context, when, program string) {
		if found, err := search(ctx, program); !errors.Is(err, advice.ErrNotSearched) {
			t.Errorf("%s, it found %+v, %v", when, found, err)
		}
	}
	refused(ended, "once unwanted", program)
	refused(t.Context(), "with no program", filepath.Join(dir, "none"))
	write(wasteful + " ")
	refused(t.Context(), "after an edit", program)
}
