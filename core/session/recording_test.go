package session_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"tallow/core/session"
	"tallow/core/walkthrough"
)

func TestARecordingIsWholeAfterEveryCommand(t *testing.T) {
	commands := []string{"use bell", "use bell", "use bell", "walk out", "walk back", "/undo", "/undo", "/save a", "/load a", "/new", "remove"}
	for seed := range uint64(10) {
		name, random := filepath.Join(t.TempDir(), "r.play"), rand.New(rand.NewPCG(seed, 0))
		s := open(t, twoRooms, newMemory(), func(c *session.Config) { c.Record = name })
		for range 200 {
			// With half of the seeds the story grows long.
			command, inputs := commands[random.IntN(len(commands)-4*int(seed%2))], s.Story.Inputs()
			if command == "remove" {
				_ = os.Remove(name) // It may be gone already.
				continue
			}
			_ = s.Do(command) // Some are refused.
			if s.Settle(); s.Story.Inputs() == inputs {
				continue
			}
			want := must(walkthrough.Format("Recorded from play.", s.Story.Journal(), "", false))
			if got := string(must(os.ReadFile(name))); got != want {
				t.Fatalf("seed %d, after %s:\n%s\nwant:\n%s", seed, command, got, want)
			}
		}
		s.Close()
	}
}
