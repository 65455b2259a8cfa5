package window

import (
	"image/color"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
)

func keyEvent(e *sdl.KeyboardEvent) scene.Event {
	held := e.Keysym.Mod
	if held&sdl.KMOD_RALT != 0 {
		held &^= sdl.KMOD_LCTRL // Windows sends AltGr as these two.
	}
	event := scene.Event{
		Kind:     scene.EventKey,
		Name:     keyName(e.Keysym),
		Position: plainName(sdl.GetScancodeName(e.Keysym.Scancode)),
		Shift:    held&sdl.KMOD_SHIFT != 0,
		Control:  held&(sdl.KMOD_CTRL|sdl.KMOD_GUI) != 0,
		Alt:      held&sdl.KMOD_LALT != 0,
		Repeat:   e.Repeat != 0,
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
	if name = plainName(strings.TrimPrefix(name, "Keypad ")); name == "enter" {
		return "return"
	}
	return name
}

func plainName(name string) string {
	return strings.ReplaceAll(strings.ToLower(name), " ", "_")
}

func (in *input) allowText(allowed bool) {
	if in.composing = ""; allowed {
		sdl.StartTextInput()
	} else {
		sdl.StopTextInput()
	}
}

// The strip that shows a composition is at the top of the picture, and takes this share of its height.
const compositionShare = 1.0 / 12

// drawComposition shows what is being composed. SDL leaves that to the program.
func (in *input) drawComposition(frame *scene.Frame) {
	if in.composing == "" {
		return
	}
	height := float32(frame.Height) * compositionShare
	frame.Overlay.Fill(0, 0, float32(frame.Width), height, scene.White)
	frame.Overlay = append(frame.Overlay, scene.Op{
		Kind: scene.KindText, X: height / 2, Y: height / 12, Color: color.NRGBA{A: 255},
		Text: scene.Text{String: in.composing, Size: height * 0.6},
	})
}

// placeCandidates has an input method put its list of choices under the composition.
func (w *Window) placeCandidates() {
	if w.view.Screen.X > 0 {
		strip := w.view.Area
		strip.Max.Y = strip.Min.Y + int(float32(strip.Dy())*compositionShare)
		strip.Min, strip.Max = strip.Min.Mul(w.units.X).Div(w.view.Screen.X), strip.Max.Mul(w.units.X).Div(w.view.Screen.X)
		place := rect(strip)
		sdl.SetTextInputRect(&place)
	}
}
