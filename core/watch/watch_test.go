package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"testing/fstest"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/goleak"

	"tallow/core/bundle"
)

const deadline = 20 * time.Second

// eventsOnly has no heartbeat to hide a lost watch, and never believes an unfinished save.
var eventsOnly = pace{quiet: usualPace.quiet, longest: usualPace.longest, patience: time.Hour, retry: 10 * time.Millisecond, heartbeat: time.Hour}

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type game struct {
	testing.TB
	*Watcher
	dir   string
	looks chan time.Time
}

func start(t testing.TB, pace pace, extraFiles int) game {
	t.Helper()
	g := game{TB: t, dir: filepath.Join(t.TempDir(), "game"), looks: make(chan time.Time, 1)}
	pace.looked = g.looks
	g.write("game.lua", "old")
	g.write("rooms/deep/hall.lua", "old")
	for i := range extraFiles {
		g.write(fmt.Sprintf("rooms/%d.lua", i), "old")
	}
	files, err := bundle.Open(g.dir)
	g.must(err)
	g.Watcher, err = watch(files, pace)
	g.must(err)
	t.Cleanup(g.Close)
	return g
}

func (g game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g game) path(name string) string { return filepath.Join(g.dir, name) }
func (g game) remove(name string)      { g.must(os.RemoveAll(g.path(name))) }
func (g game) rename(from, to string)  { g.must(os.Rename(g.path(from), g.path(to))) }

func (g game) write(name, text string) {
	g.must(os.MkdirAll(filepath.Dir(g.path(name)), 0o755))
	g.must(os.WriteFile(g.path(name), []byte(text), 0o644))
}

func (g game) next() *bundle.Files {
	g.Helper()
	select {
	case files := <-g.Changes():
		return files
	case <-time.After(deadline):
		g.Fatal("no change arrived")
		return nil
	}
}

func holds(files *bundle.Files, name, text string) bool {
	data, err := files.Read(name)
	return err == nil && string(data) == text
}

func (g game) await(name, text string) {
	g.Helper()
	for files := g.next(); !holds(files, name, text); {
		files = g.next()
	}
}

// pause has the watcher look at the folder as it is, such as in the middle of a save.
func (g game) pause() {
	g.Helper()
	asked := time.Now()
	g.folders.notifier.Events <- fsnotify.Event{Name: g.dir}
	for timeout := time.After(deadline); ; {
		select {
		case began := <-g.looks:
			if began.After(asked) {
				return
			}
		case <-timeout:
			g.Fatal("the watcher did not look")
		}
	}
}

func TestEveryWayOfSavingGivesOnlyTheFinishedFile(t *testing.T) {
	const hall = "rooms/deep/hall.lua"
	for way, save := range map[string]func(game, string){
		"in place":      func(g game, text string) { g.write(hall, text) },
		"emptied first": func(g game, text string) { g.write(hall, ""); g.pause(); g.write(hall, text) },
		"rename":        func(g game, text string) { g.write(hall+".tmp", text); g.pause(); g.rename(hall+".tmp", hall) },
		"vim": func(g game, text string) {
			g.write("rooms/deep/4913", "")
			g.remove("rooms/deep/4913")
			g.rename(hall, hall+"~")
			g.pause()
			g.write(hall, text)
			g.remove(hall + "~")
		},
		"folder made again": func(g game, text string) { g.remove("rooms"); g.pause(); g.write(hall, text) },
		"folder at once":    func(g game, text string) { g.remove("rooms"); g.write(hall, text) },
		"folder swapped":    func(g game, text string) { g.rename("rooms", "../"+text); g.write(hall, text) },
		"game made again": func(g game, text string) {
			g.remove(".")
			g.pause()
			g.write("game.lua", "old")
			g.write(hall, text)
		},
	} {
		t.Run(way, func(t *testing.T) {
			g := start(t, eventsOnly, 0)
			for _, text := range []string{"first", "second"} {
				save(g, text)
				if files := g.next(); !holds(files, hall, text) || !holds(files, "game.lua", "old") {
					t.Fatalf("the %s save gave an unfinished game: %q", text, files.Names())
				}
				g.pause()
				g.write(hall, "after "+text)
				g.await(hall, "after "+text)
			}
		})
	}
}

func TestNewAndRenamedFoldersAreFollowed(t *testing.T) {
	believing := eventsOnly
	believing.patience = 20 * time.Millisecond
	g := start(t, believing, 0)
	g.write("new/a/b/c.lua", "one")
	g.await("new/a/b/c.lua", "one")
	g.rename("new", "moved")
	g.await("moved/a/b/c.lua", "one")
	g.pause()
	g.write("moved/a/b/c.lua", "")
	g.await("moved/a/b/c.lua", "")
}

func TestACheckoutOfManyFilesArrives(t *testing.T) {
	g := start(t, eventsOnly, 500)
	for i := range 500 {
		g.remove(fmt.Sprintf("rooms/%d.lua", i))
		g.write(fmt.Sprintf("rooms/%d.lua", i), "new")
	}
	for files := g.next(); ; files = g.next() {
		if len(files.Names()) != 502 {
			t.Fatalf("a snapshot had %d files", len(files.Names()))
		}
		if holds(files, "rooms/499.lua", "new") {
			return
		}
	}
}

func TestOnlyNewContentsCount(t *testing.T) {
	g := start(t, eventsOnly, 0)
	g.write("game.lua", "old")
	g.write(".game.lua.swp", "noise")
	g.must(os.Chmod(g.path("game.lua"), 0o600))
	g.pause()
	g.write("game.lua", "new")
	if !holds(g.next(), "game.lua", "new") {
		t.Error("a snapshot came with nothing changed")
	}
}

func (g game) deafen() {
	g.pause()
	for _, path := range g.folders.notifier.WatchList() {
		g.must(g.folders.notifier.Remove(path))
	}
}

func TestLostEventsAreMadeUpFor(t *testing.T) {
	g := start(t, eventsOnly, 0)
	g.deafen()
	g.write("game.lua", "unheard")
	g.folders.notifier.Errors <- fsnotify.ErrEventOverflow
	g.await("game.lua", "unheard")
	g.pause()
	g.write("game.lua", "heard")
	g.await("game.lua", "heard")

	beating := eventsOnly
	beating.heartbeat = 200 * time.Millisecond
	g = start(t, beating, 0)
	g.deafen()
	g.write("game.lua", "unheard")
	g.await("game.lua", "unheard")
}

func TestALastingLossIsReportedAndRecoveredFrom(t *testing.T) {
	g := start(t, usualPace, 0)
	g.remove("game.lua")
	select {
	case err := <-g.Errors():
		if want := g.dir + ": there is no game.lua here"; err.Error() != want {
			t.Errorf("got %q, want %q", err, want)
		}
	case <-time.After(deadline):
		t.Fatal("no error arrived")
	}
	g.write("game.lua", "old")
	g.await("game.lua", "old")
}

func TestAGameOutsideAFolderNeedsNoWatching(t *testing.T) {
	files, _ := bundle.FromFS(fstest.MapFS{"game.lua": {}})
	w, err := Watch(files)
	if err != nil || w.folders != nil {
		t.Fatalf("got %+v, %v", w, err)
	}
	w.Close()
	w.Close()
}

func BenchmarkWriteToSnapshot(b *testing.B) {
	for _, files := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(files, "files"), func(b *testing.B) {
			g := start(b, usualPace, files)
			for i := 0; b.Loop(); i++ {
				g.write("game.lua", strconv.Itoa(i))
				g.await("game.lua", strconv.Itoa(i))
			}
		})
	}
}

// glimpsed has a watcher that never finds quiet deliver a save.
func glimpsed(t *testing.T) (game, *Glimpse) {
	eager := eventsOnly
	eager.early, eager.quiet = time.Millisecond, time.Hour
	g := start(t, eager, 0)
	<-g.looks
	g.write("game.lua.tmp", "new")
	g.rename("game.lua.tmp", "game.lua")
	files := g.next()
	if !holds(files, "game.lua", "new") || g.Glimpse(files) == nil {
		t.Fatal("it is no glimpse of the save")
	}
	return g, g.Glimpse(files)
}

func TestAGlimpseDoesNotWaitForQuietNorOutliveItsWatcher(t *testing.T) {
	g, glimpse := glimpsed(t)
	if g.Close(); glimpse.Whole() {
		t.Error("it was never confirmed")
	}
}

func TestAGlimpseIsWholeOnlyIfNothingFollows(t *testing.T) {
	for name, c := range map[string]struct {
		then  func(game)
		whole bool
		want  string
	}{
		"nothing":            {func(game) {}, true, ""},
		"the rest":           {func(g game) { g.write("game.lua", "newer") }, false, "newer"},
		"a stream of events": {func(g game) { g.judge(false) }, false, "new"},
	} {
		t.Run(name, func(t *testing.T) {
			g, glimpse := glimpsed(t)
			g.once.Do(func() { close(g.stop) }) // The test takes the place of its goroutine.
			g.running.Wait()
			defer g.folders.close()
			glimpse = &Glimpse{files: glimpse.files, judged: make(chan struct{})}
			g.unjudged, g.owing = glimpse, false
			c.then(g)
			if g.look(); glimpse.Whole() != c.whole || (len(g.changes) == 0) != c.whole {
				t.Fatalf("whole is %v, and %d snapshots follow", glimpse.Whole(), len(g.changes))
			}
			if !c.whole {
				if files := g.next(); !holds(files, "game.lua", c.want) || g.Glimpse(files) != nil {
					t.Error("what follows is not the finished save")
				}
			}
		})
	}
}
