package window

import (
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
)

// input is what must be remembered between raw events.
type input struct {
	// x and y are the pointer's place in logical pixels; moved says that the game has not been told.
	x, y  float32
	moved bool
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
		in.send(game, keyEvent(e))
	case *sdl.TextInputEvent:
		in.send(game, scene.Event{Kind: scene.EventText, Name: e.GetText()})
	default:
		in.padEvent(event, game)
	}
}

func (w *Window) windowEvent(e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_SIZE_CHANGED:
		w.resized()
	case sdl.WINDOWEVENT_EXPOSED, sdl.WINDOWEVENT_RESTORED:
		w.painter.Forget()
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

func keyEvent(e *sdl.KeyboardEvent) scene.Event {
	event := scene.Event{
		Kind:    scene.EventKey,
		Name:    keyName(e.Keysym),
		Shift:   e.Keysym.Mod&sdl.KMOD_SHIFT != 0,
		Control: e.Keysym.Mod&(sdl.KMOD_CTRL|sdl.KMOD_GUI) != 0,
		Alt:     e.Keysym.Mod&sdl.KMOD_LALT != 0,
		Repeat:  e.Repeat != 0,
	}
	if e.State == sdl.RELEASED {
		event.Kind = scene.EventRelease
	}
	return event
}

// keyName names a key by what is printed on it. Digits go by position, since some layouts shift them,
// and so do letters on layouts that have no Latin ones.
func keyName(key sdl.Keysym) string {
	const lastLatin = 0x24f
	name := sdl.GetKeyName(key.Sym)
	digit := key.Scancode >= sdl.SCANCODE_1 && key.Scancode <= sdl.SCANCODE_0
	if digit || key.Sym > lastLatin && key.Sym&sdl.K_SCANCODE_MASK == 0 {
		name = sdl.GetScancodeName(key.Scancode)
	}
	name = strings.ToLower(strings.TrimPrefix(name, "Keypad "))
	if name == "enter" {
		return "return"
	}
	return strings.ReplaceAll(name, " ", "_")
}
