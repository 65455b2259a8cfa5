package session

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"tallow/core/diag"
	"tallow/core/save"
	"tallow/core/story"
)

const cannotLoad = "cannot load the save: "

// A digest stands for the story of a save.
type digest [sha256.Size]byte

func digestOf(moment json.RawMessage) digest { return sha256.Sum256(moment) }

// Saves lists the saves as the Store does, but those that this version of the game would refuse
// have their reason too.
func (s *Session) Saves() []save.Slot {
	var sound, refused []save.Slot
	for _, slot := range s.Store.List() {
		if slot.Err == nil {
			if err := s.judge(slot.File); err != nil {
				slot.File, slot.Err = nil, refusal(slot.Name, err)
			}
		}
		if slot.Err == nil {
			sound = append(sound, slot)
		} else {
			refused = append(refused, slot)
		}
	}
	return append(sound, refused...)
}

// HasBackup reports whether the save called name has a backup that would load.
func (s *Session) HasBackup(name string) bool {
	file, err := s.Store.ReadBackup(name)
	return err == nil && s.judge(file) == nil
}

// Reason says why a save is refused, without naming its file.
func Reason(refused error) string {
	return strings.TrimPrefix(diag.From(refused)[0].Message, cannotLoad)
}

// Why is Reason in the player's language. A translation gives only the kind of reason.
func (s *Session) Why(refused error) string {
	kind := unfitSave
	switch diag.From(refused)[0].Code {
	case diag.CodeMissing:
		kind = noSuchSave
	case diag.CodeDamagedSave:
		kind = damagedSave
	case diag.CodeForeignSave:
		kind = foreignSave
	default:
	}
	if s.translates(kind) {
		return s.words(kind)
	}
	return Reason(refused)
}

// unloaded returns the error of a save that was refused, in the player's language.
func (s *Session) unloaded(name string, refused error) error {
	if !s.translates(unloadable) {
		return refused
	}
	return errors.New(s.words(unloadable, "{name}", name, "{reason}", s.Why(refused)))
}

// Unsaved returns an error of Save in the player's language, but for the system's own words.
func (s *Session) Unsaved(err error) error {
	if !s.translates(notSaved) {
		return err
	}
	return errors.New(s.words(notSaved, "{reason}", strings.TrimPrefix(diag.From(err)[0].Message, "the game was not saved: ")))
}

func refusal(name string, err error) error {
	cause := diag.From(err)[0]
	return &diag.Diagnostic{File: name + ".json", Message: cannotLoad + cause.Error(), Hint: cause.Hint}
}

// judge returns why a save would be refused, or nil. It runs no handler, since a save whose action
// fails opens just before it.
func (s *Session) judge(file *save.File) error {
	snapshot, err := Moment(file.Story)
	if err != nil {
		return err
	}
	defer s.game.Use(s.Story.World())
	trial, err := story.Open(s.game, s.Story.Settings, snapshot.Before())
	trial.Close()
	return err
}

// keepRefused puts aside a save, or its backup, that is about to be replaced and that the game
// refuses. What this sitting wrote itself is only the past of the game in play, and is not judged.
func (s *Session) keepRefused(name string) error {
	refused := func(file *save.File, err error) bool {
		written := s.written[name]
		return err == nil && !slices.Contains(written[:], digestOf(file.Story)) && s.judge(file) != nil
	}
	if refused(s.Store.Read(name)) {
		if err := s.Store.Keep(name); err != nil {
			return err
		}
		s.notify(s.words(keptAside, "{name}", name))
	}
	if refused(s.Store.ReadBackup(name)) {
		return s.Store.KeepBackup(name)
	}
	return nil
}
