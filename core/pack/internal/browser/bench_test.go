package browser_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"tallow/core/walkthrough"
)

// BenchmarkFirstVisit has a new profile for each visit, so that nothing is cached.
func BenchmarkFirstVisit(b *testing.B) {
	site := pack(b, demo)
	var times []float64
	var fetched int
	for b.Loop() {
		h, page := newHost(b), newTab(b)
		page.visit(h.publish(site))
		times, fetched = append(times, eval[float64](page, `performance.getEntriesByName("first frame")[0].startTime`)), h.bytesSent()
		page.close()
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "ms-to-frame")
	b.ReportMetric(float64(fetched)/1e6, "MB-fetched")
}

// BenchmarkFrames plays the demo's walkthrough a tick to a frame, in a page of 1920x1080. It times the page's
// work for each frame in which something is drawn.
func BenchmarkFrames(b *testing.B) {
	data, err := os.ReadFile(filepath.Join(demo, "tests", "win.play"))
	check(b, err)
	script, err := walkthrough.Parse("win.play", data)
	check(b, err)
	address := newHost(b).publish(pack(b, demo)) + "?seed=1"
	var times []float64
	for b.Loop() {
		page := newTab(b, heldClock)
		page.do(chromedp.EmulateViewport(1920, 1080), chromedp.Navigate(address))
		w := newTwin(page, demo)
		w.ticksInAFrame = 1
		w.click(w.find("New game"))
		w.pass(1)
		w.passUntil(w.Story.Settled)
		for _, command := range script.Commands() {
			w.obey(command)
		}
		w.catchUp()
		times = append(times, eval[[]float64](page, "probe.frameTimes")...)
	}
	var total float64
	for _, time := range times {
		total += time
	}
	slices.Sort(times)
	b.ReportMetric(total/float64(len(times)), "ms/frame")
	b.ReportMetric(times[len(times)*99/100], "ms/slow-frame")
}

// BenchmarkStill counts what is drawn in five seconds of a scene in which nothing moves.
func BenchmarkStill(b *testing.B) {
	page := newTab(b)
	page.start(newHost(b).publish(packScript(b, shed)))
	wait := func(seconds int) int {
		return eval[int](page, "new Promise((done) => setTimeout(() => done(probe.paints), %d))", seconds*1000)
	}
	before, after := wait(2), 0
	for b.Loop() {
		after = wait(5)
	}
	b.ReportMetric(float64(after-before), "paintings")
}
