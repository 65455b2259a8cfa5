package window

import (
	"cmp"
	"image"
	"math"
	"sync/atomic"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
	"tallow/render/internal/raster"
)

var liveTextures, cachedStamps atomic.Int64

// Textures returns how many pictures this process keeps for its window, for tests of leaks.
func Textures() int {
	return int(liveTextures.Load() + cachedStamps.Load())
}

// A textureOutput has an SDL renderer enlarge the canvas and blend the overlay over it.
type textureOutput struct {
	renderer        *sdl.Renderer
	canvas, overlay texture
	// blocks is the canvas at a whole scale, on its way to a scale that is not whole.
	blocks        texture
	overlayPixels *raster.Picture
	// A rectangle passed to SDL escapes to the heap, so this one is reused.
	part sdl.Rect
}

func newTextureOutput(window *sdl.Window, flags uint32) (output, error) {
	renderer, err := sdl.CreateRenderer(window, -1, flags)
	if err != nil {
		return nil, err
	}
	return &textureOutput{renderer: renderer}, nil
}

func (o *textureOutput) size() (image.Point, error) {
	width, height, err := o.renderer.GetOutputSize()
	return image.Pt(int(width), int(height)), err
}

func (o *textureOutput) present(painter *raster.Painter, frame *scene.Frame, view raster.View) (bool, error) {
	if o.overlayPixels == nil || o.overlayPixels.Size != view.Screen {
		o.overlayPixels = raster.NewPicture(view.Screen)
	}
	layers, differs := painter.PaintLayers(o.overlayPixels, frame, view)
	if !differs {
		return false, nil
	}
	if err := cmp.Or(o.drawCanvas(layers.Canvas, view, frame.Smooth), o.drawOverlay(layers)); err != nil {
		return false, err
	}
	o.renderer.Present()
	return true, nil
}

func (o *textureOutput) drawCanvas(canvas *raster.Picture, view raster.View, smooth bool) error {
	kind := textureKind{size: canvas.Size, access: sdl.TEXTUREACCESS_STREAMING, smooth: smooth || view.Scale < 1}
	if err := o.canvas.ensure(o.renderer, kind); err != nil {
		return err
	}
	source := o.canvas.sdl
	if err := source.UpdateRGBA(nil, canvas.Pix, canvas.Stride); err != nil {
		return err
	}
	// Pixels are of even size if they are enlarged sharply to a whole scale, and smoothly for the rest.
	// A card that cannot draw on a texture shows them a little uneven.
	if whole := canvas.Size.Mul(int(math.Ceil(float64(view.Scale)))); !kind.smooth && whole != view.Area.Size() &&
		o.blocks.ensure(o.renderer, textureKind{size: whole, access: sdl.TEXTUREACCESS_TARGET, smooth: true}) == nil &&
		o.renderer.SetRenderTarget(o.blocks.sdl) == nil {
		if err := cmp.Or(o.renderer.Copy(source, nil, nil), o.renderer.SetRenderTarget(nil)); err != nil {
			return err
		}
		source = o.blocks.sdl
	}
	if view.Area.Size() != view.Screen {
		if err := cmp.Or(o.renderer.SetDrawColor(0, 0, 0, 255), o.renderer.Clear()); err != nil {
			return err
		}
	}
	o.part = rect(view.Area)
	return o.renderer.Copy(source, nil, &o.part)
}

func (o *textureOutput) drawOverlay(layers raster.Layers) error {
	pixels := o.overlayPixels
	kind := textureKind{size: pixels.Size, access: sdl.TEXTUREACCESS_STATIC, blend: sdl.BLENDMODE_BLEND}
	if err := o.overlay.ensure(o.renderer, kind); err != nil {
		return err
	}
	for _, changed := range layers.Changed {
		o.part = rect(changed)
		if err := o.overlay.sdl.UpdateRGBA(&o.part, pixels.Pix[changed.Min.Y*pixels.Stride+changed.Min.X:], pixels.Stride); err != nil {
			return err
		}
	}
	for _, covered := range layers.Covered {
		o.part = rect(covered)
		if err := o.renderer.Copy(o.overlay.sdl, &o.part, &o.part); err != nil {
			return err
		}
	}
	return nil
}

func (o *textureOutput) close() {
	o.canvas.drop()
	o.overlay.drop()
	o.blocks.drop()
	_ = o.renderer.Destroy() // Nothing can be done about a failure to free.
}

type texture struct {
	sdl  *sdl.Texture
	kind textureKind
}

type textureKind struct {
	size   image.Point
	access int
	blend  sdl.BlendMode
	smooth bool
}

// ensure makes the texture anew unless it is of that kind already.
func (t *texture) ensure(renderer *sdl.Renderer, kind textureKind) error {
	if t.sdl != nil && t.kind == kind {
		return nil
	}
	t.drop()
	quality := "nearest"
	if kind.smooth {
		quality = "linear"
	}
	sdl.SetHint(sdl.HINT_RENDER_SCALE_QUALITY, quality)
	made, err := renderer.CreateTexture(sdl.PIXELFORMAT_ARGB8888, kind.access, int32(kind.size.X), int32(kind.size.Y))
	if err != nil {
		return err
	}
	liveTextures.Add(1)
	t.sdl, t.kind = made, kind
	return made.SetBlendMode(kind.blend)
}

func (t *texture) drop() {
	if t.sdl != nil {
		_ = t.sdl.Destroy() // Nothing can be done about a failure to free.
		t.sdl = nil
		liveTextures.Add(-1)
	}
}
