package browser_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/encoding/japanese"
)

// shed is won by taking the key and using the chest.
const shed = `game { id = "shed", title = "The Shed", hints = true } achievement "heir" { name = "Heir" }
room "shed" { name = "A shed", map = [[
#######
#@.k.c#
#######]],
  item "key" { at = "k", name = "brass key" },
  thing "chest" { at = "c", use = function() if has "key" then achieve "heir"; win "rich" else say "Locked." end end },
}`

func TestTheKeysAndAScreenReaderAreEnough(t *testing.T) {
	page := newTab(t)
	page.start(newHost(t).publish(packScript(t, shed)))
	page.await("transcript", "== A shed ==")
	if heard := page.text("transcript"); strings.Count(heard, "A shed") != 1 {
		t.Errorf("the game behind the title was heard too:\n%s", heard)
	}
	page.do(chromedp.KeyEvent(kb.Tab))
	page.await("announcement", "brass key")
	page.command("use chest")
	page.await("transcript", "Locked.")
	page.command("take key")
	page.command("use chest")
	page.await("transcript", "THE END: rich")
	page.until(`probe.text("transcript").includes("Heir") && localStorage["tallow/shed/tallow.profile"]?.includes("heir")`)
	page.do(chromedp.KeyEvent(kb.Tab))
	page.until(`document.activeElement.tagName === "BUTTON"`)
}

func TestAHintComesFromAWorker(t *testing.T) {
	page := newTab(t, `{ const Real = Worker; window.Worker = class extends Real { constructor(url) { super(url); probe.workers = 1 } } }`)
	page.start(newHost(t).publish(packScript(t, shed)))
	for range 3 { // Each says more than the last.
		page.command("/hint")
	}
	page.await("transcript", "key")
	if eval[int](page, "probe.workers") != 1 {
		t.Error("no worker was started")
	}
}

func TestWithoutWorkersThereIsNoHintAndPlayGoesOn(t *testing.T) {
	page := newTab(t, `window.Worker = undefined`)
	page.start(newHost(t).publish(packScript(t, shed)))
	page.command("/hint")
	page.await("transcript", "no hint")
}

func TestAStillSceneIsNotDrawnAgain(t *testing.T) {
	page := newTab(t, heldClock)
	game := writeGame(t, t.TempDir(), "game.lua", shed)
	page.do(chromedp.Navigate(newHost(t).publish(pack(t, game)) + "?seed=1"))
	w := newTwin(page, game)
	w.click(w.find("New game"))
	w.pass(300)
	w.catchUp()
	before := eval[int](page, "probe.paints")
	w.pass(300)
	w.catchUp()
	if after := eval[int](page, "probe.paints"); before == 0 || after != before {
		t.Errorf("%d paintings, and then %d", before, after)
	}
}

func TestAGamepadPlays(t *testing.T) {
	page := newTab(t, `probe.pad = { buttons: [{ pressed: false }], axes: [0, 0] }; navigator.getGamepads = () => [null, probe.pad]`)
	page.visit(newHost(t).publish(packScript(t, `room "r" { map = "@.t", thing "trap" { at = "t", solid = false, on_step = "Snap." } }`)))
	eval[any](page, "probe.pad.buttons[0].pressed = true")
	page.until(`document.getElementById("open-saves").hidden`)
	eval[any](page, "probe.pad.buttons[0].pressed = false, probe.pad.axes[0] = 0.9")
	page.await("transcript", "Snap.")
}

func (t *tab) bePhone(width, height int64) {
	t.Helper()
	t.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(3), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func TestAPhoneShowsEveryOneOfItsPixelsBothWaysUp(t *testing.T) {
	game := writeGame(t, t.TempDir(), "game.lua", shed)
	address, page := newHost(t).publish(pack(t, game)), newTab(t, heldClock)
	for scale, size := range map[string][2]int64{"5": {400, 801}, "6": {801, 360}} {
		page.bePhone(size[0], size[1])
		page.do(chromedp.Navigate(address))
		eval[any](page, "probe.pass([0])")
		page.wantPicture("at scale "+scale, shot(t, game, "--title", "--scale", scale))
	}
}

func TestAPhoneIsTurnedAndTappedAndTypesWithItsOwnKeyboard(t *testing.T) {
	game := writeGame(t, t.TempDir(), "game.lua", `room "r" { map = "@", on_enter = function() say("Hello, " .. ask "Who are you?" .. ".") end }`)
	page := newTab(t)
	page.bePhone(360, 480)
	page.visit(newHost(t).publish(pack(t, game)))
	page.bePhone(480, 360)
	page.until(`document.getElementById("overlay").height === 1080`)
	x, y := titleOf(page, game).find("New game")
	page.do(chromedp.TapXY(float64(2*x), float64(2*y)))
	page.await("transcript", "Who are you?")
	page.press("#keyboard")
	page.until(`document.activeElement.id === "typed"`)
	for _, guess := range []string{"z", "zo", "zoo"} {
		call(page, input.ImeSetComposition, input.ImeSetCompositionParams{Text: guess})
	}
	call(page, input.InsertText, input.InsertTextParams{Text: "Zoë"})
	page.do(chromedp.KeyEvent(kb.Enter))
	page.await("transcript", "Hello, Zoë.")
}

func TestFullScreenFollowsTheOptionAndTheOptionTheBrowser(t *testing.T) {
	page := newTab(t)
	page.visit(framed(t, newHost(t).publish(packScript(t, shed))))
	option := `Object.values(localStorage).join().replace(/\s/g, "").includes('"fullscreen":%v')`
	page.press("#full-screen")
	page.until("document.fullscreenElement && "+option, true)
	eval[any](page, "document.exitFullscreen()")
	page.until(option, false)
}

func TestTheBrowsersLanguageIsSpokenInAnyCharset(t *testing.T) {
	catalog, err := japanese.ShiftJIS.NewEncoder().String(`msgid ""
msgstr "Content-Type: text/plain; charset=Shift_JIS\n"

msgid "Locked."
msgstr "Закрыто."

msgid "Save files"
msgstr "Сохранения"
`)
	check(t, err)
	page := newTab(t, `Object.defineProperty(navigator, "languages", { value: ["ru-RU", "en"] })`)
	address := newHost(t).publish(packScript(t, shed, "lang/ru.po", catalog))
	page.start(address)
	page.command("use chest")
	page.await("transcript", "Закрыто.")
	page.until(`document.getElementById("transcript").lang === "ru"`)
	page.until(`document.getElementById("open-saves").textContent === "Сохранения"`)
	page.start(address + "?lang=en")
	page.command("use chest")
	page.await("transcript", "Locked.")
}

func TestTheGamesWordsStayText(t *testing.T) {
	const words = `</title></script><img src=x onerror="throw 1">{{setup}}&amp;`
	page := newTab(t)
	page.start(newHost(t).publish(packScript(t, `game { id = "</script>", title = [[`+words+`]] }
		room "r" { name = [[`+words+`]], map = "@" }`)))
	page.await("transcript", words)
	shown := eval[[]any](page, `[document.title, document.querySelector("h1").textContent, document.images.length]`)
	if shown[0] != words || shown[1] != words || shown[2] != 1.0 {
		t.Errorf("the title, the heading and the number of images are %q", shown)
	}
}

func TestFromDiskThePageSaysWhatToDo(t *testing.T) {
	page := newTab(t)
	page.do(chromedp.Navigate("file://" + filepath.Join(packScript(t, shed), "index.html")))
	page.await("reason", "Upload its zip")
}

func TestQuittingSavesAndOffersToPlayAgain(t *testing.T) {
	page := newTab(t)
	page.start(newHost(t).publish(packScript(t, shed)))
	page.command("take key")
	page.command("/quit")
	page.until(`document.activeElement.id === "again" && localStorage["tallow/shed/autosave.json"]`)
}

func painting(tb testing.TB, c color.Color) string {
	img := image.NewNRGBA(image.Rect(0, 0, 240, 160))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	check(tb, png.Encode(&encoded, img))
	return encoded.String()
}

// buzz returns a WAV file of a second.
func buzz() string {
	const rate = 8000
	header, _ := binary.Append(nil, binary.LittleEndian, []uint32{16, 1 | 1<<16, rate, rate, 1 | 8<<16}) // Numbers always encode.
	size := func(n uint32) string { return string(binary.LittleEndian.AppendUint32(nil, n)) }
	return "RIFF" + size(36+rate) + "WAVEfmt " + string(header) + "data" + size(rate) + strings.Repeat("\x60\x60\x60\x60\xa0\xa0\xa0\xa0", rate/8)
}

func TestLaterRoomsAreFetchedWhenNeededAndTriedAgain(t *testing.T) {
	floor := `string.rep("...............\n", 9)`
	site := packScript(t, `game { start = "porch" }
		room "porch" { map = "@.b............\n" .. `+floor+`, background = "art/porch.png", thing "bell" { at = "b", use = function() go "vault" end } }
		room "vault" { map = "@..............\n" .. `+floor+`, background = "art/vault.png", music = "drone" }`,
		"art/porch.png", painting(t, color.NRGBA{G: 200, A: 255}), "art/vault.png", painting(t, color.NRGBA{R: 200, A: 255}), "sounds/drone.wav", buzz())
	h, page := newHost(t), newTab(t)
	var asked, musicAsked atomic.Int32
	h.setMeddle(func(w http.ResponseWriter, file []byte) bool { // The first answer for everything is a page of apology.
		if bytes.HasPrefix(file, []byte("<!doctype")) || asked.Add(1) > 3 {
			return false
		}
		_, _ = w.Write([]byte("<p>Please log in."))
		return true
	})
	page.start(h.publish(site))
	red := `document.getElementById("world").getContext("2d").getImageData(200, 100, 1, 1).data[0] === 200`

	h.setMeddle(func(w http.ResponseWriter, file []byte) bool {
		_, _ = w.Write(file[:len(file)/2])
		return true
	})
	page.command("use bell")
	page.await("messages", "could not be fetched")
	if eval[bool](page, "%s", red) {
		t.Fatal("the vault was fetched before it was needed")
	}
	h.setMeddle(func(w http.ResponseWriter, file []byte) bool {
		isMusic := strings.Contains(gunzip(file), buzz())
		if isMusic {
			musicAsked.Add(1)
			http.Error(w, "Busy", http.StatusServiceUnavailable)
		}
		return isMusic
	})
	page.until("%s", red)
	page.command("inventory") // Play does not wait for music.
	page.await("transcript", "carrying")
	page.await("messages", "could not be fetched")
	heard := eval[int](page, "probe.chunksHeard")
	h.setMeddle(nil)
	page.until(`probe.text("messages") === "" && probe.chunksHeard > %d + 50`, heard)
	if musicAsked.Load() == 0 {
		t.Error("the music was fetched before it was needed")
	}
}

func TestPackingAgainGivesTheSameZip(t *testing.T) {
	var zips [2][]byte
	for i := range zips {
		path := filepath.Join(t.TempDir(), "game.zip")
		tallow(t, "pack", demo, "--target", "web", "-o", path)
		zips[i], _ = os.ReadFile(path)
	}
	if len(zips[0]) == 0 || !bytes.Equal(zips[0], zips[1]) {
		t.Errorf("the zips have %d and %d bytes, and differ", len(zips[0]), len(zips[1]))
	}
}
