package window

import (
	"fmt"
	"strings"
)

// A padLayout says which of a pad's numbered buttons and axes is which, as its driver gives them.
type padLayout struct {
	// controls are those of padControls, in SDL's notation.
	controls string
	// cross is up, down, left and right, where the pad has no hat for them.
	cross string
}

var (
	padControls = []string{"a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger", "back", "start"}
	padCross    = []string{"dpup", "dpdown", "dpleft", "dpright"}
)

// "Linux" layouts are those of the kernel's driver for that make, and "plain" ones those of the pad's own report.
var (
	xboxLinux     = padLayout{"b0 b1 b2 b3 b4 b5 a2 a5 b6 b7", "b13 b14 b11 b12"}
	xboxBluetooth = padLayout{controls: "b0 b1 b3 b4 b6 b7 a5 a4 b10 b11"}
	sonyLinux     = padLayout{"b0 b1 b3 b2 b4 b5 b6 b7 b8 b9", "b13 b14 b15 b16"}
	sonyPlain     = padLayout{controls: "b1 b2 b0 b3 b4 b5 b6 b7 b8 b9"}
	switchLinux   = padLayout{controls: "b1 b0 b2 b3 b5 b6 b7 b8 b9 b10"}
	switchPlain   = padLayout{controls: "b1 b0 b3 b2 b4 b5 b6 b7 b8 b9"}
	steamDeck     = padLayout{"b3 b4 b5 b6 b7 b8 a9 a8 b11 b12", "b16 b17 b18 b19"}
	anyPad        = padLayout{controls: "b0 b1 b2 b3 b4 b5 b6 b7 b8 b9"}
)

const sony, nintendo, microsoft, valve = 0x054c, 0x057e, 0x045e, 0x28de

// A padShape is what can be known of a pad without a list of them.
type padShape struct {
	guid                string
	vendor, product     int
	buttons, axes, hats int
	// mapped says that SDL has a layout for it, and oldSDL that this SDL is from before today's pads.
	mapped, oldSDL bool
	system         string
}

// makersDriver reports whether Linux drives the pad with its maker's own driver, which marks the version number.
func (s padShape) makersDriver() bool {
	const versionHighDigit = 26
	return s.system == "linux" && len(s.guid) == 32 && s.guid[versionHighDigit] >= '8'
}

// known returns the layout of a pad that the old SDL lacks or guesses wrongly.
func (s padShape) known() (padLayout, bool) {
	const dualSense, dualSenseEdge, switchPro, deck, firstSeries = 0x0ce6, 0x0df2, 0x2009, 0x1205, 0x0b12
	switch {
	case s.vendor == sony && (s.product == dualSense || s.product == dualSenseEdge) && s.makersDriver():
		return sonyLinux, true
	case s.vendor == sony && (s.product == dualSense || s.product == dualSenseEdge):
		return sonyPlain, true
	case s.vendor == nintendo && s.product == switchPro && s.makersDriver():
		return switchLinux, true
	case s.vendor == nintendo && s.product == switchPro:
		return switchPlain, true
	case s.vendor == valve && s.product == deck && s.buttons >= 20:
		return steamDeck, true
	case s.vendor == microsoft && s.product >= firstSeries:
		return s.guess(), true
	}
	return padLayout{}, false
}

func (s padShape) guess() padLayout {
	switch {
	case s.vendor == sony && s.makersDriver():
		return sonyLinux
	case s.vendor == sony:
		return sonyPlain
	case s.axes >= 6 && s.hats > 0 && s.buttons >= 15:
		return xboxBluetooth
	case s.axes >= 6 && (s.buttons <= 12 || s.vendor == microsoft):
		return xboxLinux
	}
	return anyPad
}

// mapping returns a layout in SDL's notation, or "" to leave the device as SDL has it.
func (s padShape) mapping() string {
	// SDL marks with h or x the pads that it drives itself or through XInput, and numbers their buttons in its own way.
	const driverMark = 28
	if len(s.guid) != 32 || s.mapped && (!s.oldSDL || s.guid[driverMark:driverMark+2] != "00") {
		return ""
	}
	// Pedals and tilt sensors are joysticks too, and would walk the hero about.
	if s.buttons < 4 || s.axes < 2 && s.hats == 0 {
		return ""
	}
	layout, known := s.known()
	if !known {
		if s.mapped {
			return ""
		}
		layout = s.guess()
	}
	if s.hats > 0 && layout != steamDeck {
		layout.cross = "h0.1 h0.4 h0.8 h0.2"
	}
	var mapping strings.Builder
	// A newer SDL puts a checksum of the name in the GUID, and looks the layout up without it.
	mapping.WriteString(s.guid[:4] + "0000" + s.guid[8:] + ",Gamepad,leftx:a0,lefty:a1,")
	for i, control := range strings.Fields(layout.controls) {
		fmt.Fprintf(&mapping, "%s:%s,", padControls[i], control)
	}
	for i, control := range strings.Fields(layout.cross) {
		fmt.Fprintf(&mapping, "%s:%s,", padCross[i], control)
	}
	return mapping.String()
}
