package session_test

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/save"
	"tallow/core/session"
	"tallow/luabind"
)

const twoRooms = `
state { rung = 0 }
room "hall" { map = "@.b.e\n.....",
  thing "bell" { at = "b", use = function() state.rung = state.rung + 1 say "Ding." end },
  exit "out" { at = "e", to = "yard" },
}
room "yard" { map = "w..", exit "back" { at = "w", to = "hall" } }
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A memory is a save.Shelf that touches no disk.
type memory struct {
	sync.Mutex
	files map[string][]byte
}

func newMemory() *memory { return &memory{files: map[string][]byte{}} }

func (m *memory) Place(name string) string { return name }

func (m *memory) Read(name string) ([]byte, error) {
	m.Lock()
	defer m.Unlock()
	if data, ok := m.files[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func (m *memory) Write(items ...save.Item) error {
	m.Lock()
	defer m.Unlock()
	for _, item := range items {
		m.files[item.Name] = item.Data
	}
	return nil
}

func (m *memory) Names() []string {
	m.Lock()
	defer m.Unlock()
	return slices.Sorted(maps.Keys(m.files))
}

func filesOf(source string) *bundle.Files {
	return must(bundle.FromFS(fstest.MapFS{"game.lua": {Data: []byte(source)}}))
}

func load(files, _ *bundle.Files) (session.Game, error) {
	return luabind.Load(files, luabind.Options{})
}

type sitting struct {
	*testing.T
	*session.Session
}

// open starts a sitting that autosaves to a shelf. The test closes it.
func open(t *testing.T, source string, shelf save.Shelf, change ...func(*session.Config)) sitting {
	config := session.Config{
		Files: filesOf(source), Load: load, Autosave: true, Seed: new(uint64(1)),
		Store: func(id string) *save.Store { return save.New(shelf, id) },
	}
	for _, apply := range change {
		apply(&config)
	}
	s := sitting{t, must(session.Open(config, must(load(config.Files, nil))))}
	s.Settle()
	return s
}

// play returns all that the commands make the game say.
func (s sitting) play(commands ...string) string {
	s.Helper()
	var lines []string
	for _, command := range commands {
		if err := s.Do(command); err != nil {
			s.Fatalf("%s: %v", command, err)
		}
		for _, event := range s.Settle() {
			lines = append(lines, event.String())
		}
	}
	return strings.Join(lines, "\n")
}

func (s sitting) expect(condition string) {
	s.Helper()
	if holds, err := s.Holds(condition); !holds {
		s.Errorf("not so: %s (%v)", condition, err)
	}
}

func TestAllThatIsStoredGoesToTheGivenShelf(t *testing.T) {
	shelf := newMemory()
	s := open(t, twoRooms, shelf)
	options := s.Options()
	options.Captions = true
	if err := s.SetOptions(options); err != nil {
		t.Fatal(err)
	}
	s.play("use bell", "/save mine", "use bell")
	s.Close()
	if got, want := shelf.Names(), []string{"autosave.json", "mine.json", "tallow.options"}; !slices.Equal(got, want) {
		t.Fatalf("the shelf holds %q, want %q", got, want)
	}

	s = open(t, twoRooms, shelf, func(c *session.Config) { c.Resume = session.AutosaveName })
	defer s.Close()
	s.expect("state.rung == 2")
	s.play("/load mine")
	if s.expect("state.rung == 1"); !s.Options().Captions {
		t.Error("the options were not read back")
	}
}

func TestOnlyPlayCallsForAnAutosave(t *testing.T) {
	for _, c := range []struct {
		commands []string
		want     bool
	}{
		{nil, false},
		{[]string{"/seed 5", "/saves"}, false},
		{[]string{"use bell", "/new"}, false},
		{[]string{"use bell", "/save a", "/load a"}, false},
		{[]string{"/seed 5", "use bell"}, true},
		{[]string{"/new", "use bell", "/seed 5"}, true},
	} {
		shelf := newMemory()
		s := open(t, twoRooms, shelf)
		s.play(c.commands...)
		if s.Close(); slices.Contains(shelf.Names(), "autosave.json") != c.want {
			t.Errorf("after %q the shelf holds %q", c.commands, shelf.Names())
		}
	}
}

func TestGivenEditsAreReloadedInPlace(t *testing.T) {
	edits := make(chan session.Edit, 2)
	s := open(t, twoRooms, newMemory(), func(c *session.Config) { c.Edits = edits })
	defer s.Close()
	s.play("use bell")
	edits <- session.Edit{Files: filesOf(twoRooms + "oops")}
	edits <- session.Edit{Files: filesOf(strings.ReplaceAll(twoRooms, "Ding", "Dong"))}
	if s.Reload(<-s.Edits()) || s.Broken == nil || !strings.Contains(s.play("use bell"), "Ding.") {
		t.Error("a broken edit did not leave the old version in play")
	}
	if !s.Reload(<-s.Edits()) || s.Broken != nil || !strings.Contains(s.play("use bell"), "Dong.") {
		t.Errorf("a sound edit is not in play: %v", s.Broken)
	}
	s.expect("state.rung == 3")
}
