// Package window plays a game in an SDL2 window, with sound, and draws frames with no display.
//
//	w, err := window.Open(window.Options{})
//	if err != nil {
//		return err // errors.Is(err, window.ErrNoDisplay) where there is no screen
//	}
//	defer w.Close()
//	return w.Play(game)
//
// Open takes some tens of milliseconds, in which another goroutine can load the game.
// Open, Play and Close belong to one goroutine, which stays locked to its thread; on macOS, the main one.
package window

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/mixer"
	"tallow/core/scene"
	"tallow/render/internal/raster"
	"tallow/render/text"
)

// ErrNoDisplay is in the error of Open when the machine has no screen to show a window on.
var ErrNoDisplay = errors.New("no display")

// Options are the settings of a Window. The zero value is ready for use.
type Options struct {
	Renderer Renderer
	// Text sets the text of overlays. Sharing it with the game's Measurer lays each text out once.
	Text *text.Setter
	// Notice is told of troubles that do not stop play, such as a missing sound card. It is called within Play.
	Notice func(message string)
}

// A Window is an open window. Only one may be open at a time.
type Window struct {
	// OnPresent, if set, is called after each picture is put on the screen.
	OnPresent func()

	options Options
	sdl     *sdl.Window
	painter *raster.Painter
	// output is nil until a draw needs it, and after one has failed.
	output               output
	accelerated, visible bool
	input                input
	speaker              speaker

	state scene.Window
	frame scene.Frame
	view  raster.View
	// windowed is the size to go back to from full screen.
	windowed sdl.Rect
	// suited is the size that the window gave itself, and screen what the game was last told.
	suited image.Point
	screen scene.Screen
	// units is the window's size as the pointer counts it; zero when it has changed.
	units     image.Point
	presented int
	// failures counts the calls of Show since a draw last succeeded.
	failures int
	// lost says that the display has gone, and that SDL cannot be called for it again.
	lost bool
}

// The size of a new window on a display of ordinary density.
var preferredSize = image.Pt(960, 720)

// Possible is false if Open is sure to find no display. It does not load SDL.
func Possible() bool {
	return runtime.GOOS != "linux" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv(videoVariable) != ""
}

// Open makes a window, which stays hidden until its first frame.
func Open(options Options) (*Window, error) {
	if options.Text == nil {
		options.Text = text.New()
	}
	if options.Notice == nil {
		options.Notice = func(string) {}
	}
	if !Possible() {
		return nil, ErrNoDisplay
	}
	runtime.LockOSThread()
	preferSystemSDL()
	declareDensityAware()
	sdl.SetHint(sdl.HINT_VIDEO_ALLOW_SCREENSAVER, "1")
	sdl.SetHint(sdl.HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
	sdl.SetHint(sdl.HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0")
	sdl.SetHint("SDL_IME_SHOW_UI", "1")
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
	if err := initVideo(); err != nil {
		sdl.Quit()
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	w := &Window{options: options, painter: raster.New(options.Text)}
	w.input.x, w.input.y = -1, -1
	audioDrivers := initAudio()
	w.speaker.open = func(m *mixer.Mixer) (device, error) { return openDevice(m, audioDrivers) }
	if err := w.create(); err != nil {
		w.Close()
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	return w, nil
}

func (w *Window) create() error {
	if wantsGPU(w.options.Renderer) {
		err := w.createAccelerated()
		if err == nil || w.options.Renderer == RendererGPU {
			return err
		}
		rememberNoGPU()
		w.destroy()
	}
	w.accelerated = false
	return w.createWindow()
}

func (w *Window) createWindow() (err error) {
	var flags uint32 = sdl.WINDOW_HIDDEN | sdl.WINDOW_RESIZABLE | sdl.WINDOW_ALLOW_HIGHDPI
	if w.accelerated && runtime.GOOS == "linux" {
		flags |= sdl.WINDOW_OPENGL                   // Or SDL makes the window twice.
		_ = sdl.GLSetAttribute(sdl.GL_DEPTH_SIZE, 0) // Having one only wastes memory.
	}
	w.sdl, err = sdl.CreateWindow("", sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED,
		int32(preferredSize.X), int32(preferredSize.Y), flags)
	return err
}

func (w *Window) createAccelerated() error {
	w.accelerated = true
	if err := w.createWindow(); err != nil {
		return err
	}
	if err := w.ensureOutput(); err != nil {
		return err
	}
	if w.options.Renderer != RendererGPU && emulated(glRendererName()) {
		return errors.New("OpenGL is emulated")
	}
	return nil
}

func (w *Window) destroy() {
	w.dropOutput()
	if w.sdl != nil {
		_ = w.sdl.Destroy() // Nothing can be done about a failure to free.
		w.sdl = nil
	}
}

// Close stops the sound and takes the window away.
func (w *Window) Close() {
	w.speaker.close()
	if !w.lost {
		w.input.closePads()
		w.destroy()
		sdl.Quit()
	}
	cachedStamps.Store(0)
	runtime.UnlockOSThread()
}
