package ui_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/locale"
	"tallow/core/play"
	"tallow/core/walkthrough"
	"tallow/luabind"
)

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// inPseudo returns a game with the catalogue that `tallow translate GAME pseudo` writes.
func inPseudo(t *testing.T, files *bundle.Files) *bundle.Files {
	game := sure(luabind.Load(files, luabind.Options{}))
	defer game.Close()
	const password = "msgctxt \"password, five letters\"\nmsgid \"goose\"\nmsgstr \"GOOSE\"\n"
	messages, warnings := game.Texts()
	catalogue, _, err := locale.Update([]byte(password), "pseudo.po", locale.Pseudo, messages)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	folder := fstest.MapFS{"lang/pseudo.po": {Data: catalogue}}
	for _, name := range files.Names() {
		folder[name] = &fstest.MapFile{Data: sure(files.Read(name))}
	}
	return sure(bundle.FromFS(folder))
}

func TestTheDemoHasNoTextOutsideItsCatalogue(t *testing.T) {
	s := sit(t, inPseudo(t, shippedGame(t, "castle")), play.Config{})
	if err := s.Session.Do("/lang pseudo"); err != nil {
		t.Fatal(err)
	}
	plain, seen := regexp.MustCompile(`[a-z][aeiou]|[aeiou][a-z]`), map[string]bool{}
	look := func() {
		s.pass(1)
		for _, text := range s.texts() {
			if !seen[text] && plain.MatchString(text) && !strings.Contains(text, "  |  ") { // the names on keys stay
				t.Errorf("%q is not translated", text)
			}
			seen[text] = true
		}
	}
	script := sure(walkthrough.Parse("win.play", sure(fs.ReadFile(os.DirFS("../../../games/castle"), "tests/win.play"))))
	for i, command := range script.Commands() {
		for ticks := 1; !s.Story.Settled(); ticks++ {
			if s.Tick(); ticks%30 == 0 {
				look()
				s.Story.Dismiss()
			}
		}
		if look(); i == 3 {
			for _, page := range []string{"p", "l", "f1"} {
				s.keys(page)
				look()
				s.keys("escape")
			}
		}
		if err := s.Do(command, false); err != nil {
			t.Fatal(command, err)
		}
	}
	s.settle()
	look()
	if ending, won := s.Story.Ending(); !won || len(seen) < 50 {
		t.Errorf("the game ended with %q after %d texts, showing %q", ending, len(seen), s.texts())
	}
}

func TestFontsGoByLanguage(t *testing.T) {
	catalogue := &fstest.MapFile{Data: []byte("msgid \"a\"\nmsgstr \"b\"\n")}
	s := sit(t, sure(bundle.FromFS(fstest.MapFS{
		"game.lua": {Data: []byte(`game { fonts = { "all.ttf", ja = "ja.ttf", zh = { "zh.ttf", "ja.ttf" } } } room "r" { map = "@" }`)},
		"all.ttf":  {Data: []byte("1")}, "ja.ttf": {Data: []byte("2")}, "zh.ttf": {Data: []byte("3")},
		"lang/ja.po": catalogue, "lang/zh_Hant.po": catalogue,
	})), play.Config{})
	for code, want := range map[string][]string{"en": {"all.ttf"}, "ja": {"ja.ttf", "all.ttf"}, "zh_Hant": {"zh.ttf", "ja.ttf", "all.ttf"}} {
		if err := s.Do("/lang "+code, false); err != nil {
			t.Fatal(err)
		}
		s.keys("f1", "escape")
		var got []string
		for _, font := range s.frame.Fonts {
			got = append(got, font.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
