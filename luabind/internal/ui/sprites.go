package ui

import (
	"image"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/pen"
	"tallow/core/scene"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

// animationAt returns, of the sprite that argument 1 names, the animation that argument n does, or else the default.
func (ui *Interface) animationAt(L *lua.LState, n int, call string) scene.Animation {
	name, wanted := sandbox.String(L, 1, call), ""
	sprite := ui.assets.Sprite(name)
	if sprite == nil {
		sandbox.Raise(L, ui.assets.NoSprite(name).Within(call))
	}
	if L.Get(n) != lua.LNil {
		wanted = sandbox.String(L, n, call)
	}
	if len(sprite[wanted]) == 0 {
		bind.Fail(L, diag.Suggest(wanted, slices.Sorted(maps.Keys(sprite))), "%s: sprite %q has no animation %q", call, name, wanted)
	}
	return sprite[wanted]
}

func (ui *Interface) drawSpriteCall(L *lua.LState) int {
	const call = "draw.sprite"
	p, animation, tick, tint := ui.pen(L, call), ui.animationAt(L, 6, call), 0, scene.White
	if L.Get(7) != lua.LNil {
		tick = int(min(max(sandbox.Number(L, 7, call), 0), 1<<40))
	}
	if L.Get(8) != lua.LNil {
		tint = ui.colorAt(L, 8, call)
	}
	cel := animation.At(tick)
	box := pen.Box{X: length(L, 2, call), Y: length(L, 3, call), W: float32(cel.Source.Dx()), H: float32(cel.Source.Dy())}
	if L.Get(4) != lua.LNil {
		box = boxAt(L, 2, call)
	}
	p.Picture(cel, box, tint)
	return 0
}

// drawFrameCall cuts a sprite into thirds each way. The corners keep their size if there is room, and the rest stretches.
func (ui *Interface) drawFrameCall(L *lua.LState) int {
	const call = "draw.frame"
	p, cel, box := ui.pen(L, call), ui.animationAt(L, 6, call)[0], boxAt(L, 2, call)
	from, third := cel.Source, cel.Source.Size().Div(3)
	w, h := min(p.Units(float32(third.X)), box.W/2), min(p.Units(float32(third.Y)), box.H/2)
	fromX := [...]int{from.Min.X, from.Min.X + third.X, from.Max.X - third.X, from.Max.X}
	fromY := [...]int{from.Min.Y, from.Min.Y + third.Y, from.Max.Y - third.Y, from.Max.Y}
	toX := [...]float32{box.X, box.X + w, box.X + box.W - w, box.X + box.W}
	toY := [...]float32{box.Y, box.Y + h, box.Y + box.H - h, box.Y + box.H}
	for i := range 9 {
		x, y := i%3, i/3
		cel.Source = image.Rect(fromX[x], fromY[y], fromX[x+1], fromY[y+1])
		if to := (pen.Box{X: toX[x], Y: toY[y], W: toX[x+1] - toX[x], H: toY[y+1] - toY[y]}); to.W > 0 && to.H > 0 && !cel.Source.Empty() {
			p.Stretch(cel, to, scene.White)
		}
	}
	return 0
}
