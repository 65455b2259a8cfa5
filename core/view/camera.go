package view

import (
	"image"
	"math"

	"tallow/core/grid"
	"tallow/core/world"
)

// aim places the window: on the hero or where a pan has taken it, then shaken.
func (v *View) aim() {
	show := &v.world.Show
	corner := v.framing(show.Camera)
	var shake image.Point
	for _, c := range show.Cues {
		done := 1.0
		if c.Ticks > 0 {
			done = float64(c.Elapsed) / float64(c.Ticks)
		}
		switch c.Kind {
		case world.CuePan:
			var goal *grid.Point
			if len(c.Steps) > 0 {
				goal = &c.Steps[0]
			}
			way, eased := v.framing(goal).Sub(corner), done*done*(3-2*done)
			corner = corner.Add(image.Pt(round(float64(way.X)*eased), round(float64(way.Y)*eased)))
		case world.CueShake:
			strength, t := c.Level*math.Sqrt(1-done), float64(c.Elapsed)
			shake = image.Pt(round(strength*math.Sin(t*1.3)), round(strength*math.Sin(t*0.9+1)))
		default:
		}
	}
	corner = corner.Add(shake)
	v.window = image.Rectangle{Min: corner, Max: corner.Add(v.size())}
}

func (v *View) size() image.Point {
	size := Size(v.world.Stage)
	return image.Pt(max(size.X, v.Width), size.Y)
}

// framing returns the window's corner with a tile, or else the hero, as near its middle as the room allows.
func (v *View) framing(tile *grid.Point) image.Point {
	x, y := v.hero().pose.X, v.hero().pose.Y
	if tile != nil {
		x, y = float64(tile.X), float64(tile.Y)
	}
	size, picture := v.world.Stage.TileSize, v.size()
	along := func(at float64, tiles, shown, before int) int {
		spare := tiles*size - shown
		if spare <= 0 {
			return max(min(spare/2, -before), min(spare/2, round((at+1)*float64(size))-shown))
		}
		return min(max(round(at*float64(size))+(size-shown)/2, -before), spare)
	}
	width, height := v.room.Floor.Size()
	return image.Pt(along(x, width, picture.X, 0), along(y, height, picture.Y, v.headroom()))
}

// headroom returns how many pixels the tallest walker reaches above the room's top edge.
func (v *View) headroom() (pixels int) {
	for _, a := range v.cast {
		if standing := a.sprite[""]; a.body.Walker != nil && len(standing) > 0 {
			pixels = max(pixels, standing[0].Source.Dy()-a.body.Offset.Y-round((a.pose.Y+1)*float64(v.world.Stage.TileSize)))
		}
	}
	return pixels
}
