package web

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/session"
	"tallow/luabind"
)

func TestWhatTheTitleShowsIsFetchedAtTheStart(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 16))); err != nil {
		t.Fatal(err)
	}
	game := fstest.MapFS{"game.lua": {Data: []byte(`game { title_screen = "title" }
		room "first" { map = "@", background = "first.png" } room "far" { map = "@", background = "far.png" }
		screen "title" { draw = function() draw.sprite("crest", 0, 0) end }`)}}
	for _, name := range []string{"first.png", "far.png", "sprites/crest.png", "sprites/unseen.png"} {
		game[name] = &fstest.MapFile{Data: picture.Bytes()}
	}
	files, err := bundle.FromFS(game)
	if err != nil {
		t.Fatal(err)
	}
	read, err := readBeforeTheTitle(files, func(files, _ *bundle.Files) (session.Game, error) {
		return luabind.Load(files, luabind.Options{Checked: true})
	})
	if got, want := slices.Sorted(maps.Keys(read)), []string{"first.png", "game.lua", "sprites/crest.png"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
