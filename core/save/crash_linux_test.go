package save

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	dir := os.Getenv("SAVE_TEST_WRITER")
	if dir == "" {
		os.Exit(m.Run())
	}
	life, _ := time.ParseDuration(os.Args[1])
	s := Open(dir, "cellar")
	last, err := s.Read("a")
	for n := 1; err == nil; n++ {
		fmt.Println(int(last.Version) + n - 1)
		if n == 1 {
			time.AfterFunc(life, func() { _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) })
		}
		err = s.Write("a", bulky(int(last.Version)+n))
	}
	panic(err)
}

func bulky(n int) *File {
	f := numbered(n)
	f.Thumbnail = make([]byte, 10_000)
	return f
}

func TestTwoHundredKillsLoseNoSave(t *testing.T) {
	s, random := Open(t.TempDir(), "cellar"), rand.New(rand.NewPCG(1, 2))
	must(t, s.Write("a", bulky(1)))
	must(t, s.Write("a", bulky(2)))
	for kill := range 200 {
		writer := exec.Command(os.Args[0], fmt.Sprint(random.IntN(8000), "us"))
		writer.Env = append(os.Environ(), "SAVE_TEST_WRITER="+s.Dir())
		out, err := writer.Output()
		if err == nil || !strings.Contains(err.Error(), "killed") {
			t.Fatalf("the writer was not killed: %v", err)
		}
		lines := bytes.Fields(out)
		confirmed, _ := strconv.ParseFloat(string(lines[len(lines)-1]), 64)
		current, err := s.Read("a")
		must(t, err)
		backup, err := s.ReadBackup("a")
		must(t, err)
		if current.Version < confirmed || backup.Version < current.Version-1 || len(s.List()) != 1 {
			t.Fatalf("kill %d: save %v was confirmed, but found %v with backup %v", kill, confirmed, current.Version, backup.Version)
		}
	}
	torn, _ := filepath.Glob(filepath.Join(s.Dir(), ".tallow-partial-*"))
	if t.Logf("the kills left %d partial files", len(torn)); len(torn) == 0 {
		t.Fatal("no kill landed inside a write")
	}
	for _, path := range torn {
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*time.Hour)))
	}
	must(t, s.Write("a", bulky(1)))
	wantOnlySaveAndBackup(t, s)
}

func wantOnlySaveAndBackup(t *testing.T, s *Store) {
	t.Helper()
	if items, _ := os.ReadDir(s.Dir()); len(items) != 2 {
		t.Errorf("the folder holds %v", items)
	}
}

// A limit on file size fails a write part-way, as a full disk does, and needs no privileges.
func TestAFullDiskLosesNoSave(t *testing.T) {
	if os.Getenv("SAVE_TEST_ALONE") == "" { // The limit would also cut short the log that go test keeps.
		alone := exec.Command(os.Args[0], "-test.run", t.Name())
		alone.Env = append(os.Environ(), "SAVE_TEST_ALONE=1")
		if out, err := alone.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return
	}
	s := Open(t.TempDir(), "cellar")
	must(t, s.Write("a", bulky(1)))
	must(t, s.Write("a", bulky(2)))
	before := contents(t, s.Dir(), "a.json") + contents(t, s.Dir(), "a.json.bak")
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	// With the most room, the new save fits and the backup does not.
	for _, room := range []uint64{0, 50, 5000} {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: usual.Max}))
		err := s.Write("a", numbered(3))
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
		if want := filepath.Join(s.Dir(), "a.json") + ": the game was not saved: file too large"; err == nil || err.Error() != want {
			t.Errorf("got %q, want %q", err, want)
		}
		if contents(t, s.Dir(), "a.json")+contents(t, s.Dir(), "a.json.bak") != before {
			t.Errorf("with room for %d bytes, an earlier save changed", room)
		}
		wantOnlySaveAndBackup(t, s)
	}
}
