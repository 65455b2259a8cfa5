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

const slashHelp = `These work at any prompt:
/save NAME and /load NAME keep a game and go back to it. /saves lists them.
/undo takes back the last command. /new starts again. /quit leaves.
/hint suggests what to do next. /lang CODE changes the language.`

func (s *Session) slash(line string) error {
	word, argument, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	argument = strings.TrimSpace(argument)
	switch word = strings.ToLower(word); word {
	case "save":
		name := cmp.Or(argument, quickSaveName)
		return s.confirm(s.Save(name), "Saved as "+name+".")
	case "load":
		return s.Load(cmp.Or(argument, quickSaveName))
	case "saves":
		return s.confirm(nil, s.listSaves())
	case "undo":
		s.arrived = true
		return s.confirm(s.Story.Undo(), "Undone.")
	case "quit":
		s.quit = true
		return nil
	case "new", "seed":
		return s.seed(word, argument)
	case "hint":
		if s.Hint == nil {
			return story.Refusal("There are no hints here.")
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
			return story.Refusal("Write the date as year-month-day: /date 2030-01-31.")
		}
		s.config.Date = argument
		return nil
	case "restore":
		return s.restore([]byte(argument))
	case "help":
		return s.confirm(nil, slashHelp)
	}
	if nearest := diag.Nearest(word, slashCommands); nearest != "" {
		return story.Refusal(fmt.Sprintf("There is no /%s. Did you mean /%s?", word, nearest))
	}
	return story.Refusal(fmt.Sprintf("There is no /%s. Type /help for the list.", word))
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
		return story.Refusal(fmt.Sprintf("A seed is a whole number: /%s 7.", word))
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
			lines = append(lines, slot.Name+": cannot be loaded: "+Reason(slot.Err))
		} else {
			lines = append(lines, fmt.Sprintf("%s: %s, %s", slot.Name, slot.File.Title, slot.File.Saved.Local().Format("2006-01-02 15:04")))
		}
	}
	return cmp.Or(strings.Join(lines, "\n"), "There are no saves.")
}
