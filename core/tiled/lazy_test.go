package tiled_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tallow/core/picture"
	"tallow/core/tiled"
)

func TestLoadingLazilyGivesTheSameMap(t *testing.T) {
	painting := func(attributes, file string) string {
		return `<imagelayer ` + attributes + `><image source="../art/` + file + `"/></imagelayer>`
	}
	outcome := func(m *tiled.Map, err error) string {
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(drawn(m, m.Below, 0), "|", drawn(m, m.Above, 0), "|", m.Warnings)
	}
	for name, c := range map[string]struct {
		text        string
		readAtFirst bool
	}{
		"plain":         {text: tmx(3, 2, 2, painting(`offsetx="1" offsety="1"`, "s.png"))},
		"above":         {text: tmx(3, 2, 2, `<group name="above" offsetx="-1">`+painting("", "s.png")+`</group>`)},
		"hidden":        {text: tmx(3, 2, 2, painting(`visible="0"`, "s.png"))},
		"missing":       {text: tmx(3, 2, 2, "\n"+painting("", "no.png"))},
		"hidden, lost":  {text: tmx(3, 2, 2, strings.Repeat(painting(`visible="0"`, "no.png"), 2))},
		"without image": {text: tmx(3, 2, 2, `<imagelayer/>`)},
		"JSON":          {text: `{"width":3,"height":2,"tilewidth":2,"tileheight":2,"layers":[{"type":"imagelayer","image":"../art/s.png"}]}`},
		"eight":         {text: tmx(3, 2, 2, strings.Repeat(painting("", "s.png"), 8))},
		"nine":          {tmx(3, 2, 2, strings.Repeat(painting("", "s.png"), 9)), true},
		"repeated":      {tmx(3, 2, 2, painting(`repeaty="1"`, "s.png")), true},
		"keyed":         {tmx(3, 2, 2, `<imagelayer><image source="../art/s.png" trans="610000"/></imagelayer>`), true},
		"infinite":      {strings.Replace(tmx(3, 2, 2, painting("", "s.png")), "<map", `<map infinite="1"`, 1), true},
	} {
		f, read := game(c.text), false
		noting := func(name string) ([]byte, error) {
			read = read || strings.HasSuffix(name, ".png")
			return f.read(name)
		}
		find := func(name string, _ bool) (func() *image.NRGBA, error) {
			data, err := f.read(name)
			return func() *image.NRGBA {
				img, _ := picture.Decode(name, data)
				return img
			}, err
		}
		want := outcome(tiled.Load(f.read, "maps/m.tmx"))
		for range 2 { // The second comes from the cache.
			if got := outcome(tiled.LoadLazily(noting, "maps/m.tmx", find)); got != want || read != c.readAtFirst {
				t.Errorf("%s: got %s, want %s; an image was read: %v", name, got, want, read)
			}
		}
	}
}
