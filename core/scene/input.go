package scene

// EventKind says what the player did.
type EventKind string

// The kinds of Event.
const (
	EventMove    EventKind = "move"    // the pointer moved; to -1, -1 when it leaves the window
	EventClick   EventKind = "click"   // Name is "left", "right" or "middle"
	EventWheel   EventKind = "wheel"   // Name is "up" or "down"
	EventKey     EventKind = "key"     // Name is in lower case: "a", "return", "escape", "f5", "pad_a"
	EventRelease EventKind = "release" // a key came up, or a button: "mouse_left"
	EventText    EventKind = "text"    // Name is the text typed
	EventTouch   EventKind = "touch"   // the first finger, if the Window asks; Name is "down", "move", "up" or "cancel"
	EventQuit    EventKind = "quit"    // the window was asked to close
)

// An Event is one raw input. X and Y are where the pointer is, in a Frame's logical pixels.
type Event struct {
	Kind EventKind
	Name string
	// Position names a key by where it is, whatever the layout prints on it: "w" for the key that is W on a
	// US keyboard, "keypad_8". It is "" for what is not a keyboard's key.
	Position            string
	X, Y                float32
	Shift, Control, Alt bool
	// Repeat marks an EventKey that comes from holding the key down.
	Repeat bool
}
