package ui

import (
	"image/color"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/pen"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

const (
	// mostDrawn bounds the boxes, sprites, texts and areas in one picture.
	mostDrawn = 20_000
	// farthest bounds every place and length, in units.
	farthest = 100_000
	// mostColors bounds the cache of parsed colours.
	mostColors = 1024
)

var (
	defaultStyle = pen.Style{Size: 6.5, Color: color.NRGBA{R: 0xf6, G: 0xf0, B: 0xe1, A: 0xff}}
	alignments   = map[string]scene.Align{"start": scene.AlignStart, "center": scene.AlignCenter, "end": scene.AlignEnd}
)

func (ui *Interface) bindDraw() {
	ui.colors, ui.styles = map[string]color.NRGBA{}, map[*lua.LTable]pen.Style{}
	table := ui.VM.State().CreateTable(0, 9)
	bind.Functions{
		"box": func(L *lua.LState) int {
			ui.pen(L, "draw.box").Fill(boxAt(L, 1, "draw.box"), ui.colorAt(L, 5, "draw.box"))
			return 0
		},
		"area": func(L *lua.LState) int {
			return bind.Push(L, lua.LBool(ui.pen(L, "draw.area").Area(ui.areaPrefix+sandbox.String(L, 1, "draw.area"), boxAt(L, 2, "draw.area"))))
		},
		"sprite": ui.drawSpriteCall, "frame": ui.drawFrameCall,
		"sprite_size": func(L *lua.LState) int {
			const call = "draw.sprite_size"
			ui.mustShow(L, call)
			size := ui.animationAt(L, 0, call)[0].Source.Size()
			return pushNumbers(L, float32(size.X), float32(size.Y))
		},
		"text": func(L *lua.LState) int {
			const call = "draw.text"
			box := pen.Box{X: length(L, 2, call), Y: length(L, 3, call), W: optionalLength(L, 5, call), H: optionalLength(L, 6, call)}
			w, h := ui.pen(L, call).Text(shownText(L, call), ui.styleAt(L, 4, call), box)
			return pushNumbers(L, w, h)
		},
		"measure": func(L *lua.LState) int {
			const call = "draw.measure"
			ui.mustShow(L, call)
			box := pen.Box{W: optionalLength(L, 3, call), H: optionalLength(L, 4, call)}
			w, h := ui.player.Pen.Measure(shownText(L, call), ui.styleAt(L, 2, call), box)
			return pushNumbers(L, w, h)
		},
		"size": func(L *lua.LState) int {
			ui.mustShow(L, "draw.size")
			p, size := &ui.player.Pen, ui.player.Size()
			return pushNumbers(L, p.Units(float32(size.X)), p.Units(float32(size.Y)))
		},
		"ticks": func(L *lua.LState) int {
			ui.mustShow(L, "draw.ticks")
			ui.player.Redraw()
			return bind.Push(L, lua.LNumber(ui.player.Ticks))
		},
	}.AddTo(ui.VM, table)
	ui.API.RawSetString("draw", table)
}

func (ui *Interface) bindInput() {
	table := ui.VM.State().CreateTable(0, 3)
	bind.Functions{
		"held": func(L *lua.LState) int {
			ui.mustShow(L, "input.held")
			return bind.Push(L, lua.LBool(ui.player.Held(sandbox.String(L, 1, "input.held"))))
		},
		"pointer": func(L *lua.LState) int {
			ui.mustShow(L, "input.pointer")
			return pushNumbers(L, ui.player.PointerX, ui.player.PointerY) + bind.Push(L, lua.LBool(ui.player.Pointing), lua.LBool(ui.player.Touching))
		},
		"focus": func(L *lua.LState) int {
			ui.mustShow(L, "input.focus")
			if L.Get(1) == lua.LFalse {
				ui.player.SetFocus("")
			} else if L.Get(1) != lua.LNil {
				ui.player.SetFocus(ui.areaPrefix + sandbox.String(L, 1, "input.focus"))
			}
			if focus, own := strings.CutPrefix(ui.player.Focus(), ui.areaPrefix); own {
				return bind.Push(L, bind.Optional(focus))
			}
			return bind.Push(L, lua.LNil)
		},
	}.AddTo(ui.VM, table)
	ui.API.RawSetString("input", table)
}

func (ui *Interface) pen(L *lua.LState, call string) *pen.Pen {
	ui.mustDraw(L, call)
	p := &ui.player.Pen
	if p.Count() >= mostDrawn {
		bind.Fail(L, "", "%s: a picture may have at most %d boxes, sprites, texts and areas", call, mostDrawn)
	}
	return p
}

func length(L *lua.LState, n int, call string) float32 {
	return float32(min(max(sandbox.Number(L, n, call), -farthest), farthest))
}

func optionalLength(L *lua.LState, n int, call string) float32 {
	if L.Get(n) == lua.LNil {
		return 0
	}
	return length(L, n, call)
}

func boxAt(L *lua.LState, n int, call string) pen.Box {
	return pen.Box{X: length(L, n, call), Y: length(L, n+1, call), W: length(L, n+2, call), H: length(L, n+3, call)}
}

func shownText(L *lua.LState, call string) string {
	const stepsPerByte, mostSet = 20, 16 << 10
	if n, ok := L.Get(1).(lua.LNumber); ok {
		return sandbox.FormatNumber(float64(n))
	}
	text := sandbox.String(L, 1, call)
	text = text[:min(len(text), mostSet)]
	sandbox.Charge(L, stepsPerByte*len(text))
	return text
}

// colorOf reads a colour in hexadecimal, or a character of the palette.
func (ui *Interface) colorOf(v lua.LValue) (color.NRGBA, bool) {
	text, _ := v.(lua.LString)
	c, known := ui.colors[string(text)]
	if known {
		return c, true
	}
	if r, size := utf8.DecodeRuneInString(string(text)); size == len(text) {
		return ui.assets.PaletteColor(r)
	}
	c, err := picture.ParseColor(string(text))
	if err == nil && len(ui.colors) < mostColors {
		ui.colors[string(text)] = c
	}
	return c, err == nil
}

const aColor = `a colour such as "#aa3333"`

func (ui *Interface) colorAt(L *lua.LState, n int, call string) color.NRGBA {
	c, ok := ui.colorOf(L.Get(n))
	if !ok {
		sandbox.Expected(L, n, call, aColor)
	}
	return c
}

// styleAt reads a table of style. One made at load cannot change, so it is read only once.
func (ui *Interface) styleAt(L *lua.LState, n int, call string) pen.Style {
	if L.Get(n) == lua.LNil {
		return defaultStyle
	}
	table := sandbox.Table(L, n, call)
	style, known := ui.styles[table]
	if known {
		return style
	}
	style = defaultStyle
	fields := ui.FieldsOf("style")
	for key, value := range bind.Fields(table) {
		field := lua.LVAsString(key)
		if !fields.Shape(field).Exists() {
			bind.Fail(L, fields.Unknown(field).Hint, "%s: a style has no field %q", call, key.String())
		}
		if wanted := ui.setStyleField(&style, field, value); wanted != "" {
			bind.Fail(L, "", "%s: the style's %s must be %s, not %s", call, field, wanted, sandbox.Describe(value))
		}
	}
	if ui.VM.SurelyFrozen(table) {
		ui.styles[table] = style
	}
	return style
}

// setStyleField returns what the field wants if value is not that, or else "".
func (ui *Interface) setStyleField(style *pen.Style, field string, value lua.LValue) (wanted string) {
	const largest = 200
	ok := true
	switch field {
	case "size":
		size, _ := value.(lua.LNumber)
		style.Size, ok, wanted = float32(size), size > 0 && size <= largest, "above 0 and at most 200"
	case "color":
		style.Color, ok = ui.colorOf(value)
		wanted = aColor
	case "outline":
		style.Outline, ok = ui.colorOf(value)
		wanted = aColor
	case "align":
		style.Align, ok = alignments[lua.LVAsString(value)]
		wanted = `"start", "center" or "end"`
	case "bold":
		style.Bold = lua.LVAsBool(value)
	case "grow":
		style.Grow = lua.LVAsBool(value)
	}
	if ok {
		return ""
	}
	return wanted
}
