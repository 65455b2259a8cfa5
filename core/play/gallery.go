package play

import (
	"bytes"
	"image"
	"image/png"
	"slices"

	"golang.org/x/image/draw"

	"tallow/core/picture"
	"tallow/core/save"
	"tallow/core/scene"
)

const thumbnailWidth = 120

// gallery holds the saves as they were last listed, and the thumbnails decoded so far.
type gallery struct {
	slots      []save.Slot
	thumbnails map[string]*image.NRGBA
}

// thumbnail returns a small PNG of the world without the interface, or nil.
func (p *Player) thumbnail() []byte {
	p.View.Update(p.Story.World(), p.sprites)
	size := p.View.Window().Size()
	frame := scene.Frame{Width: size.X, Height: size.Y}
	p.View.Draw(&frame, nil)
	shrink(&frame, size.X/(3*thumbnailWidth))
	full, err := p.Config.Snapshot(&frame)
	if err != nil {
		return nil
	}
	small := image.NewRGBA(image.Rect(0, 0, thumbnailWidth, min(max(thumbnailWidth*size.Y/size.X, 1), thumbnailWidth)))
	draw.ApproxBiLinear.Scale(small, small.Rect, full, full.Rect, draw.Src, nil)
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, small); err != nil {
		return nil
	}
	return encoded.Bytes()
}

// Saves reads the list of saves, the latest first.
func (p *Player) Saves() []save.Slot {
	p.gallery = gallery{slots: p.Session.Saves(), thumbnails: map[string]*image.NRGBA{}}
	return p.slots
}

// Thumbnail returns the picture of a save in the last list, or nil if it has none that can be read.
func (p *Player) Thumbnail(name string) *image.NRGBA {
	img, decoded := p.thumbnails[name]
	if decoded {
		return img
	}
	for _, slot := range p.slots {
		if slot.Name == name && slot.File != nil {
			img, _ = picture.Decode(name, slot.File.Thumbnail) // A save is good without one.
			p.thumbnails[name] = img
		}
	}
	return img
}

// shrink makes a frame so many times smaller. Drawing a painted room at its own size, only to reduce it,
// would hold up the frame in which the autosave is made.
func shrink(frame *scene.Frame, times int) {
	if times < 2 {
		return
	}
	frame.Width, frame.Height = frame.Width/times, max(frame.Height/times, 1)
	for _, list := range []*scene.List{&frame.Ground, &frame.World, &frame.Overlay} {
		*list = slices.Clone(*list) // The view may keep its own.
		for i := range *list {
			op, by := &(*list)[i], float32(times)
			op.X, op.Y, op.W, op.H = op.X/by, op.Y/by, op.W/by, op.H/by
		}
	}
}
