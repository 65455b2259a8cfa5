package assets_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"tallow/core/bundle"
	"tallow/core/scene"
	"tallow/luabind"
)

func checked(files *bundle.Files) string {
	var lines []string
	for _, d := range luabind.Check(files, luabind.Options{}, func([]*scene.Font, string) []rune { return nil }) {
		lines = append(lines, strings.TrimSuffix(d.Error()+" | "+d.Hint, " | "))
	}
	return strings.Join(lines, "\n")
}

// playing loads a game, and returns what it prints from then on.
func playing(t *testing.T, files *bundle.Files) (*luabind.Game, *[]string) {
	t.Helper()
	var printed []string
	g, err := luabind.Load(files, luabind.Options{Print: func(line string) { printed = append(printed, line) }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g, &printed
}

func TestADamagedSoundIsFoundByCheckAndToldOfOnceInPlay(t *testing.T) {
	files := assetFiles(t, "", "sounds/bell.ogg", "")
	const want = "sounds/bell.ogg: cannot read the sound: the file is empty"
	if got := checked(files); !strings.HasPrefix(got, want) {
		t.Errorf("check gave %s", got)
	}
	g, printed := playing(t, files)
	if len(*printed) > 0 || g.Sound("bell") != nil || g.Sound("bell") != nil || len(*printed) != 1 || !strings.HasPrefix((*printed)[0], want) {
		t.Errorf("play gave %q", *printed)
	}
}

func TestTheSpritesOfALargeGameWaitUntilTheyAreShown(t *testing.T) {
	files := assetFiles(t, "", "sprites/a.png", greyStrip(2100, 2100), "sprites/b.png", greyStrip(3, 1), "sprites/c.png", greyStrip(4, 1)[:50])
	const want = "sprites/c.png: the PNG is cut short"
	if got := checked(files); !strings.HasPrefix(got, want) {
		t.Errorf("check gave %s", got)
	}
	g, printed := playing(t, files)
	if g.Sprite("b")[""][0].Source.Dx() != 3 || len(*printed) > 0 {
		t.Errorf("a sound sprite gave %q", *printed)
	}
	if g.Sprite("c")[""] == nil || len(*printed) != 1 || !strings.HasPrefix((*printed)[0], want) {
		t.Errorf("a damaged sprite gave %q", *printed)
	}
}

func TestTooManySpritesAreRefusedOnceAndUndecoded(t *testing.T) {
	header := greyStrip(4096, 4096)[:100] // Decoding it would fail.
	more := []string{"sprites/a.png", greyStrip(2100, 2100)}
	for i := range 20 {
		more = append(more, fmt.Sprintf("sprites/s%d.png", i), header)
	}
	got := checked(assetFiles(t, "", more...))
	if strings.Contains(got, "\n") || !strings.HasPrefix(got, "game.lua: the game's sprites and Tiled images come to more than the limit") {
		t.Errorf("got %s", got)
	}
}

func TestAFileThatIsNotReadIsNamed(t *testing.T) {
	const png, ogg = "save it as PNG, GIF or JPEG", "convert it to Ogg Vorbis, WAV, MP3 or FLAC"
	for _, c := range []struct{ script, file, want string }{
		{"", "sounds/x.opus", "sounds/x.opus: warning: it is not used: a sound cannot be read from a .opus file | " + ogg},
		{"", "sprites/x.BMP", "sprites/x.BMP: warning: it is not used: a sprite cannot be read from a .bmp file | " + png},
		{"", "sprites/x.aseprite", "a sprite cannot be read from a .aseprite file | in Aseprite, use File > Export"},
		{"", "sprites/x.json", "a sheet goes by its name only beside an image of the same name"},
		{`game { icon = "x" }`, "sprites/x.tga", `no sprite "x" | there is sprites/x.tga, but a sprite cannot be read from a .tga file; ` + png},
		{`game { icon = "x" }`, "sprites/cats/x.png", `but only the files directly in sprites/ go by their names; move it there, or write sprite "x" { file = "sprites/cats/x.png" }`},
		{`sprite "x" { file = "x.tga" }`, "x.tga", "x.tga: the file is TGA, not a PNG, JPEG or GIF | save it as PNG"},
		{`timer "t" { run = function() play_sound "x" end }`, "sounds/x.m4a", `no sound "x" | there is sounds/x.m4a, but a sound cannot be read from a .m4a file; ` + ogg},
		{`sound "x" {}`, "sounds/x.aiff", "it has no file | there is sounds/x.aiff, but"},
	} {
		if got := checked(assetFiles(t, c.script, c.file, "some bytes")); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s\nwant %s", c.file, got, c.want)
		}
	}
	if got := checked(assetFiles(t, "", "sprites/x.aseprite", "source", "sprites/x.png", greyStrip(1, 1), "sounds/CREDITS.txt", "")); got != "" {
		t.Errorf("a source beside its export gave %s", got)
	}
}

func TestADamagedBackgroundIsFoundByCheckAndToldOfOnceInPlay(t *testing.T) {
	files := assetFiles(t, `room "r" { map = "@x", background = "art/cut.png", foreground = "art/big.png", exit "on" { at = "x", to = "last" } }`)
	const want = "art/cut.png: the PNG is cut short"
	if got := checked(files); !strings.HasPrefix(got, want) {
		t.Errorf("check gave %s", got)
	}
	g, printed := playing(t, files)
	if len(*printed) > 0 {
		t.Errorf("loading gave %q", *printed)
	}
	for range 2 {
		if got := backdropBoxes(g, "r"); got != "32x16+-1" || len(*printed) != 1 || !strings.HasPrefix((*printed)[0], want) {
			t.Errorf("drawing gave %s and %q", got, *printed)
		}
	}
}

func TestOnlyTheShownRoomAndItsNeighboursAreRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := &watched{MapFS: fstest.MapFS{"game.lua": {Data: []byte(`
			room "a" { map = "@x", background = "a.png", edges = { south = "c" }, exit "on" { at = "x", to = "b" } }
			for _, id in ipairs { "b", "c", "d" } do room(id) { map = "@.", background = id .. ".png" } end`)}}}
		for _, id := range "abcd" {
			folder.MapFS[string(id)+".png"] = &fstest.MapFile{Data: []byte(greyStrip(2, 1))}
		}
		folder.expectReads(t, [][2]string{{"", ""}, {"a", "abc"}, {"b", "abc"}, {"d", "abcd"}})
	})
}

func paintedMap(image string) string {
	return `<map width="2" height="1" tilewidth="16" tileheight="16">
		<imagelayer><image source="` + image + `"/></imagelayer></map>`
}

func TestARoomOfAnyKindDecodesTheImageLayersOfItsNeighbours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := &watched{MapFS: fstest.MapFS{"game.lua": {Data: []byte(`
			room "tiles" { map = "@.", edges = { south = "a" } }
			room "a" { map = "a.tmx", edges = { south = "b" } }
			for _, id in ipairs { "b", "c" } do room(id) { map = id .. ".tmx" } end`)}}}
		for _, id := range []string{"a", "b", "c"} {
			folder.MapFS[id+".png"] = &fstest.MapFile{Data: []byte(greyStrip(2, 1))}
			folder.MapFS[id+".tmx"] = &fstest.MapFile{Data: []byte(paintedMap(id + ".png"))}
		}
		folder.expectReads(t, [][2]string{{"", ""}, {"tiles", "a"}, {"a", "ab"}, {"c", "abc"}})
	})
}

func TestADamagedImageLayerIsFoundByCheckAndToldOfOnceInPlay(t *testing.T) {
	files := assetFiles(t, `room "r" { map = "maps/r.tmx" }`, "maps/r.tmx", paintedMap("../art/cut.png"))
	const want = "art/cut.png: the PNG is cut short"
	if got := checked(files); !strings.Contains(got, want) {
		t.Errorf("check gave %s", got)
	}
	g, printed := playing(t, files)
	for range 2 {
		if got := backdropBoxes(g, "r"); got != "" || len(*printed) != 1 || !strings.HasPrefix((*printed)[0], want) {
			t.Errorf("drawing gave %s and %q", got, *printed)
		}
	}
}

func TestADamagedImageInAHiddenLayerIsAWarning(t *testing.T) {
	hidden := strings.Replace(paintedMap("../art/cut.png"), "<imagelayer>", `<imagelayer visible="0">`, 1)
	got := checked(assetFiles(t, `room "r" { map = "maps/r.tmx" }`, "maps/r.tmx", hidden))
	if !strings.Contains(got, "art/cut.png: warning: the PNG is cut short; the map shows nothing from it") {
		t.Errorf("check gave %s", got)
	}
}

func TestARoomKeepsItsLayersHoweverLongTheyTakeToRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		<-time.After(200 * 365 * 24 * time.Hour)                      // The bubble's clock is behind, so other tests' pictures would seem in use.
		large := &fstest.MapFile{Data: []byte(greyStrip(3000, 3000))} // Two are more than are cached.
		folder := &watched{delay: time.Minute, MapFS: fstest.MapFS{
			"game.lua": {Data: []byte(`room "r" { map = "r.tmx", background = "b.png" }`)},
			"r.tmx":    {Data: []byte(paintedMap("a.png"))}, "a.png": large, "b.png": large,
		}}
		folder.expectReads(t, [][2]string{{"r", "ab"}, {"r", "ab"}})
	})
}

// expectReads shows each step's room, if it has one, and compares all that has been read by then.
func (w *watched) expectReads(t *testing.T, steps [][2]string) {
	t.Helper()
	files, err := bundle.FromFS(w)
	if err != nil {
		t.Fatal(err)
	}
	g, _ := playing(t, files)
	for _, step := range steps {
		show, want := step[0], step[1]
		if show != "" {
			backdropBoxes(g, show)
		}
		<-time.After(time.Minute) // on the bubble's clock
		if synctest.Wait(); w.opened != want {
			t.Errorf("after showing %q, the pictures read are %q, want %q", show, w.opened, want)
		}
	}
}

// A watched folder notes the first letter of each picture that is opened.
type watched struct {
	fstest.MapFS
	opened string
	delay  time.Duration
}

func (w *watched) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, ".png") {
		w.opened += name[:1]
		<-time.After(w.delay)
	}
	return w.MapFS.Open(name)
}

func TestAGameToShowLeavesPixelsAndCataloguesUnreadButNotItsScripts(t *testing.T) {
	show := func(files *bundle.Files) string {
		g, err := luabind.Load(files, luabind.Options{Showing: true})
		if err != nil {
			return err.Error()
		}
		g.Close()
		return ""
	}
	for _, damage := range [][]string{{"sprites/a.png", greyStrip(4, 1)[:50]}, {"lang/es.po", strings.Repeat("# note\n", 10_000) + "msgid"}} {
		files := assetFiles(t, "", damage...)
		if got := show(files); got != "" {
			t.Errorf("%s was read: %s", damage[0], got)
		}
		if got := show(files.Since(assetFiles(t, ""))); !strings.HasPrefix(got, damage[0]) {
			t.Errorf("an edit that damaged %s gave %q", damage[0], got)
		}
	}
	if got := show(assetFiles(t, "", "lang/es.po", "msgid")); !strings.HasPrefix(got, "lang/es.po") {
		t.Errorf("a small catalogue gave %q", got)
	}
	const script = `sprite "a" { file = "a.png", grid = { 1, 1 }, animations = { left = { %d }, right = { mirror = "left" } } }`
	for frame, want := range map[int]string{4: "", 5: "the file's frames are 1 to 4"} {
		if got := show(assetFiles(t, fmt.Sprintf(script, frame), "a.png", greyStrip(4, 1))); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("frame %d gave %q", frame, got)
		}
	}
}
