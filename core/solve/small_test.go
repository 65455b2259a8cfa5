package solve_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tallow/core/bundle"
	"tallow/core/solve"
	"tallow/luabind"
)

// Each of these games is aimed at a weak spot. Its first line gives the true verdict, found by reasoning.
func TestSmallGames(t *testing.T) {
	for _, name := range must(filepath.Glob("testdata/small/*.lua")) {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".lua"), func(t *testing.T) {
			t.Parallel()
			source := string(must(os.ReadFile(name)))
			if report := solved(t, load(t, source)); !strings.HasPrefix(source, "-- The true verdict: "+string(report.Verdict)+".") {
				t.Error(report)
			}
		})
	}
}

// BenchmarkRealGames solves games that others designed, as tallow solve does with no flag.
func BenchmarkRealGames(b *testing.B) {
	for folder, want := range map[string]solve.Verdict{
		"../../games/wordle":                        solve.Inconclusive,
		"../../../shared/examples/lowtide":          solve.DeadEnd,
		"../../../shared/solver/real/voodoo":        solve.DeadEnd,
		"../../../shared/solver/real/lamp":          solve.Proved,
		"../../../shared/solver/real/carry-limit":   solve.Proved,
		"../../../shared/solver/real/drop-anywhere": solve.Proved,
		"../../../shared/solver/real/ocarina":       solve.Proved,
	} {
		b.Run(filepath.Base(folder), func(b *testing.B) {
			files, err := bundle.Open(folder)
			if err != nil {
				b.Skip("the game is not here: ", err)
			}
			game := must(luabind.Load(files, luabind.Options{}))
			defer game.Close()
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), 55*time.Second)
				report := must(solve.Solve(ctx, game, solve.Options{}))
				if cancel(); report.Verdict != want {
					b.Fatal(report)
				}
				b.ReportMetric(float64(report.Work.Paths), "paths")
			}
		})
	}
}
