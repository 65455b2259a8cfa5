package luabind

import (
	"image"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/world"
)

// pictureCalls relate the interface's units to the picture of the world.
func (g *Game) pictureCalls() functions {
	units := func(pixels int) float32 { return g.player.Pen.Units(float32(pixels)) }
	pixelAt := func(L *lua.LState) image.Point {
		return g.player.Pen.Pixel(float32(L.CheckNumber(1)), float32(L.CheckNumber(2)))
	}
	return functions{
		"world_height": func(L *lua.LState) int { return pushNumbers(L, units(g.player.View.Window().Dy())) },
		"object_at":    func(L *lua.LState) int { return pushBody(L, g.player.View.At(pixelAt(L))) },
		"object_on": func(L *lua.LState) int {
			usable, _ := g.player.View.Usable()
			for _, b := range slices.Backward(usable) {
				if g.world.Spot(b).Tile == tileAt(L, 1) {
					return pushBody(L, b)
				}
			}
			return pushBody(L, nil)
		},
		"objects": func(L *lua.LState) int {
			usable, nearest := g.player.View.Usable()
			if nearest < 0 {
				return bodyList(L, usable)
			}
			return bodyList(L, usable) + push(L, lua.LNumber(nearest+1))
		},
		"usable": func(L *lua.LState) int {
			usable, _ := g.player.View.Usable()
			return push(L, lua.LBool(slices.Contains(usable, g.body(L, 1))))
		},
		"sprite_of": func(L *lua.LState) int { return push(L, optional(g.body(L, 1).Sprite.In(g.world))) },
		"box": func(L *lua.LState) int {
			f, present := g.player.View.FigureOf(g.body(L, 1))
			if !present {
				return 0
			}
			return pushNumbers(L, units(f.Box.Min.X), units(f.Box.Min.Y), units(f.Box.Dx()), units(f.Box.Dy()))
		},
		"tile_at": func(L *lua.LState) int {
			p := pixelAt(L)
			if !p.In(image.Rectangle{Max: g.player.View.Window().Size()}) {
				return 0
			}
			return pushTile(L, g.player.View.TileAt(p))
		},
		"tile_box": func(L *lua.LState) int {
			tile, size := tileAt(L, 1), g.stage.TileSize
			corner := image.Point(tile).Mul(size).Sub(g.player.View.Window().Min)
			return pushNumbers(L, units(corner.X), units(corner.Y), units(size)) + push(L, lua.LBool(g.player.View.Hidden(tile)))
		},
		"on_floor": func(L *lua.LState) int {
			g.player.Pen.OnFloor = L.ToBool(1)
			return 0
		},
		"clear_areas": func(*lua.LState) int {
			g.player.Pen.ClearAreas()
			return 0
		},
		"move_focus": func(L *lua.LState) int {
			g.player.Pen.MoveFocus(float32(L.CheckNumber(1)), float32(L.CheckNumber(2)))
			g.player.SetFocus(g.player.Pen.Focus)
			return 0
		},
		"redraw": func(*lua.LState) int {
			g.player.Redraw()
			return 0
		},
		"is_sprite": func(L *lua.LState) int {
			_, declared := g.sprites[lua.LVAsString(L.Get(1))]
			return push(L, lua.LBool(declared))
		},
		"is_color": func(L *lua.LState) int {
			_, ok := g.colorOf(L.Get(1))
			return push(L, lua.LBool(ok))
		},
	}
}

func pushBody(L *lua.LState, b *world.Body) int {
	if b == nil {
		return push(L, lua.LNil)
	}
	return push(L, lua.LString(b.ID))
}
