package session

import (
	"tallow/core/phrase"
	"tallow/core/story"
)

// What a packed game says, in the player's language, when a handler fails.
const (
	FaultApology = "Sorry, something went wrong in the game. That action has been undone, and you can play on."
	FaultRequest = "The game's author would be glad of this report:"
)

var (
	faultApology = phrase.New(FaultApology)
	faultRequest = phrase.New(FaultRequest)

	savedAs        = phrase.New("Saved as {name}.")
	undone         = phrase.New("Undone.")
	noHints        = phrase.New("There are no hints here.")
	noHonours      = phrase.New("This game has none.")
	noSaves        = phrase.New("There are no saves.")
	unloadable     = phrase.New("{name}: cannot be loaded: {reason}")
	noSuchSave     = phrase.New("there is no such save")
	damagedSave    = phrase.New("the save is damaged")
	foreignSave    = phrase.New("the save belongs to another game")
	unfitSave      = phrase.New("the save is from a version of the game that this one cannot open")
	notSaved       = phrase.New("The game was not saved: {reason}")
	keptAside      = phrase.New("the earlier {name} cannot be loaded by this version, so it is kept among the saves")
	refitted       = phrase.New("The game has changed since this save, so some things have moved.")
	cannotAutosave = phrase.New("cannot autosave: {reason}")
	badDate        = phrase.New("Write the date as year-month-day: /date 2030-01-31.")
	badSeed        = phrase.New("A seed is a whole number: /{word} 7.")
	misspeltSlash  = phrase.New("There is no /{word}. Did you mean /{nearest}?")
	unknownSlash   = phrase.New("There is no /{word}. Type /help for the list.")
	slashHelp      = phrase.New(`These work at any prompt:
/save NAME and /load NAME keep a game and go back to it. /saves lists them.
/undo takes back the last command. /new starts again. /quit leaves.
/hint suggests what to do next. /lang CODE changes the language.`)
)

func (s *Session) words(p phrase.Phrase, values ...string) string {
	return p.In(s.game.Translate, values...)
}

// Translate returns a text in the language that is being played.
func (s *Session) Translate(text string) string { return s.game.Translate(text) }

func (s *Session) translates(p phrase.Phrase) bool { return s.words(p) != string(p) }

func (s *Session) refuse(p phrase.Phrase, values ...string) error {
	return story.Refusal(s.words(p, values...))
}
