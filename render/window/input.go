package window

import (
	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
)

// input is what must be remembered between raw events.
type input struct {
	// x and y are the pointer's place in logical pixels; moved says that the game has not been told.
	x, y  float32
	moved bool
	// composing is what an input method has so far, of text that is not yet typed.
	composing string
	touching  bool
	pads
}

var mouseButtons = map[uint8]string{sdl.BUTTON_LEFT: "left", sdl.BUTTON_MIDDLE: "middle", sdl.BUTTON_RIGHT: "right"}

// poll hands every waiting event to game; a run of pointer movements becomes one.
func (w *Window) poll(game scene.Game) {
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		w.translate(event, game)
	}
	w.input.flushMove(game)
}

func (w *Window) translate(event sdl.Event, game scene.Game) {
	in := &w.input
	if w.state.Touch && w.touch(event, game) {
		return
	}
	switch e := event.(type) {
	case *sdl.QuitEvent:
		in.send(game, scene.Event{Kind: scene.EventQuit})
	case *sdl.WindowEvent:
		w.windowEvent(e)
	case *sdl.RenderEvent:
		w.dropOutput() // The graphics card has lost its textures.
	case *sdl.MouseMotionEvent:
		w.point(e.X, e.Y)
	case *sdl.MouseButtonEvent:
		w.point(e.X, e.Y)
		if name, known := mouseButtons[e.Button]; known && e.State == sdl.PRESSED {
			in.send(game, scene.Event{Kind: scene.EventClick, Name: name})
		} else if known {
			in.send(game, scene.Event{Kind: scene.EventRelease, Name: "mouse_" + name})
		}
	case *sdl.MouseWheelEvent:
		if e.Y > 0 {
			in.send(game, scene.Event{Kind: scene.EventWheel, Name: "up"})
		} else if e.Y < 0 {
			in.send(game, scene.Event{Kind: scene.EventWheel, Name: "down"})
		}
	case *sdl.KeyboardEvent:
		if in.composing == "" || e.State == sdl.RELEASED {
			in.send(game, keyEvent(e))
		}
	case *sdl.TextEditingEvent:
		in.composing = e.GetText()
	case *sdl.TextInputEvent:
		in.composing = ""
		in.send(game, scene.Event{Kind: scene.EventText, Name: e.GetText()})
	default:
		in.padEvent(event, game)
	}
}

// touch sends event as a touch and returns true if it is one. It goes by the mouse events that SDL makes of
// fingers, since those are of the first finger only, and never of a trackpad.
func (w *Window) touch(event sdl.Event, game scene.Game) bool {
	in := &w.input
	send := func(name string) {
		in.moved, in.touching = false, name == "down" || name == "move"
		in.send(game, scene.Event{Kind: scene.EventTouch, Name: name})
	}
	switch e := event.(type) {
	case *sdl.MouseMotionEvent:
		if e.Which == sdl.TOUCH_MOUSEID && in.touching {
			w.point(e.X, e.Y)
			send("move")
		}
		return e.Which == sdl.TOUCH_MOUSEID
	case *sdl.MouseButtonEvent:
		if e.Which == sdl.TOUCH_MOUSEID && e.State == sdl.PRESSED {
			w.point(e.X, e.Y)
			send("down")
		} else if e.Which == sdl.TOUCH_MOUSEID && in.touching {
			w.point(e.X, e.Y)
			send("up")
		}
		return e.Which == sdl.TOUCH_MOUSEID
	case *sdl.WindowEvent:
		if e.Event == sdl.WINDOWEVENT_FOCUS_LOST && in.touching {
			send("cancel")
		}
	}
	return false
}

func (w *Window) windowEvent(e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_SIZE_CHANGED:
		w.resized()
	case sdl.WINDOWEVENT_EXPOSED, sdl.WINDOWEVENT_RESTORED:
		w.painter.Forget()
	case sdl.WINDOWEVENT_FOCUS_LOST:
		w.input.composing = ""
	case sdl.WINDOWEVENT_LEAVE:
		w.input.x, w.input.y, w.input.moved = -1, -1, true
	}
}

// point takes the pointer's place in the window's units, which on a dense display are several pixels each.
func (w *Window) point(x, y int32) {
	if w.units.X == 0 {
		return
	}
	w.input.x, w.input.y = w.view.Logical(
		float32(x)*float32(w.view.Screen.X)/float32(w.units.X), float32(y)*float32(w.view.Screen.Y)/float32(w.units.Y))
	w.input.moved = true
}

func (in *input) flushMove(game scene.Game) {
	if in.moved {
		in.moved = false
		game.Handle(scene.Event{Kind: scene.EventMove, X: in.x, Y: in.y})
	}
}

func (in *input) send(game scene.Game, event scene.Event) {
	in.flushMove(game)
	event.X, event.Y = in.x, in.y
	game.Handle(event)
}
