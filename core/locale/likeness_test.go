package locale_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tallow/core/locale"
)

// reworded returns a catalogue of n lines from a small vocabulary, each translated as its number,
// and the same lines with one word changed.
func reworded(n int) (catalogue []byte, messages []locale.Message) {
	words := strings.Fields("the a door lamp key is was old red not very here there open shut I you see take need gate monk oil well")
	random := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		line := make([]string, 14)
		for j := range line {
			line[j] = words[random.IntN(len(words))]
		}
		catalogue = fmt.Appendf(catalogue, "msgid %q\nmsgstr \"%d\"\n\n", strings.Join(line, " "), i)
		line[random.IntN(len(line))] = "new"
		messages = append(messages, locale.Message{ID: strings.Join(line, " ")})
	}
	return catalogue, messages
}

func TestEachOfManyRewordedLinesKeepsItsTranslation(t *testing.T) {
	catalogue, messages := reworded(10_000)
	updated, _, err := locale.Update(catalogue, "fr.po", "fr", messages)
	if err != nil {
		t.Fatal(err)
	}
	for i, entry := range strings.Split(strings.TrimSpace(string(updated)), "\n\n")[1:] {
		if !strings.HasSuffix(entry, fmt.Sprintf("msgstr \"%d\"", i)) {
			t.Fatalf("line %d became:\n%s", i, entry)
		}
	}
}

func BenchmarkUpdateRewordedLines(b *testing.B) {
	for _, n := range []int{5000, 20_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for catalogue, messages := reworded(n); b.Loop(); {
				if _, _, err := locale.Update(catalogue, "fr.po", "fr", messages); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
