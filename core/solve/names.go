package solve

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/search"
	"tallow/core/world"
)

// describe names a variable as an author would.
func describe(key world.Key) string {
	if key.Space == world.SpacePlace {
		return fmt.Sprintf("the place of %q", key.Name)
	}
	if key.Space == adapt.SpaceField {
		return "state." + key.Name
	}
	return key.String()
}

// shortID is an id without its room.
func shortID(id string) string { return id[strings.LastIndex(id, ".")+1:] }

// phrase returns an action as a command, with each id passed through word. It is "" for what no command names.
func phrase(action world.Action, word func(string) string) string {
	switch n := len(action); {
	case n == 3 && action[0] == "verb":
		return action[1] + " " + word(action[2])
	case n == 3 && action[0] == "with":
		return "use " + word(action[1]) + " on " + word(action[2])
	case n == 2 && action[0] == "edge":
		return "walk " + action[1]
	case n == 2 && action[0] == "exit", n >= 3 && action[0] == world.ActionStep && action[n-2] == "on":
		return "walk " + word(action[n-1])
	}
	return ""
}

// label says in a few words what a step does.
func (s *solver) label(step search.Step) string {
	play := playOf(step)
	label := phrase(play.Action, shortID)
	switch {
	case play.Kind == adapt.Topic:
		label = "talk " + play.Target + ": " + play.Command
	case label == "":
		label = strings.ReplaceAll(s.model.Moves()[step.Move].Name, `"`, "")
	}
	if answers := slices.DeleteFunc(slices.Clone(play.Answers), func(a string) bool { return a == "" }); len(answers) > 0 {
		label += ": " + strings.Join(answers, ", ")
	}
	if room := s.model.Zones.Zones[step.From.Zone].Room; room != nil && len(s.model.Game.Stage().Rooms) > 1 {
		label += " (in " + room.ID + ")"
	}
	return label
}

func (s *solver) unreached(marks map[string]bool) Unreached {
	var u Unreached
	note := func(list *[]string, kind, id string) {
		if !marks[kind+id] && !slices.Contains(*list, id) {
			*list = append(*list, id)
		}
	}
	stage, list := s.model.Game.Stage(), s.model.List
	for _, room := range stage.Rooms {
		note(&u.Rooms, adapt.MarkRoom, room.ID)
	}
	for _, b := range stage.Bodies {
		if b.Kind == "item" && !s.model.StartsHeld(b) {
			note(&u.Items, adapt.MarkItem, b.ID)
		}
	}
	for _, level := range slices.Sorted(maps.Keys(list.Topics)) {
		for _, topic := range list.Topics[level] {
			if topic.Key != "" {
				note(&u.Topics, adapt.MarkTopic, topic.Key)
			}
		}
	}
	for _, id := range list.Endings {
		note(&u.Endings, adapt.MarkEnding, id)
	}
	return u
}
