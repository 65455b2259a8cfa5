package play_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/voice"
	"tallow/core/world"
	"tallow/luabind"
)

type blocks struct{}

func (blocks) Measure(_ []*scene.Font, text scene.Text) (w, h float32) {
	return min(float32(len(text.String))*text.Size/2, cmp.Or(text.Wrap, 1e9)), text.Size
}

// wav returns a silent sound of that many ticks.
func wav(ticks int) []byte {
	samples := uint32(ticks * 100)
	data, _ := binary.Append([]byte("RIFF\xff\xff\xff\x7fWAVEfmt "), binary.LittleEndian, []uint32{16, 1<<16 | 1, 6000, 6000, 8<<16 | 1})
	data = binary.LittleEndian.AppendUint32(append(data, "data"...), samples)
	return append(data, bytes.Repeat([]byte{128}, int(samples))...)
}

func filesOf(t *testing.T, script string) *bundle.Files {
	t.Helper()
	folder := fstest.MapFS{
		"game.lua": {Data: []byte(script)},
		"voice/en/" + voice.ID(world.Script{Speaker: "hero", Words: "Recorded."}) + ".wav": {Data: wav(30)},
	}
	for _, name := range []string{"a", "b", "c"} {
		folder["sounds/"+name+".wav"] = &fstest.MapFile{Data: wav(9)}
	}
	files, err := bundle.FromFS(folder)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func start(t *testing.T, script string) *play.Player {
	t.Helper()
	load := func(files, _ *bundle.Files) (session.Game, error) { return luabind.Load(files, luabind.Options{}) }
	files := filesOf(t, script)
	game, err := load(files, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, err := session.Open(session.Config{Files: files, Load: load, Saves: t.TempDir()}, game)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	p := play.New(s, play.Config{Measurer: blocks{}})
	p.Audio()
	return p
}

func do(t *testing.T, p *play.Player, command string) {
	t.Helper()
	if err := p.Do(command, false); err != nil {
		t.Fatal(err)
	}
}

// heard lets a tick pass, and describes what is to be heard but for music.
func heard(p *play.Player) string {
	p.Tick()
	audio := p.Audio()
	var parts []string
	add := func(what string, sound *scene.Sound, volume float64) {
		parts = append(parts, fmt.Sprint(what, " ", path.Base(sound.Name)[:1], " ", volume))
	}
	if audio.StopAll {
		parts = append(parts, "stop all")
	}
	for _, sound := range audio.Stop {
		add("stop", sound, 0)
	}
	for _, sound := range audio.Effects {
		add("play", sound, 1)
	}
	for _, shot := range audio.Shots {
		add("play", shot.Sound, shot.Volume)
	}
	for _, loop := range audio.Loops {
		add("loop", loop.Sound, loop.Volume)
	}
	if audio.Voice.Sound != nil {
		parts = append(parts, "voice")
	}
	return strings.Join(parts, ", ")
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLoopsLastUntilTheyAreStoppedThroughSaves(t *testing.T) {
	p := start(t, `sound "b" { volume = 0.5 } room "r" { map = "@x", ambience = { "c" }, thing "t" { at = "x",
		use = function() play_sound("a", { loop = true, volume = 0.25 }) play_sound("b", { volume = 0.5 }) end,
		take = function() stop_sound "a" end } }`)
	do(t, p, "use t")
	same(t, heard(p), "play b 0.25, loop a 0.25, loop c 1")
	do(t, p, "/save x")
	do(t, p, "take t")
	same(t, heard(p), "stop a 0, loop c 1")
	do(t, p, "/load x")
	same(t, heard(p), "stop all, loop a 0.25, loop c 1")
	same(t, heard(p), "loop a 0.25, loop c 1")
}

func TestEffectsEndWithASkippedCutsceneButNotWithAnEdit(t *testing.T) {
	const script = `room "r" { map = "@x", thing "t" { at = "x", use = function() cutscene(function() play_sound "a" wait(9) play_sound "b" end) end } }`
	p := start(t, script)
	do(t, p, "use t")
	same(t, heard(p), "play a 1")
	p.Reload(session.Edit{Files: filesOf(t, script+" ")})
	same(t, strings.Contains(heard(p), "stop"), false)
	p.Story.Skip()
	same(t, heard(p), "stop all")
}

func TestFootstepsFollowTheTiles(t *testing.T) {
	p := start(t, `tile "mud" { footsteps = { "a", "b" } } room "r" { map = "@,,,,,,......", tiles = { [","] = "mud" }, footsteps = "c" }`)
	do(t, p, "walk 13 1")
	var steps []byte
	for range 200 {
		if sound := heard(p); sound != "" {
			steps = append(steps, sound[len("play ")])
		}
	}
	same(t, string(steps), "cbabcc")
}

func TestAVoicedLineLastsAsLongAsItsRecording(t *testing.T) {
	const script = `room "r" { map = "@x", thing "t" { at = "x", look = function() say "Recorded." say "Not." end } }`
	voiced := func(p *play.Player) (ticks int) {
		do(t, p, "look t")
		for heard(p) == "voice" {
			ticks++
		}
		return ticks
	}
	p := start(t, script)
	same(t, voiced(p), 29)
	same(t, p.Story.World().Show.Cues[0].Text, "Not.")
	p.Story.Settle()

	do(t, p, "look t")
	same(t, heard(p), "voice")
	p.Story.Dismiss()
	same(t, heard(p), "")
	p.Story.Settle()

	options := p.Session.Options()
	options.Voices = "text"
	same(t, p.Session.SetOptions(options), nil)
	same(t, voiced(p), 0)
	same(t, p.Story.World().Show.Cues[0].Ticks, world.ReadingTicks("Recorded."))
}

func TestABadEditIsShownWhileTheOldVersionPlaysOn(t *testing.T) {
	p := start(t, `room "r" { map = "@.." }`)
	p.Reload(session.Edit{Files: filesOf(t, `room "r" { mpa = "@.." }`)})
	same(t, strings.Contains(p.Fault, `game.lua:1: room "r": unknown field "mpa"`), true)
	do(t, p, "walk 3 1")
	p.Story.Settle()
	p.Reload(session.Edit{Files: filesOf(t, `room "r" { map = "@..." }`)})
	same(t, p.Fault, "")
	same(t, p.Story.World().Tile().X, 2)
}

func TestNoticesAreFewAndPass(t *testing.T) {
	p := start(t, `room "r" { map = "@" }`)
	for _, text := range []string{"one", "two", "one", "three", "four"} {
		p.Notify(text, false)
	}
	same(t, len(p.Notices), 3)
	same(t, p.Notices[0].Text, "one")
	for range 10 * scene.TicksPerSecond {
		p.Tick()
	}
	same(t, slices.ContainsFunc(p.Notices, func(n play.Notice) bool { return n.Text == "four" }), false)
}
