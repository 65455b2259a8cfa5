package window

import (
	"slices"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
)

func TestStickActsAsKeysUntilUnplugged(t *testing.T) {
	var in input
	game := &puppet{}
	for _, value := range []int16{12000, 20000, 12000, 20000, -32768} {
		in.padEvent(&sdl.ControllerAxisEvent{Axis: sdl.CONTROLLER_AXIS_LEFTX, Value: value}, game)
	}
	for range repeatDelay {
		in.tickPads(game)
	}
	in.padEvent(&sdl.JoyDeviceRemovedEvent{}, game)
	want := []string{"key pad_right 0,0", "release pad_right 0,0", "key pad_left 0,0", "key pad_left 0,0", "release pad_left 0,0"}
	if !slices.Equal(game.events, want) {
		t.Errorf("got %q, want %q", game.events, want)
	}
}

func TestKeyNames(t *testing.T) {
	for want, key := range map[string]sdl.Keysym{
		"return":     {Sym: sdl.K_KP_ENTER},
		"left_shift": {Sym: sdl.K_LSHIFT},
		"f5":         {Sym: sdl.K_F5},
		"a":          {Sym: 'a', Scancode: sdl.SCANCODE_Q},
		"1":          {Sym: '&', Scancode: sdl.SCANCODE_1},
		"w":          {Sym: 'ц', Scancode: sdl.SCANCODE_W},
	} {
		if got := keyName(key); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestKeysHavePositionsAndAltGrIsNotControl(t *testing.T) {
	for key, want := range map[sdl.Keysym]scene.Event{
		{Sym: 'z', Scancode: sdl.SCANCODE_W}:                                      {Name: "z", Position: "w"},
		{Sym: sdl.K_KP_8, Scancode: sdl.SCANCODE_KP_8}:                            {Name: "8", Position: "keypad_8"},
		{Sym: 'z', Scancode: sdl.SCANCODE_Z, Mod: sdl.KMOD_LCTRL}:                 {Name: "z", Position: "z", Control: true},
		{Sym: 'z', Scancode: sdl.SCANCODE_Z, Mod: sdl.KMOD_LCTRL | sdl.KMOD_RALT}: {Name: "z", Position: "z"},
	} {
		want.Kind = scene.EventKey
		if got := keyEvent(&sdl.KeyboardEvent{State: sdl.PRESSED, Keysym: key}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestInputMethodIsOnOnlyForTextAndItsCompositionShows(t *testing.T) {
	w, game := openDummy(t, nil), &puppet{}
	for _, game.window.KeysOnly = range []bool{false, true, false} {
		if step(t, w, game); sdl.IsTextInputActive() == game.window.KeysOnly {
			t.Errorf("with KeysOnly %v, text input is wrong", game.window.KeysOnly)
		}
	}
	shown := func() bool {
		step(t, w, game)
		return slices.ContainsFunc(w.frame.Overlay, func(op scene.Op) bool { return op.Text.String == "ni" })
	}
	game.events = nil
	w.translate(&sdl.TextEditingEvent{Text: [32]byte{'n', 'i'}}, game)
	w.translate(&sdl.KeyboardEvent{State: sdl.PRESSED, Keysym: sdl.Keysym{Sym: sdl.K_RETURN}}, game)
	if !shown() || len(game.events) > 0 {
		t.Errorf("while composing, shown is %v and the game got %q", shown(), game.events)
	}
	if w.translate(&sdl.TextInputEvent{Text: [32]byte{0xe4, 0xbd, 0xa0}}, game); shown() || !slices.Equal(game.events, []string{"text 你 -1,-1"}) {
		t.Errorf("once typed, shown is %v and the game got %q", shown(), game.events)
	}
}

func TestAFingerIsAMouseUnlessTouchIsAskedFor(t *testing.T) {
	w, game := openDummy(t, nil), &puppet{}
	for touch, want := range map[bool][]string{
		false: {"move  10,20", "click left 10,20", "move  11,20", "release mouse_left 11,20", "move  10,20", "click left 10,20"},
		true:  {"touch down 10,20", "touch move 11,20", "touch up 11,20", "touch down 10,20", "touch cancel 10,20"},
	} {
		game.window = scene.Window{Touch: touch, HideCursor: touch}
		step(t, w, game)
		game.events = nil
		down := &sdl.MouseButtonEvent{Which: sdl.TOUCH_MOUSEID, X: 40, Y: 80, Button: sdl.BUTTON_LEFT, State: sdl.PRESSED}
		for _, event := range []sdl.Event{
			&sdl.MouseMotionEvent{Which: sdl.TOUCH_MOUSEID, X: 40, Y: 80}, down, &sdl.MouseMotionEvent{Which: sdl.TOUCH_MOUSEID, X: 44, Y: 80},
			&sdl.MouseButtonEvent{Which: sdl.TOUCH_MOUSEID, X: 44, Y: 80, Button: sdl.BUTTON_LEFT}, down, &sdl.WindowEvent{Event: sdl.WINDOWEVENT_FOCUS_LOST},
		} {
			w.translate(event, game)
		}
		if cursor, _ := sdl.ShowCursor(sdl.QUERY); !slices.Equal(game.events, want) || (cursor == sdl.DISABLE) != touch {
			t.Errorf("got %q and a cursor of %d, want %q", game.events, cursor, want)
		}
	}
}

func TestAPadKeepsTheScreensaverAway(t *testing.T) {
	w, game := openDummy(t, nil), &puppet{}
	w.translate(&sdl.ControllerButtonEvent{State: sdl.PRESSED}, game)
	for tick := range awakeTicks {
		if sdl.IsScreenSaverEnabled() {
			t.Fatalf("the screensaver is allowed after %d ticks", tick)
		}
		w.input.tickPads(game)
	}
	if !sdl.IsScreenSaverEnabled() {
		t.Error("the screensaver is never allowed again")
	}
}

// The wanted buttons are those that SDL 2.26 and later have for the same pads.
func TestPadLayouts(t *testing.T) {
	openDummy(t, nil).input.openPads()
	for name, c := range map[string]struct {
		shape padShape
		want  string
	}{
		"DualSense":            {padShape{"030000004c050000e60c000011810000", sony, 0x0ce6, 13, 6, 1, false, true, "linux"}, "a:b0 x:b3 y:b2 start:b9 dpup:h0.1"},
		"DualSense on Windows": {padShape{"030000004c050000e60c000000000000", sony, 0x0ce6, 15, 6, 1, false, true, "windows"}, "a:b1 b:b2 x:b0 start:b9"},
		"Switch Pro":           {padShape{"050000007e0500000920000001800000", nintendo, 0x2009, 14, 4, 1, true, true, "linux"}, "a:b1 leftshoulder:b5 start:b10"},
		"Xbox Series, wired":   {padShape{"030000005e040000120b000005050000", microsoft, 0x0b12, 12, 6, 1, true, true, "linux"}, "x:b2 start:b7 lefttrigger:a2"},
		"Xbox Series":          {padShape{"050000005e040000130b000011050000", microsoft, 0x0b13, 16, 6, 1, true, true, "linux"}, "x:b3 start:b11 lefttrigger:a5"},
		"Steam Deck":           {padShape{"03000000de2800000512000011010000", valve, 0x1205, 24, 10, 0, false, true, "linux"}, "a:b3 start:b12 dpup:b16"},
		"an unknown pad":       {padShape{"03008f60341200007856000010010000", 0x1234, 0x5678, 10, 2, 0, false, false, "linux"}, "a:b0 start:b9 leftx:a0"},
		"a pad that SDL knows": {padShape{"030000004c050000e60c000011810000", sony, 0x0ce6, 13, 6, 1, true, false, "linux"}, ""},
		"one that SDL drives":  {padShape{"030000007e0500000920000000006800", nintendo, 0x2009, 15, 6, 0, true, true, "linux"}, ""},
		"a tilt sensor":        {padShape{"030000004c050000e60c000011810000", sony, 0x0ce6, 0, 6, 0, false, true, "linux"}, ""},
	} {
		c.shape.guid = guidText(sdl.JoystickGetGUIDFromString(c.shape.guid))
		mapping := c.shape.mapping()
		if (mapping == "") != (c.want == "") || mapping != "" && sdl.GameControllerAddMapping(mapping) < 0 {
			t.Errorf("%s has the mapping %q", name, mapping)
		}
		if mapping != "" && mapping[4:8] != "0000" {
			t.Errorf("%s has a checksum in %q", name, mapping)
		}
		for control := range strings.FieldsSeq(c.want) {
			if !strings.Contains(mapping, ","+control+",") {
				t.Errorf("%s lacks %s in %q", name, control, mapping)
			}
		}
	}
}
