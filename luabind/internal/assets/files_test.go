package assets

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/luabind/internal/host"
)

func TestPicturesHaveALimitTogether(t *testing.T) {
	var big bytes.Buffer
	if err := png.Encode(&big, image.NewNRGBA(image.Rect(0, 0, 11, 10))); err != nil {
		t.Fatal(err)
	}
	files, err := bundle.FromFS(fstest.MapFS{"game.lua": {}, "big.png": {Data: big.Bytes()}})
	if err != nil {
		t.Fatal(err)
	}
	s := New(host.New())
	s.Files = files
	defer s.VM.Close()
	s.pixels = maxGamePixels - 100
	if _, err := s.readAsset("big.png"); err == nil || !strings.HasPrefix(err.Error(), "game.lua: the game's sprites and Tiled images come to more") {
		t.Errorf("got %v", err)
	}
}

func TestALanguageIsNamedInItself(t *testing.T) {
	if got := (&Store{sourceLanguage: "de"}).LanguageName(""); got != "Deutsch" {
		t.Errorf("got %q", got)
	}
}
