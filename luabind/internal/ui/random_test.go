package ui_test

import (
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"weak"

	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/world"
)

var everyKey = strings.Fields(`up down left right return return return escape tab space backspace 1 2 3 4 5 a e x v l c i h
	f1 f2 f3 f4 f5 f9 f10 f12 pad_a pad_b pad_x pad_y pad_l pad_r pad_start pad_back pad_down`)

// fidget makes one random input, anywhere on the screen or a little off it.
func (s *seat) fidget(random *rand.Rand) {
	x, y := random.Float32()*260-10, random.Float32()*200-10
	switch n := random.IntN(20); {
	case n < 9:
		s.keys(everyKey[random.IntN(len(everyKey))])
	case n < 11:
		s.touch(random.IntN(2)*30, x, y)
	case n < 17:
		s.click([]string{"left", "left", "left", "right"}[random.IntN(4)], x, y)
	case n < 18:
		s.Handle(scene.Event{Kind: scene.EventWheel, Name: []string{"up", "down"}[random.IntN(2)]})
	case n < 19:
		s.Handle(scene.Event{Kind: scene.EventKey, Name: "z", Control: true})
	default:
		s.pass(40)
	}
}

// No input at any moment may fault the interface, and no reload may fail to draw it.
func TestRandomInputFindsNoFault(t *testing.T) {
	lock := oneFileGame(t, yard(`fog = { clear = 2, dim = 4, remember = true }, item "coin" { at = { 3, 2 } },
		on_enter = function() wordle.play { answer = "ёж", tries = 12 }; ask "Why?"; card "So."; choose { "A", "B" } end`))
	oneClick := oneFileGame(t, yardWith(`interface = "one_click", keys = { x = "use coin" }, credits = "Us", talk = function() lose() end`,
		`fog = 3, item "coin" { at = { 3, 2 }, default = "use", use = function() consume "coin" end }, item "key" { at = { 2, 3 } },
		actor "pike" { at = { 4, 3 }, playable = true }, exit "gate" { at = { 5, 2 }, to = "lane", use = "Stiff." }`))
	for seed := range uint64(8) {
		files := lock
		if seed >= 6 {
			files = oneClick
		} else if seed%3 != 0 {
			files = shippedGame(t, []string{"cellar", "castle"}[seed%3-1])
		}
		s, random := sit(t, files, play.Config{Title: seed < 3, Developing: seed >= 3}), rand.New(rand.NewPCG(seed, 1))
		for i := range 600 {
			if s.fidget(random); i%150 == 0 {
				s.Reload(session.Edit{Files: files})
			}
		}
	}
}

func liveMegabytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// BenchmarkHourOfPlay clicks about the demo for an hour of ticks, drawing each, with 1,000 reloads.
// Then it reloads as often again with no commands, so that the undo history and the journal stand still.
func BenchmarkHourOfPlay(b *testing.B) {
	const reloads, ticksEach = 1000, 3600 * scene.TicksPerSecond / 1000
	files := shippedGame(b, "castle")
	for b.Loop() {
		s, random := sit(b, files, play.Config{}), rand.New(rand.NewPCG(1, 1))
		var peaks [4]float64
		for i := range reloads {
			s.keys("12345"[i%5:][:1])
			s.click("left", random.Float32()*240, random.Float32()*160)
			s.pass(ticksEach - 2)
			if s.Reload(session.Edit{Files: files}); i%20 == 19 {
				quarter := &peaks[i*len(peaks)/reloads]
				*quarter = max(*quarter, liveMegabytes())
			}
		}
		b.ReportMetric(peaks[0], "MB-first-quarter")
		b.ReportMetric(peaks[3], "MB-last-quarter")
		b.ReportMetric(liveMegabytes(), "MB-before-reloads")
		for range reloads {
			s.pass(2)
			s.Reload(session.Edit{Files: files})
		}
		s.pass(2)
		b.ReportMetric(liveMegabytes(), "MB-after-reloads")
		runtime.KeepAlive(s)
	}
}

// BenchmarkWalkingFrame is everything in a frame but its pixels, while the hero walks and the bar is redrawn.
func BenchmarkWalkingFrame(b *testing.B) {
	s := sit(b, oneFileGame(b, yard("fog = 4")), play.Config{})
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i%60 == 0 {
			s.clickTile(2+i/60%2*7, 2)
		}
		s.pass(1)
	}
}

func TestOldVersionsDoNotPileUp(t *testing.T) {
	files := shippedGame(t, "castle")
	s, random := sit(t, files, play.Config{}), rand.New(rand.NewPCG(1, 1))
	var versions []weak.Pointer[world.Stage]
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // A collection empties the pools that link versions.
	for range 80 {
		versions = append(versions, weak.Make(s.Story.World().Stage))
		s.click("left", random.Float32()*240, random.Float32()*160)
		s.pass(60)
		s.Reload(session.Edit{Files: files})
	}
	s.pass(1)
	liveMegabytes()
	if alive := slices.DeleteFunc(versions, func(v weak.Pointer[world.Stage]) bool { return v.Value() == nil }); len(alive) > 1 {
		t.Errorf("%d old versions are alive", len(alive))
	}
}
