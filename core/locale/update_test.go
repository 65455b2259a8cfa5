package locale_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tallow/core/locale"
)

// msgfmt returns the compiled catalogue, and fails the test if gettext's checks say anything.
func msgfmt(t *testing.T, data []byte, flags ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath("msgfmt"); err != nil {
		t.Skip("GNU gettext is not installed")
	}
	compiled := filepath.Join(t.TempDir(), "x.mo")
	command := exec.CommandContext(t.Context(), "msgfmt", append(flags, "--endianness=little", "-o", compiled, "-")...)
	command.Stdin = bytes.NewReader(data)
	if output, err := command.CombinedOutput(); err != nil || len(output) > 0 {
		t.Fatalf("msgfmt: %v\n%s\n%.2000s", err, output, data)
	}
	mo, err := os.ReadFile(compiled)
	if err != nil {
		t.Fatal(err)
	}
	return mo
}

// update also checks that a second run changes nothing, and that gettext accepts the result.
func update(t *testing.T, existing, code string, messages ...locale.Message) (string, locale.Summary) {
	t.Helper()
	first, summary, err := locale.Update([]byte(existing), "x.po", code, messages)
	if err != nil {
		t.Fatal(err)
	}
	second, _, err := locale.Update(first, "x.po", code, messages)
	if err != nil || !bytes.Equal(first, second) {
		t.Fatalf("the second run gave %v\n%.2000s\nafter\n%.2000s", err, second, first)
	}
	t.Run("msgfmt", func(t *testing.T) { msgfmt(t, first, "-c") })
	return string(first), summary
}

func body(catalog string) string {
	_, entries, _ := strings.Cut(catalog, "\n\n")
	return entries
}

func TestNewCatalog(t *testing.T) {
	got, summary := update(t, "", "cs",
		locale.Message{ID: "Hello", Places: []string{"game.lua:3"}, Notes: []string{"Ada says"}},
		locale.Message{ID: ""},
		locale.Message{ID: "Hello", Places: []string{"old hall.lua:9", "game.lua:3"}, Notes: []string{"Ada says"}},
		locale.Message{Context: "verb", ID: "A \"b\"\nc\\", Notes: []string{"x\nmsgid \"y\"", `ends in \`}},
		locale.Message{ID: "{n} coin", Plural: "{n} coins"})
	want := `msgid ""
msgstr ""
"Project-Id-Version: \n"
"PO-Revision-Date: \n"
"Last-Translator: \n"
"Language-Team: \n"
"Language: cs\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);\n"

#. Ada says
#: game.lua:3
#: ` + "\u2068old hall.lua\u2069" + `:9
msgid "Hello"
msgstr ""

#. x
#. msgid "y"
#. ends in \` + " " + `
msgctxt "verb"
msgid ""
"A \"b\"\n"
"c\\"
msgstr ""

msgid "{n} coin"
msgid_plural "{n} coins"
msgstr[0] ""
msgstr[1] ""
msgstr[2] ""
`
	if got != want || summary != (locale.Summary{Untranslated: 3}) {
		t.Errorf("got %+v\n%s", summary, got)
	}
}

const french = `# Keep it short.
#: old.lua:1
msgid "The gate is locked."
msgstr "La grille est fermée à 100% {."

msgid "Goodbye"
msgstr "Au revoir"

# A pun.
msgid "A rat runs off."
msgstr "Un rat file."

msgid "Never begun"
msgstr ""

# The end.
`

func TestUpdateKeepsWork(t *testing.T) {
	got, summary := update(t, french, "fr",
		locale.Message{ID: "Goodbye"}, locale.Message{ID: "The gate is firmly locked!", Places: []string{"new.lua:2"}},
		locale.Message{ID: "Something else"})
	want := `msgid "Goodbye"
msgstr "Au revoir"

# Keep it short.
#: new.lua:2
#, fuzzy
#| msgid "The gate is locked."
msgid "The gate is firmly locked!"
msgstr "La grille est fermée à 100% {."

msgid "Something else"
msgstr ""

# A pun.
#~ msgid "A rat runs off."
#~ msgstr "Un rat file."

# The end.
`
	if body(got) != want || summary != (locale.Summary{Translated: 1, Fuzzy: 1, Untranslated: 1, Obsolete: 1}) {
		t.Fatalf("got %+v\n%s", summary, got)
	}

	restored, summary := update(t, got, "fr", locale.Message{ID: "The gate is locked."}, locale.Message{ID: "A rat runs off."})
	c := parse(t, []byte(restored))
	if summary.Translated != 2 || c.Text("", "A rat runs off.") != "Un rat file." || c.Text("", "The gate is locked.") == "The gate is locked." {
		t.Errorf("taking the changes back gave %+v\n%s", summary, restored)
	}
}

func TestUpdateMendsWhatGettextRefuses(t *testing.T) {
	const cats = "msgid \"cat\"\nmsgid_plural \"cats\"\nmsgstr[0] \"a\"\nmsgstr[1] \"b\"\n"
	for name, c := range map[string]struct {
		existing, code string
		message        locale.Message
		want           string
	}{
		"line ends":       {`msgid "a\n" msgstr "\nb"`, "de", locale.Message{ID: "a\n"}, `msgstr "b\n"`},
		"too few forms":   {cats, "ru", locale.Message{ID: "cat", Plural: "cats"}, "msgstr[1] \"b\"\nmsgstr[2] \"\""},
		"too many forms":  {cats, "ja", locale.Message{ID: "cat", Plural: "cats"}, "# Unused plural form: b\n"},
		"now a plural":    {`msgid "cat" msgstr "a"`, "de", locale.Message{ID: "cat", Plural: "cats"}, "#, fuzzy\n#| msgid \"cat\""},
		"new context":     {`msgid "cat" msgstr "a"`, "de", locale.Message{ID: "cat", Context: "pet"}, "#, fuzzy\n#| msgid \"cat\""},
		"obsolete double": {"#~ msgid \"a\"\n#~ msgstr \"c\"\nmsgid \"a\" msgstr \"b\"", "de", locale.Message{ID: "a"}, "# Earlier translation: c\n"},
		"legacy charset": {
			`msgid "" msgstr "Content-Type: text/plain; charset=ISO-8859-1\nX-Mine: 1\n" msgid "a" msgstr "` + "\xe9\\351\"",
			"fr", locale.Message{ID: "a"}, `msgstr "éé"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _ := update(t, c.existing, c.code, c.message); !strings.Contains(got, c.want) {
				t.Errorf("%q is not in\n%s", c.want, got)
			}
		})
	}
}

func TestUpdateRefuses(t *testing.T) {
	if _, _, err := locale.Update([]byte(`msgid "a`), "x.po", "fr", nil); err == nil {
		t.Error("a broken catalogue was replaced")
	}
	_, _, err := locale.Update(nil, "x.po", "fr", []locale.Message{{ID: "a\x00b", Places: []string{"game.lua:4"}}})
	if err == nil || !strings.HasPrefix(err.Error(), `game.lua:4: "a\x00b" cannot be translated`) {
		t.Errorf("got %v", err)
	}
	if _, summary := update(t, "", "qqq"); !summary.GuessedPlurals {
		t.Error("an unknown language's plurals were not called a guess")
	}
}

func FuzzUpdate(f *testing.F) {
	f.Add([]byte(polish), "Key", "{n} coins")
	f.Add([]byte(french), "The gate is shut.", "")
	f.Fuzz(func(t *testing.T, existing []byte, id, many string) {
		if c, err := locale.Parse("x.po", existing); err == nil {
			c.Plural("", id, many, 7)
		}
		messages := []locale.Message{{ID: id, Plural: many, Notes: []string{many}, Places: []string{id}}}
		first, _, err := locale.Update(existing, "x.po", "pl", messages)
		if err != nil {
			return
		}
		if second, _, err := locale.Update(first, "x.po", "pl", messages); err != nil || !bytes.Equal(first, second) {
			t.Fatalf("the second run gave %v\n%q\nafter\n%q", err, second, first)
		}
	})
}
