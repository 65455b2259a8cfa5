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
// A coroutine of iter.Pull that Play will resume must be made on that goroutine, after Open.
package window

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"slices"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
	"tallow/render/text"
	"tallow/render/window/internal/canvas"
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
	// painter draws in memory that is then shown, unless it has a renderer of the window's own.
	painter *painter
	input   input
	speaker speaker

	state scene.Window
	view  viewport
	// windowed is the size to go back to from full screen.
	windowed sdl.Rect
	// units is the window's size as the pointer counts it; zero when it has changed.
	units image.Point
	// shown is the frame on the screen; stale says that the screen has lost it.
	shown, next scene.Frame
	stale       bool
	presented   int
}

// The size of a new window on a display of ordinary density.
var preferredSize = image.Pt(960, 720)

// Open makes a window, which stays hidden until its first frame.
func Open(options Options) (*Window, error) {
	if options.Text == nil {
		options.Text = text.New()
	}
	if options.Notice == nil {
		options.Notice = func(string) {}
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY")+os.Getenv("SDL_VIDEODRIVER") == "" {
		return nil, ErrNoDisplay // SDL would find the same, after its drivers had complained aloud.
	}
	runtime.LockOSThread()
	declareDensityAware()
	// Without this, SDL starts OpenGL only to show pixels that are already drawn.
	if runtime.GOOS != "darwin" {
		sdl.SetHint(sdl.HINT_FRAMEBUFFER_ACCELERATION, "0")
	}
	sdl.SetHint(sdl.HINT_VIDEO_ALLOW_SCREENSAVER, "1")
	sdl.SetHint(sdl.HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0")
	sdl.SetHint(sdl.HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0")
	sdl.SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
	if err := sdl.Init(sdl.INIT_VIDEO); err != nil {
		sdl.Quit()
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	w := &Window{options: options}
	w.input.x, w.input.y = -1, -1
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
	return w.createWindow(0)
}

func (w *Window) createWindow(flags uint32) (err error) {
	flags |= sdl.WINDOW_HIDDEN | sdl.WINDOW_RESIZABLE | sdl.WINDOW_ALLOW_HIGHDPI
	w.sdl, err = sdl.CreateWindow("", sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED,
		int32(preferredSize.X), int32(preferredSize.Y), flags)
	return err
}

func (w *Window) createAccelerated() error {
	var flags uint32
	if runtime.GOOS == "linux" {
		flags = sdl.WINDOW_OPENGL                    // Or SDL makes the window twice.
		_ = sdl.GLSetAttribute(sdl.GL_DEPTH_SIZE, 0) // Having one only wastes memory.
	}
	if err := w.createWindow(flags); err != nil {
		return err
	}
	renderer, err := sdl.CreateRenderer(w.sdl, -1, sdl.RENDERER_ACCELERATED|sdl.RENDERER_PRESENTVSYNC)
	if err != nil {
		return err
	}
	w.painter = newPainter(renderer, nil, w.options.Text, canvas.Black)
	if w.options.Renderer != RendererGPU && emulated(glRendererName()) {
		return errors.New("OpenGL is emulated")
	}
	return nil
}

func (w *Window) destroy() {
	if w.painter != nil {
		w.painter.close()
	}
	if w.sdl != nil {
		_ = w.sdl.Destroy() // Nothing can be done about a failure to free.
	}
	w.painter, w.sdl = nil, nil
}

// Close stops the sound and takes the window away.
func (w *Window) Close() {
	w.speaker.close()
	w.input.closePads()
	w.destroy()
	sdl.Quit()
	runtime.UnlockOSThread()
}

// Presented returns how many pictures have been put on the screen.
func (w *Window) Presented() int {
	return w.presented
}

// Show draws game and presents the picture, unless the screen has it already.
func (w *Window) Show(game scene.Game) error {
	w.next.Reset()
	game.Draw(&w.next)
	if w.next.Width < 1 || w.next.Height < 1 {
		return fmt.Errorf("cannot show a picture of %dx%d pixels", w.next.Width, w.next.Height)
	}
	if w.next.Width != w.shown.Width || w.next.Height != w.shown.Height {
		w.suit(image.Pt(w.next.Width, w.next.Height))
	}
	w.apply(game.Window())
	if w.presented == 0 {
		w.sdl.Show()
		// The first frame answers whatever showing has asked for.
		sdl.PumpEvents()
		sdl.FlushEvent(sdl.WINDOWEVENT)
		w.resized()
	} else if !w.stale && same(&w.shown, &w.next) {
		return nil
	}
	w.shown, w.next = w.next, w.shown
	w.stale = false
	return w.present()
}

func same(a, b *scene.Frame) bool {
	return a.Width == b.Width && a.Height == b.Height && slices.Equal(a.Fonts, b.Fonts) &&
		slices.Equal(a.World, b.World) && slices.Equal(a.Overlay, b.Overlay) && slices.Equal(a.Ground, b.Ground)
}

func (w *Window) present() error {
	if w.units == (image.Point{}) {
		if err := w.measure(); err != nil {
			return fmt.Errorf("cannot draw: %w", err)
		}
	}
	w.view = fit(w.view.output, w.shown.Width, w.shown.Height)
	if err := w.painter.paint(&w.shown, w.view); err != nil {
		return err
	}
	w.presented++
	if w.painter.surface == nil {
		w.painter.renderer.Present()
	} else if w.sdl.UpdateSurface() != nil {
		w.resized() // The only cause: the size changed while painting.
	}
	if w.OnPresent != nil {
		w.OnPresent()
	}
	return nil
}

// measure takes up the window's present size.
func (w *Window) measure() error {
	if err := w.preparePainter(); err != nil {
		return err
	}
	width, height := w.sdl.GetSize()
	w.units = image.Pt(max(int(width), 1), max(int(height), 1))
	width, height, err := w.painter.renderer.GetOutputSize()
	w.view.output = image.Pt(max(int(width), 1), max(int(height), 1))
	return err
}

// preparePainter makes a painter for the window's memory, which is new after each change of size.
func (w *Window) preparePainter() error {
	if w.painter != nil {
		return nil
	}
	surface, err := w.sdl.GetSurface()
	if err != nil {
		return err
	}
	if format := surface.Format.Format; format == sdl.PIXELFORMAT_RGB888 || format == sdl.PIXELFORMAT_ARGB8888 {
		w.painter, err = newSurfacePainter(surface, w.options.Text, canvas.Black)
		return err
	}
	renderer, err := sdl.CreateRenderer(w.sdl, -1, sdl.RENDERER_SOFTWARE)
	if err != nil {
		return err
	}
	w.painter = newPainter(renderer, nil, w.options.Text, canvas.Black)
	return nil
}

func (w *Window) resized() {
	w.stale, w.units = true, image.Point{}
	if w.painter != nil && w.painter.surface != nil {
		w.painter.close()
		w.painter = nil
	}
}
