package scene

import (
	"image"
	"time"
)

// A Game is what a front end with a screen plays. All calls come from one goroutine.
type Game interface {
	// Handle takes one input.
	Handle(event Event)
	// Tick advances the game by 1/TicksPerSecond of a second.
	Tick()
	// Wait lets d pass, or less if there is something new to draw, such as an edit.
	Wait(d time.Duration)
	// Draw fills an empty frame with the picture as it is now.
	Draw(frame *Frame)
	// Audio returns what should be heard. Each effect is returned once;
	// the slice of them is only valid until the next call.
	Audio() Audio
	// Window returns what the game asks of its window now.
	Window() Window
}

// A Window is what a Game asks of the window that shows it.
type Window struct {
	Title string
	// Icon may be nil, and of any size and shape.
	Icon       image.Image
	FullScreen bool
	// WholeScale enlarges the picture only by a whole number, and leaves the rest of the window black.
	WholeScale bool
	// Size is the size at which to open: a Screen's Windowed from an earlier sitting. Zero leaves it to the window.
	Size image.Point
	// KeysOnly says that nothing can be typed now. No EventText is sent, and input methods leave the keys alone.
	KeysOnly bool
	// Touch has a finger send EventTouch. Otherwise it acts as the mouse.
	Touch bool
	// HideCursor hides the system's pointer, for a game that draws its own.
	HideCursor bool
	// Closed ends play.
	Closed bool
}

// A ScreenWatcher is a Game that is told of its screen when that is first known, and whenever it changes.
type ScreenWatcher interface {
	SetScreen(screen Screen)
}

// A Screen is the room that a Game has.
type Screen struct {
	// Pixels is the size of what the picture is fitted to.
	Pixels image.Point
	// Windowed is the size that the player has given the window, or zero if they have left it alone.
	// Full screen does not change it.
	Windowed image.Point
}
