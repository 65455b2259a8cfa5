package ui

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/save"
	"tallow/core/scene"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

// sessionCalls give the interface the player's saves, options and messages.
func (ui *Interface) sessionCalls() bind.Functions {
	return bind.Functions{
		"option": func(L *lua.LState) int {
			options := ui.player.Session.Options()
			switch field := optionField(L, &options).(type) {
			case *bool:
				return bind.Push(L, lua.LBool(*field))
			case *float64:
				return bind.Push(L, lua.LNumber(*field))
			case *string:
				return bind.Push(L, lua.LString(*field))
			}
			return 0
		},
		"set_option": ui.later(func(L *lua.LState) func() error {
			options := ui.player.Session.Options()
			switch field := optionField(L, &options).(type) {
			case *bool:
				*field = L.ToBool(2)
			case *float64:
				*field = float64(L.CheckNumber(2))
			case *string:
				*field = L.CheckString(2)
			}
			return func() error { return ui.player.Session.SetOptions(options) }
		}),
		"languages": func(L *lua.LState) int {
			codes := append([]string{""}, ui.assets.Languages()...)
			names := make([]string, len(codes))
			for i, code := range codes {
				names[i] = ui.assets.LanguageName(code)
			}
			return bind.Push(L, bind.StringList(L, codes), bind.StringList(L, names))
		},
		"saves": ui.savesCall,
		"load": ui.later(func(L *lua.LState) func() error {
			name := L.CheckString(1)
			return func() error {
				if err := ui.player.Session.Load(name); err != nil {
					return err
				}
				return ui.callInterface("loaded", lua.LNil)
			}
		}),
		"save": ui.later(func(L *lua.LState) func() error {
			name := L.CheckString(1)
			return func() error {
				if err := ui.player.Session.Save(name); err != nil {
					return ui.player.Session.Unsaved(err)
				}
				return ui.callInterface("saved", lua.LNil)
			}
		}),
		"notify": func(L *lua.LState) int {
			ui.player.Notify(L.CheckString(1), false)
			return 0
		},
		"draw_thumbnail": func(L *lua.LState) int {
			if img := ui.player.Thumbnail(L.CheckString(1)); img != nil {
				ui.player.Pen.Picture(scene.Cel{Image: img, Source: img.Rect}, boxAt(L, 2, "draw_thumbnail"), scene.White)
			}
			return 0
		},
		"has_hints": func(L *lua.LState) int { return bind.Push(L, lua.LBool(ui.player.Session.Hint != nil)) },
		"notices":   func(L *lua.LState) int { return bind.Push(L, lua.LNumber(len(ui.player.Notices))) },
		"notice": func(L *lua.LState) int {
			notice := ui.player.Notices[L.CheckInt(1)-1]
			return bind.Push(L, lua.LString(notice.Text), lua.LBool(notice.Trouble), lua.LBool(notice.Achievement))
		},
		"fault": func(L *lua.LState) int { return bind.Push(L, bind.Optional(ui.player.Fault)) },
		"clear_fault": func(*lua.LState) int {
			ui.player.Fault = ""
			return 0
		},
		// sound plays an effect at once if the interface is running, and reports whether it is.
		"sound": func(L *lua.LState) int {
			shown := ui.player != nil && ui.InInterface()
			if shown {
				id := sandbox.String(L, 1, "play_sound")
				ui.assets.MustHaveSound(L, "play_sound", id)
				ui.player.PlaySound(id)
			}
			return bind.Push(L, lua.LBool(shown))
		},
	}
}

// optionField returns a pointer to the option that the first argument names.
func optionField(L *lua.LState, o *save.Options) any {
	switch L.CheckString(1) {
	case "fullscreen":
		return &o.Fullscreen
	case "music_volume":
		return &o.MusicVolume
	case "effect_volume":
		return &o.EffectVolume
	case "text_speed":
		return &o.TextSpeed
	case "wait_for_click":
		return &o.WaitForClick
	case "text_size":
		return &o.TextSize
	case "language":
		return &o.Language
	case "captions":
		return &o.Captions
	case "voice_volume":
		return &o.VoiceVolume
	case "voices":
		return &o.Voices
	case "letter_by_letter":
		return &o.LetterByLetter
	case "whole_scale":
		return &o.WholeScale
	}
	L.ArgError(1, "no such option")
	return nil
}

func (ui *Interface) savesCall(L *lua.LState) int {
	slots := ui.player.Saves()
	list := L.CreateTable(len(slots), 0)
	for _, slot := range slots {
		t := L.CreateTable(0, 3)
		t.RawSetString("name", lua.LString(slot.Name))
		if slot.Err != nil {
			t.RawSetString("fault", lua.LTrue)
			t.RawSetString("reason", lua.LString(ui.player.Session.Why(slot.Err)))
			t.RawSetString("backup", lua.LBool(ui.player.Session.HasBackup(slot.Name)))
		} else {
			t.RawSetString("title", lua.LString(slot.File.Title))
			t.RawSetString("time", lua.LString(slot.File.Saved.Local().Format("2006-01-02 15:04")))
		}
		list.Append(t)
	}
	return bind.Push(L, list)
}
