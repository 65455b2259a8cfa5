package luabind

import (
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/story"
)

// transcript loads a game from pairs of names and texts, and returns what it prints and what "use bell" brings.
func transcript(t *testing.T, showing bool, pairs ...string) string {
	t.Helper()
	folder := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		folder[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	files, err := bundle.FromFS(folder)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	g, err := Load(files, Options{Showing: showing, Print: func(line string) { lines = append(lines, line) }})
	if err != nil {
		return err.Error()
	}
	defer g.Close()
	s := story.New(g, story.Settings{})
	defer s.Close()
	s.Settle()
	if err := s.Do("use bell"); err != nil {
		t.Fatal(err)
	}
	s.Settle()
	for _, event := range s.Drain() {
		if lines = append(lines, event.Text); event.Err != nil {
			lines = append(lines, event.Err.Error())
		}
	}
	return strings.Join(lines, "\n")
}

func bell(handler string) string {
	return `local n, list, words = 0, { 2, 1 }, ("a b"):gmatch "%a"
room "hall" { map = "@.", thing "bell" { at = { 2, 1 }, data = { notes = {} }, use = function(self) ` + handler + ` end } }`
}

func TestWhatOnlyADeclarationHoldsIsConstantInAGameToShow(t *testing.T) {
	for _, change := range []string{
		"n = n + 1", "list[1] = 0", "table.sort(list)", "return table.insert(list, 3)", "rawset(list, 1, 0)", "words()",
		"self.data.notes.first = 1", "setmetatable(list, {})", "pcall(table.remove, list)", "together(function() n = 1 end)",
		"return together(words)",
	} {
		got, want := transcript(t, true, "game.lua", bell(change)), transcript(t, false, "game.lua", bell(change))
		if got != want || !strings.Contains(got, "the change would not be saved") {
			t.Errorf("%s gave\n%s\nwant\n%s", change, got, want)
		}
	}
}

func TestAPreparedLoadIsLikeAnyOther(t *testing.T) {
	for want, pairs := range map[string][]string{
		"loading\n":         {"game.lua", `print "loading" ` + bell(`say "Ding."`)},
		"a module of mine":  {"game.lua", bell(""), "tallow/wordle.lua", `error "a module of mine"`},
		"none of this name": {"game.lua", bell(""), "tallow/mine.lua", ""},
	} {
		Prepare()
		if got := transcript(t, true, pairs...); got != transcript(t, false, pairs...) || !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	transcript(t, true, "game.lua", bell(""))
	if spare.Load() != nil {
		t.Error("what was prepared is not used")
	}
}
