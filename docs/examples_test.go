package docs_test

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/goregular"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/solve"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/games"
	"tallow/luabind"
	"tallow/scripts"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(diag.Detail(err))
	}
	return v
}

type block struct{ language, text string }

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

func pages() []string { return append(must(filepath.Glob("*.md")), "../README.md") }

func blocksOf(page string) []block {
	var blocks []block
	for _, match := range fenced.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
		blocks = append(blocks, block{match[1], match[2]})
	}
	return blocks
}

func file(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

// mistakes returns what `tallow check` would call errors.
func mistakes(files fstest.MapFS) diag.List {
	all := luabind.Check(must(bundle.FromFS(files)), luabind.Options{}, func([]*scene.Font, string) []rune { return nil })
	return slices.DeleteFunc(all, func(d *diag.Diagnostic) bool { return d.Warning })
}

func open(t *testing.T, files fstest.MapFS) *luabind.Game {
	t.Helper()
	if found := mistakes(files); len(found) > 0 {
		t.Fatal(diag.Detail(found))
	}
	game := must(luabind.Load(must(bundle.FromFS(files)), luabind.Options{}))
	t.Cleanup(game.Close)
	return game
}

func verdict(t *testing.T, files fstest.MapFS) string {
	t.Helper()
	return must(solve.Solve(t.Context(), open(t, files), solve.Options{})).Headline()
}

func playAndProve(t *testing.T, files fstest.MapFS, play string) {
	t.Helper()
	s := must(session.Open(session.Config{Saves: t.TempDir()}, open(t, files)))
	defer s.Story.Close()
	if err := must(walkthrough.Parse("example.play", []byte(play))).Run(s); err != nil {
		t.Error(diag.Detail(err))
	}
	if got := verdict(t, files); !strings.HasPrefix(strings.ToLower(got), "proved") {
		t.Errorf("%s\n%s", got, files["game.lua"].Data)
	}
}

func TestTutorial(t *testing.T) {
	files, played, deadEnds := fstest.MapFS{}, false, 0
	for _, name := range append(must(fs.Glob(games.Template(), "rooms/*.lua")), "game.lua") {
		files[name] = file(string(must(fs.ReadFile(games.Template(), name))))
	}
	for _, b := range blocksOf("tutorial.md") {
		switch b.language {
		case "lua":
			name, _, _ := strings.Cut(strings.TrimPrefix(b.text, "-- "), "\n")
			files[name] = file(b.text)
			if strings.Contains(strings.ToLower(verdict(t, files)), "dead end") {
				deadEnds++
			}
		case "play":
			playAndProve(t, files, b.text)
			played = true
		}
	}
	if !played || deadEnds != 1 {
		t.Errorf("played: %v; the dead end showed at %d steps, want 1", played, deadEnds)
	}
}

func TestWholeGames(t *testing.T) {
	blocks := blocksOf("recipes.md")
	for pair := range slices.Chunk(blocks, 2) {
		playAndProve(t, fstest.MapFS{"game.lua": file(pair[0].text)}, pair[1].text)
	}
	readme := blocksOf("../README.md")
	example := readme[slices.IndexFunc(readme, func(b block) bool { return b.language == "lua" })]
	playAndProve(t, fstest.MapFS{"game.lua": file(example.text)}, "> take key\n> use key on chest\nTHE END: rich")
}

// setting is the game that the reference describes for its examples.
var setting = []string{
	`room "hall" { map = "@......\n.......\n.......",
  thing "gate" { at = { 5, 3 } }, thing "lever" { at = { 1, 3 } }, 
  actor "monk" { at = { 3, 3 }, playable = true, topics = { topic "job" {} } }, require "entries" }`,
	`room "yard" { map = "@..\n...", thing "well" { at = { 1, 2 } } }`,
	`item "lamp" {}`, `item "oil" {}`, `item "coin" {}`, `timer "fuse" { run = "Bang." }`,
	`screen "safe" { outcomes = { "open", "shut" } }`, `state{ gate_open = false, coins = 2 }`,
}

var (
	declaration = regexp.MustCompile(`(?m)^(game|state|migration) \{|^(room|item|timer|verb|screen|overlay|achievement|sprite|tile|sound) "`)
	entry       = regexp.MustCompile(`^(thing|actor|exit) "`)
	drawing     = regexp.MustCompile(`\b(draw|input)\.`)
	fileName    = regexp.MustCompile(`"([\w/-]+\.(?:png|tmx|ttf|otf|wav|ogg|mp3))"`)
)

// staged puts an example where it belongs: in a file, a room, a screen's draw or a handler.
func staged(example string) fstest.MapFS {
	top, entries, handler := "", "", ""
	switch {
	case declaration.MatchString(example):
		top = example
	case entry.MatchString(example):
		entries = example + ","
	case drawing.MatchString(example):
		top = "screen 'example' { draw = function(board, view)\n" + example + "\nend }"
	default:
		handler = example
	}
	files := fstest.MapFS{
		"game.lua":    file(top),
		"entries.lua": file("return { " + entries + "\nitem 'example' { at = '@', use = function()\n" + handler + "\nend } }"),
		"shared.lua":  file(`return { shrug = "Hm." }`),
	}
	var rest []string
	for _, part := range setting {
		if head, _, _ := strings.Cut(part, " {"); !strings.Contains(top, head) { // unless the example declares it
			rest = append(rest, part)
		}
	}
	files["setting.lua"] = file(strings.Join(rest, "\n"))
	for _, match := range fileName.FindAllStringSubmatch(example, -1) {
		files[match[1]] = &fstest.MapFile{Data: sample(path.Ext(match[1]))}
	}
	return files
}

func sample(extension string) []byte {
	switch extension {
	case ".png":
		var picture bytes.Buffer
		_ = png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 192, 192)))
		return picture.Bytes()
	case ".tmx":
		return []byte(`<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
			<objectgroup><object id="1" name="Well" x="8" y="8"/><object id="2" name="Gate" x="24" y="8"/></objectgroup></map>`)
	case ".ttf", ".otf":
		return goregular.TTF
	}
	return must(fs.ReadFile(scripts.Files, "sounds/click.wav"))
}

// Every other example is checked and played. One that is followed by a diagnostic must give it.
func TestExamples(t *testing.T) {
	for _, page := range pages() {
		if slices.Contains([]string{"tutorial.md", "recipes.md", "../README.md"}, page) {
			continue
		}
		blocks := append(blocksOf(page), block{})
		for i, b := range blocks {
			if b.language != "lua" {
				continue
			}
			t.Run(page+"/"+strings.SplitN(b.text, "\n", 2)[0], func(t *testing.T) {
				if shown := blocks[i+1].text; strings.HasPrefix(shown, "game.lua:") {
					if got := diag.Detail(mistakes(fstest.MapFS{"game.lua": file(b.text)})); !strings.Contains(got+"\n", shown) {
						t.Errorf("got:\n%s", got)
					}
					return
				}
				exercise(t, open(t, staged(b.text)))
			})
		}
	}
}

// exercise tries every verb on everything in the example's room, taking the first answer that it is offered.
func exercise(t *testing.T, game *luabind.Game) {
	s := story.New(game, story.Settings{})
	defer s.Close()
	for _, b := range game.Stage().Bodies {
		for _, verb := range []string{"look", "use", "talk", "walk"} {
			s.Restart(1)
			s.Settle()
			if b.Home.Room != "" && b.Home.Room != s.World().Room().ID {
				_ = s.Intervene([]string{"jump", b.Home.Room})
				s.Settle()
			}
			_ = s.Do(verb + " " + b.ID) // it may be nowhere
			for range 4 {
				if s.Settle(); s.Prompt() != nil && s.Do("") != nil {
					_ = s.Do("1")
				}
			}
		}
	}
	for _, event := range s.Drain() {
		if event.Kind == story.EventFault {
			t.Fatal(event)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`)
	for _, page := range pages() {
		for _, match := range link.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
