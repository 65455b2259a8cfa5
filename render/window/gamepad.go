package window

import (
	"encoding/hex"
	"runtime"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
)

const (
	// A stick counts as pressed past the first and as released within the second, so it cannot chatter.
	stickPress, stickRelease = 16000, 10000
	// A held direction repeats, like a key; in ticks.
	repeatDelay, repeatEvery = 24, 6
	// The screensaver, which knows nothing of pads, is kept away for this long after one is used.
	awakeTicks = 5 * 60 * scene.TicksPerSecond
)

var padButtons = map[uint8]string{
	sdl.CONTROLLER_BUTTON_A: "pad_a", sdl.CONTROLLER_BUTTON_B: "pad_b",
	sdl.CONTROLLER_BUTTON_X: "pad_x", sdl.CONTROLLER_BUTTON_Y: "pad_y",
	sdl.CONTROLLER_BUTTON_BACK: "pad_back", sdl.CONTROLLER_BUTTON_START: "pad_start",
	sdl.CONTROLLER_BUTTON_LEFTSHOULDER: "pad_l", sdl.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad_r",
	sdl.CONTROLLER_BUTTON_DPAD_UP: "pad_up", sdl.CONTROLLER_BUTTON_DPAD_DOWN: "pad_down",
	sdl.CONTROLLER_BUTTON_DPAD_LEFT: "pad_left", sdl.CONTROLLER_BUTTON_DPAD_RIGHT: "pad_right",
}

// padAxes names the negative and the positive end of each axis.
var padAxes = map[uint8][2]string{
	sdl.CONTROLLER_AXIS_LEFTX:        {"pad_left", "pad_right"},
	sdl.CONTROLLER_AXIS_LEFTY:        {"pad_up", "pad_down"},
	sdl.CONTROLLER_AXIS_TRIGGERLEFT:  {"", "pad_l2"},
	sdl.CONTROLLER_AXIS_TRIGGERRIGHT: {"", "pad_r2"},
}

// A control is one button or axis of one pad.
type control struct {
	pad    sdl.JoystickID
	axis   bool
	number uint8
}

// pads turns every connected gamepad into keys.
type pads struct {
	open map[sdl.JoystickID]*sdl.GameController
	held map[control]string
	// repeating is the direction pressed last, while it is held.
	repeating string
	heldTicks int
	// awake counts down the ticks for which the screensaver is still kept away.
	awake int
}

// openPads starts listening; SDL then announces the pads that are already connected.
func (p *pads) openPads() {
	p.open = map[sdl.JoystickID]*sdl.GameController{}
	_ = sdl.InitSubSystem(sdl.INIT_GAMECONTROLLER) // Without it there are simply no pads.
}

func (p *pads) closePads() {
	for _, pad := range p.open {
		pad.Close()
	}
}

func (in *input) padEvent(event sdl.Event, game scene.Game) {
	switch e := event.(type) {
	case *sdl.JoyDeviceAddedEvent:
		in.plug(int(e.Which))
	case *sdl.JoyDeviceRemovedEvent:
		in.unplug(e.Which, game)
	case *sdl.ControllerButtonEvent:
		name := padButtons[e.Button]
		if e.State == sdl.RELEASED {
			name = ""
		}
		in.hold(control{pad: e.Which, number: e.Button}, name, game)
	case *sdl.ControllerAxisEvent:
		axis := control{pad: e.Which, axis: true, number: e.Axis}
		push, name := int(e.Value), padAxes[e.Axis][1]
		if push < 0 {
			push, name = -push, padAxes[e.Axis][0]
		}
		if push < stickRelease || push < stickPress && name != in.held[axis] {
			name = ""
		}
		in.hold(axis, name, game)
	}
}

// guidText stands in for the binding's own, which cuts the text short.
func guidText(guid sdl.JoystickGUID) string {
	return hex.EncodeToString((*[16]byte)(unsafe.Pointer(&guid))[:])
}

// plug opens a pad, first giving it a layout if SDL has none to trust.
func (p *pads) plug(index int) {
	stick := sdl.JoystickOpen(index)
	if stick == nil {
		return
	}
	defer stick.Close()
	var linked sdl.Version
	sdl.GetVersion(&linked)
	shape := padShape{
		guid: guidText(stick.GUID()), vendor: stick.Vendor(), product: stick.Product(),
		buttons: stick.NumButtons(), axes: stick.NumAxes(), hats: stick.NumHats(),
		mapped: sdl.IsGameController(index), oldSDL: linked.Minor == 0 && linked.Patch <= 12, system: runtime.GOOS,
	}
	if mapping := shape.mapping(); mapping != "" {
		sdl.GameControllerAddMapping(mapping) // The player's own, from SDL_GAMECONTROLLERCONFIG, still comes first.
	}
	if p.open[stick.InstanceID()] != nil {
		return
	}
	if pad := sdl.GameControllerOpen(index); pad != nil {
		p.open[stick.InstanceID()] = pad
	}
}

func (in *input) unplug(id sdl.JoystickID, game scene.Game) {
	for c := range in.held {
		if c.pad == id {
			in.hold(c, "", game)
		}
	}
	if pad := in.open[id]; pad != nil {
		pad.Close()
		delete(in.open, id)
	}
}

// hold notes the key that c now stands for, or "" for none, and sends the changes.
func (in *input) hold(c control, name string, game scene.Game) {
	before := in.held[c]
	if before == name {
		return
	}
	if before != "" {
		delete(in.held, c)
		if before == in.repeating {
			in.repeating = ""
		}
		in.send(game, scene.Event{Kind: scene.EventRelease, Name: before})
	}
	if name == "" {
		return
	}
	if in.held == nil {
		in.held = map[control]string{}
	}
	in.held[c] = name
	if in.awake == 0 {
		sdl.DisableScreenSaver()
	}
	in.awake = awakeTicks
	if name == "pad_up" || name == "pad_down" || name == "pad_left" || name == "pad_right" {
		in.repeating, in.heldTicks = name, 0
	}
	in.send(game, scene.Event{Kind: scene.EventKey, Name: name})
}

func (in *input) tickPads(game scene.Game) {
	if in.awake > 0 {
		if in.awake--; in.awake == 0 {
			sdl.EnableScreenSaver()
		}
	}
	if in.repeating == "" {
		return
	}
	if in.heldTicks++; in.heldTicks >= repeatDelay && (in.heldTicks-repeatDelay)%repeatEvery == 0 {
		in.send(game, scene.Event{Kind: scene.EventKey, Name: in.repeating, Repeat: true})
	}
}
