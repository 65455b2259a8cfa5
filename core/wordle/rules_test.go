package wordle_test

import (
	"slices"
	"strings"
	"testing"

	"tallow/core/wordle"
)

func TestWordsFoldByTheirLanguage(t *testing.T) {
	for _, c := range []struct {
		rules      wordle.Rules
		word, want string
	}{
		{wordle.Rules{}, "kişı", "KIŞI"},
		{wordle.Rules{Language: "tr_TR"}, "kişı", "KİŞI"},
		{wordle.Rules{Language: "tr", IgnoreAccents: true}, "kâşif", "KAŞİF"},
		{wordle.Rules{Language: "el"}, "καΐκις", "ΚΑΪΚΙΣ"},
		{wordle.Rules{Language: "fr"}, "e\u0301té", "ÉTÉ"},
		{wordle.Rules{Language: "fr", IgnoreAccents: true}, "e\u0301çà", "ECA"},
		{wordle.Rules{Language: "es", IgnoreAccents: true}, "cañón", "CAÑON"},
		{wordle.Rules{IgnoreAccents: true}, "ёйが한", "ЕЙが한"},
	} {
		if got := c.rules.Fold(c.word); got != c.want || c.rules.Fold(got) != got {
			t.Errorf("%+v: %s folds to %s, and then to %s; want %s", c.rules, c.word, got, c.rules.Fold(got), c.want)
		}
	}
	if marks, err := (wordle.Rules{Language: "tr"}).Score("kiraz", "KIRAZ"); marks != "GBGGG" || err != nil {
		t.Errorf("Turkish I against i scored %s, %v", marks, err)
	}
}

func TestAKeyboardTypesEveryAnswerAndTellsNoneApart(t *testing.T) {
	for _, c := range []struct {
		language string
		listed   bool
		answers  []string
	}{
		{"en", false, []string{"ember", "quick"}},
		{"et", false, []string{"õunad", "tüdin", "kasin"}},
		{"tr", false, []string{"çiçek", "kırık"}},
		{"uk", false, []string{"їжак", "мама"}},
		{"en", true, []string{"naïve", "ember", "łódka"}},
		{"en", false, []string{"café", "niño"}},
		{"en", false, []string{"r2d2x", "c3pox"}},
		{"he", false, []string{"שלום", "תודה"}},
		{"ja", true, []string{"さくら", "すいか"}},
		{"zh", false, []string{"一心一意"}},
	} {
		rules, words := wordle.Rules{Language: c.language}, map[bool][]string{true: c.answers}[c.listed]
		first := rules.Keyboard(c.answers[0], words)
		for _, answer := range c.answers {
			rows := rules.Keyboard(answer, words)
			keys := rules.Letters(strings.Join(rows, ""))
			typeable := !slices.ContainsFunc(rules.Letters(answer), func(letter string) bool { return !slices.Contains(keys, letter) })
			if !slices.Equal(rows, first) || !typeable || !c.listed && len(keys) < 20 {
				t.Errorf("%s has the keys %q, and %s has %q", answer, rows, c.answers[0], first)
			}
		}
	}
}
