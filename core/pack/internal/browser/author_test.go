package browser_test

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// serve returns the address of `tallow run --web`, which must end well when it is interrupted.
func serve(t *testing.T, game string) string {
	t.Helper()
	program, err := built()
	check(t, err)
	server := exec.Command(program, "run", game, "--web", "--port", "0")
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		check(t, server.Process.Signal(os.Interrupt))
		check(t, server.Wait())
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	address, found := strings.CutPrefix(strings.TrimSpace(line), "Play at http://127.0.0.1:")
	if !found {
		t.Fatalf("it printed %q", line)
	}
	return "http://127.0.0.1:" + address
}

func TestAnAuthorSeesEditsAndErrorsAndKeepsTheirPlace(t *testing.T) {
	game := writeGame(t, t.TempDir(), "game.lua", shed+"\nthen")
	edit := func(old, now string) { writeGame(t, game, "game.lua", strings.Replace(shed, old, now, 1)) }
	address, page := serve(t, game), newTab(t)
	page.do(chromedp.Navigate(address))
	page.await("reason", "game.lua:9")

	edit("", "")
	page.until(`document.getElementById("cover").hidden`)
	page.command("take key")
	page.wantKey()
	edit(`"rich"`, `"rich`)
	page.await("transcript", "game.lua:7")
	page.wantKey()
	edit(`at = "c",`, `at = "c", look = "Oak.",`)
	page.await("transcript", "reloaded")
	page.command("look chest")
	page.await("transcript", "Oak.")

	page.do(chromedp.Reload())
	page.until(`document.getElementById("cover").hidden`)
	page.wantKey()
}

func TestAnAuthorIsToldOfADeadEnd(t *testing.T) {
	game := writeGame(t, t.TempDir(), "game.lua", shed)
	address, page := serve(t, game), newTab(t)
	page.visit(address)
	writeGame(t, game, "game.lua", strings.Replace(shed, `at = "k",`, `at = "k", use = function() consume "key" end,`, 1))
	page.await("transcript", "F6 plays the route")
}
