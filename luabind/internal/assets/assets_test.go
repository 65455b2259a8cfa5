package assets_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/luabind"
	"tallow/scripts"
)

// greyStrip returns a PNG whose columns are the greys 1, 2, 3 and so on.
func greyStrip(width, height int) string {
	img := image.NewGray(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(i%width + 1)
	}
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err)
	}
	return out.String()
}

func tiledMap(tileWidth, tileHeight int) string {
	return fmt.Sprintf(`<map width="3" height="1" tilewidth="%d" tileheight="%d">
		<tileset firstgid="1" tilewidth="%[1]d" tileheight="%[2]d"><image source="../art/big.png"/></tileset>
		<layer><data encoding="csv">1,1,1</data></layer>
		<layer name="Collision" visible="0"><data encoding="csv">0,0,1</data></layer>
		<objectgroup><object name="@"/><object name="well" x="%[1]d"/><object name="well" x="%[1]d"/></objectgroup></map>`, tileWidth, tileHeight)
}

// assetFiles is a game of one script, and of pairs of more names and contents.
func assetFiles(t *testing.T, script string, more ...string) *bundle.Files {
	t.Helper()
	pairs := slices.Concat([]string{
		"game.lua", script + "\n" + `room "last" { map = "@." }`,
		"art/strip.png", greyStrip(4, 1), "art/big.png", greyStrip(32, 32), "art/cut.png", greyStrip(4, 1)[:50],
		"art/sheet.json", `{"frames": [{"frame": {"w":2,"h":1}, "duration": 500}, {"frame": {"x":2,"w":2,"h":1}}], "meta": {"image": "strip.png",
			"frameTags": [{"name": "Run", "from": 1, "to": 1}, {"name": "Idle Down"}]}}`,
		"maps/32.tmx", tiledMap(32, 32), "maps/8.tmx", tiledMap(8, 4),
	}, more)
	folder := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	files, err := bundle.FromFS(folder)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func checkTestFont(f *scene.Font) error {
	if string(f.Data) != "a font" {
		return errors.New("not a font")
	}
	return nil
}

func loadAssets(t *testing.T, files *bundle.Files) *luabind.Game {
	t.Helper()
	g, err := luabind.Load(files, luabind.Options{CheckFont: checkTestFont})
	if err != nil {
		t.Fatal(diag.Detail(err))
	}
	t.Cleanup(g.Close)
	return g
}

// greys spells each animation as the reds of its cels' top rows, with their ticks.
func greys(sprite scene.Sprite) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(sprite)) {
		fmt.Fprintf(&text, "[%s]", name)
		for _, cel := range sprite[name] {
			for x := cel.Source.Min.X; x < cel.Source.Max.X; x++ {
				fmt.Fprint(&text, cel.Image.NRGBAAt(x, cel.Source.Min.Y).R)
			}
			fmt.Fprintf(&text, ":%d ", cel.Ticks)
		}
	}
	return strings.TrimSpace(text.String())
}

func TestSpriteDeclarations(t *testing.T) {
	for fields, want := range map[string]string{
		`"x.", ".x", palette = { x = "#010000" }, fps = 2`:                                 "[]10:30 01:30",
		`file = "art/strip.png"`:                                                           "[]1234:1",
		`file = "art/strip.png", grid = { 2, 1 }`:                                          "[]12:8 34:7",
		`file = "art/strip.png", grid = { 1, 1, spacing = 1 }, 2`:                          "[]3:8",
		`grid = { 2, 1 }, 2`:                                                               "[]34:8",
		`file = "art/sheet.json"`:                                                          "[]12:30 [Idle Down]12:30 [Run]34:6 [run]34:6 [stand_down]12:30",
		`file = "art/sheet.json", animations = { Run = { copy = "Idle Down", fps = 60 } }`: "[]12:30 [Idle Down]12:30 [Run]12:1 [run]34:6 [stand_down]12:30",
		`file = "art/strip.png", grid = { 2, 1 }, fps = 6,
		 animations = { a = { mirror = "walk_down" }, walk_down = { 2, 1 } }`: "[]34:10 [a]43:10 21:10 [walk_down]34:10 12:10",
	} {
		g := loadAssets(t, assetFiles(t, `sprite "s" { `+fields+` }`, "sprites/s.png", greyStrip(4, 1)))
		if got := greys(g.Sprite("s")); got != want {
			t.Errorf("%s\n got %s\nwant %s", fields, got, want)
		}
	}
}

func TestLooseFiles(t *testing.T) {
	bell, _ := scripts.Files.ReadFile("sounds/click.wav")
	g := loadAssets(t, assetFiles(t, `sprite "knight" { file = "sprites/hero.png" } sound "door" { caption = "Creak." }`,
		"sprites/gate.PNG", greyStrip(2, 1), "sprites/hero.png", greyStrip(3, 1), "sprites/notes.json", "not a sheet",
		"sprites/cat.png", greyStrip(2, 1), "sprites/cat.json", `{"frames": [{"frame": {"x":1,"w":1,"h":1}}]}`, "sounds/bell.wav", string(bell)))
	if got := greys(g.Sprite("gate")) + greys(g.Sprite("cat")); got != "[]12:1[]2:6" {
		t.Errorf("got %s", got)
	}
	if g.Sprite("hero")["walk_left"] == nil {
		t.Error("a file that is used under another id replaced the hero")
	}
	if g.Sound("bell") == nil || g.Sound("door") == nil || g.Sound("../../../sounds/door") != nil {
		t.Error("the wrong sounds exist")
	}
}

// A library that is being edited has all its art made at once.
func TestBuiltInArtDraws(t *testing.T) {
	library, err := bundle.OpenFolder("../../../scripts")
	if err != nil {
		t.Fatal(err)
	}
	g, err := luabind.Load(assetFiles(t, ""), luabind.Options{Library: library})
	if err != nil {
		t.Fatal(err)
	}
	g.Close()
}

func TestAssetMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{`sprite "s" { fiel = "a" }`, `game.lua:1: sprite "s": unknown field "fiel"`, `did you mean "file"?`},
		{`sprite "s" { "k", fps = "8" }`, `game.lua:1: sprite "s": fps must be a number, not the string "8"`},
		{`sprite "s" { "k", fps = 0 }`, `game.lua:1: sprite "s": fps must be from 0.01 to 60, not the number 0`},
		{`sprite "s"`, `game.lua:1: sprite "s": it has no frames`},
		{`sprite "s" { "k", nil, "k" }`, `game.lua:1: sprite "s": entry 2 of the list is nil`},
		{`sprite "s" { "k", "k?" }`, `game.lua:1: sprite "s": frame 2: row 1, character 2: "?" is not in the palette`},
		{`sprite "s" { "art/strip.png" }`, `game.lua:1: sprite "s": frame 1:`, `name a file with file = "art/strip.png"`},
		{`sprite "s" { "x", palette = { x = "red" } }`, `game.lua:1: sprite "s": palette: "red" is not a colour`},
		{"sprite 's' {\nfile = 'art/strp.png' }", `game.lua:2: sprite "s": cannot read "art/strp.png": no such file in the game`, `did you mean "art/strip.png"?`},
		{`sprite "s" { file = "../../../a.png" }`, `game.lua:1: sprite "s": cannot read "../../../a.png": the path leads outside`},
		{`sprite "s" { file = "art/cut.png" }`, `art/cut.png: the PNG is cut short`},
		{`sprite "s" { file = "art/strip.png", grid = { 2 } }`, `game.lua:1: sprite "s": grid must be a frame's width and height`},
		{`sprite "s" { file = "art/strip.png", grid = { 8, 8 } }`, `game.lua:1: sprite "s": grid: the picture is 4x1, too small for a grid of 8x8`},
		{`sprite "s" { file = "art/strip.png", grid = { 2, 1 }, 0 }`, `game.lua:1: sprite "s": frame 1 is the number 0, but the file's frames are 1 to 2`},
		{`sprite "s" { file = "art/sheet.json", 1 }`, `game.lua:1: sprite "s": frame 1 is a number, but the sprite has no numbered frames`},
		{`sprite "s" { animations = { a = { mirror = "b" }, b = { copy = "a" } } }`, `game.lua:1: sprite "s": there is no animation "b" to take frames from`},
		{`sprite "s" { animations = { a = { "k", miror = "b" } } }`, `game.lua:1: sprite "s": unknown field "animations.a.miror"`, `did you mean "mirror"?`},
		{`room "r" { map = "@.", thing "t" { at = { 2, 1 }, sprite = "art/a.png" } }`, `game.lua:1: thing "t": there is no sprite "art/a.png"`, `sprite "a" { file = "art/a.png" }`},
		{`tile "t" { sprite = "watr" }`, `game.lua:1: tile "t": there is no sprite "watr"`, `did you mean "water"?`},
		{`sound "s" { }`, `game.lua:1: sound "s": it has no file`},
		{`sound "s" { file = "art/big.png" }`, `art/big.png: cannot read the sound`},
		{`game { fonts = { "a.ttf" } }`, `game.lua:1: game: cannot read "a.ttf"`},
		{`game { fonts = { "art/big.png" } }`, `not a font`},
		{`game { icon = "heor" }`, `game.lua:1: game: icon: there is no sprite "heor"`},
		{`game { language = "English!" }`, `game.lua:1: game: language: "English!" is not a language code`},
		{`room "r" { map = "maps/33.tmx" }`, `game.lua:1: room "r": cannot read "maps/33.tmx": no such file in the game`},
		{`room "r" { map = "art/sheet.json" }`, `art/sheet.json: the file is not a Tiled map`},
		{`room "r" { map = "maps/8.tmx", width = 3 }`, `game.lua:1: room "r": width has no effect on a Tiled map`},
		{`room "r" { map = "@", background = "sky.png" }`, `game.lua:1: room "r": cannot read "sky.png"`},
	} {
		_, err := luabind.Load(assetFiles(t, c[0]), luabind.Options{CheckFont: checkTestFont})
		if got := diag.From(err); len(got) != 1 || !strings.HasPrefix(got[0].Error(), c[1]) || !strings.Contains(got[0].Hint, c[2]) {
			t.Errorf("%s\n got %s\nwant %s %s", c[0], diag.Detail(err), c[1], c[2])
		}
	}
}

func backdropBoxes(g *luabind.Game, room string) string {
	var list scene.List
	g.Stage().Room(room).Backdrop.Below(&list, image.Rect(1, 0, 200, 200), 0)
	g.Stage().Room(room).Backdrop.Above(&list, image.Rect(1, 0, 200, 200), 0)
	var boxes []string
	for _, op := range list {
		boxes = append(boxes, fmt.Sprintf("%vx%v+%v", op.W, op.H, op.X))
	}
	return strings.Join(boxes, " ")
}

func TestTiledRooms(t *testing.T) {
	const rooms = `room "small" { map = "maps/8.tmx" } room "large" { map = "maps/32.tmx", thing "t" { at = "well" } }`
	for fields, size := range map[string]int{``: 16, `start = "large"`: 32, `start = "last"`: 16, `tile_size = 24`: 24} {
		g := loadAssets(t, assetFiles(t, "game { "+fields+" } "+rooms))
		want := fmt.Sprintf("%dx%[1]d+-1 %[1]dx%[1]d+%d %[1]dx%[1]d+%[3]d", size, size-1, 2*size-1)
		if small, large := backdropBoxes(g, "small"), backdropBoxes(g, "large"); g.Stage().TileSize != size || small != want || large != want {
			t.Errorf("%s: tiles of %d: %s and %s, want %s", fields, g.Stage().TileSize, small, large, want)
		}
		if got := g.Sprite("gate")[""][0].Source.Dx(); got != size/16*16 {
			t.Errorf("%s: the built-in gate is %d wide", fields, got)
		}
		room, well := g.Stage().Room("large"), grid.Point{X: 1}
		if g.Stage().Body("large.t").Home.Tile != well || room.Entrance != (grid.Point{}) || !room.Floor.Open(well) || room.Floor.Open(grid.Point{X: 2}) {
			t.Errorf("%s: the places or walls are wrong", fields)
		}
	}
}

func TestPaintedRooms(t *testing.T) {
	g := loadAssets(t, assetFiles(t, `room "a" { map = "@.#", background = "art/strip.png", foreground = "art/big.png" }
		room "b" { map = "maps/8.tmx", background = "art/strip.png" }`))
	if got := backdropBoxes(g, "a") + ", " + backdropBoxes(g, "b"); got != "48x16+-1 48x16+-1, 48x16+-1 16x16+-1 16x16+15 16x16+31" {
		t.Errorf("got %s", got)
	}
}

func TestUnchangedFilesKeepTheirAddresses(t *testing.T) {
	tune, _ := scripts.Files.ReadFile("sounds/click.wav")
	files := assetFiles(t, `game { fonts = { "a.ttf" }, icon = "art/big.png" }`,
		"a.ttf", "a font", "sounds/tune.wav", string(tune), "sprites/s.png", greyStrip(1, 1))
	a, b := loadAssets(t, files), loadAssets(t, files)
	if a.Fonts()[0] != b.Fonts()[0] || a.Sound("tune") != b.Sound("tune") || a.Sound("theme") != b.Sound("theme") ||
		a.Sprite("s")[""][0].Image != b.Sprite("s")[""][0].Image {
		t.Error("a reload made an asset anew")
	}
	if got := a.Icon().Bounds(); got != image.Rect(0, 0, 32, 32) {
		t.Errorf("the icon is %v", got)
	}
}

func TestChoosingALanguage(t *testing.T) {
	catalog := func(word string) string { return `msgid "Back" msgstr "` + word + `"` }
	g := loadAssets(t, assetFiles(t, `game { language = "de" }`,
		"lang/de.po", catalog("Zurück"), "lang/fr.po", catalog("Retour"), "lang/pt_BR.po", catalog("Voltar")))
	if got := fmt.Sprint(g.Translate("Back"), g.Languages()); got != "Zurück[fr pt_BR]" {
		t.Errorf("got %s", got)
	}
	for code, want := range map[string]string{"": "Zurück", "de_AT": "Zurück", "FR": "Retour", "fr_FR.UTF-8": "Retour", "pt-br": "Voltar", "pt": "Voltar"} {
		if err := g.SetLanguage(code); err != nil || g.Translate("Back") != want {
			t.Errorf("%q: got %s, %v", code, g.Translate("Back"), err)
		}
	}
	if err := g.SetLanguage("../../../fr"); err == nil {
		t.Error("a language that the game lacks was accepted")
	}
}
