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
	// Closed ends play.
	Closed bool
}
