package window

import (
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
	"tallow/render/text"
	"tallow/render/window/internal/canvas"
)

// A viewport is where a frame lies in the output, in the output's pixels.
type viewport struct {
	output image.Point
	area   image.Rectangle
	scale  float32
}

// fit centres the frame at the largest whole scale; only an output smaller than the frame gets a fraction.
func fit(output image.Point, width, height int) viewport {
	scale := float32(min(output.X/width, output.Y/height))
	if scale == 0 {
		scale = min(float32(output.X)/float32(width), float32(output.Y)/float32(height))
	}
	size := image.Pt(int(float32(width)*scale), int(float32(height)*scale))
	corner := output.Sub(size).Div(2)
	return viewport{output: output, area: image.Rectangle{Min: corner, Max: corner.Add(size)}, scale: scale}
}

// A painter draws frames with one SDL renderer, for a window or a snapshot alike.
type painter struct {
	renderer *sdl.Renderer
	// surface is what renderer draws on, if that is plain memory in the canvas's format.
	surface  *sdl.Surface
	canvas   canvas.Canvas
	textures textures
	// sharp is what must be drawn at the output's resolution, and covered is where.
	sharp   scene.List
	covered []image.Rectangle

	// screen carries the canvas to a renderer with no surface.
	screen     *sdl.Texture
	screenSize image.Point

	// A rectangle passed to SDL escapes to the heap, so this one is reused.
	to sdl.Rect
}

func newPainter(renderer *sdl.Renderer, surface *sdl.Surface, setter *text.Setter, background uint32) *painter {
	return &painter{
		renderer: renderer,
		surface:  surface,
		canvas:   canvas.Canvas{Background: background},
		textures: textures{renderer: renderer, setter: setter, held: map[textureKey]*texture{}},
	}
}

func newSurfacePainter(surface *sdl.Surface, setter *text.Setter, background uint32) (*painter, error) {
	renderer, err := sdl.CreateSoftwareRenderer(surface)
	if err != nil {
		return nil, fmt.Errorf("cannot draw: %w", err)
	}
	return newPainter(renderer, surface, setter, background), nil
}

func (p *painter) close() {
	p.dropTextures()
	_ = p.renderer.Destroy() // Nothing can be done about a failure to free.
}

func (p *painter) dropTextures() {
	p.textures.dropAll()
	if p.screen != nil {
		destroyTexture(p.screen)
		p.screen, p.screenSize = nil, image.Point{}
	}
}

func (p *painter) paint(frame *scene.Frame, view viewport) error {
	p.textures.begin(frame.Fonts)
	p.canvas.Compose(frame)
	err := p.sink(frame.Overlay, view)
	if err == nil {
		err = p.paintCanvas(view)
	}
	if err == nil {
		err = p.paintOverlay(p.sharp, view)
	}
	if err != nil {
		return fmt.Errorf("cannot draw: %w", err)
	}
	p.textures.evict()
	return nil
}

// sink draws on the canvas those ops of an overlay that look the same there, where they cost far
// less: the ones on the logical pixel grid with nothing finer under them. The rest go in p.sharp.
func (p *painter) sink(overlay scene.List, view viewport) error {
	const mostTracked = 128 // The search is quadratic.
	p.sharp, p.covered = p.sharp[:0], p.covered[:0]
	for i := range overlay {
		op := &overlay[i]
		if len(p.covered) == mostTracked {
			p.sharp = append(p.sharp, overlay[i:]...)
			break
		}
		box := canvas.Box(op, view.scale)
		if op.Kind == scene.KindText {
			t, err := p.textures.text(op, view.scale)
			if err != nil {
				return err
			}
			box = t.bounds.Add(box.Min)
		}
		if needsResolution(op) || slices.ContainsFunc(p.covered, box.Overlaps) {
			p.sharp, p.covered = append(p.sharp, *op), append(p.covered, box)
		} else {
			p.canvas.Draw(overlay[i : i+1])
		}
	}
	return nil
}

func needsResolution(op *scene.Op) bool {
	whole := func(v float32) bool { return v == float32(int32(v)) }
	return op.Kind == scene.KindText || !whole(op.X) || !whole(op.Y) || !whole(op.W) || !whole(op.H) ||
		op.Kind == scene.KindImage && (int(op.W) != op.Source.Dx() || int(op.H) != op.Source.Dy())
}

func (p *painter) paintCanvas(view viewport) error {
	if p.surface != nil && view.scale >= 1 {
		// SDL's own stretch makes some pixels wider than others, and is slower.
		stride := int(p.surface.Pitch) / 4
		pixels := unsafe.Slice((*uint32)(p.surface.Data()), stride*int(p.surface.H))
		blankBorder(pixels, stride, view)
		p.canvas.Enlarge(pixels[view.area.Min.Y*stride+view.area.Min.X:], stride, int(view.scale))
		return nil
	}
	if size := image.Pt(p.canvas.Width, p.canvas.Height); size != p.screenSize {
		p.dropTextures()
		screen, err := createTexture(p.renderer, sdl.PIXELFORMAT_ARGB8888, sdl.TEXTUREACCESS_STREAMING, size)
		if err != nil {
			return err
		}
		p.screen, p.screenSize = screen, size
	}
	if err := p.screen.UpdateRGBA(nil, p.canvas.Pix, p.canvas.Width); err != nil {
		return err
	}
	if view.area.Size() != view.output {
		if err := p.renderer.SetDrawColor(0, 0, 0, 255); err != nil {
			return err
		}
		if err := p.renderer.Clear(); err != nil {
			return err
		}
	}
	p.to = rect(view.area)
	return p.renderer.Copy(p.screen, nil, &p.to)
}

func blankBorder(pixels []uint32, stride int, view viewport) {
	for y := range view.output.Y {
		row := pixels[y*stride:][:view.output.X]
		if y < view.area.Min.Y || y >= view.area.Max.Y {
			clear(row)
		} else {
			clear(row[:view.area.Min.X])
			clear(row[view.area.Max.X:])
		}
	}
}

func (p *painter) paintOverlay(list scene.List, view viewport) error {
	p.to = rect(view.area)
	if err := p.renderer.SetClipRect(&p.to); err != nil {
		return err
	}
	for i := range list {
		if err := p.paintOp(&list[i], view); err != nil {
			return err
		}
	}
	if err := p.renderer.SetClipRect(nil); err != nil {
		return err
	}
	return p.renderer.Flush()
}

func (p *painter) paintOp(op *scene.Op, view viewport) error {
	box := canvas.Box(op, view.scale).Add(view.area.Min)
	switch {
	case op.Color.A == 0:
		return nil
	case op.Kind == scene.KindText:
		t, err := p.textures.text(op, view.scale)
		if err != nil || t.sdl == nil {
			return err
		}
		return p.copy(t, t.bounds.Add(box.Min), 255, 255, 255, op.Color.A)
	case !box.Overlaps(view.area):
		return nil
	case op.Kind == scene.KindFill:
		return p.fill(box.Intersect(view.area), op)
	case op.Kind != scene.KindImage || !canvas.Drawable(op):
		return nil
	}
	t, err := p.textures.image(op, box, view.area)
	if err != nil {
		return err
	}
	return p.copy(t, t.bounds.Add(box.Min), op.Color.R, op.Color.G, op.Color.B, op.Color.A)
}

func (p *painter) fill(box image.Rectangle, op *scene.Op) error {
	mode := sdl.BlendMode(sdl.BLENDMODE_BLEND)
	if op.Color.A == 255 {
		mode = sdl.BLENDMODE_NONE
	}
	if err := p.renderer.SetDrawBlendMode(mode); err != nil {
		return err
	}
	if err := p.renderer.SetDrawColor(op.Color.R, op.Color.G, op.Color.B, op.Color.A); err != nil {
		return err
	}
	p.to = rect(box)
	return p.renderer.FillRect(&p.to)
}

func (p *painter) copy(t *texture, box image.Rectangle, r, g, b, a uint8) error {
	if err := t.sdl.SetColorMod(r, g, b); err != nil {
		return err
	}
	if err := t.sdl.SetAlphaMod(a); err != nil {
		return err
	}
	p.to = rect(box)
	return p.renderer.Copy(t.sdl, nil, &p.to)
}

func rect(r image.Rectangle) sdl.Rect {
	return sdl.Rect{X: int32(r.Min.X), Y: int32(r.Min.Y), W: int32(r.Dx()), H: int32(r.Dy())}
}
