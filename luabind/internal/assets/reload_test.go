package assets_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/luabind"
	"tallow/scripts"
)

// TestAssetsReload saves each kind of file cut short, which must leave the old one in play, and then whole.
func TestAssetsReload(t *testing.T) {
	const script = `game { fonts = { "a.ttf" } } room "r" { map = "maps/m.tmx", background = "sky.png" }`
	click, _ := scripts.Files.ReadFile("sounds/click.wav")
	honk, _ := scripts.Files.ReadFile("sounds/honk.wav")
	edits := []struct{ name, before, after string }{
		{"maps/m.tmx", tiledMap(16, 16), strings.Replace(tiledMap(16, 16), "1,1,1", "2,1,1", 1)},
		{"art/big.png", greyStrip(32, 32), greyStrip(33, 32)},
		{"sky.png", greyStrip(48, 16), greyStrip(24, 8)},
		{"sprites/s.png", greyStrip(2, 1), greyStrip(3, 1)},
		{"sprites/s.json", `{"frames": [{"frame": {"w":1,"h":1}}]}`, `{"frames": [{"frame": {"w":2,"h":1}}]}`},
		{"sounds/s.wav", string(click), string(honk)},
		{"lang/fr.po", `msgid "Back" msgstr "Retour"`, `msgid "Back" msgstr "Revenir"`},
	}
	with := func(name, content string) *bundle.Files {
		pairs := []string{"a.ttf", "a font"}
		for _, e := range edits {
			pairs = append(pairs, e.name, e.before)
		}
		return assetFiles(t, script, append(pairs, name, content)...)
	}
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			files := with(e.name, e.before)
			first, err := luabind.Load(files, luabind.Options{})
			if err != nil {
				t.Fatal(err)
			}
			s, err := session.Open(session.Config{
				Files: files, Saves: t.TempDir(), Language: "fr",
				Load: func(files, _ *bundle.Files) (session.Game, error) { return luabind.Load(files, luabind.Options{}) },
			}, first)
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			before := assetsInPlay(s)
			if s.Reload(session.Edit{Files: with(e.name, e.after[:len(e.after)*3/4])}) || diag.From(s.Broken)[0].File != e.name {
				t.Errorf("a file cut short gave %v", s.Broken)
			}
			if assetsInPlay(s) != before {
				t.Error("the last good version was lost")
			}
			if !s.Reload(session.Edit{Files: with(e.name, e.after)}) || assetsInPlay(s) == before {
				t.Errorf("the whole file did not show: %v", s.Broken)
			}
		})
	}
}

func assetsInPlay(s *session.Session) string {
	g, _ := s.Game().(*luabind.Game)
	var list scene.List
	s.Story.World().Room().Backdrop.Below(&list, image.Rect(0, 0, 48, 16), 0)
	cel := g.Sprite("s")[""][0]
	facts := []any{cel.Source, cel.Image.Rect, len(g.Sound("s").Data), g.Translate("Back")}
	for _, op := range list {
		facts = append(facts, op.Source, op.Image.Rect)
	}
	return fmt.Sprint(facts...)
}
