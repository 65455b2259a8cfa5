package wordle

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

func TestScore(t *testing.T) {
	for _, c := range [][3]string{
		{"BABES", "ABBBY", "YYGBB"}, {"ember", "FLAME", "BBBYY"}, {"a", "A", "G"}, {"absolute", "ETULOSBE", "BYYYYYYG"}, {"", "", ""},
		{"_G_?", "G__?", "YYGG"}, {"@[", "`{", "BB"}, {"привет", "ТЕВИРП", "YYYYYY"},
		{"caf\u00e9", "CAFE\u0301", "GGGG"}, {"café", "cafe", "GGGB"}, {"straße", "STRAẞE", "GGGGGG"},
		{"λόγος", "ΛΌΓΟΣ", "GGGGG"}, {"ねこ", "こね", "YY"}, {"q\u0303a", "aq\u0303", "YY"}, {"🇫🇷🇩🇪", "🇩🇪🇩🇪", "BG"},
		{strings.Repeat("a", 300) + "b", "b" + strings.Repeat("a", 300), "Y" + strings.Repeat("G", 299) + "Y"},
	} {
		if got, err := Score(c[0], c[1]); got != c[2] || err != nil {
			t.Errorf("Score(%q, %q) = %q, %v; want %q", c[0], c[1], got, err, c[2])
		}
	}
	if got, _ := Exact("BABES", "ABBBY"); got != "__G__" {
		t.Errorf("Exact = %q", got)
	}
}

func TestBadWords(t *testing.T) {
	for _, c := range [][3]string{
		{"abc", "ab", "the words differ in length: the answer has 3 letters and the guess 2"},
		{"é", "ab", "the words differ in length: the answer has 1 letters and the guess 2"},
		{"a\xff", "a\xfe", "a word is not valid UTF-8"},
	} {
		if _, err := Score(c[0], c[1]); err == nil || err.Error() != c[2] {
			t.Errorf("Score(%q, %q): %v", c[0], c[1], err)
		}
	}
}

func TestCorpus(t *testing.T) {
	data, err := os.ReadFile("../../../shared/corpus/wordle/cases.tsv")
	if err != nil {
		t.Skipf("the outside corpus is absent: %v", err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		c := strings.Split(line, "\t")
		if got, err := Score(c[0], c[1]); got != c[2] {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}

func words(count, length int, alphabet string) []string {
	random := rand.New(rand.NewPCG(1, 2))
	letters := make([]byte, count*length)
	for i := range letters {
		letters[i] = alphabet[random.IntN(len(alphabet))]
	}
	text, list := string(letters), make([]string, count)
	for i := range list {
		list[i] = text[i*length : (i+1)*length]
	}
	return list
}

func TestLatinAgreesWithAnyAlphabet(t *testing.T) {
	for length := 3; length <= shortWord+1; length++ {
		list := words(1500, length, "aaabbbzzzABZ{@")
		for i, guess := range list[1:] {
			want := appendLetters([]byte("kept"), Letters(list[i]), Letters(guess))
			if got, _ := AppendScore([]byte("kept"), list[i], guess); string(got) != string(want) {
				t.Fatalf("%q against %q: %s, want %s", guess, list[i], got, want)
			}
		}
	}
}

func TestAppendScoreDoesNotAllocate(t *testing.T) {
	marks := make([]byte, 0, 5)
	if n := testing.AllocsPerRun(10, func() { marks, _ = AppendScore(marks[:0], "babes", "abbby") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestHardMode(t *testing.T) {
	for _, c := range []struct {
		earlier, guess string
		want           Hint
	}{
		{"", "zzzzz", Hint{}},
		{"flame", "mezzz", Hint{}},
		{"flame", "ezzzz", Hint{"M", 0, 1}},
		{"flame elbow", "mebzz", Hint{"E", 1, 1}},
		{"geese", "ezzzz", Hint{"E", 0, 2}},
		{"geese em", "zezze", Hint{}},
		{"zzzzr", "r", Hint{"R", 5, 1}},
	} {
		if got, ignored := HardMode("ember", strings.Fields(c.earlier), c.guess); got != c.want || ignored != (c.want != Hint{}) {
			t.Errorf("%q after %q: %v, %v", c.guess, c.earlier, got, ignored)
		}
	}
}

func BenchmarkScore(b *testing.B) {
	list, marks := words(1<<12, 5, "aabcdeeefghiilmnooprrssttuy"), make([]byte, 0, 5)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		marks, _ = AppendScore(marks[:0], list[i&4095], list[(i>>12+i*7)&4095])
	}
}
