package window

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"tallow/core/scene"
	"tallow/render/internal/raster"
)

var red = color.NRGBA{R: 255, A: 255}

// A puppet is a game that shows and plays whatever a test sets.
type puppet struct {
	x       float32
	label   string
	audio   scene.Audio
	events  []string
	ticks   int
	window  scene.Window
	screens []scene.Screen
}

func (p *puppet) Handle(e scene.Event) {
	p.events = append(p.events, fmt.Sprint(e.Kind, " ", e.Name, " ", e.X, ",", e.Y))
}
func (p *puppet) Wait(time.Duration)       {}
func (p *puppet) Tick()                    { p.ticks++ }
func (p *puppet) SetScreen(s scene.Screen) { p.screens = append(p.screens, s) }

func (p *puppet) Window() scene.Window {
	p.window.Closed = p.ticks >= 3
	return p.window
}

func (p *puppet) Audio() scene.Audio {
	audio := p.audio
	p.audio.Effects = nil
	return audio
}

func (p *puppet) Draw(f *scene.Frame) {
	f.Width, f.Height = 240, 180
	f.Ground.Fill(0, 0, 240, 180, color.NRGBA{B: 90, A: 255})
	f.World.Fill(p.x, 10, 5, 5, red)
	f.Overlay = append(f.Overlay, scene.Op{Kind: scene.KindText, X: 20, Y: 20, Color: scene.White, Text: scene.Text{String: p.label, Size: 8}})
	f.Overlay.Fill(20, 20, 9.5, 9, color.NRGBA{G: 255, A: 100})
}

func openDummy(t *testing.T, notice func(string)) *Window {
	t.Helper()
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	w, err := Open(Options{Renderer: RendererSoftware, Notice: notice})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func step(t *testing.T, w *Window, game scene.Game) {
	t.Helper()
	if err := w.Step(game, 1); err != nil {
		t.Fatal(err)
	}
}

func TestNoDisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux runs with no display")
	}
	t.Setenv("SDL_VIDEODRIVER", "x11")
	t.Setenv("DISPLAY", "")
	if _, err := Open(Options{}); !errors.Is(err, ErrNoDisplay) {
		t.Errorf("got %v", err)
	}
}

func TestPlayEndsWhenTheGameCloses(t *testing.T) {
	game := &puppet{}
	if err := openDummy(t, nil).Play(game); err != nil || game.ticks < 3 {
		t.Errorf("ended after %d ticks with %v", game.ticks, err)
	}
}

func TestOnlyChangesArePresented(t *testing.T) {
	w, game := openDummy(t, nil), &puppet{label: "Still"}
	step(t, w, game)
	step(t, w, game)
	before := w.Presented()
	for range 10 {
		step(t, w, game)
	}
	if game.x++; w.Presented() != before {
		t.Error("a still scene was presented again")
	}
	if step(t, w, game); w.Presented() != before+1 {
		t.Error("a change was not presented")
	}
	w.translate(&sdl.WindowEvent{Event: sdl.WINDOWEVENT_EXPOSED}, game)
	if step(t, w, game); w.Presented() != before+2 {
		t.Error("an uncovered window was not presented")
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	w, game := openDummy(t, nil), &puppet{label: "Walking"}
	step(t, w, game)
	if allocations := testing.AllocsPerRun(50, func() { game.x++; step(t, w, game) }); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestUnusedTexturesAreFreed(t *testing.T) {
	t.Run("while open", func(t *testing.T) {
		w, game := openDummy(t, nil), &puppet{}
		for i := range 600 {
			game.label = fmt.Sprint(i)
			step(t, w, game)
		}
		if got := Textures(); got < 1 || got > 200 {
			t.Errorf("%d textures", got)
		}
	})
	if got := Textures(); got != 0 {
		t.Errorf("%d textures after closing", got)
	}
}

// expectPicture compares the window's pixels with a snapshot of game at corner, on black.
func expectPicture(t *testing.T, w *Window, game scene.Game, scale int, corner image.Point, tolerance uint8) {
	t.Helper()
	var frame scene.Frame
	game.Draw(&frame)
	want, err := Snapshot(&frame, scale)
	if err != nil {
		t.Fatal(err)
	}
	surface, err := w.sdl.GetSurface()
	if err != nil {
		t.Fatal(err)
	}
	pixels, apart := surface.Pixels(), func(a, b uint8) bool { return max(a, b)-min(a, b) > tolerance }
	for y := range int(surface.H) {
		for x := range int(surface.W) {
			got, s := pixels[y*int(surface.Pitch)+4*x:][:3], want.NRGBAAt(x-corner.X, y-corner.Y)
			if apart(got[2], s.R) || apart(got[1], s.G) || apart(got[0], s.B) {
				t.Fatalf("pixel %d,%d has blue, green and red %v in the window, and is %v in the snapshot", x, y, got, s)
			}
		}
	}
}

func useOutput(t *testing.T, open func(*sdl.Window, bool) (output, error)) {
	t.Helper()
	usual := newOutput
	newOutput = open
	t.Cleanup(func() { newOutput = usual })
}

func TestTexturesShowTheSamePicture(t *testing.T) {
	useOutput(t, func(window *sdl.Window, _ bool) (output, error) {
		return newTextureOutput(window, sdl.RENDERER_SOFTWARE)
	})
	w, game := openDummy(t, nil), &puppet{}
	for _, game.label = range []string{"A long first line", "Short", ""} {
		step(t, w, game)
		expectPicture(t, w, game, 4, image.Point{}, 3)
	}
	w.translate(&sdl.RenderEvent{Type: sdl.RENDER_DEVICE_RESET}, game)
	step(t, w, game)
	expectPicture(t, w, game, 4, image.Point{}, 3)
}

// A flakyOutput fails while *broken is set.
type flakyOutput struct {
	output
	broken *bool
}

func (o flakyOutput) present(p *raster.Painter, f *scene.Frame, v raster.View) (bool, error) {
	if *o.broken {
		return false, errors.New("the device is lost")
	}
	return o.output.present(p, f, v)
}

func TestPlayOutlivesFailedDraws(t *testing.T) {
	broken := false
	useOutput(t, func(window *sdl.Window, _ bool) (output, error) {
		if broken {
			return nil, errors.New("the device is lost")
		}
		working, err := newSoftwareOutput(window)
		return flakyOutput{working, &broken}, err
	})
	w, game := openDummy(t, nil), &puppet{label: "Awake"}
	step(t, w, game)
	for _, failures := range []int{1, 2, failuresToRebuild, failuresToReopen + 1, mostFailures} {
		broken = true
		for range failures {
			game.x = float32(game.ticks % 200)
			step(t, w, game)
		}
		broken = false
		for range failuresToRebuild + 1 {
			step(t, w, game)
		}
		expectPicture(t, w, game, 4, image.Point{}, 0)
	}
	broken = true
	var err error
	for range mostFailures + 1 {
		err = w.Step(game, 1)
	}
	if err == nil || err.Error() != "cannot draw: the device is lost" {
		t.Errorf("a screen that never came back gave %v", err)
	}
}

func TestWholeScaleIsLetterboxedAndMapsThePointer(t *testing.T) {
	w, game := openDummy(t, nil), &puppet{label: "Hello", window: scene.Window{WholeScale: true}}
	step(t, w, game)
	w.sdl.SetSize(1000, 560)
	step(t, w, game)
	expectPicture(t, w, game, 3, image.Pt(140, 10), 0)
	game.events = nil
	w.translate(&sdl.MouseMotionEvent{X: 1, Y: 1}, game)
	w.translate(&sdl.MouseButtonEvent{X: 170, Y: 70, Button: sdl.BUTTON_RIGHT, State: sdl.PRESSED}, game)
	if want := []string{"move  10,20", "click right 10,20"}; !slices.Equal(game.events, want) {
		t.Errorf("got %q, want %q", game.events, want)
	}
}

func TestSizeIsReportedAndRestored(t *testing.T) {
	var chosen image.Point
	t.Run("chosen", func(t *testing.T) {
		w, game := openDummy(t, nil), &puppet{}
		step(t, w, game)
		w.sdl.SetSize(900, 630)
		step(t, w, game)
		if w.translate(&sdl.MouseButtonEvent{X: 65, Y: 70, Button: sdl.BUTTON_LEFT, State: sdl.PRESSED}, game); !slices.Contains(game.events, "click left 10,20") {
			t.Errorf("at a scale of 3.5, got %q", game.events)
		}
		game.window.FullScreen = true
		step(t, w, game)
		step(t, w, game)
		chosen = image.Pt(900, 630)
		want := []scene.Screen{{Pixels: image.Pt(960, 720)}, {Pixels: chosen, Windowed: chosen}, {Pixels: image.Pt(1024, 768), Windowed: chosen}}
		if !slices.Equal(game.screens, want) {
			t.Errorf("got %v, want %v", game.screens, want)
		}
	})
	for stored, want := range map[image.Point]image.Point{chosen: chosen, {9000, 1}: {1024, 180}, {-5, 400}: {960, 720}} {
		t.Run(stored.String(), func(t *testing.T) {
			game := &puppet{window: scene.Window{Size: stored}}
			if step(t, openDummy(t, nil), game); len(game.screens) != 1 || game.screens[0].Pixels != want {
				t.Errorf("got %v, want %v", game.screens, want)
			}
		})
	}
}

func TestDriversThatAreNotThereArePassedOver(t *testing.T) {
	known := []string{"x11", "wayland", "KMSDRM", "dummy"}
	for named, want := range map[string]string{
		"": "[x11 wayland]", "mir": "[x11 wayland]", "Wayland, x11": "[wayland x11]", "mir,kmsdrm": "[kmsdrm x11 wayland]",
	} {
		if got := fmt.Sprint(driverOrder(named, len(known), func(i int) string { return known[i] })); got != want {
			t.Errorf("%q gives %v, want %v", named, got, want)
		}
	}
	t.Setenv("SDL_VIDEODRIVER", "mir,dummy")
	w, err := Open(Options{Renderer: RendererSoftware})
	if err != nil {
		t.Fatal(err)
	}
	if w.Close(); os.Getenv("SDL_VIDEODRIVER") != "mir,dummy" {
		t.Error("the environment was left changed")
	}
}

func TestWindowSize(t *testing.T) {
	for _, c := range []struct{ frame, desktop, want image.Point }{
		{image.Pt(240, 180), image.Pt(1920, 1080), image.Pt(960, 720)},
		{image.Pt(240, 180), image.Pt(3840, 2160), image.Pt(1920, 1440)},
		{image.Pt(240, 180), image.Pt(1366, 700), image.Pt(720, 540)},
		{image.Pt(480, 340), image.Pt(1920, 1080), image.Pt(960, 680)},
		{image.Pt(2000, 1000), image.Pt(1000, 800), image.Pt(1000, 500)},
	} {
		if got := sizeFor(c.frame, c.desktop); got != c.want {
			t.Errorf("%v on %v opens at %v, want %v", c.frame, c.desktop, got, c.want)
		}
	}
}

func TestPacerKeepsTimeAndCapsCatchUp(t *testing.T) {
	var pace pacer
	ticks := 0
	for now := time.Duration(0); now < 10*time.Second; now += 7 * time.Millisecond {
		ticks += pace.due(now)
	}
	if ticks != 600 {
		t.Errorf("%d ticks in ten seconds", ticks)
	}
	if stalled, after := pace.due(time.Hour), pace.due(time.Hour); stalled != maxCatchUp || after != 0 {
		t.Errorf("a stall gave %d ticks, then %d", stalled, after)
	}
}

func TestNoGPUIsRememberedForItsDisplay(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("DISPLAY", "one")
	if rememberedNoGPU() {
		t.Error("remembered too soon")
	}
	if rememberNoGPU(); !rememberedNoGPU() || wantsGPU("auto") || !wantsGPU(RendererGPU) {
		t.Error("the finding is not used, or cannot be overridden")
	}
	if t.Setenv("DISPLAY", "another"); rememberedNoGPU() {
		t.Error("remembered for another display")
	}
}
