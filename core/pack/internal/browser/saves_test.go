package browser_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// onDesktop plays commands in the terminal, and returns what it prints.
func onDesktop(t *testing.T, game, saves, commands string) string {
	t.Helper()
	program, err := built()
	check(t, err)
	terminal := exec.CommandContext(t.Context(), program, "run", game, "--text", "--saves", saves)
	terminal.Stdin = strings.NewReader(commands)
	out, err := terminal.CombinedOutput()
	check(t, err)
	return string(out)
}

func (t *tab) wantKey() {
	t.Helper()
	eval[any](t, `document.getElementById("transcript").replaceChildren()`)
	t.command("inventory")
	t.await("transcript", "brass key")
}

func TestHidingTheTabSavesForTheNextVersionAndForThisGameAlone(t *testing.T) {
	h, page := newHost(t), newTab(t)
	page.start(h.publish(packScript(t, shed)))
	page.command("take key")
	page.wantKey()
	eval[any](page, `Object.defineProperty(document, "hidden", { value: true }), document.dispatchEvent(new Event("visibilitychange"))`)
	page.until(`localStorage["tallow/shed/autosave.json"]`)

	page.start(h.publish(packScript(t, strings.Replace(shed, `id = "shed"`, `id = "shed/barn"`, 1))))
	page.command("/saves")
	page.await("transcript", "There are no saves.")

	page.visit(h.publish(packScript(t, strings.Replace(shed, "Locked.", "Shut fast.", 1))))
	page.await("announcement", "Continue")
	page.do(chromedp.KeyEvent(kb.Enter))
	page.until(`document.getElementById("open-saves").hidden`)
	page.wantKey()
}

func TestPlayGoesOnWhenStorageIsRefused(t *testing.T) {
	page := newTab(t, `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("No.", "SecurityError") } })`)
	page.start(newHost(t).publish(packScript(t, shed)))
	page.await("messages", "will not keep saves")
	page.press("#messages button")
	for _, line := range []string{"take key", "/save mine", "/new", "/load mine"} {
		page.command(line)
	}
	page.wantKey()
}

func TestFullStorageIsToldAndCostsNoEarlierSave(t *testing.T) {
	page := newTab(t)
	page.start(newHost(t).publish(packScript(t, shed)))
	page.command("/save mine")
	page.await("transcript", "Saved")
	const stored = `JSON.stringify(Object.entries(localStorage).filter(([key]) => key.startsWith("tallow/")).sort())`
	before := eval[string](page, stored)
	// Room is left for the backup, which is written first, and not for the longer save that follows it.
	eval[any](page, `{
		localStorage.spare = localStorage["tallow/shed/mine.json"] + "x".repeat(30);
		for (let size = 1 << 22, n = 0; size >= 1; size >>= 1) try { for (;;) localStorage["junk" + n++] = "x".repeat(size) } catch {}
		delete localStorage.spare;
	}`)
	page.command("take key")
	page.command("/save mine")
	page.await("messages", "storage is full")
	if after := eval[string](page, stored); after != before {
		t.Errorf("what was stored has changed to %.300s", after)
	}
	page.command("/new")
	page.command("/load mine")
	page.wantKey()

	eval[any](page, `for (const key of Object.keys(localStorage)) if (key.startsWith("junk")) delete localStorage[key]`)
	page.command("/save other")
	page.until(`probe.text("messages") === "" && localStorage["tallow/shed/mine.json.bak"]`)
}

func TestSavesGoToAndFromTheDesktop(t *testing.T) {
	game, saves := writeGame(t, t.TempDir(), "game.lua", shed), t.TempDir()
	onDesktop(t, game, saves, "take key\n/save Zoë\n")
	save, err := os.ReadFile(filepath.Join(saves, "Zoë.json"))
	check(t, err)
	writeGame(t, saves, "cut.json", string(save[:len(save)/2]), "empty.json", "", "other.json", strings.Replace(string(save), `"shed"`, `"barn"`, 1),
		"Zoë.json", "\ufeff"+strings.ReplaceAll(string(save), "\n", "\r\n"))

	page := newTab(t, `HTMLAnchorElement.prototype.click = async function () { probe.exported = [this.download, await (await fetch(this.href)).text()] }`)
	page.start(newHost(t).publish(pack(t, game)))
	page.do(chromedp.KeyEvent(kb.Escape))
	page.press("#open-saves")
	page.await("outcome", "no saves")
	for _, c := range [][2]string{
		{"cut.json", "cut.json was not imported: the save is damaged"}, {"empty.json", "it is empty"}, {"other.json", "belongs to another game"},
		{"Zoë.json", "as “Zoë”"}, {"Zoë.json", "as “Zoë 2”"}, {"autosave.json", "as “imported”"},
	} {
		page.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{filepath.Join(saves, c[0])}))
		page.await("outcome", c[1])
	}
	page.press("#save-list li:last-child button")
	page.until("probe.exported")
	exported := eval[[]string](page, "probe.exported")
	if out := onDesktop(t, game, writeGame(t, t.TempDir(), exported...), "/load "+strings.TrimSuffix(exported[0], ".json")+"\nuse chest\n"); !strings.Contains(out, "THE END") {
		t.Errorf("with %s, the desktop says:\n%s", exported[0], out)
	}
	page.press("#save-list li:last-child button:last-child")
	page.press("#save-list li:last-child button:last-child")
	page.until(`Object.keys(localStorage).filter((key) => key.endsWith(".json")).length === 2`)
}
