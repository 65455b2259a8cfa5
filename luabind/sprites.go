package luabind

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/picture"
	"tallow/core/scene"
)

const defaultFPS = 8

// drawSprite makes a declared sprite from its rows of palette characters.
func (g *Game) drawSprite(r record) (scene.Sprite, error) {
	palette := maps.Clone(g.palette)
	if err := addColors(palette, r.field("palette")); err != nil {
		return nil, g.mistake(r, "palette", "%v", err)
	}
	sprite, mirrors := scene.Sprite{}, map[string]string{}
	specs := map[string]lua.LValue{"": r.spec()}
	for name, spec := range fieldsOf(r.field("animations")) {
		specs[name.String()] = spec
	}
	for _, name := range sortedKeys(specs) {
		spec, ok := specs[name].(*lua.LTable)
		if !ok {
			return nil, g.mistake(r, "animations", "animation %q must be a list of frames", name)
		}
		if original := lua.LVAsString(spec.RawGetString("mirror")); original != "" {
			mirrors[name] = original
		}
		ticks := int(scene.TicksPerSecond / g.bounded(r, "fps", spec.RawGetString("fps"), 0.01, scene.TicksPerSecond, defaultFPS))
		for rows := range listOf(spec) {
			img, err := picture.FromRows(lua.LVAsString(rows), palette)
			if err != nil {
				return nil, g.mistake(r, "", "%v", err)
			}
			sprite[name] = append(sprite[name], scene.Cel{Image: img, Source: img.Rect, Ticks: ticks})
		}
	}
	for name, original := range mirrors {
		for _, cel := range sprite[original] {
			sprite[name] = append(sprite[name], picture.Mirror(cel))
		}
	}
	if sprite[""] == nil {
		sprite[""] = sprite["stand_down"]
	}
	if sprite[""] == nil {
		return nil, g.mistake(r, "", "it has no frames")
	}
	return sprite, nil
}
