//go:build js

// Web-main is the program that a browser runs, in which Tallow is only a player: see render/web.
package main

import (
	"tallow/core/bundle"
	"tallow/core/play"
	"tallow/core/session"
	"tallow/luabind"
	"tallow/render/text"
	"tallow/render/web/player"
)

func main() {
	player.Run(func(files *bundle.Files, checked bool, sounds play.SoundFetcher, printLine func(string)) (session.Game, error) {
		game, err := luabind.Load(files, luabind.Options{Print: printLine, CheckFont: text.Check, Sounds: sounds, Checked: checked})
		if err != nil {
			return nil, err
		}
		return game, nil
	})
}
