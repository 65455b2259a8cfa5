package window

import (
	"cmp"
	"image"
	"os"
	"runtime"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/image/draw"

	"tallow/core/scene"
	"tallow/render/internal/raster"
)

// apply tells the desktop what has changed in the game's wishes.
func (w *Window) apply(state scene.Window) {
	if state.Title != w.state.Title {
		w.sdl.SetTitle(state.Title)
	}
	if state.Icon != w.state.Icon && state.Icon != nil {
		w.setIcon(state.Icon)
	}
	if state.FullScreen != w.state.FullScreen {
		if err := w.setFullScreen(state.FullScreen); err != nil {
			w.options.Notice("cannot switch full screen: " + err.Error())
		}
		w.resized()
	}
	if state.KeysOnly != w.state.KeysOnly {
		w.input.allowText(!state.KeysOnly)
		w.placeCandidates()
	}
	if state.HideCursor != w.state.HideCursor {
		showCursor(!state.HideCursor)
	}
	w.state = state
}

func showCursor(shown bool) {
	toggle := sdl.DISABLE
	if shown {
		toggle = sdl.ENABLE
	}
	_, _ = sdl.ShowCursor(toggle) // Two pointers are no reason to stop.
}

// setFullScreen sizes the window itself outside a desktop, where there may be no window manager to do it.
func (w *Window) setFullScreen(on bool) error {
	bare := runtime.GOOS == "linux" && os.Getenv("XDG_CURRENT_DESKTOP") == ""
	if !on {
		err := w.sdl.SetFullscreen(0)
		if bare {
			w.sdl.SetSize(w.windowed.W, w.windowed.H)
			w.sdl.SetPosition(sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED)
		}
		return err
	}
	w.windowed.W, w.windowed.H = w.sdl.GetSize()
	if bounds := rect(w.displayBounds()); bare && bounds.W > 0 {
		w.sdl.SetSize(bounds.W, bounds.H)
		w.sdl.SetPosition(bounds.X, bounds.Y)
	}
	return w.sdl.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP)
}

// suit sizes the window for frames of the given size: as the player last had it, or else so that they fill it exactly.
func (w *Window) suit(frame, remembered image.Point) {
	const smallest = 180
	desktop := preferredSize
	if usable, err := sdl.GetDisplayUsableBounds(0); err == nil {
		desktop = image.Pt(int(usable.W), int(usable.H))
	}
	w.suited = sizeFor(frame, desktop)
	size := w.suited
	if chosen := cmp.Or(w.screen.Windowed, remembered); chosen.X > 0 && chosen.Y > 0 {
		size = image.Pt(min(max(chosen.X, smallest), desktop.X), min(max(chosen.Y, smallest), desktop.Y))
		w.screen.Windowed = size
	}
	w.sdl.SetMinimumSize(int32(min(smallest, size.X)), int32(min(smallest, size.Y)))
	if width, height := w.sdl.GetSize(); size != image.Pt(int(width), int(height)) && !w.state.FullScreen {
		w.sdl.SetSize(int32(size.X), int32(size.Y))
		w.sdl.SetPosition(sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED)
		w.resized()
	}
}

// tellScreen notes the window's new size, and reports whether it has told game of a change.
func (w *Window) tellScreen(game scene.Game) bool {
	before := w.screen
	w.screen.Pixels = w.view.Screen
	// A desktop may still give the size of the full screen after the flag has gone.
	filling := w.state.FullScreen || w.sdl.GetFlags()&sdl.WINDOW_MAXIMIZED != 0 || w.units == w.displayBounds().Size()
	if !filling && (w.units != w.suited || before.Windowed != image.Point{}) {
		w.screen.Windowed = w.units
	}
	watcher, watches := game.(scene.ScreenWatcher)
	if !watches || w.screen == before {
		return false
	}
	watcher.SetScreen(w.screen)
	return true
}

// displayBounds returns the place of the window's display, or nothing if that is not known.
func (w *Window) displayBounds() image.Rectangle {
	display, _ := w.sdl.GetDisplayIndex() // If it is unknown, so are its bounds.
	bounds, err := sdl.GetDisplayBounds(display)
	if err != nil {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, int(bounds.W), int(bounds.H)).Add(image.Pt(int(bounds.X), int(bounds.Y)))
}

// sizeFor returns a whole multiple of frame near the preferred height, or near two thirds of a
// dense desktop's, that the desktop has room for.
func sizeFor(frame, desktop image.Point) image.Point {
	height := max(preferredSize.Y, desktop.Y*2/3)
	scale := min(max((height+frame.Y/3)/frame.Y, 1), desktop.X/frame.X, desktop.Y/frame.Y)
	if scale == 0 {
		return raster.Fit(desktop, frame, false).Area.Size()
	}
	return frame.Mul(scale)
}

func (w *Window) setIcon(icon image.Image) {
	const side = 96
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, side, side, 32, uint32(sdl.PIXELFORMAT_RGBA32))
	if err != nil {
		return // The desktop's own icon will do.
	}
	defer surface.Free()
	square := &image.NRGBA{Pix: surface.Pixels(), Stride: int(surface.Pitch), Rect: image.Rect(0, 0, side, side)}
	var target draw.Image = square
	if plain, ok := icon.(*image.NRGBA); ok { // Pixels are only copied, which is quick between RGBA images.
		target, icon = (*image.RGBA)(square), (*image.RGBA)(plain)
	}
	bounds := icon.Bounds()
	draw.NearestNeighbor.Scale(target, raster.Fit(square.Rect.Size(), bounds.Size(), true).Area, icon, bounds, draw.Src, nil)
	w.sdl.SetIcon(surface)
}
