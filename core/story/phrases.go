package story

import "tallow/core/phrase"

var (
	stillBusy     = phrase.New("Something is still happening.")
	gameOver      = phrase.New("The game has ended. Type /undo, /load NAME, /new or /quit.")
	nothingToUndo = phrase.New("There is nothing to undo.")
	noOption      = phrase.New("That is not an option.")
	unknownOption = phrase.New("{word} is not an option. Answer with a number from 1 to {n}.")
	didYouMean    = phrase.New(`Did you mean "{word}"?`)
	stoppedShort  = phrase.New("This part of the game has changed, so you are a little way back.")
)

func (s *Story) refuse(p phrase.Phrase) error { return Refusal(p.In(s.translate)) }
