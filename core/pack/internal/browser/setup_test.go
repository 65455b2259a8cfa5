// Package browser_test builds tallow and its player for the web, and plays what they make in headless Chromium.
package browser_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

const root = "../../../.."

var (
	demo = filepath.Join(root, "games", "castle")
	// scratch holds the programs, and what several tests share.
	scratch      string
	stopChromium = func() {}
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "tallow-browser-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }() // It is only scratch.
	m.Run()
	stopChromium()
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func output(dir string, command ...string) (string, error) {
	program := exec.Command(command[0], command[1:]...)
	program.Dir = dir
	out, err := program.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, out)
	}
	return string(out), err
}

// built returns the path of tallow, with its player beside it as after `make build`.
var built = sync.OnceValues(func() (string, error) {
	program := filepath.Join(scratch, "tallow")
	_, err := output(root, ".ci/build", "-ldflags", "-s -w", "-o", program, ".")
	if err == nil {
		_, err = output(root, ".ci/web-player", scratch)
	}
	return program, err
})

func tallow(tb testing.TB, args ...string) string {
	tb.Helper()
	program, err := built()
	check(tb, err)
	out, err := output("", append([]string{program}, args...)...)
	check(tb, err)
	return out
}

var chromium = sync.OnceValues(func() (context.Context, error) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		return nil, fmt.Errorf("%w; `.ci/setup test` installs it", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("mute-audio", true),
		chromedp.Flag("accept-lang", "en"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // It will not start as root with one.
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	stopChromium = func() {
		stopBrowser()
		stopAllocator()
	}
	return browser, chromedp.Do(browser)
})

// writeGame takes names and contents in turn.
func writeGame(tb testing.TB, dir string, files ...string) string {
	tb.Helper()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		check(tb, os.MkdirAll(filepath.Dir(path), 0o755))
		check(tb, os.WriteFile(path, []byte(files[i+1]), 0o644))
	}
	return dir
}

// pack returns the folder that a game's zip unpacks to.
func pack(tb testing.TB, game string) string {
	tb.Helper()
	path, site := filepath.Join(tb.TempDir(), "game.zip"), tb.TempDir()
	tallow(tb, "pack", game, "--target", "web", "-o", path)
	archive, err := zip.OpenReader(path)
	check(tb, err)
	defer archive.Close()
	check(tb, os.CopyFS(site, archive))
	return site
}

func packScript(tb testing.TB, script string, more ...string) string {
	tb.Helper()
	return pack(tb, writeGame(tb, tb.TempDir(), append(more, "game.lua", script)...))
}

// A host is the plainest of web hosts: it compresses nothing, and knows no media type but a page's.
type host struct {
	*httptest.Server
	mutex sync.Mutex
	sites map[string]string
	// sent has the size of each file that has been asked for.
	sent map[string]int
	// meddle, if set, may answer in the host's place.
	meddle func(w http.ResponseWriter, file []byte) (answered bool)
}

func newHost(tb testing.TB) *host {
	h := &host{sites: map[string]string{}, sent: map[string]int{}}
	h.Server = httptest.NewServer(h)
	tb.Cleanup(h.Close)
	return h
}

// publish returns the address of a site under a sub-path.
func (h *host) publish(site string) string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	prefix := fmt.Sprintf("/html/%d/", len(h.sites))
	h.sites[prefix] = site
	return h.URL + prefix + "index.html"
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	var file []byte
	for prefix, site := range h.sites {
		if name, under := strings.CutPrefix(r.URL.Path, prefix); under && filepath.IsLocal(name) {
			file, _ = os.ReadFile(filepath.Join(site, name)) // Nil is answered below.
		}
	}
	h.sent[r.URL.Path] = len(file)
	meddle := h.meddle
	h.mutex.Unlock()
	w.Header().Set("Cache-Control", "no-store")
	if !strings.HasSuffix(r.URL.Path, ".html") {
		w.Header().Set("Content-Type", "text/plain")
	}
	if file == nil {
		http.NotFound(w, r)
	} else if meddle == nil || !meddle(w, file) {
		_, _ = w.Write(file) // The page may have gone.
	}
}

func (h *host) setMeddle(meddle func(w http.ResponseWriter, file []byte) bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.meddle = meddle
}

func (h *host) bytesSent() (total int) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, size := range h.sent {
		total += size
	}
	return total
}

// framed returns the address of a page of another origin that shows a game, as a shop does.
func framed(tb testing.TB, address string) string {
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
			<iframe src=%q allow="autoplay; fullscreen *; gamepad" style="border:0; display:block; width:100vw; height:100vh"></iframe>`, address)
	}))
	tb.Cleanup(shop.Close)
	return shop.URL
}

// gunzip returns "" for what is not gzipped.
func gunzip(file []byte) string {
	unzipper, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return ""
	}
	data, _ := io.ReadAll(unzipper) // What is cut short matches nothing.
	return string(data)
}
