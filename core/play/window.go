package play

import (
	"image"

	"tallow/core/scene"
	"tallow/core/view"
)

// A Layout is how a game asks to be shown. The zero value is a fixed view with a strip for the bar under it.
type Layout struct {
	// NoBar leaves the strip out.
	NoBar bool
	// Widen lets the view grow to the shape of a wider screen.
	Widen bool
	// Smooth is for painted art.
	Smooth bool
}

// screening is what a Player knows of its screen.
type screening struct {
	screen scene.Screen
	// resizedAt is the tick at which the player last resized the window, until that is stored; or else 0.
	resizedAt int
}

// SetScreen implements scene.ScreenWatcher.
func (p *Player) SetScreen(screen scene.Screen) {
	if screen.Windowed != p.screen.Windowed && screen.Windowed != (image.Point{}) {
		p.resizedAt = p.Ticks + 1
	}
	p.screen = screen
	p.Redraw()
}

// storeWindowSize waits for a pause, as a drag brings many sizes.
func (p *Player) storeWindowSize() {
	const pause = scene.TicksPerSecond / 3
	if p.resizedAt == 0 || p.Ticks < p.resizedAt+pause && !p.closing {
		return
	}
	options := p.Session.Options()
	options.WindowWidth, options.WindowHeight, p.resizedAt = p.screen.Windowed.X, p.screen.Windowed.Y, 0
	_ = p.Session.SetOptions(options) // The player did not ask for it, and need not hear that it failed.
}

// begin starts the pen's picture, and fits the view to the screen.
func (p *Player) begin() {
	const widest = 2.4 // times the height
	size := view.Size(p.Story.World().Stage)
	p.Pen.Begin(size)
	if pixels := p.screen.Pixels; p.Layout.Widen && pixels.Y > 0 {
		height, shape := float64(p.Size().Y), float64(pixels.X)/float64(pixels.Y)
		if scale := pixels.Y / p.Size().Y; scale > 0 && p.Session.Options().WholeScale {
			shape = float64(pixels.X/scale) / height
		}
		size.X = max(size.X, int(height*min(shape, widest)+1e-6))
	}
	p.View.Width = size.X
}

// Size returns the size of the whole picture in pixels.
func (p *Player) Size() image.Point {
	size := image.Pt(p.View.Width, p.Pen.Frame().Y)
	if p.Layout.NoBar {
		size.Y = view.Size(p.Story.World().Stage).Y
	}
	return size
}

// Window implements scene.Game.
func (p *Player) Window() scene.Window {
	options := p.Session.Options()
	return scene.Window{
		Title:      p.Story.World().Stage.Title,
		Icon:       p.icon,
		FullScreen: options.Fullscreen,
		WholeScale: options.WholeScale,
		Size:       image.Pt(options.WindowWidth, options.WindowHeight),
		Touch:      true,
		KeysOnly:   p.KeysOnly,
		HideCursor: p.OwnCursor,
		Closed:     p.closing || p.Session.Quit(),
	}
}
