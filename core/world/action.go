package world

import "slices"

// An Action names a handler to run, by meaning: {"verb", "take", "lamp"}, {"timer", "bomb"}.
// Its first word is its kind. Saves hold it as it is.
type Action []string

// The kinds of Action that the world itself asks for.
const (
	ActionStart = "start" // a new game
	ActionStep  = "step"  // followed by pairs of "off" or "on" and a body
	ActionSee   = "see"   // followed by the guard
	ActionTimer = "timer" // followed by the timer
	ActionAfter = "after" // follows a move that has set AfterDue
)

// A role says what one word of an Action names.
type role uint8

const (
	plainWord role = iota
	objectWord
	roomWord
	timerWord
)

// actionRoles has the roles of the words after each kind, which repeat if there are more.
// A kind that is not here takes objects alone.
var actionRoles = map[string][]role{
	ActionStep:  {plainWord, objectWord},
	ActionTimer: {timerWord},
	"verb":      {plainWord, objectWord},
	"edge":      {plainWord},
	"jump":      {roomWord},
	"console":   {plainWord},
}

// Action returns an action with the new names.
func (r Renames) Action(action Action) Action {
	action = slices.Clone(action)
	for i := 1; i < len(action); i++ {
		word := objectWord
		if roles := actionRoles[action[0]]; roles != nil {
			word = roles[(i-1)%len(roles)]
		}
		switch word {
		case objectWord:
			action[i] = r.Object(action[i])
		case roomWord:
			action[i] = renamed(r.Rooms, action[i])
		case timerWord:
			action[i] = renamed(r.Timers, action[i])
		case plainWord:
		}
	}
	return action
}
