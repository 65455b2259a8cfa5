package save

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"tallow/core/diag"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func numbered(n int) *File {
	return &File{Version: float64(n), Story: fmt.Appendf(nil, `{"knocks":%d}`, n), Saved: time.Unix(int64(n), 0)}
}

func contents(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func put(t *testing.T, s *Store, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(s.Dir(), name), []byte(text), 0o644))
}

func TestFormat1IsReadAndWrittenUnchanged(t *testing.T) {
	want := &File{
		Format: 1, Game: "cellar", Version: 1.5, Saved: time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC), Title: "Café <&>",
		Story: json.RawMessage(`{"knocks":9007199254740993}`), Thumbnail: []byte("\x89PNG"),
		Unknown: map[string]json.RawMessage{"later": json.RawMessage("[1]")},
	}
	clean := contents(t, "testdata", "format1.json")
	for _, text := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean)} {
		s := Open(t.TempDir(), "cellar")
		put(t, s, "a.json", text)
		got, err := s.Read("a")
		must(t, err)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		must(t, s.Write("b", got))
		got.Unknown = nil
		must(t, s.Write("a", got))
		for _, name := range []string{"a.json", "b.json"} {
			if written := contents(t, s.Dir(), name); written != clean {
				t.Errorf("%s holds:\n%s", name, written)
			}
		}
	}
}

func TestARefusedSaveIsNeverLostAndNeverBecomesTheBackup(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"format\": 1,":         ":2: the save is damaged: unexpected end of JSON input",
		"[1]":                       ": the save is damaged: it is not a JSON object",
		"{\"a\": \"\xe9\"}":         ": the save is damaged: it is not UTF-8 text",
		`{"name": "other"}`:         `: this is not a save, or it is damaged: it has no "format" number`,
		`{"format": 2, "game": []}`: ": the save is from a newer release: it has format 2, and this one reads up to 1",
		`{"format": 1, "game": "moon", "story": {}}`: `: the save belongs to another game: "moon", not "cellar"`,
		`{"format": 1, "game": "cellar"}`:            `: the save is damaged: it has no "story"`,
		`{"format": 1, "version": "x"}`:              `: the save is damaged: "version" cannot be this string`,
	} {
		s := Open(t.TempDir(), "cellar")
		must(t, s.Write("a", numbered(1)))
		must(t, s.Write("a", numbered(2)))
		put(t, s, "a.json", text)
		_, err := s.Read("a")
		if want = filepath.Join(s.Dir(), "a.json") + want; err == nil || err.Error() != want || diag.From(err)[0].Hint == "" {
			t.Errorf("got %q, want %q and a hint", diag.Detail(err), want)
		}
		must(t, s.Write("a", numbered(3)))
		put(t, s, "a.json", "again")
		must(t, s.Write("a", numbered(4)))
		backup, err := s.ReadBackup("a")
		must(t, err)
		if backup.Version != 1 || contents(t, s.Dir(), "a.json.kept-1.bak") != text || contents(t, s.Dir(), "a.json.kept-2.bak") != "again" {
			t.Errorf("writing over %q lost something", text)
		}
	}
}

func TestABadStoryReplacesNothing(t *testing.T) {
	s := Open(t.TempDir(), "cellar")
	must(t, s.Write("a", numbered(1)))
	before := contents(t, s.Dir(), "a.json")
	for _, story := range []string{"", "null", "{", "\"\xff\""} {
		if s.Write("a", &File{Story: json.RawMessage(story)}) == nil || contents(t, s.Dir(), "a.json") != before {
			t.Errorf("the story %q was written", story)
		}
	}
}

func TestANameIsOnlyAName(t *testing.T) {
	s := Open(filepath.Join(t.TempDir(), "made", "later"), "cellar")
	for _, name := range []string{
		"", " ", "a ", "a\nb", "a\x00", "\xff", strings.Repeat("a", 51),
	} {
		if _, err := s.Read(name); err == nil || s.Write(name, numbered(1)) == nil {
			t.Errorf("%q was taken as a name", name)
		}
	}
	good := []string{"Before the café", "options", "tallow.options", "a.json", "-rf $HOME", "console", strings.Repeat("𝄞", 50)}
	good = append(good, "Wren's hall 1/2", "..", "../a", `a\b`, "/a", "c:a", "NUL", "com1.txt", "con .a", "50%", "50%?", "%41", strings.Repeat("?", 50))
	for i, name := range good {
		must(t, s.Write(name, numbered(60-i)))
		must(t, s.Write(name, numbered(30-i)))
	}
	for _, file := range s.shelf.Names() {
		if strings.ContainsAny(file, `/\<>:"|?*`) || file[0] == '.' || deviceName().MatchString(file) {
			t.Errorf("%q is not safe on every system", file)
		}
	}
	must(t, s.WriteOptions(defaultOptions()))
	put(t, s, "Broken.json", "")
	var listed []string
	for _, slot := range s.List() {
		if listed = append(listed, slot.Name); (slot.Err != nil) != (slot.Name == "Broken") {
			t.Errorf("%s: %v", slot.Name, slot.Err)
		}
	}
	if want := slices.Concat(good, []string{"Broken"}); !slices.Equal(listed, want) {
		t.Errorf("listed %q, want %q", listed, want)
	}
	_, err := s.Read("Before the cafe\u0301")
	must(t, err)
	if _, err := s.Read("consol"); diag.Detail(err) != "there is no save called \"consol\"\n  hint: did you mean \"console\"?" {
		t.Errorf("got %q", diag.Detail(err))
	}
}

func TestEachGameHasASafeFolderOfItsOwn(t *testing.T) {
	home := filepath.Dir(Open("", "cellar").Dir())
	seen := map[string]bool{}
	for _, id := range []string{"cellar", "Cellar", "..", "../cellar", "a/b", "a-b", "nul", "", "城", "塔", "a.", strings.Repeat("x", 300)} {
		dir, name := filepath.Split(Open("", id).Dir())
		if filepath.Clean(dir) != home || seen[strings.ToLower(name)] || len(name) > 64 || deviceName().MatchString(name) {
			t.Errorf("%q is given %s%s", id, dir, name)
		}
		seen[strings.ToLower(name)] = true
	}
}

func TestOptionsPersistAndKeepWhatTheyDoNotKnow(t *testing.T) {
	s := Open(t.TempDir(), "cellar")
	if got, err := s.ReadOptions(); err != nil || got != defaultOptions() {
		t.Errorf("got %+v, %v", got, err)
	}
	put(t, s, optionsFile, `{"music_volume": 7, "text_size": "big", "language": "fr", "later": 3}`)
	want := defaultOptions()
	want.Language = "fr"
	if got, err := s.ReadOptions(); err == nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	want = Options{
		Fullscreen: true, EffectVolume: 0.5, TextSpeed: 2, WaitForClick: true, TextSize: 1.5, Language: "de", Captions: true,
		WholeScale: true, WindowWidth: 800, WindowHeight: 600,
	}
	must(t, s.WriteOptions(want))
	if got, err := s.ReadOptions(); err != nil || got != want || !strings.Contains(contents(t, s.Dir(), optionsFile), `"later": 3`) {
		t.Errorf("got %+v, %v from %s", got, err, contents(t, s.Dir(), optionsFile))
	}
}

func TestReportsDoNotReplaceEachOther(t *testing.T) {
	s := Open(t.TempDir(), "cellar")
	first, err := s.WriteReport("> look\n")
	must(t, err)
	second, err := s.WriteReport("> wait 1\n")
	must(t, err)
	if filepath.Ext(first) != ".play" || contents(t, first) != "> look\n" || contents(t, second) != "> wait 1\n" {
		t.Errorf("wrote %s and %s", first, second)
	}
}

func FuzzWhatIsReadCanBeWrittenBack(f *testing.F) {
	f.Add([]byte(contents(f, "testdata", "format1.json")))
	f.Add([]byte(`{"format":1,"game":"cellar","Story":1,"saved":"2026-01-01T00:00:00+01:00"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := decode("a.json", data, "cellar")
		if err != nil {
			return
		}
		written, err := Open("unused", "cellar").encode(*first)
		must(t, err)
		second, err := decode("a.json", written, "cellar")
		must(t, err)
		if string(first.Story) != string(second.Story) || first.Title != second.Title || !reflect.DeepEqual(first.Unknown, second.Unknown) {
			t.Errorf("%+v became %+v", first, second)
		}
	})
}
