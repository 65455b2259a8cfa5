package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tallow/core/bundle"
	"tallow/core/session"
)

func TestAnEditIsPlayedThoughAnotherFileKeepsChanging(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) { must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	write("game.lua", twoRooms)
	write("notes.txt", "-")
	loads := 0
	s := open(t, twoRooms, newMemory(), func(c *session.Config) {
		c.Files, c.Watch = must(bundle.Open(dir)), true
		c.Load = func(files, library *bundle.Files) (session.Game, error) {
			time.Sleep(50 * time.Millisecond) // longer than an editor's pause
			loads++
			write("notes.txt", fmt.Sprint(loads))
			time.Sleep(50 * time.Millisecond)
			return load(files, library)
		}
	})
	defer s.Close()
	write("game.lua", strings.Replace(twoRooms, "Ding", "Dong", 1))
	for !s.Reload(<-s.Edits()) {
		if loads > 20 {
			t.Fatalf("no edit comes into play: %v", s.Broken)
		}
	}
	if got := s.play("use bell"); !strings.Contains(got, "Dong") {
		t.Errorf("got %q", got)
	}
}
