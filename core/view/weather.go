package view

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"tallow/core/scene"
	"tallow/core/world"
)

// The kinds of weather that need no sprite.
const (
	Rain = "rain"
	Snow = "snow"
)

// A sky is a room's tint and weather.
type sky struct {
	tint    color.NRGBA
	weather string
	// sprite, if there is one of the weather's name, is drawn in place of the built-in drops.
	sprite scene.Animation
}

func skyOf(w *world.World, sprites Sprites) sky {
	s := sky{tint: w.Room().Tint.In(w), weather: w.Room().Weather.In(w)}
	if s.weather != "" {
		s.sprite = sprites(s.weather)[""]
	}
	return s
}

// lightOf returns the radius of the light that b gives, with what it carries. Only a tint shows it.
func (v *View) lightOf(b *world.Body) float64 {
	if v.sky.tint.A == 0 {
		return 0
	}
	radius := b.Light.In(v.world)
	if b.Walker != nil {
		for _, item := range v.world.Inventory(b) {
			if item.Shown.In(v.world) {
				radius = max(radius, item.Light.In(v.world))
			}
		}
	}
	return radius
}

var lamplight = color.NRGBA{R: 0xff, G: 0xf0, B: 0xd0, A: 0xff}

func (v *View) drawTint(list *scene.List) {
	if v.sky.tint.A == 0 {
		return
	}
	size := v.world.Stage.TileSize
	list.Tint(0, 0, float32(v.window.Dx()), float32(v.window.Dy()), v.sky.tint)
	for _, a := range v.cast {
		middle, radius := a.feet(size).Sub(image.Pt(0, size/2)), a.light*float64(size)
		if a.tiles != nil {
			middle.Y = (a.spread.Min.Y + a.spread.Max.Y) * size / 2
			radius += float64(max(a.spread.Dx(), a.spread.Dy())-1) * float64(size) / 2
		}
		if a.light > 0 && middle.In(v.window.Inset(-int(radius))) {
			middle = middle.Sub(v.window.Min)
			list.Light(float32(middle.X), float32(middle.Y), float32(radius), lamplight)
		}
	}
}

// A fall is how a kind of weather comes down. Lengths are in sixteenths of a tile, and speeds in those a tick.
type fall struct {
	speed, drift, sway float64
	// spacing is the side of the square that has one drop.
	spacing float64
}

var (
	rainfall = fall{speed: 4.5, drift: -1.1, spacing: 22}
	snowfall = fall{speed: 0.45, drift: 0.12, sway: 4, spacing: 20}
	leaffall = fall{speed: 0.5, drift: 0.3, sway: 9, spacing: 46}

	raindrop  = color.NRGBA{R: 0xc8, G: 0xdc, B: 0xff, A: 0x90}
	snowflake = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xe0}
)

func (v *View) drawWeather(list *scene.List) {
	size := v.world.Stage.TileSize
	unit := max(1, float32(size/16))
	switch sprite := v.sky.sprite; {
	case len(sprite) > 0 && max(sprite[0].Source.Dx(), sprite[0].Source.Dy()) > size:
		v.repeatOver(list, sprite.At(v.ticks))
	case len(sprite) > 0:
		v.eachDrop(leaffall, func(x, y float32, n int) {
			cel := sprite.At(v.ticks + 7*n)
			list.Image(cel.Image, cel.Source, int(x), int(y), scene.White)
		})
	case v.sky.weather == Rain:
		v.eachDrop(rainfall, func(x, y float32, n int) {
			length := unit * float32(2+n%2)
			list.Fill(x, y, unit, length, raindrop)
			list.Fill(x-unit, y+length, unit, length, raindrop)
		})
	case v.sky.weather == Snow:
		v.eachDrop(snowfall, func(x, y float32, n int) {
			side := unit * float32(1+n%4/3)
			list.Fill(x, y, side, side, snowflake)
		})
	}
}

// eachDrop gives the place in the picture of each drop that is in the room. It depends only on the
// tick, so weather has no state.
func (v *View) eachDrop(f fall, draw func(x, y float32, n int)) {
	size := v.world.Stage.TileSize
	unit, field := float64(size)/16, v.window.Inset(-size)
	room := image.Rectangle{Max: image.Pt(v.room.Floor.Size()).Mul(size)}
	wrap := func(at float64, low, length int) int { return low + ((round(at)-low)%length+length)%length }
	for n := range int(float64(field.Dx()*field.Dy()) / (f.spacing * f.spacing * unit * unit)) {
		dice := rand.NewPCG(uint64(n), 1)
		chance := func() float64 { return float64(dice.Uint64()>>11) / (1 << 53) }
		time := float64(v.ticks) * (0.75 + chance()/2)
		x := chance()*float64(field.Dx()) + unit*(time*f.drift+f.sway*math.Sin(time/40+float64(n)))
		y := chance()*float64(field.Dy()) + unit*time*f.speed
		if p := image.Pt(wrap(x, field.Min.X, field.Dx()), wrap(y, field.Min.Y, field.Dy())); p.In(room) {
			draw(float32(p.X-v.window.Min.X), float32(p.Y-v.window.Min.Y), n)
		}
	}
}

func (v *View) repeatOver(list *scene.List, cel scene.Cel) {
	shown := v.window.Intersect(image.Rectangle{Max: image.Pt(v.room.Floor.Size()).Mul(v.world.Stage.TileSize)})
	size := cel.Source.Size()
	for y := shown.Min.Y / size.Y * size.Y; y < shown.Max.Y; y += size.Y {
		for x := shown.Min.X / size.X * size.X; x < shown.Max.X; x += size.X {
			part := image.Rect(x, y, x+size.X, y+size.Y).Intersect(shown)
			at := part.Min.Sub(v.window.Min)
			list.Image(cel.Image, part.Sub(image.Pt(x, y)).Add(cel.Source.Min), at.X, at.Y, scene.White)
		}
	}
}
