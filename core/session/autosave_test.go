package session_test

import (
	"errors"
	"strings"
	"testing"

	"tallow/core/save"
	"tallow/core/session"
)

// A slowDisk finishes each write when it is given the result.
type slowDisk struct {
	*memory
	results chan error
}

func (d slowDisk) Write(items ...save.Item) error {
	if err := <-d.results; err != nil {
		return err
	}
	return d.memory.Write(items...)
}

func TestPlayGoesOnWhileAnAutosaveIsWrittenBehind(t *testing.T) {
	disk := slowDisk{newMemory(), make(chan error)}
	s := open(t, twoRooms, disk, func(c *session.Config) { c.AutosaveBehind = true })
	s.play("use bell", "go out", "look")
	go func() { disk.results <- nil }()
	if err := s.Load(session.AutosaveName); err != nil {
		t.Fatalf("loading did not wait for it: %v", err)
	}
	s.expect(`state.rung == 1 and hero.room == "yard"`)

	s.play("go back")
	go func() { disk.results <- errors.New("the disk is full"); close(disk.results) }()
	if events := s.Close(); len(events) != 1 || !strings.Contains(events[0].Text, "the disk is full") {
		t.Errorf("its failure gave %v", events)
	}
	resumed := open(t, twoRooms, disk, func(c *session.Config) { c.Resume = session.AutosaveName })
	defer resumed.Close()
	resumed.expect(`hero.room == "hall"`)
}
