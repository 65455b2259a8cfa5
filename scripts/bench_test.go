package scripts_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tallow/core/bundle"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/walkthrough"
	"tallow/luabind"
)

// corridor is a game of rooms in a row, one to a file, each with 15 objects. word is said in the first.
func corridor(rooms int, word string) string {
	var game strings.Builder
	game.WriteString("game { start = 'r0' }\n")
	for r := range rooms {
		fmt.Fprintf(&game, "-- rooms/r%d.lua --\nstate { open%[1]d = false }\nroom 'r%[1]d' {\n  map = [[\n", r)
		game.WriteString("###############\n" + strings.Repeat("#.............#\n", 3) + "<......@......>\n" +
			strings.Repeat("#.............#\n", 4) + "###############]],\n")
		fmt.Fprintf(&game, "  exit 'back' { at = '<', to = 'r%d' },\n  exit 'on' { at = '>', to = 'r%d' },\n", max(0, r-1), (r+1)%rooms)
		fmt.Fprintf(&game, "  item 'key%d' { at = { 8, 6 }, look = 'A key %s.' },\n", r, word)
		for i := range 12 {
			fmt.Fprintf(&game, "  thing 'box%d' { at = { %d, 2 }, name = 'box', sprite = 'chest', look = 'Box %[1]d of room %[3]d.',\n"+
				"    use = function() if state.open%[3]d then say 'Empty.' else state.open%[3]d = true end end },\n", i, i+2, r)
		}
		game.WriteString("}\n")
		word = ""
	}
	return game.String()
}

func eachSize(b *testing.B, run func(b *testing.B, rooms int)) {
	for _, rooms := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(rooms, "rooms"), func(b *testing.B) { run(b, rooms) })
	}
}

// visited returns a game in which a box in every room has been opened.
func visited(b *testing.B, rooms int) player {
	p := play(b, filesOf(corridor(rooms, "")))
	for range rooms {
		p.do("use box6", "walk on")
	}
	return p
}

// unseen returns a game whose files have never been compiled.
func unseen(b *testing.B, rooms int) *bundle.Files {
	b.StopTimer()
	defer b.StartTimer()
	return filesOf(strings.ReplaceAll(corridor(rooms, ""), "Empty.", fmt.Sprint(rand.Int())))
}

func BenchmarkLoad(b *testing.B) {
	eachSize(b, func(b *testing.B, rooms int) {
		for b.Loop() {
			must(luabind.Load(unseen(b, rooms), luabind.Options{})).Close()
		}
	})
}

func BenchmarkReload(b *testing.B) {
	eachSize(b, func(b *testing.B, rooms int) {
		p := visited(b, rooms)
		versions := []*bundle.Files{filesOf(corridor(rooms, "a")), filesOf(corridor(rooms, "b"))}
		for i := 0; b.Loop(); i++ {
			if !p.Reload(session.Edit{Files: versions[i%2]}) {
				b.Fatal(p.Broken)
			}
		}
	})
}

func BenchmarkSave(b *testing.B) {
	eachSize(b, func(b *testing.B, rooms int) {
		p := visited(b, rooms)
		for b.Loop() {
			p.start("/save s")
		}
	})
}

// BenchmarkWalkthrough reports how many times faster than real time the demo's walkthrough runs.
func BenchmarkWalkthrough(b *testing.B) {
	files := must(bundle.Open("../games/castle"))
	script := must(walkthrough.Parse("win.play", must(files.Read("tests/win.play"))))
	p, ticks := play(b, files), 0
	for _, command := range script.Commands() {
		for ; !p.Story.Settled(); ticks++ {
			p.Story.Tick()
		}
		p.start(command)
	}
	for b.Loop() {
		p.Restart()
		if err := script.Run(p); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(ticks*b.N)/scene.TicksPerSecond/b.Elapsed().Seconds(), "x-real-time")
}
