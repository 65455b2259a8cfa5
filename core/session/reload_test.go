package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tallow/core/bundle"
	"tallow/core/session"
)

func TestAnEditThatIsOvertakenWhileLoadingIsNotShown(t *testing.T) {
	dir := t.TempDir()
	write := func(text string) { must(0, os.WriteFile(filepath.Join(dir, "game.lua"), []byte(text), 0o600)) }
	write(twoRooms)
	s := open(t, twoRooms, newMemory(), func(c *session.Config) { c.Files, c.Watch = must(bundle.Open(dir)), true })
	defer s.Close()
	write(twoRooms[:40])
	half := <-s.Edits()
	write(strings.Replace(twoRooms, "Ding", "Dong", 1))
	whole := <-s.Edits()
	if s.Reload(half) || s.Broken != nil || len(s.Drain()) > 0 {
		t.Errorf("half a save was shown: %v", s.Broken)
	}
	if !s.Reload(whole) || !strings.Contains(s.play("use bell"), "Dong") {
		t.Errorf("the whole save was not: %v", s.Broken)
	}
}
