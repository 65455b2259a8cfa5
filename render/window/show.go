package window

import (
	"fmt"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
	"tallow/render/internal/raster"
)

const (
	// This many draws may fail in a row, some ten seconds' worth, before the window gives up.
	mostFailures = 600
	// After each this many, the window itself is made again, with no graphics card unless one was asked for.
	failuresToReopen = 120
	// After the first failure and each this many, the renderer is made again.
	failuresToRebuild = 15
)

// Snapshot draws frame as a window would, scale times its logical size, with no display.
// What the frame does not cover is transparent.
func Snapshot(frame *scene.Frame, scale int) (*image.NRGBA, error) {
	return raster.Snapshot(frame, scale)
}

// Presented returns how many pictures have been put on the screen.
func (w *Window) Presented() int {
	return w.presented
}

// Show draws game and presents the picture, unless the screen has it already.
// A draw that fails, as one may when a laptop wakes, is tried again by the next call; only a
// long run of failures is an error.
func (w *Window) Show(game scene.Game) error {
	if err := w.draw(game); err != nil {
		return err
	}
	if w.failures > 1 && w.failures%failuresToRebuild != 0 {
		w.failures++
		return nil
	}
	if w.units == (image.Point{}) {
		if err := w.measure(); err != nil {
			return w.recoverFrom(err)
		}
		if w.tellScreen(game) {
			if err := w.draw(game); err != nil {
				return err
			}
		}
	}
	if err := w.present(); err != nil {
		return w.recoverFrom(err)
	}
	w.failures = 0
	return nil
}

// draw takes the game's frame and its wishes for the window.
func (w *Window) draw(game scene.Game) error {
	before := w.frame.Height
	w.frame.Reset()
	game.Draw(&w.frame)
	if w.frame.Width < 1 || w.frame.Height < 1 {
		return fmt.Errorf("cannot show a picture of %dx%d pixels", w.frame.Width, w.frame.Height)
	}
	w.input.drawComposition(&w.frame)
	state := game.Window()
	if w.frame.Height != before { // The width alone may follow the window's, which must not then follow it.
		w.suit(w.frameSize(), state.Size)
	}
	w.apply(state)
	if !w.visible {
		w.sdl.Show()
		// The first frame answers whatever showing has asked for.
		sdl.PumpEvents()
		sdl.FlushEvent(sdl.WINDOWEVENT)
		w.visible = true
		w.resized()
	}
	return nil
}

func (w *Window) frameSize() image.Point {
	return image.Pt(w.frame.Width, w.frame.Height)
}

func (w *Window) present() error {
	if view := raster.Fit(w.view.Screen, w.frameSize(), w.state.WholeScale); view != w.view {
		w.view = view
		w.placeCandidates()
	}
	presented, err := w.output.present(w.painter, &w.frame, w.view)
	cachedStamps.Store(int64(w.painter.Cached()))
	if err != nil || !presented {
		return err
	}
	if w.presented++; w.OnPresent != nil {
		w.OnPresent()
	}
	return nil
}

// recoverFrom arranges for the next draw to start from new parts.
func (w *Window) recoverFrom(failure error) error {
	if w.failures >= mostFailures {
		return fmt.Errorf("cannot draw: %w", failure)
	}
	w.dropOutput()
	if w.failures > 0 && w.failures%failuresToReopen == 0 {
		if err := w.reopen(); err != nil {
			return fmt.Errorf("cannot draw: %w, and cannot open another window: %w", failure, err)
		}
	}
	w.failures++
	return nil
}

// reopen replaces the window with one that the next Show sets up as it does the first.
func (w *Window) reopen() error {
	w.destroy()
	w.accelerated = w.options.Renderer == RendererGPU
	w.state, w.frame, w.visible = scene.Window{KeysOnly: w.state.KeysOnly, HideCursor: w.state.HideCursor}, scene.Frame{}, false
	return w.createWindow()
}

// measure takes up the window's present size.
func (w *Window) measure() error {
	if err := w.ensureOutput(); err != nil {
		return err
	}
	pixels, err := w.output.size()
	if err != nil {
		return err
	}
	if pixels.X < 1 || pixels.Y < 1 {
		return fmt.Errorf("the window has %dx%d pixels", pixels.X, pixels.Y)
	}
	width, height := w.sdl.GetSize()
	w.units, w.view.Screen = image.Pt(max(int(width), 1), max(int(height), 1)), pixels
	return nil
}

func (w *Window) ensureOutput() (err error) {
	if w.output == nil {
		w.output, err = newOutput(w.sdl, w.accelerated)
	}
	return err
}

// newOutput is a variable so that tests can make it fail.
var newOutput = func(window *sdl.Window, accelerated bool) (output, error) {
	if accelerated {
		return newTextureOutput(window, sdl.RENDERER_ACCELERATED|sdl.RENDERER_PRESENTVSYNC)
	}
	return newSoftwareOutput(window)
}

func (w *Window) dropOutput() {
	if w.output != nil {
		w.output.close()
		w.output = nil
	}
	w.resized()
}

func (w *Window) resized() {
	w.units = image.Point{}
	w.painter.Forget()
}
