package ui

import (
	"image"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/world"
	"tallow/luabind/internal/bind"
)

// pictureCalls relate the interface's units to the picture of the world.
func (ui *Interface) pictureCalls() bind.Functions {
	units := func(pixels int) float32 { return ui.player.Pen.Units(float32(pixels)) }
	pixelAt := func(L *lua.LState) image.Point {
		return ui.player.Pen.Pixel(float32(L.CheckNumber(1)), float32(L.CheckNumber(2)))
	}
	return bind.Functions{
		"world_height": func(L *lua.LState) int { return pushNumbers(L, units(ui.player.View.Window().Dy())) },
		"object_at":    func(L *lua.LState) int { return pushBody(L, ui.player.View.At(pixelAt(L))) },
		"object_on": func(L *lua.LState) int {
			usable, _ := ui.player.View.Usable()
			for _, b := range slices.Backward(usable) {
				if ui.World.Occupies(b, ui.World.Room(), bind.TileAt(L, 1)) {
					return pushBody(L, b)
				}
			}
			return pushBody(L, nil)
		},
		"objects": func(L *lua.LState) int {
			usable, nearest := ui.player.View.Usable()
			if nearest < 0 {
				return bind.PushBodies(L, usable)
			}
			return bind.PushBodies(L, usable) + bind.Push(L, lua.LNumber(nearest+1))
		},
		"usable": func(L *lua.LState) int {
			usable, _ := ui.player.View.Usable()
			return bind.Push(L, lua.LBool(slices.Contains(usable, ui.Body(L, 1))))
		},
		"sprite_of": func(L *lua.LState) int { return bind.Push(L, bind.Optional(ui.Body(L, 1).Sprite.In(ui.World))) },
		"box": func(L *lua.LState) int {
			f, present := ui.player.View.FigureOf(ui.Body(L, 1))
			if !present {
				return 0
			}
			return pushNumbers(L, units(f.Box.Min.X), units(f.Box.Min.Y), units(f.Box.Dx()), units(f.Box.Dy()))
		},
		"tile_at": func(L *lua.LState) int {
			p := pixelAt(L)
			if !p.In(image.Rectangle{Max: ui.player.View.Window().Size()}) {
				return 0
			}
			return bind.PushTile(L, ui.player.View.TileAt(p))
		},
		"tile_box": func(L *lua.LState) int {
			tile, size := bind.TileAt(L, 1), ui.Stage.TileSize
			corner := image.Point(tile).Mul(size).Sub(ui.player.View.Window().Min)
			return pushNumbers(L, units(corner.X), units(corner.Y), units(size)) + bind.Push(L, lua.LBool(ui.player.View.Hidden(tile)))
		},
		"on_floor": func(L *lua.LState) int {
			ui.player.Pen.OnFloor = L.ToBool(1)
			return 0
		},
		"clear_areas": func(*lua.LState) int {
			ui.player.Pen.ClearAreas()
			return 0
		},
		"move_focus": func(L *lua.LState) int {
			ui.player.Pen.MoveFocus(float32(L.CheckNumber(1)), float32(L.CheckNumber(2)))
			ui.player.SetFocus(ui.player.Pen.Focus)
			return 0
		},
		"redraw": func(*lua.LState) int {
			ui.player.Redraw()
			return 0
		},
		"is_sprite": func(L *lua.LState) int {
			return bind.Push(L, lua.LBool(ui.assets.HasSprite(lua.LVAsString(L.Get(1)))))
		},
		"has_animation": func(L *lua.LState) int {
			return bind.Push(L, lua.LBool(len(ui.assets.Sprite(L.CheckString(1))[L.CheckString(2)]) > 0))
		},
		"units": func(L *lua.LState) int { return pushNumbers(L, units(L.CheckInt(1))) },
		"is_color": func(L *lua.LState) int {
			_, ok := ui.colorOf(L.Get(1))
			return bind.Push(L, lua.LBool(ok))
		},
	}
}

func pushBody(L *lua.LState, b *world.Body) int {
	if b == nil {
		return bind.Push(L, lua.LNil)
	}
	return bind.Push(L, lua.LString(b.ID))
}
