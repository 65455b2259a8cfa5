package window

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/veandco/go-sdl2/sdl"
)

const videoVariable, audioVariable = "SDL_VIDEODRIVER", "SDL_AUDIODRIVER"

// onRequest are the drivers that are used only when named: they show or play nothing, take over the console,
// or complain aloud when their server is not running.
var onRequest = []string{"dummy", "offscreen", "evdev", "disk", "kmsdrm", "jack", "sndio", "nas", "esd", "arts"}

// driverOrder lists the drivers to try: those in named, which has commas between them, then SDL's others.
// A name may be meant for another program's SDL, so one that fails is no reason to stop.
func driverOrder(named string, count int, driver func(int) string) (order []string) {
	var known []string
	for i := range count {
		known = append(known, strings.ToLower(driver(i)))
	}
	for name := range strings.SplitSeq(strings.ToLower(named), ",") {
		if name = strings.TrimSpace(name); slices.Contains(known, name) {
			order = append(order, name)
		}
	}
	for _, name := range known {
		if !slices.Contains(order, name) && !slices.Contains(onRequest, name) {
			order = append(order, name)
		}
	}
	return order
}

// initWith starts a part of SDL with one driver. Only the environment can say which.
func initWith(part uint32, variable, driver string) error {
	if before, was := os.LookupEnv(variable); was {
		defer os.Setenv(variable, before) //nolint:errcheck // It was a good value before.
	} else {
		defer os.Unsetenv(variable) //nolint:errcheck // It is a good name.
	}
	return cmp.Or(os.Setenv(variable, driver), sdl.InitSubSystem(part))
}

func initVideo() error {
	count, _ := sdl.GetNumVideoDrivers() // With none, the list is empty.
	named := os.Getenv(videoVariable)
	var first error
	for _, driver := range driverOrder(named, count, sdl.GetVideoDriver) {
		if !hasDisplayFor(driver, named) {
			continue
		}
		// These can show pixels as they are; without the hint, SDL would start OpenGL only to copy them.
		if driver == "x11" || driver == "windows" {
			sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "0")
		} else if driver != "dummy" {
			sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "1")
		}
		err := initWith(sdl.INIT_VIDEO, videoVariable, driver)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return cmp.Or(first, errors.New("no video driver has a screen"))
}

// initAudio readies SDL for sound without touching a sound card, and returns the drivers to try when one is needed.
func initAudio() []string {
	if _, set := os.LookupEnv("PIPEWIRE_DEBUG"); !set {
		_ = os.Setenv("PIPEWIRE_DEBUG", "0") // Or it prints errors wherever it is installed and not running.
	}
	_ = initWith(sdl.INIT_AUDIO, audioVariable, "dummy") // A failure shows when a device is opened.
	return driverOrder(os.Getenv(audioVariable), sdl.GetNumAudioDrivers(), sdl.GetAudioDriver)
}

// hasDisplayFor saves asking drivers that are sure to fail, and would complain aloud.
func hasDisplayFor(driver, named string) bool {
	switch driver {
	case "x11":
		return os.Getenv("DISPLAY") != ""
	case "wayland":
		return os.Getenv("WAYLAND_DISPLAY") != "" || strings.Contains(named, driver) && os.Getenv("XDG_RUNTIME_DIR") != ""
	}
	return true
}
