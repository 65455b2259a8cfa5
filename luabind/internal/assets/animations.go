package assets

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

const defaultFPS = 8

// A drawing is one sprite being made from its declaration.
type drawing struct {
	*Store
	r      host.Record
	colors map[rune]color.NRGBA
	// numbered are the frames that a list can name by number.
	numbered scene.Animation
	sprite   scene.Sprite
	frames   int
	// mirrored has the frames that have been mirrored, which many animations may share.
	mirrored map[scene.Cel]scene.Cel
	// outline, if not nil, stands for the file. The sprite is then made only to find its mistakes.
	outline *image.NRGBA
}

func (s *Store) drawSprite(r host.Record) (scene.Sprite, error) {
	return (&drawing{Store: s, r: r}).draw()
}

func (d *drawing) draw() (scene.Sprite, error) {
	d.colors, d.sprite, d.mirrored = d.palette, scene.Sprite{}, map[scene.Cel]scene.Cel{}
	if err := d.checkFields(d.r, "", d.r.Spec(), "sprite", true); err != nil {
		return nil, err
	}
	for _, step := range []func() error{d.readPalette, d.readFile, d.addAnimations, d.addDefault} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	// The built-in art is drawn for the default tile.
	if factor := d.Stage.TileSize / DefaultTileSize; factor > 1 && !d.isOwn(d.r) && d.outline == nil {
		enlarged := map[scene.Cel]scene.Cel{}
		for name, animation := range d.sprite {
			d.sprite[name] = mapCels(animation, enlarged, func(cel scene.Cel) scene.Cel { return picture.Enlarge(cel, factor) })
		}
	}
	return d.sprite, nil
}

// mapCels changes the pixels of each frame, but for those that made has already.
func mapCels(animation scene.Animation, made map[scene.Cel]scene.Cel, change func(scene.Cel) scene.Cel) scene.Animation {
	changed := make(scene.Animation, len(animation))
	for i, cel := range animation {
		pixels := scene.Cel{Image: cel.Image, Source: cel.Source}
		if _, known := made[pixels]; !known {
			made[pixels] = change(pixels)
		}
		changed[i] = made[pixels]
		changed[i].Ticks = cel.Ticks
	}
	return changed
}

func (d *drawing) readPalette() error {
	if d.r.Field("palette") == lua.LNil {
		return nil
	}
	d.colors = maps.Clone(d.colors)
	if err := addColors(d.colors, d.r.Field("palette")); err != nil {
		return d.Mistake(d.r, "palette", "%v", err)
	}
	return nil
}

func (d *drawing) readFile() error {
	name, named := d.r.Field("file").(lua.LString)
	grid, gridded := d.r.Field("grid").(*lua.LTable)
	if !named {
		if gridded {
			return d.Mistake(d.r, "grid", "it has a grid but no file to cut")
		}
		return nil
	}
	loaded, err := d.load(string(name))
	if err != nil {
		return d.fileMistake(d.r, "file", string(name), err)
	}
	if gridded {
		return d.cut(grid, loaded)
	}
	if len(loaded) == 1 { // with tags, frames go by name
		d.numbered = loaded[""]
	}
	for _, tag := range slices.Sorted(maps.Keys(loaded)) {
		d.sprite[tag] = d.timed(loaded[tag], "", d.r.Spec())
		if other := engineName(tag); loaded[other] == nil {
			d.sprite[other] = d.sprite[tag]
		}
	}
	return nil
}

func (d *drawing) load(name string) (scene.Sprite, error) {
	if d.outline != nil {
		return scene.Sprite{"": {{Image: d.outline, Source: d.outline.Rect, Ticks: 1}}}, nil
	}
	return picture.Load(d.readAsset, name)
}

func (d *drawing) cut(spec *lua.LTable, file scene.Sprite) error {
	if err := d.checkFields(d.r, "grid.", spec, "grid", true); err != nil {
		return err
	}
	whole := file[""][0]
	if len(file) > 1 || len(file[""]) > 1 || whole.Source != whole.Image.Rect {
		return d.Mistake(d.r, "grid", "the file has frames already, so it takes no grid")
	}
	var sizes []int
	for _, v := range []lua.LValue{spec.RawGetInt(1), spec.RawGetInt(2), spec.RawGetString("margin"), spec.RawGetString("spacing")} {
		n, ok := v.(lua.LNumber)
		if !ok && len(sizes) < 2 || n != lua.LNumber(int32(n)) || spec.Len() != 2 {
			return d.Mistake(d.r, "grid", "grid must be a frame's width and height in whole pixels").WithHint("write grid = { 16, 24 }")
		}
		sizes = append(sizes, int(n))
	}
	cels, err := picture.Cut(whole.Image, picture.Grid{Width: sizes[0], Height: sizes[1], Margin: sizes[2], Spacing: sizes[3]})
	if err != nil {
		return d.Mistake(d.r, "grid", "grid: %v", err)
	}
	d.numbered = atRate(cels, defaultFPS)
	return nil
}

// atRate changes animation, and returns it.
func atRate(animation scene.Animation, fps float64) scene.Animation {
	elapsed := func(frames int) int { return int(math.Round(float64(frames) * scene.TicksPerSecond / fps)) }
	for i := range animation {
		animation[i].Ticks = max(1, elapsed(i+1)-elapsed(i))
	}
	return animation
}

// timed applies the fps of spec, which is at path, if it has one.
func (d *drawing) timed(animation scene.Animation, path string, spec *lua.LTable) scene.Animation {
	if fps := spec.RawGetString("fps"); fps != lua.LNil {
		return atRate(slices.Clone(animation), d.Bounded(d.r, path+"fps", fps, 0.01, scene.TicksPerSecond, defaultFPS))
	}
	return animation
}

func (d *drawing) addAnimations() error {
	// An animation that borrows another's frames waits for it.
	var waiting []string
	specs := map[string]*lua.LTable{}
	for key, value := range bind.Fields(d.r.Field("animations")) {
		spec, ok := value.(*lua.LTable)
		if !ok || key.Type() != lua.LTString {
			return d.Mistake(d.r, "animations", "animations must be lists of frames, by name").
				WithHint("write animations = { walk_down = { 1, 2 } }")
		}
		if err := d.checkFields(d.r, "animations."+key.String()+".", spec, "animation", true); err != nil {
			return err
		}
		waiting, specs[key.String()] = append(waiting, key.String()), spec
	}
	const longestChain = 8
	for pass := 0; len(waiting) > 0; pass++ {
		var later []string
		for _, name := range waiting {
			if original := borrowed(specs[name]); pass < longestChain && original != name && specs[original] != nil {
				later = append(later, name)
			} else if err := d.addAnimation(name, specs[name]); err != nil {
				return err
			} else {
				delete(specs, name)
			}
		}
		waiting = later
	}
	return nil
}

func borrowed(spec *lua.LTable) string {
	return cmp.Or(lua.LVAsString(spec.RawGetString("mirror")), lua.LVAsString(spec.RawGetString("copy")))
}

func (d *drawing) addAnimation(name string, spec *lua.LTable) error {
	field, original := "animations."+name, borrowed(spec)
	mirrored := spec.RawGetString("mirror") != lua.LNil
	animation, err := d.listed(field, spec)
	switch {
	case err != nil:
		return err
	case original == "" && len(animation) == 0:
		return d.Mistake(d.r, field, "animation %q has no frames", name)
	case original != "" && (len(animation) > 0 || mirrored && spec.RawGetString("copy") != lua.LNil):
		return d.Mistake(d.r, field, "animation %q takes only one of frames, mirror and copy", name)
	case original != "" && d.sprite[original] == nil:
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(d.sprite)), func(name string) bool { return name == "" })
		return d.Mistake(d.r, field, "there is no animation %q to take frames from", original).
			WithHint(cmp.Or(diag.Suggest(original, names), "it has "+cmp.Or(strings.Join(names, ", "), "none")))
	case original != "":
		animation = d.sprite[original]
		if err := d.count(animation, mirrored); err != nil {
			return err
		}
	}
	if mirrored && d.outline == nil {
		animation = mapCels(animation, d.mirrored, picture.Mirror)
	}
	d.sprite[name] = d.timed(animation, field+".", spec)
	return nil
}

// listed returns the frames in the list part of spec, at the sprite's own rate.
func (d *drawing) listed(field string, spec *lua.LTable) (scene.Animation, error) {
	animation := make(scene.Animation, 0, min(spec.Len(), picture.MaxFrames))
	where := func() string {
		return strings.TrimPrefix(field+": ", ": ") + "frame " + strconv.Itoa(len(animation)+1)
	}
	for frame := range bind.List(spec) {
		var cel scene.Cel
		switch frame := frame.(type) {
		case lua.LString:
			img, err := picture.FromRows(string(frame), d.colors)
			if err != nil {
				return nil, d.Mistake(d.r, field, "%s: %v", where(), err).WithHint(d.rowsHint(string(frame)))
			}
			cel = scene.Cel{Image: img, Source: img.Rect, Ticks: scene.TicksPerSecond / defaultFPS}
		case lua.LNumber:
			if d.numbered == nil {
				return nil, d.Mistake(d.r, field, "%s is a number, but the sprite has no numbered frames", where()).
					WithHint(`numbers need a file with a grid; for an Aseprite tag, write { copy = "TAG" }`)
			}
			if n := int(frame); lua.LNumber(n) != frame || n < 1 || n > len(d.numbered) {
				return nil, d.Mistake(d.r, field, "%s is %s, but the file's frames are 1 to %d", where(), sandbox.Describe(frame), len(d.numbered))
			}
			cel = d.numbered[int(frame)-1]
		default:
			return nil, d.Mistake(d.r, field, "%s must be rows of characters or a number, not %s", where(), sandbox.Describe(frame))
		}
		if err := d.count(scene.Animation{cel}, frame.Type() == lua.LTString); err != nil {
			return nil, err
		}
		animation = append(animation, cel)
	}
	if d.r.Field("grid") != lua.LNil || d.numbered == nil {
		animation = atRate(animation, defaultFPS)
	}
	return d.timed(animation, "", d.r.Spec()), nil
}

func (d *drawing) rowsHint(rows string) string {
	if _, ending := splitName(rows); ending == ".json" || slices.Contains(spriteFolder.endings, ending) {
		return `name a file with file = "` + rows + `"`
	}
	return ""
}

// count keeps a sprite within the limits. Frames are fresh if they have pixels of their own.
func (d *drawing) count(animation scene.Animation, fresh bool) error {
	if d.frames += len(animation); d.frames > picture.MaxFrames {
		return d.Mistake(d.r, "", "it has more than %d frames", picture.MaxFrames)
	}
	for i := 0; fresh && d.outline == nil && i < len(animation) && d.isOwn(d.r); i++ {
		if err := d.spendPixels(animation[i].Source.Dx() * animation[i].Source.Dy()); err != nil {
			return err
		}
	}
	return nil
}

// addDefault settles what shows when no animation is asked for.
func (d *drawing) addDefault() error {
	own, err := d.listed("", d.r.Spec())
	switch {
	case err != nil:
		return err
	case len(own) > 0:
		d.sprite[""] = own
	case d.sprite["stand_down"] != nil:
		d.sprite[""] = d.sprite["stand_down"]
	case d.sprite["idle"] != nil:
		d.sprite[""] = d.sprite["idle"]
	case d.sprite["walk_down"] != nil:
		d.sprite[""] = d.sprite["walk_down"][:1]
	case d.sprite[""] != nil:
	case len(d.sprite) > 0:
		d.sprite[""] = d.sprite[slices.Sorted(maps.Keys(d.sprite))[0]][:1]
	case d.numbered != nil:
		d.sprite[""] = d.timed(d.numbered, "", d.r.Spec())
	default:
		return d.Mistake(d.r, "", "it has no frames").WithHint(`draw one in rows of characters, or name a file = "..."`)
	}
	return nil
}
