package ui

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/play"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// windowCalls let the interface arrange its window, and keep what belongs to the player.
func (ui *Interface) windowCalls() bind.Functions {
	return bind.Functions{
		"view": func(L *lua.LState) int {
			ui.mustShow(L, L.OptString(1, "tallow.player"))
			return bind.Push(L, ui.view)
		},
		"ticks": func(L *lua.LState) int { return bind.Push(L, lua.LNumber(ui.player.Ticks)) },
		"cuts":  func(L *lua.LState) int { return bind.Push(L, lua.LNumber(ui.player.Story.Cuts())) },
		"set_layout": func(L *lua.LState) int {
			const paintedHeight = 480
			layout := host.AsRecord(L.CheckTable(1))
			painted := layout.Text("scaling") == "smooth" || layout.Text("scaling") == "" && ui.Stage.View.Y*ui.Stage.TileSize >= paintedHeight
			ui.player.Layout = play.Layout{NoBar: layout.Bool("no_bar"), Widen: layout.Bool("widen"), Smooth: painted}
			ui.player.Pen.PixelFont = layout.Text("font") == "pixel"
			return 0
		},
		"set_devices": func(L *lua.LState) int {
			ui.player.KeysOnly, ui.player.OwnCursor = !L.ToBool(1), L.ToBool(2)
			return 0
		},
		"set_music": func(L *lua.LState) int {
			ui.player.Music = L.OptString(1, "")
			return 0
		},
		"is_sound": func(L *lua.LState) int {
			return bind.Push(L, lua.LBool(ui.assets.MissingSound(L.CheckString(1)) == nil))
		},
		"size_text": func(L *lua.LState) int {
			ui.player.Pen.TextSize = float32(L.CheckNumber(1))
			return 0
		},
		"focus": func(L *lua.LState) int { return bind.Push(L, bind.Optional(ui.player.Focus())) },
		"declare_image": func(L *lua.LState) int {
			ui.assets.DeclareImage(L.CheckString(1), host.AsRecord(L.Get(2)))
			return 0
		},
		"check_state": func(L *lua.LState) int {
			if wrong := ui.Undeclared(L.CheckString(1)); wrong != nil {
				ui.Note(ui.Blame(host.AsRecord(L.Get(2)), L.CheckString(3), wrong))
			}
			return 0
		},
		"name_areas": func(L *lua.LState) int {
			ui.areaPrefix = L.OptString(1, "")
			return 0
		},
		"recall": func(L *lua.LState) int {
			if ui.profile == nil {
				ui.profile = ui.player.Session.Store.Profile()
			}
			return bind.Push(L, bind.Optional(ui.profile[L.CheckString(1)]))
		},
		"remember": ui.later(func(L *lua.LState) func() error {
			changes := map[string]string{}
			for name, value := range bind.Fields(L.CheckTable(1)) {
				changes[name.String()] = lua.LVAsString(value)
			}
			if ui.profile != nil {
				maps.Copy(ui.profile, changes)
			}
			return func() error { return ui.player.Session.Store.ChangeProfile(changes) }
		}),
		"achieved": func(L *lua.LState) int { return bind.Push(L, bind.StringList(L, ui.player.Session.Achieved())) },
		"noises": func(L *lua.LState) int {
			var sounds []string
			for _, noise := range ui.player.Noises {
				if ui.assets.MissingSound(noise.Sound) == nil && ui.assets.MustHaveSound(L, "", noise.Sound) == "" {
					sounds = append(sounds, noise.Sound)
				}
			}
			return bind.Push(L, bind.StringList(L, sounds))
		},
	}
}
