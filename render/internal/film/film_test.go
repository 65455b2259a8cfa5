// Package film_test films the demo while its script is edited. With -gif it writes the README's animation.
package film_test

import (
	"flag"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/games"
	"tallow/luabind"
	"tallow/render/internal/raster"
	"tallow/render/text"
)

var output = flag.String("gif", "", "the GIF to write")

const (
	script        = "rooms/gate.lua"
	ticksPerFrame = 6
	scale         = 2
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(diag.Detail(err))
	}
	return v
}

// A film is a game in play, with a few lines of an editor under it.
type film struct {
	*play.Player
	files  fstest.MapFS
	lines  []string
	cursor int // the line that is being edited
	status string
	frames []*image.NRGBA
	said   []string
}

func newFilm(t *testing.T) *film {
	f := &film{files: fstest.MapFS{}}
	for _, name := range must(bundle.FromFS(games.Demo())).Names() {
		f.files[name] = &fstest.MapFile{Data: must(fs.ReadFile(games.Demo(), name))}
	}
	f.lines = strings.Split(string(f.files[script].Data), "\n")
	load := func(files, library *bundle.Files) (session.Game, error) {
		return luabind.Load(files, luabind.Options{Library: library})
	}
	files := must(bundle.FromFS(f.files))
	s := must(session.Open(session.Config{Files: files, Load: load, Saves: t.TempDir(), Seed: new(uint64(1))}, must(load(files, nil))))
	t.Cleanup(func() { s.Close() })
	s.Settle()
	f.Player = play.New(s, play.Config{Measurer: text.New(), Report: func(event story.Event) {
		if event.Kind == story.EventFault {
			t.Error(diag.Detail(event.Err))
		}
		f.said = append(f.said, event.String())
	}})
	return f
}

func (f *film) roll(frames int) {
	for range frames {
		for range ticksPerFrame {
			f.Tick()
		}
		if *output != "" {
			frame := &scene.Frame{}
			f.Draw(frame)
			f.drawEditor(frame)
			f.frames = append(f.frames, must(raster.Snapshot(frame, scale)))
		}
	}
}

func (f *film) drawEditor(frame *scene.Frame) {
	const pitch, shown = 11, 3
	top, width := float32(frame.Height), float32(frame.Width)
	frame.Height += (shown+1)*pitch + 4
	write := func(words string, x, y float32, c color.NRGBA) {
		frame.Overlay = append(frame.Overlay, scene.Op{Kind: scene.KindText, X: x, Y: y, Color: c, Text: scene.Text{String: words, Size: 7.5}})
	}
	dim, bright := color.NRGBA{0x94, 0x91, 0xa2, 0xff}, color.NRGBA{0xfb, 0xd7, 0x5b, 0xff}
	frame.Overlay.Fill(0, top, width, float32(frame.Height)-top, color.NRGBA{0x1a, 0x14, 0x23, 0xff})
	frame.Overlay.Fill(0, top, width, pitch+1, color.NRGBA{0x3d, 0x38, 0x52, 0xff})
	write(script+f.status, 5, top+1, color.NRGBA{0xf6, 0xf0, 0xe1, 0xff})
	for i := range shown {
		line, c := strings.TrimSpace(f.lines[f.cursor-1+i]), dim
		if i == 1 {
			c = bright
		}
		write(line, 10, top+float32((i+1)*pitch+3), c)
	}
}

func (f *film) find(words string) {
	f.cursor, f.status = slices.IndexFunc(f.lines, func(line string) bool { return strings.Contains(line, words) }), ""
}

// retype replaces some words of the script, a few letters at a time, and saves it.
func (f *film) retype(old, words string) {
	f.find(old)
	f.roll(3)
	before, after, _ := strings.Cut(f.lines[f.cursor], old)
	kept := len(words) - len(strings.TrimPrefix(words, old))
	f.status = "  (edited)"
	for typed := kept; typed < len(words); typed += 2 {
		f.lines[f.cursor] = before + words[:typed] + "|" + after
		f.roll(1)
	}
	f.lines[f.cursor], f.status = before+words+after, "  (saved)"
	f.files[script] = &fstest.MapFile{Data: []byte(strings.Join(f.lines, "\n"))}
	f.Reload(session.Edit{Files: must(bundle.FromFS(f.files))})
}

func TestAnEditAppearsInPlay(t *testing.T) {
	f := newFilm(t)
	f.find("the late King, miss")
	if err := f.Do("talk sergeant", false); err != nil {
		t.Fatal(err)
	}
	f.roll(12)
	if err := f.Do("king", false); err != nil {
		t.Fatal(err)
	}
	for !slices.Contains(f.said, "Sergeant Plinth: That'd be the late King, miss.") && f.Ticks < 3600 {
		f.roll(1)
	}
	f.frames = nil // the film begins here
	f.roll(8)
	f.retype("King, miss.", "King, miss. Looks like snow.")
	f.roll(20)
	f.retype("stage.daylight", `"#a0a8e0", weather = "snow"`)
	f.roll(30)

	if !slices.Contains(f.said, "Sergeant Plinth: That'd be the late King, miss. Looks like snow.") {
		t.Errorf("the new line was not said: %q", f.said)
	}
	if *output != "" {
		if err := writeGIF(*output, f.frames, 100*ticksPerFrame/scene.TicksPerSecond); err != nil {
			t.Fatal(err)
		}
	}
}
