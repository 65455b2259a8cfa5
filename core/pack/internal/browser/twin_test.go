package browser_test

import (
	"encoding/json"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"

	"tallow/core/bundle"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/walkthrough"
	"tallow/luabind"
	"tallow/render/text"
	"tallow/render/window"
)

// A twin is the game of a tab, played again in this process, tick for tick and click for click. So the
// test knows where everything is with no help from the page, and knows what the page must show.
type twin struct {
	*tab
	*play.Player
	files *bundle.Files
	saves string
	frame scene.Frame
	// owed has the ticks of each frame that the page is behind by. The last frame may still grow.
	owed          []int
	ticksInAFrame int
	picture       box
	said          []string
}

func load(files, _ *bundle.Files) (session.Game, error) {
	return luabind.Load(files, luabind.Options{})
}

// newTwin takes a tab with a held clock, which has just been sent to the game with the walkthroughs' seed.
func newTwin(t *tab, game string) *twin {
	w := titleOf(t, game)
	w.meetPage()
	return w
}

// titleOf returns a twin that is not yet tied to its page, and so serves only to find things on the title screen.
func titleOf(t *tab, game string) *twin {
	const mostThatAPageMakesUp = 6
	files, err := bundle.Open(game)
	check(t, err)
	w := &twin{tab: t, files: files, saves: t.TempDir(), ticksInAFrame: mostThatAPageMakesUp}
	w.open()
	t.Cleanup(func() { w.Session.Close() })
	return w
}

func (w *twin) open() {
	w.Helper()
	game, err := load(w.files, nil)
	check(w.tab, err)
	played, err := session.Open(session.Config{
		Files: w.files, Load: load, LoadQuietly: load, Saves: w.saves, Seed: new(uint64(walkthrough.Seed)), Autosave: true, Packed: true,
	}, game)
	check(w.tab, err)
	w.Player = play.New(played, play.Config{Measurer: text.New(), Title: true, Report: func(event story.Event) {
		if w.said = append(w.said, event.String()); event.Kind == story.EventFault {
			w.Error(event.Err)
		}
	}})
	if watcher, watches := any(w.Player).(scene.ScreenWatcher); watches {
		watcher.SetScreen(scene.Screen{Pixels: eval[image.Point](w.tab, "({X: innerWidth * devicePixelRatio, Y: innerHeight * devicePixelRatio})")})
	}
}

func (w *twin) meetPage() {
	w.Helper()
	w.owed = []int{0}
	w.catchUp()
	w.picture = eval[box](w.tab, `document.getElementById("overlay").getBoundingClientRect().toJSON()`)
}

// reload loads the page again, which must save.
func (w *twin) reload() {
	w.Helper()
	w.catchUp()
	w.do(chromedp.Reload())
	w.Session.Close()
	w.open()
	w.meetPage()
}

func (w *twin) draw() {
	w.Audio()
	w.frame.Reset()
	w.Draw(&w.frame)
}

func (w *twin) pass(ticks int) {
	for range ticks {
		if len(w.owed) == 0 || w.owed[len(w.owed)-1] == w.ticksInAFrame {
			w.owed = append(w.owed, 0)
		}
		w.Tick()
		if w.owed[len(w.owed)-1]++; w.owed[len(w.owed)-1] == w.ticksInAFrame {
			w.draw()
		}
	}
}

func (w *twin) catchUp() {
	w.Helper()
	if w.draw(); len(w.owed) > 0 {
		frames, _ := json.Marshal(w.owed) // They are only numbers.
		eval[any](w.tab, "probe.pass(%s)", frames)
		w.owed = nil
	}
}

// passUntil fails after ten minutes of the game's time.
func (w *twin) passUntil(done func() bool) {
	w.Helper()
	for ticks := 0; !done(); ticks++ {
		if w.pass(1); ticks > 600*scene.TicksPerSecond {
			w.Fatalf("the game goes on and on; it has said %q", w.said[max(len(w.said)-5, 0):])
		}
	}
}

// click presses the left button of the mouse at a place in the frame.
func (w *twin) click(x, y float32) {
	w.Helper()
	w.catchUp()
	scale := w.picture.Width / float64(w.frame.Width)
	pageX, pageY := math.Floor(w.picture.X+float64(x)*scale), math.Floor(w.picture.Y+float64(y)*scale)
	w.do(chromedp.MouseClickXY(pageX, pageY))
	x, y = float32((pageX-w.picture.X)/scale), float32((pageY-w.picture.Y)/scale)
	w.Handle(scene.Event{Kind: scene.EventMove, X: x, Y: y})
	w.Handle(scene.Event{Kind: scene.EventClick, Name: "left", X: x, Y: y})
	w.Handle(scene.Event{Kind: scene.EventRelease, Name: "mouse_left", X: x, Y: y})
	w.draw()
}

// typeLine types small letters, digits and spaces, and then Enter.
func (w *twin) typeLine(line string) {
	w.Helper()
	w.catchUp()
	w.do(chromedp.KeyEvent(line + "\r"))
	for _, letter := range line + "\r" {
		name := strings.NewReplacer("\r", "return", " ", "space").Replace(string(letter))
		if w.Handle(scene.Event{Kind: scene.EventKey, Name: name}); letter != '\r' {
			w.Handle(scene.Event{Kind: scene.EventText, Name: string(letter)})
		}
		w.Handle(scene.Event{Kind: scene.EventRelease, Name: name})
	}
}

// clickWhere clicks a pixel in the midst of those that suit, and reports whether there is any.
func (w *twin) clickWhere(suits func(pixel image.Point, area string) bool) bool {
	w.Helper()
	w.draw()
	var found []image.Point
	for y := range w.frame.Height {
		for x := range w.frame.Width {
			if suits(image.Pt(x, y), w.Pen.AreaAt(w.Pen.Units(float32(x)+0.5), w.Pen.Units(float32(y)+0.5))) {
				found = append(found, image.Pt(x, y))
			}
		}
	}
	if len(found) > 0 {
		row := found[len(found)/2].Y
		found = slices.DeleteFunc(found, func(p image.Point) bool { return p.Y != row })
		w.click(float32(found[len(found)/2].X)+0.5, float32(row)+0.5)
	}
	return len(found) > 0
}

func (w *twin) clickArea(id string) bool {
	w.Helper()
	return w.clickWhere(func(_ image.Point, area string) bool { return area == id })
}

// find returns the middle of the topmost text that is exactly label.
func (w *twin) find(label string) (x, y float32) {
	w.Helper()
	w.draw()
	for _, op := range slices.Backward(w.frame.Overlay) {
		if op.Kind == scene.KindText && op.Text.String == label {
			width, height := w.Config.Measurer.Measure(w.frame.Fonts, op.Text)
			return op.X + width/2, op.Y + height/2
		}
	}
	w.Fatalf("the screen does not say %q", label)
	return 0, 0
}

// wantSamePicture needs a tick to have passed since the last click.
func (w *twin) wantSamePicture(name string) {
	w.Helper()
	w.catchUp()
	want, err := window.Snapshot(&w.frame, int(w.picture.Width)/w.frame.Width)
	check(w.tab, err)
	w.wantPicture(name, want)
}
