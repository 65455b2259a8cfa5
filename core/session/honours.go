package session

import (
	"maps"
	"slices"
	"strings"

	"tallow/core/story"
)

// An honourer is a Game that may have achievements and credits.
type honourer interface {
	AchievementNews(id string) string
	AchievementList(won []string) string
	Credits() string
}

// achievementKey goes before an achievement's id in the player's profile, which holds the day it was won.
const achievementKey = "achievement."

// Achieved returns the ids of the achievements that the player has won, in any game and any sitting.
func (s *Session) Achieved() []string {
	won := maps.Clone(s.unstored)
	for key := range s.Store.Profile() {
		if id, ok := strings.CutPrefix(key, achievementKey); ok {
			won[id] = true
		}
	}
	return slices.Sorted(maps.Keys(won))
}

// honour returns what the player is to be told of one of the story's events: an achievement only the
// first time, and after a win the credits too.
func (s *Session) honour(event story.Event) []story.Event {
	game, honours := s.game.(honourer)
	told := []story.Event{event}
	switch _, won := s.Story.Ending(); {
	case !honours:
	case event.Kind == story.EventEnding && won:
		if credits := game.Credits(); credits != "" {
			told = append(told, story.Event{Kind: story.EventNote, Text: credits})
		}
	case event.Kind != story.EventAchievement:
	case slices.Contains(s.Achieved(), event.Text):
		return nil
	default:
		told[0].Text = game.AchievementNews(event.Text)
		if err := s.Store.ChangeProfile(map[string]string{achievementKey + event.Text: s.today()}); err != nil {
			s.unstored[event.Text] = true
			told = append(told, story.Event{Kind: story.EventNotice, Text: err.Error()})
		}
	}
	return told
}

// listHonours is /achievements and /credits.
func (s *Session) listHonours(word string) error {
	text := ""
	if game, ok := s.game.(honourer); ok && word == "credits" {
		text = game.Credits()
	} else if ok {
		text = game.AchievementList(s.Achieved())
	}
	if text == "" {
		return s.refuse(noHonours)
	}
	return s.confirm(nil, text)
}
