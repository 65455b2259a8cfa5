package picture

import (
	"image"

	"tallow/core/scene"
)

// A Painting is a scene.Backdrop of whole pictures, each stretched over a room. Either may be nil.
type Painting struct {
	// Background lies under the actors and Foreground covers them.
	Background, Foreground scene.Animation
	// Tiles, if not nil, are drawn between the two.
	Tiles scene.Backdrop
	// Size is that of the room in pixels.
	Size image.Point
}

// Below adds the background.
func (p *Painting) Below(list *scene.List, view image.Rectangle, tick int) {
	p.draw(list, p.Background, view, tick)
	if p.Tiles != nil {
		p.Tiles.Below(list, view, tick)
	}
}

// Above adds the foreground.
func (p *Painting) Above(list *scene.List, view image.Rectangle, tick int) {
	if p.Tiles != nil {
		p.Tiles.Above(list, view, tick)
	}
	p.draw(list, p.Foreground, view, tick)
}

// Standing adds what stands among the actors in Tiles, if they have any: see tiled.Map.Standing.
func (p *Painting) Standing(list *scene.List, view image.Rectangle, tick int, each func(foot int)) {
	if tiles, ok := p.Tiles.(interface {
		Standing(*scene.List, image.Rectangle, int, func(int))
	}); ok {
		tiles.Standing(list, view, tick, each)
	}
}

func (p *Painting) draw(list *scene.List, frames scene.Animation, view image.Rectangle, tick int) {
	shown := view.Intersect(image.Rectangle{Max: p.Size})
	if len(frames) == 0 || shown.Empty() {
		return
	}
	cel := frames.At(tick)
	if cel.Source.Size() == p.Size {
		list.Image(cel.Image, shown.Add(cel.Source.Min), shown.Min.X-view.Min.X, shown.Min.Y-view.Min.Y, scene.White)
		return
	}
	// Cropping a stretched picture would shift its pixels as the view moves.
	*list = append(*list, scene.Op{
		Kind: scene.KindImage, Image: cel.Image, Source: cel.Source, Color: scene.White,
		X: float32(-view.Min.X), Y: float32(-view.Min.Y), W: float32(p.Size.X), H: float32(p.Size.Y),
	})
}
