package session

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tallow/core/diag"
	"tallow/core/story"
)

var slashCommands = []string{"save", "load", "saves", "undo", "quit", "new", "hint", "route", "lang", "seed", "date", "restore", "help", "achievements", "credits"}

func (s *Session) slash(line string) error {
	word, argument, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	argument = strings.TrimSpace(argument)
	switch word = strings.ToLower(word); word {
	case "save":
		name := cmp.Or(argument, quickSaveName)
		return s.confirm(s.Save(name), s.words(savedAs, "{name}", name))
	case "load":
		return s.Load(cmp.Or(argument, quickSaveName))
	case "saves":
		return s.confirm(nil, s.listSaves())
	case "undo":
		s.arrived = true
		return s.confirm(s.Story.Undo(), s.words(undone))
	case "quit":
		s.quit = true
		return nil
	case "new", "seed":
		return s.seed(word, argument)
	case "hint":
		if s.Hint == nil {
			return s.refuse(noHints)
		}
		return s.confirm(nil, s.Hint())
	case "achievements", "credits":
		return s.listHonours(word)
	case "route":
		return s.playRoute()
	case "lang":
		options := s.Options()
		options.Language = argument
		return s.SetOptions(options)
	case "date":
		if _, err := time.Parse(time.DateOnly, argument); err != nil {
			return s.refuse(badDate)
		}
		s.config.Date = argument
		return nil
	case "restore":
		return s.restore([]byte(argument))
	case "help":
		return s.confirm(nil, s.words(slashHelp))
	}
	if nearest := diag.Nearest(word, slashCommands); nearest != "" {
		return s.refuse(misspeltSlash, "{word}", word, "{nearest}", nearest)
	}
	return s.refuse(unknownSlash, "{word}", word)
}

func (s *Session) confirm(err error, text string) error {
	if err == nil {
		s.emit(story.EventNote, text)
	}
	return err
}

func (s *Session) seed(word, argument string) error {
	if word == "new" && argument == "" {
		s.Restart()
		return nil
	}
	seed, err := strconv.ParseUint(argument, 10, 64)
	switch {
	case err != nil:
		return s.refuse(badSeed, "{word}", word)
	case word == "new":
		s.restart(seed)
		return nil
	}
	if err = s.Story.Reseed(seed); err == nil {
		s.inputs++ // It is no play, so it calls for no autosave.
	}
	return err
}

func (s *Session) listSaves() string {
	var lines []string
	for _, slot := range s.Saves() {
		if slot.Err != nil {
			lines = append(lines, s.words(unloadable, "{name}", slot.Name, "{reason}", s.Why(slot.Err)))
		} else {
			lines = append(lines, fmt.Sprintf("%s: %s, %s", slot.Name, slot.File.Title, slot.File.Saved.Local().Format("2006-01-02 15:04")))
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), s.words(noSaves))
}
