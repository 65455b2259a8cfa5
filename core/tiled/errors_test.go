package tiled_test

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/tiled"
)

const (
	lostSheet = `<tileset firstgid="9" tilewidth="2" tileheight="2"><image source="no.png"/></tileset>`
	lostTile  = `<tileset firstgid="9"><tile id="0"><image source="no.png"/></tile></tileset>`
)

func TestWhatTiledAcceptsIsOnlyAWarning(t *testing.T) {
	const lost = "maps/m.tmx:1: warning: cannot read the image maps/no.png: there is no such file; the map shows nothing from it"
	group := func(property string) string {
		return "<group><properties><property " + property + "/></properties>" + layer("", "1") + "</group>"
	}
	for inside, want := range map[string]string{
		lostSheet: lost,
		lostTile:  lost,
		`<imagelayer visible="0"><image source="no.png"/></imagelayer>`: lost,
		`<tileset firstgid="9" source="no.tsx"/>`:                       "maps/m.tmx:1: warning: cannot read the tileset maps/no.tsx",
		group(`name="solid" value="maybe"`):                             `maps/m.tmx:1: warning: the property "solid" is "maybe", not true or false, so it has no effect`,
		group(`name="solid" type="object" value="1"`):                   `maps/m.tmx:1: warning: the property "solid" is of the type object`,
		group(`name="Solid" type="class"`):                              `maps/m.tmx:1: warning: the property "solid" is of the type class`,
		group(`name="above" type="int" value="7"`):                      `maps/m.tmx:1: warning: the property "above" is "7"`,
	} {
		m := load(t, game(tmx(1, 1, 2, tiles+inside+layer("", "1"))))
		if len(m.Warnings) != 1 || !strings.HasPrefix(m.Warnings.Error(), want) || m.Solid(0, 0) {
			t.Errorf("%s\n got %v\nwant %s", inside, m.Warnings, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	bomb := make([]uint32, 4<<20)
	far := `<map infinite="1" tilewidth="2" tileheight="2">` + tiles + `<layer name="l"><data>
		<chunk x="-9999" width="1" height="1">1</chunk><chunk width="1" height="1">1</chunk></data></layer></map>`
	for _, c := range [][2]string{
		{"", "maps/m.tmx: the file is empty"},
		{"return {}", "maps/m.tmx: the file is neither Tiled's XML nor its JSON"},
		{"<map>\n<layer", "maps/m.tmx:2: the file is cut short"},
		{"<map>\n</layer>", "maps/m.tmx:2: the XML is broken: element <map> closed by </layer>"},
		{"{\n\"layers\":[", "maps/m.tmx:2: the file is cut short"},
		{`{"frames":{}}`, "maps/m.tmx: the file is not a Tiled map"},
		{`<tileset/>`, "maps/m.tmx: the file is a Tiled tileset, not a map"},
		{`<map orientation="hexagonal"/>`, "maps/m.tmx:1: the map is hexagonal; only orthogonal maps can be used"},
		{`<map width="ten"/>`, `maps/m.tmx:1: width is "ten", not a number`},
		{tmx(1, 1, 0, ""), "maps/m.tmx:1: the map's tiles are 0x0 pixels"},
		{tmx(100000, 100000, 2, ""), "maps/m.tmx:1: the map is 100000x100000 tiles; the limit is 1024 a side"},
		{far, `maps/m.tmx:1: layer "l": it is 10000x1 tiles`},
		{tmx(1, 1, 2, "\n"+`<tileset source="no.tsx"/>`+layer("", "1")), "maps/m.tmx:2: cannot read the tileset maps/no.tsx: there is no such file"},
		{tmx(1, 1, 2, `<imagelayer><image source="C:\a.png"/></imagelayer>`), "maps/m.tmx:1: cannot read the image C:/a.png"},
		{tmx(1, 1, 2, `<imagelayer><image source="m.tmx"/></imagelayer>`), "maps/m.tmx: the file is not a PNG, JPEG or GIF"},
		{tmx(1, 1, 2, objects(`<object template="no.tx"/>`)), "maps/m.tmx:1: cannot read the template maps/no.tx"},
		{tmx(1, 1, 2, `<tileset source="m.tmx"/>`), "maps/m.tmx: the file is a Tiled map, not a tileset"},
		{tmx(2, 1, 2, tiles+layer(`name="l"`, "1,3")), `maps/m.tmx:1: layer "l" at 1,0: tileset "s" has no tile 2`},
		{tmx(2, 1, 2, tiles+layer(`name="l"`, "1")), `maps/m.tmx:1: layer "l": the data is cut short: it has 1 of 2 tiles`},
		{tmx(1, 1, 2, layer(`name="l"`, "x")), `maps/m.tmx:1: layer "l": "x" is not a tile's number`},
		{tmx(1, 1, 2, packed("gzip", bomb...)), `maps/m.tmx:1: layer "l": the data has more than the 1 tiles that fit`},
		{tmx(1, 1, 2, packed("zstd", bomb...)), `maps/m.tmx:1: layer "l": the data has more than the 1 tiles that fit`},
		{tmx(1, 1, 2, lostSheet+layer("", "9")), "maps/m.tmx:1: cannot read the image maps/no.png"},
		{tmx(1, 1, 2, lostTile+objects(`<object gid="9"/>`)), "maps/m.tmx:1: cannot read the image maps/no.png"},
		{tmx(1, 1, 2, strings.Repeat("<group>", 200)), "maps/m.tmx:1: elements are nested more than 100 deep"},
		{tmx(1, 1, 2, tiles+objects(`<object id="4" gid="1" width="99999" rotation="1"/>`)), "maps/m.tmx:1: object 4: rotated, it is"},
		{collision(`<object><polyline points="0,0` + strings.Repeat(" 0,268000000 0,0", 9) + `"/></object>`), "maps/m.tmx:1: the map's collision shapes"},
	} {
		_, err := tiled.Load(game(c[0]).read, "maps/m.tmx")
		if err == nil || !strings.HasPrefix(err.Error(), c[1]) || diag.From(err)[0].File != "maps/m.tmx" {
			t.Errorf("%.80s\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestFrameHasALimit(t *testing.T) {
	if _, err := load(t, game(tmx(1000, 1000, 64, ""))).Frame(); err == nil || !strings.Contains(err.Error(), "64000x64000") {
		t.Errorf("got %v", err)
	}
}

func TestSmallFilesCannotAskForEndlessDrawing(t *testing.T) {
	full := packed("zlib", slices.Repeat([]uint32{1}, 1024*1024)...)
	if _, err := load(t, game(tmx(1024, 1024, 2, tiles+full+full+full))).Frame(); err == nil || !strings.Contains(err.Error(), "3145728 tiles") {
		t.Errorf("got %v", err)
	}
	f := game(tmx(1024, 1024, 1, big("300", "")+full))
	f["art/big.png"] = encodePNG(image.NewGray(image.Rect(0, 0, 300, 300)))
	if _, err := tiled.Load(f.read, "maps/m.tmx"); err == nil || !strings.Contains(err.Error(), "can overlap") {
		t.Errorf("got %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	for _, c := range pictures {
		f.Add([]byte(c.file))
	}
	for _, c := range obstacles {
		f.Add([]byte(c.file))
	}
	others := game("")
	f.Fuzz(func(t *testing.T, data []byte) {
		others["maps/m.tmx"] = bytes.Clone(data)
		m, err := tiled.Load(others.read, "maps/m.tmx")
		if err != nil {
			if diag.From(err)[0].File == "" {
				t.Fatalf("%v names no file", err)
			}
			return
		}
		var list scene.List
		m.Below(&list, image.Rect(-8, -8, 64, 64), 77)
		m.Above(&list, image.Rect(-8, -8, 64, 64), 77)
		for _, op := range list {
			if op.Kind == scene.KindImage && (op.Source.Empty() || !op.Source.In(op.Image.Rect)) {
				t.Fatalf("%v is not in %v", op.Source, op.Image.Rect)
			}
		}
	})
}
