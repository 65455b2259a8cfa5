package ui

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/pen"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
)

// speechCalls give the interface the lines that are being said, and what it needs of a menu.
func (ui *Interface) speechCalls() bind.Functions {
	return bind.Functions{
		"has_voices": func(L *lua.LState) int { return bind.Push(L, lua.LBool(ui.assets.HasVoices())) },
		"lines":      ui.linesCall,
		"measure_line": func(L *lua.LState) int {
			c, style := ui.lineAt(L)
			w, h := ui.player.Pen.Measure(c.Text, style, pen.Box{W: optionalLength(L, 3, "measure_line"), H: optionalLength(L, 4, "measure_line")})
			return pushNumbers(L, w, h)
		},
		"draw_line": func(L *lua.LState) int {
			c, style := ui.lineAt(L)
			if style.Hidden = ui.hidden(c); style.Hidden > 0 {
				ui.player.Redraw()
			}
			ui.pen(L, "draw_line").Text(c.Text, style, boxAt(L, 3, "draw_line"))
			return 0
		},
		"complete_line": func(L *lua.LState) int {
			completed := false
			for _, c := range ui.World.Show.Cues {
				if c.Spoken() && !c.Ambient && !c.Over() && !ui.muted(c) && ui.hidden(c) > 0 {
					c.Complete, completed = true, true
				}
			}
			return bind.Push(L, lua.LBool(completed))
		},
		// portrait_size is the side of the largest square, up to a limit, in which a sprite's pixels are whole units.
		"portrait_size": func(L *lua.LState) int {
			size, limit := ui.assets.Sprite(L.CheckString(1))[""][0].Source.Size(), L.CheckInt(2)
			side := max(size.X, size.Y, 1)
			return bind.Push(L, lua.LNumber(cmp.Or(limit/side*side, limit)))
		},
		"asked": func(L *lua.LState) int {
			asked := L.NewTable()
			for _, option := range ui.options() {
				asked.Append(lua.LBool(option.Asked))
			}
			return bind.Push(L, asked)
		},
		// menu names the open menu, so that it is known when it comes back.
		"menu": func(L *lua.LState) int {
			name, _ := ui.World.Get(world.Talk).(string)
			if options := ui.options(); ui.player.Story.Acting() && len(options) > 0 {
				name = options[0].ID
			}
			return bind.Push(L, lua.LString("menu:"+name))
		},
	}
}

func (ui *Interface) options() []story.Option {
	if prompt := ui.player.Story.Prompt(); prompt != nil {
		return prompt.Options
	}
	return nil
}

// lineAt reads a cue's number and a style.
func (ui *Interface) lineAt(L *lua.LState) (*world.Cue, pen.Style) {
	c, style := ui.World.Show.Cues[L.CheckInt(1)-1], ui.styleAt(L, 2, "a line")
	style.Spans = c.Spans
	return c, style
}

// hidden returns how many bytes of a line have yet to appear. A recording does not wait for them.
func (ui *Interface) hidden(c *world.Cue) int {
	options := ui.player.Session.Options()
	if c.Complete || c.Voiced && c.Elapsed >= c.Talking*9/10 {
		return 0
	}
	shown, _ := c.Shown(float64(c.Elapsed)*cmp.Or(options.TextSpeed, 1), options.LetterByLetter)
	return len(c.Text) - shown
}

func (ui *Interface) muted(c *world.Cue) bool {
	return c.Voiced && c.Kind == world.CueSpeech && ui.player.Session.Options().Voices == "voice"
}

// linesCall returns a tallow.ShownLine for each cue that is being said.
func (ui *Interface) linesCall(L *lua.LState) int {
	lines := L.NewTable()
	for i, c := range ui.World.Show.Cues {
		if !c.Spoken() || c.Over() {
			continue
		}
		line := L.CreateTable(0, 9)
		line.RawSetString("cue", lua.LNumber(i+1))
		line.RawSetString("text", lua.LString(c.Text))
		line.RawSetString("ambient", lua.LBool(c.Ambient))
		line.RawSetString("muted", lua.LBool(ui.muted(c)))
		if c.Who != nil {
			line.RawSetString("speaker", lua.LString(c.Who.ID))
		}
		if c.Who != nil && c.Who.Walker != nil {
			line.RawSetString("color", lua.LString(readable(c.Who.Walker.Color)))
			ui.addPortrait(line, c)
		}
		lines.Append(line)
	}
	return bind.Push(L, lines)
}

// addPortrait picks the animation: while they talk, MOOD_talk, or with no mood talk; else the mood's own.
func (ui *Interface) addPortrait(line *lua.LTable, c *world.Cue) {
	name := c.Who.Walker.Portrait.In(ui.World)
	sprite := ui.assets.Sprite(name)
	if sprite == nil {
		return
	}
	animation := ""
	if len(sprite[c.Mood]) > 0 {
		animation = c.Mood
	}
	if talk := strings.TrimPrefix(animation+"_talk", "_"); c.Talks() && len(sprite[talk]) > 0 {
		animation = talk
		ui.player.Redraw()
	} else if len(sprite[animation]) > 1 {
		ui.player.Redraw()
	}
	line.RawSetString("portrait", lua.LString(name))
	line.RawSetString("animation", lua.LString(animation))
	line.RawSetString("tick", lua.LNumber(c.Elapsed))
}

// readable returns a colour, mixed with as much white as it needs to be read on a dark ground.
func readable(c color.NRGBA) string {
	const darkest = 150.0
	brightness := 0.299*float64(c.R) + 0.587*float64(c.G) + 0.114*float64(c.B)
	white := max(0, darkest-brightness) / max(1, 255-brightness)
	lift := func(v uint8) uint8 { return v + uint8(float64(255-v)*white) }
	return fmt.Sprintf("#%02x%02x%02x", lift(c.R), lift(c.G), lift(c.B))
}
