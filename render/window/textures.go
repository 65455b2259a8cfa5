package window

import (
	"image"
	"image/color"
	"slices"
	"sync/atomic"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
	"tallow/render/text"
	"tallow/render/window/internal/canvas"
)

const (
	// A texture goes when this many pictures have been painted without it,
	idlePaints = 120
	// or at once while all together hold more pixels than this.
	pixelBudget = 2 << 20
)

var liveTextures atomic.Int64

// Textures returns how many textures exist in this process, for tests of leaks.
func Textures() int {
	return int(liveTextures.Load())
}

func createTexture(renderer *sdl.Renderer, format uint32, access int, size image.Point) (*sdl.Texture, error) {
	t, err := renderer.CreateTexture(format, access, int32(size.X), int32(size.Y))
	if err == nil {
		liveTextures.Add(1)
	}
	return t, err
}

func destroyTexture(t *sdl.Texture) {
	_ = t.Destroy() // Nothing can be done about a failure to free.
	liveTextures.Add(-1)
}

// A texture is an overlay's text or image at the size at which it shows, so that drawing it is a plain copy.
type texture struct {
	// sdl is nil for a text with nothing to show.
	sdl *sdl.Texture
	// bounds are relative to the top left corner of the op.
	bounds  image.Rectangle
	painted int
}

type textureKey struct {
	text  scene.Text
	color color.NRGBA
	scale float32

	image         *image.NRGBA
	source, shown image.Rectangle
	size          image.Point
}

// textures holds what recent overlays have drawn.
type textures struct {
	renderer *sdl.Renderer
	setter   *text.Setter
	fonts    []*scene.Font
	held     map[textureKey]*texture
	pixels   int
	paints   int
}

func (c *textures) begin(fonts []*scene.Font) {
	c.paints++
	if !slices.Equal(c.fonts, fonts) {
		c.dropAll()
		c.fonts = slices.Clone(fonts)
	}
}

func (c *textures) text(op *scene.Op, scale float32) (*texture, error) {
	key := textureKey{text: op.Text, color: op.Color, scale: scale}
	key.color.A = 255
	if t := c.use(key); t != nil {
		return t, nil
	}
	if key.text != op.Text {
		return &texture{}, nil // A NaN size: it would never be found again.
	}
	img := c.setter.Draw(c.fonts, op.Text, key.color, scale)
	if img == nil {
		return c.add(key, image.Rectangle{}, nil, image.Rectangle{})
	}
	return c.add(key, img.Rect, img, img.Rect)
}

// image returns the image of op stretched over box; of a large one, only the part within area.
func (c *textures) image(op *scene.Op, box, area image.Rectangle) (*texture, error) {
	const large = 512
	shown := box
	if max(box.Dx(), box.Dy()) > large {
		shown = box.Intersect(area)
	}
	key := textureKey{image: op.Image, source: op.Source, size: box.Size(), shown: shown.Sub(box.Min)}
	if t := c.use(key); t != nil {
		return t, nil
	}
	return c.add(key, image.Rectangle{Max: box.Size()}, op.Image, op.Source)
}

func (c *textures) use(key textureKey) *texture {
	t := c.held[key]
	if t != nil {
		t.painted = c.paints
	}
	return t
}

// add makes a texture of source stretched over box.
func (c *textures) add(key textureKey, box image.Rectangle, img *image.NRGBA, source image.Rectangle) (*texture, error) {
	t := &texture{bounds: box, painted: c.paints}
	if !key.shown.Empty() {
		t.bounds = key.shown
	}
	if img != nil {
		var err error
		if t.sdl, err = createTexture(c.renderer, sdl.PIXELFORMAT_ARGB8888, sdl.TEXTUREACCESS_STATIC, t.bounds.Size()); err != nil {
			return nil, err
		}
	}
	c.held[key] = t
	c.pixels += t.bounds.Dx() * t.bounds.Dy()
	if img == nil {
		return t, nil
	}
	size, corner := t.bounds.Size(), box.Min.Sub(t.bounds.Min)
	picture := canvas.Canvas{Width: size.X, Height: size.Y, Pix: make([]uint32, size.X*size.Y)}
	picture.Draw(scene.List{{
		Kind: scene.KindImage, Image: img, Source: source, Color: scene.White,
		X: float32(corner.X), Y: float32(corner.Y), W: float32(box.Dx()), H: float32(box.Dy()),
	}})
	if err := t.sdl.SetBlendMode(sdl.BLENDMODE_BLEND); err != nil {
		return nil, err
	}
	return t, t.sdl.UpdateRGBA(nil, picture.Pix, size.X)
}

func (c *textures) evict() {
	for key, t := range c.held {
		if idle := c.paints - t.painted; idle > idlePaints || idle > 0 && c.pixels > pixelBudget {
			c.drop(key, t)
		}
	}
}

func (c *textures) dropAll() {
	for key, t := range c.held {
		c.drop(key, t)
	}
}

func (c *textures) drop(key textureKey, t *texture) {
	if t.sdl != nil {
		destroyTexture(t.sdl)
	}
	c.pixels -= t.bounds.Dx() * t.bounds.Dy()
	delete(c.held, key)
}
