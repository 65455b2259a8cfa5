package window

import (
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
	w.state = state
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
	display, _ := w.sdl.GetDisplayIndex() // If it is unknown, so are its bounds.
	if bounds, err := sdl.GetDisplayBounds(display); bare && err == nil {
		w.sdl.SetSize(bounds.W, bounds.H)
		w.sdl.SetPosition(bounds.X, bounds.Y)
	}
	return w.sdl.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP)
}

// suit gives the window a size that frames of the given size fill exactly.
func (w *Window) suit(frame image.Point) {
	desktop := preferredSize
	if usable, err := sdl.GetDisplayUsableBounds(0); err == nil {
		desktop = image.Pt(int(usable.W), int(usable.H))
	}
	size := sizeFor(frame, desktop)
	w.sdl.SetMinimumSize(int32(min(frame.X, size.X)), int32(min(frame.Y, size.Y)))
	if width, height := w.sdl.GetSize(); size != image.Pt(int(width), int(height)) && !w.state.FullScreen {
		w.sdl.SetSize(int32(size.X), int32(size.Y))
		w.sdl.SetPosition(sdl.WINDOWPOS_CENTERED, sdl.WINDOWPOS_CENTERED)
		w.resized()
	}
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
	bounds := icon.Bounds()
	draw.NearestNeighbor.Scale(square, raster.Fit(square.Rect.Size(), bounds.Size(), true).Area, icon, bounds, draw.Src, nil)
	w.sdl.SetIcon(surface)
}
