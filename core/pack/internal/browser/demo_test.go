package browser_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"tallow/core/walkthrough"
)

func TestTheDemoIsWonByClicksInAnotherOriginsFrame(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(demo, "tests", "win.play"))
	check(t, err)
	script, err := walkthrough.Parse("win.play", data)
	check(t, err)
	commands := slices.DeleteFunc(script.Commands(), func(line string) bool { return strings.HasPrefix(line, "/") })

	page := newTab(t, heldClock)
	page.do(chromedp.Navigate(framed(t, newHost(t).publish(pack(t, demo))+"?seed=1")))
	w := newTwin(page, demo)
	page.wantPicture("the title", shot(t, demo, "--title", "--scale", "3"))
	w.click(w.find("New game"))
	w.pass(1)
	w.passUntil(w.Story.Settled)

	seen, reloaded := map[string]bool{}, false
	for i, command := range commands {
		w.obey(command)
		if room := w.Story.World().Room().ID; !seen[room] && len(w.owed) > 0 {
			seen[room] = true
			w.wantSamePicture(room)
		}
		if i >= len(commands)/2 && !reloaded && w.Story.Prompt() == nil && len(w.owed) > 0 {
			reloaded = true
			w.reload()
			w.click(w.find("Continue"))
			w.pass(1)
			w.wantSamePicture("after the reload")
		}
	}
	w.pass(1)
	w.wantSamePicture("the ending")
	ending, won := w.Story.Ending()
	if heard := page.text("transcript"); !won || !reloaded || !strings.Contains(heard, "THE END: "+ending) {
		t.Errorf("won: %v; reloaded: %v; a screen reader has heard:\n%s", won, reloaded, heard)
	}
	if len(seen) < 2 || eval[int](page, "probe.chunksHeard") == 0 {
		t.Errorf("%d rooms were compared, and %d chunks of sound heard", len(seen), eval[int](page, "probe.chunksHeard"))
	}
}
