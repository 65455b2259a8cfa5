package tiled_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"tallow/core/scene"
	"tallow/core/tiled"
)

const (
	tiles      = sheet + `</tileset>`
	collection = `<tileset firstgid="1" %><tile id="4" x="1" y="0" width="3" height="2"><image source="../art/s.png"/></tile></tileset>`
)

func collected(attributes string) string { return strings.Replace(collection, "%", attributes, 1) }

func objects(body string) string { return `<objectgroup>` + body + `</objectgroup>` }

var pictures = map[string]struct{ file, want string }{
	"csv":          {tmx(2, 1, 2, tiles+layer("", "2,\n1")), "efab ghcd"},
	"xml":          {tmx(2, 1, 2, tiles+`<layer><data><tile/><tile gid="1"/></data></layer>`), "..ab ..cd"},
	"gzip":         {tmx(2, 1, 2, tiles+packed("gzip", 2, 1)), "efab ghcd"},
	"zlib":         {tmx(2, 1, 2, tiles+packed("zlib", 2, 1)), "efab ghcd"},
	"zstd":         {tmx(2, 1, 2, tiles+packed("zstd", 2, 1)), "efab ghcd"},
	"BOM and CRLF": {"\ufeff<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n" + tmx(1, 1, 2, tiles+layer("", "\r\n1\r\n")), "ab cd"},
	"external":     {tmx(1, 1, 2, `<tileset firstgid="5" source="../art/s.tsx"/>`+layer("", "6")), "ef gh"},
	"flips": {
		tmx(5, 1, 2, tiles+layer("", "2147483649,1073741825,536870913,2684354561,268435457")), "bacdaccaab dcabbddbcd",
	},
	"margin and spacing": {
		tmx(2, 1, 1, `<tileset firstgid="1" tilewidth="1" tileheight="1" margin="1" spacing="1"><image source="../art/s.png"/></tileset>`+
			layer("", "2,1")), "hd",
	},
	"transparent colour": {tmx(1, 1, 2, strings.Replace(tiles, "<image", `<image trans="620000"`, 1)+layer("", "1")), "a. cd"},
	"offsets": {
		tmx(2, 2, 2, sheet+`<tileoffset x="1" y="0"/></tileset><group offsety="2">`+layer(`offsety="-1"`, "1,0,0,0")+`</group>`),
		".... .ab. .cd. ....",
	},
	"hidden group":        {tmx(1, 1, 2, tiles+`<group visible="0">`+layer("", "1")+`</group>`), ".. .."},
	"sub-rectangle":       {tmx(2, 1, 2, collected("")+layer("", "5,0")), "bef. dgh."},
	"non-square diagonal": {tmx(1, 2, 2, collected("")+layer("", "0,536870917")), ".. bd eg fh"},
	"fitted to the grid":  {tmx(1, 1, 4, strings.Replace(tiles, "name", `tilerendersize="grid" name`, 1)+layer("", "1")), "aabb aabb ccdd ccdd"},
	"render order":        {strings.Replace(tmx(2, 1, 2, collected("")+layer("", "5,5")), "<map", `<map renderorder="left-up"`, 1), "befe dghg"},
	"repeated image":      {tmx(3, 1, 2, `<imagelayer repeatx="1" offsetx="1" offsety="1"><image source="../art/s.png"/></imagelayer>`), "...... fabefa"},
	"flipped object":      {tmx(2, 1, 2, tiles+objects(`<object gid="2147483649" x="0" y="2" width="4" height="2"/>`)), "bbaa ddcc"},
	"rotated object":      {tmx(2, 1, 2, tiles+objects(`<object gid="1" x="1" y="0" rotation="90"/>`)), ".ca. .db."},
	"objects by depth":    {tmx(1, 2, 2, tiles+objects(`<object gid="1" y="3"/><object gid="2" y="2"/><object gid="2" y="4" visible="0"/>`)), "ef ab cd .."},
	"aligned object":      {tmx(2, 1, 2, collected(`objectalignment="topright"`)+objects(`<object gid="5" x="4"/>`)), ".bef .dgh"},
	"template":            {tmx(2, 1, 2, tiles+objects(`<object template="../art/t.tx" y="2"/><object template="../art/t.tx" gid="1" x="2" y="2"/>`)), "efab ghcd"},
	"infinite": {
		`<map infinite="1" tilewidth="2" tileheight="2">` + tiles + `<layer><data encoding="csv">
		<chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="0" y="0" width="2" height="1">2,0</chunk></data></layer></map>`,
		"ab.. cd.. ..ef ..gh",
	},
	"json": {
		`{"type":"map","infinite":true,"tilewidth":2,"tileheight":2,
		"tilesets":[{"firstgid":1,"tilewidth":2,"tileheight":2,"image":"..\/art\/s.png","transparentcolor":"#610000"}],
		"layers":[{"type":"imagelayer","image":"../art/s.png","repeatx":true,"repeaty":true},{"type":"group","layers":[
		{"type":"tilelayer","encoding":"base64","chunks":[{"x":-1,"y":5,"width":1,"height":1,"data":"AQAAAA=="}]}]}]}`,
		"eb cd",
	},
}

func TestPictures(t *testing.T) {
	for name, c := range pictures {
		t.Run(name, func(t *testing.T) {
			m := load(t, game(c.file))
			if got := drawn(m, m.Below, 0); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnimation(t *testing.T) {
	m := load(t, game(tmx(1, 1, 2, sheet+`<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="50"/>
		</animation></tile></tileset>`+layer("", "2147483649"))))
	for tick, want := range map[int]string{0: "fe hg", 5: "fe hg", 6: "ba dc", 8: "ba dc", 9: "fe hg"} {
		if got := drawn(m, m.Below, tick); got != want {
			t.Errorf("tick %d: got %q, want %q", tick, got, want)
		}
	}
}

func TestAbove(t *testing.T) {
	m := load(t, game(tmx(4, 1, 2, tiles+layer(`name="Above Player"`, "1,0,0,0")+layer(`name="Aboveground"`, "0,1,0,0")+
		`<group>`+flag("above", "true")+layer("", "0,0,2,0")+`<group>`+flag("Above", "false")+layer("", "0,0,0,2")+`</group></group>`)))
	if below, above := drawn(m, m.Below, 0), drawn(m, m.Above, 0); below != "..ab..ef ..cd..gh" || above != "ab..ef.. cd..gh.." {
		t.Errorf("below %q, above %q", below, above)
	}
}

func TestTintOpacityAndParallax(t *testing.T) {
	m := load(t, game(tmx(1, 1, 2, tiles+`<group opacity="0.5" tintcolor="#80ffff" parallaxx="0.5">`+
		layer(`tintcolor="#80808000"`, "1")+`</group>`)))
	var list scene.List
	m.Below(&list, image.Rect(0, -4, 40, 8), 0)
	if op := list[0]; op.X != 10 || op.Y != 4 || [4]uint8{op.Color.R, op.Color.G, op.Color.B, op.Color.A} != [4]uint8{64, 128, 0, 64} {
		t.Errorf("got %+v", op)
	}
}

func TestDrawingDependsOnTheViewOnly(t *testing.T) {
	m := load(t, game(tmx(512, 512, 2, tiles+packed("zlib", slices.Repeat([]uint32{1}, 512*512)...)+
		objects(strings.Repeat(`<object gid="2" x="900" y="900"/>`, 100)+`<object gid="2" x="100" y="102"/>`))))
	list := make(scene.List, 0, 100)
	allocations := testing.AllocsPerRun(10, func() {
		list = list[:0]
		m.Below(&list, image.Rect(99, 99, 105, 105), 7)
	})
	if allocations != 0 || len(list) != 4*4+1 {
		t.Errorf("%d ops and %v allocations", len(list), allocations)
	}
}

func TestOnlyWhatChangedIsMadeAgain(t *testing.T) {
	f := game(tmx(1, 1, 2, `<tileset firstgid="1" source="../art/s.tsx"/>`+layer("", "1")))
	sheetOf := func(m *tiled.Map) *image.NRGBA {
		var list scene.List
		m.Below(&list, image.Rect(0, 0, 2, 2), 0)
		return list[0].Image
	}
	first := load(t, f)
	if load(t, f) != first {
		t.Error("an unchanged map was loaded again")
	}
	f["maps/m.tmx"] = slices.Clone(f["maps/m.tmx"])
	if saved := load(t, f); saved == first || sheetOf(saved) != sheetOf(first) {
		t.Error("a saved map must be new, and its image must not")
	}
	f["art/s.png"] = letters("zz", "zz")
	if m := load(t, f); drawn(m, m.Below, 0) != "zz zz" {
		t.Error("a changed image did not show")
	}
}
