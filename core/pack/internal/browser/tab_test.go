package browser_test

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience only turns a test that would hang into one that fails.
const patience = 2 * time.Minute

// heldClock is a script for a tab in which time passes only when the test says.
const heldClock = "probe.holdClock()"

//go:embed testdata/probe.js
var probe string

// A tab has a profile of its own. An exception in its page fails the test.
type tab struct {
	testing.TB
	ctx context.Context
	// close may be called before the test ends.
	close func()

	mutex sync.Mutex
	// game is the newest of the page's frames.
	game       runtime.ExecutionContextID
	exceptions []string
}

func newTab(tb testing.TB, scripts ...string) *tab {
	tb.Helper()
	browser, err := chromium()
	check(tb, err)
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	t := &tab{TB: tb, ctx: ctx, close: closeTab}
	tb.Cleanup(func() {
		if closeTab(); len(t.exceptions) > 0 {
			tb.Errorf("the page threw %q", t.exceptions)
		}
	})
	check(tb, chromedp.Listen(ctx, func(event any) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		switch event := event.(type) {
		case *runtime.EventExecutionContextCreated:
			if strings.Contains(string(event.Context.AuxData), `"isDefault":true`) {
				t.game = event.Context.ID
			}
		case *runtime.EventExceptionThrown:
			t.exceptions = append(t.exceptions, describe(event.ExceptionDetails))
		}
	}))
	source := "{" + probe + strings.Join(scripts, ";") + "}"
	call(t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	t.do(chromedp.EmulateViewport(960, 720))
	return t
}

func call[P, R any](t *tab, command cdp.Command[P, R], parameters P) R {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, parameters)
	if err != nil {
		t.Fatalf("%s %+v: %v", command.Method, parameters, err)
	}
	return result
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	check(t, chromedp.Do(ctx, steps...))
}

// eval returns what an expression gives in the game's frame, once that has settled.
func eval[T any](t *tab, format string, args ...any) (value T) {
	t.Helper()
	t.mutex.Lock()
	game := t.game
	t.mutex.Unlock()
	expression := fmt.Sprintf(format, args...)
	answer := call(t, runtime.Evaluate, runtime.EvaluateParams{
		Expression: expression, ContextID: game, AwaitPromise: new(true), ReturnByValue: new(true),
	})
	if answer.ExceptionDetails != nil {
		t.Fatalf("%s: %v", expression, describe(answer.ExceptionDetails))
	}
	if len(answer.Result.Value) > 0 {
		check(t, json.Unmarshal(answer.Result.Value, &value))
	}
	return value
}

func (t *tab) until(format string, args ...any) {
	t.Helper()
	eval[any](t, "probe.until(() => %s, %d)", fmt.Sprintf(format, args...), (patience * 3 / 4).Milliseconds())
}

func (t *tab) text(id string) string { return eval[string](t, "probe.text(%q)", id) }

// await waits until the element of that id holds some words.
func (t *tab) await(id, words string) {
	t.Helper()
	t.until("probe.text(%q).includes(%q)", id, words)
}

// visit waits for the first frame, on a running clock.
func (t *tab) visit(address string) {
	t.Helper()
	t.do(chromedp.Navigate(address))
	t.until(`document.getElementById("cover").hidden`)
}

// command types a line for the game, as someone with a screen reader would.
func (t *tab) command(line string) {
	t.Helper()
	t.do(chromedp.KeyEvent(kb.F8 + line + kb.Enter + kb.Escape))
}

// start visits a game and begins to play, by the keys.
func (t *tab) start(address string) {
	t.Helper()
	t.visit(address)
	t.await("announcement", "New game")
	t.do(chromedp.KeyEvent(kb.Enter))
	t.until(`document.getElementById("open-saves").hidden`)
}

// press clicks an element of the page.
func (t *tab) press(selector string) {
	t.Helper()
	t.until("document.querySelector(%q)?.checkVisibility()", selector)
	box := eval[box](t, "document.querySelector(%q).getBoundingClientRect().toJSON()", selector)
	t.do(chromedp.MouseClickXY(box.X+box.Width/2, box.Y+box.Height/2))
}

type box struct{ X, Y, Width, Height float64 }

func decodePNG(tb testing.TB, data []byte) *image.NRGBA {
	tb.Helper()
	decoded, err := png.Decode(bytes.NewReader(data))
	check(tb, err)
	img := image.NewNRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Over)
	return img
}

func (t *tab) screenshot() *image.NRGBA {
	t.Helper()
	data, err := chromedp.Run(t.ctx, chromedp.CaptureScreenshot())
	check(t, err)
	return decodePNG(t, data)
}

// wantPicture compares the game's picture, as the browser has composed it, without the page's own buttons.
func (t *tab) wantPicture(name string, want *image.NRGBA) {
	t.Helper()
	// The browser blends the overlay with its colours multiplied by their opacity, which rounds otherwise.
	const rounding = 3
	eval[any](t, `document.getElementById("tools").style.opacity = 0`)
	defer eval[any](t, `document.getElementById("tools").style.opacity = 1`)
	corner := eval[image.Point](t, `(({x, y}) => ({X: Math.round(x * devicePixelRatio), Y: Math.round(y * devicePixelRatio)}))(
		document.getElementById("overlay").getBoundingClientRect())`)
	whole, wrong := t.screenshot(), 0
	got := image.NewNRGBA(want.Rect)
	draw.Draw(got, got.Rect, whole, corner, draw.Src)
	for i := range want.Pix {
		if difference := int(want.Pix[i]) - int(got.Pix[i]); i%4 != 3 && max(difference, -difference) > rounding {
			wrong++
		}
	}
	if wrong > 0 {
		t.Fatalf("%s: %d values differ between %s and %s", name, wrong, keep(t, "got", whole), keep(t, "want", want))
	}
}

// keep writes a picture, which outlasts the test under `go test -artifacts`.
func keep(tb testing.TB, name string, img image.Image) string {
	tb.Helper()
	var encoded bytes.Buffer
	check(tb, png.Encode(&encoded, img))
	path := filepath.Join(tb.ArtifactDir(), name+".png")
	check(tb, os.WriteFile(path, encoded.Bytes(), 0o644))
	return path
}

// shot returns what `tallow shot` draws.
func shot(tb testing.TB, args ...string) *image.NRGBA {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "shot.png")
	tallow(tb, append([]string{"shot", "-o", path}, args...)...)
	data, err := os.ReadFile(path)
	check(tb, err)
	return decodePNG(tb, data)
}

func describe(thrown *runtime.ExceptionDetails) string {
	if thrown.Exception == nil {
		return thrown.Text
	}
	return thrown.Text + " " + thrown.Exception.Description
}
