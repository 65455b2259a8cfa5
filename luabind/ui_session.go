package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/save"
	"tallow/core/scene"
	"tallow/luabind/internal/sandbox"
)

// sessionCalls give the interface the player's saves, options and messages.
func (g *Game) sessionCalls() functions {
	return functions{
		"option": func(L *lua.LState) int {
			options := g.player.Session.Options()
			switch field := optionField(L, &options).(type) {
			case *bool:
				return push(L, lua.LBool(*field))
			case *float64:
				return push(L, lua.LNumber(*field))
			}
			return push(L, lua.LString(options.Language))
		},
		"set_option": g.later(func(L *lua.LState) func() error {
			options := g.player.Session.Options()
			switch field := optionField(L, &options).(type) {
			case *bool:
				*field = L.ToBool(2)
			case *float64:
				*field = float64(L.CheckNumber(2))
			case *string:
				*field = L.CheckString(2)
			}
			return func() error { return g.player.Session.SetOptions(options) }
		}),
		"languages": func(L *lua.LState) int {
			codes := append([]string{""}, g.Languages()...)
			names := make([]string, len(codes))
			for i, code := range codes {
				names[i] = g.languageName(code)
			}
			return push(L, stringList(L, codes), stringList(L, names))
		},
		"saves": g.savesCall,
		"load": g.later(func(L *lua.LState) func() error {
			name := L.CheckString(1)
			return func() error {
				if err := g.player.Session.Load(name); err != nil {
					return err
				}
				return g.callInterface("loaded", lua.LNil)
			}
		}),
		"draw_thumbnail": func(L *lua.LState) int {
			if img := g.player.Thumbnail(L.CheckString(1)); img != nil {
				g.player.Pen.Picture(scene.Cel{Image: img, Source: img.Rect}, boxAt(L, 2, "draw_thumbnail"), scene.White)
			}
			return 0
		},
		"has_hints": func(L *lua.LState) int { return push(L, lua.LBool(g.player.Session.Hint != nil)) },
		"notices":   func(L *lua.LState) int { return push(L, lua.LNumber(len(g.player.Notices))) },
		"notice": func(L *lua.LState) int {
			notice := g.player.Notices[L.CheckInt(1)-1]
			return push(L, lua.LString(notice.Text), lua.LBool(notice.Trouble))
		},
		"fault": func(L *lua.LState) int { return push(L, optional(g.player.Fault)) },
		"clear_fault": func(*lua.LState) int {
			g.player.Fault = ""
			return 0
		},
		// sound plays an effect at once if the interface is running, and reports whether it is.
		"sound": func(L *lua.LState) int {
			shown := g.player != nil && g.reader == readerInterface
			if shown {
				id := sandbox.String(L, 1, "play_sound")
				g.mustHaveSound(L, "play_sound", id)
				g.player.PlaySound(id)
			}
			return push(L, lua.LBool(shown))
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
	}
	L.ArgError(1, "no such option")
	return nil
}

func (g *Game) savesCall(L *lua.LState) int {
	slots := g.player.Saves()
	list := L.CreateTable(len(slots), 0)
	for _, slot := range slots {
		t := L.CreateTable(0, 3)
		t.RawSetString("name", lua.LString(slot.Name))
		if slot.Err != nil {
			_, err := g.player.Session.Store.ReadBackup(slot.Name)
			t.RawSetString("fault", lua.LTrue)
			t.RawSetString("backup", lua.LBool(err == nil))
		} else {
			t.RawSetString("title", lua.LString(slot.File.Title))
			t.RawSetString("time", lua.LString(slot.File.Saved.Local().Format("2006-01-02 15:04")))
		}
		list.Append(t)
	}
	return push(L, list)
}
