package solve_test

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tallow/core/bundle"
	"tallow/core/solve"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/core/world"
	"tallow/luabind"
)

// BenchmarkHints asks for a hint at twenty points of each game's walkthrough, and reports the waits.
func BenchmarkHints(b *testing.B) {
	for _, name := range []string{
		"../../games/castle/tests/win.play",
		"../../../shared/examples/lowtide/tests/win.play",
		"../../../shared/solver/real/voodoo/tests/published.play",
		"../../../shared/solver/real/lamp/tests/published.play",
		"../../../shared/solver/real/ocarina/tests/playthrough.play",
	} {
		folder := filepath.Dir(filepath.Dir(name))
		b.Run(filepath.Base(folder), func(b *testing.B) {
			files, err := bundle.Open(folder)
			if err != nil {
				b.Skip("the game is not here: ", err)
			}
			game := must(luabind.Load(files, luabind.Options{}))
			defer game.Close()
			moments := momentsOf(b, game, must(walkthrough.Parse(name, must(files.Read("tests/"+filepath.Base(name))))).Commands())
			var waits []time.Duration
			for b.Loop() {
				hinter := solve.NewHinter(game)
				for moment := range slices.Chunk(moments, len(moments)/20+1) {
					ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
					start := time.Now()
					hint := must(hinter.Hint(ctx, moment[0]))
					waits = append(waits, time.Since(start))
					if cancel(); strings.Contains(hint, "no hint") || strings.Contains(hint, "no longer") {
						b.Errorf("on the way to a win: %s", hint)
					}
				}
			}
			slices.Sort(waits)
			b.ReportMetric(waits[len(waits)/2].Seconds(), "median-s")
			b.ReportMetric(waits[len(waits)-1].Seconds(), "worst-s")
		})
	}
}

// momentsOf returns those of a walkthrough at which the player is free to walk.
func momentsOf(tb testing.TB, game *luabind.Game, commands []string) (moments []*story.Snapshot) {
	s, _ := play(tb, game)
	for _, command := range commands {
		if s.Prompt() == nil && s.World().Get(world.Ending) == nil {
			moments = append(moments, s.Snapshot())
		}
		if word, rest, _ := strings.Cut(command, " "); word == "/seed" {
			_ = s.Reseed(seedOf(rest))
		} else if !strings.HasPrefix(word, "/") {
			_ = s.Do(command) // a walkthrough may show that something is refused
		}
		s.Settle()
	}
	if _, won := s.Ending(); !won {
		tb.Fatal("the walkthrough does not win")
	}
	s.Close()
	return moments
}
