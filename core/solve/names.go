package solve

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/trace"
	"tallow/core/story"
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

func (s *solver) playOf(step *trace.Step) adapt.Play { return replay.PlayOf(s.graph, step) }

// label says in a few words what a step does.
func (s *solver) label(step *trace.Step) string {
	play := s.playOf(step)
	command, label := play.Command, strings.ReplaceAll(step.Move.Name, `"`, "")
	if n := len(play.Action); play.Kind == adapt.Walk && n >= 3 && play.Action[0] == world.ActionStep && play.Action[n-2] == "on" {
		play.Kind, command = adapt.Typed, adapt.Approach(play.Action[n-1])
	}
	switch command.Target, command.Item = shortID(command.Target), shortID(command.Item); play.Kind {
	case adapt.Topic:
		label = story.Command{Kind: story.CommandVerb, Verb: "talk", Target: play.Speaker}.String() + ": " + play.Name
	case adapt.Typed:
		label = command.String()
	default:
	}
	if answers := slices.DeleteFunc(slices.Clone(play.Answers), func(a string) bool { return a == "" }); len(answers) > 0 {
		label += ": " + strings.Join(answers, ", ")
	}
	return label + s.within(s.model.Zones.Zones[step.Before.Zone].Room)
}

// within names a room, if there is more than one.
func (s *solver) within(room *world.Room) string {
	if room == nil || len(s.model.Game.Stage().Rooms) == 1 {
		return ""
	}
	return " (in " + room.ID + ")"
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
	origin := s.model.Origin()
	for _, b := range stage.Bodies {
		if b.Kind == "item" && !origin.Placed(b).Held {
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
