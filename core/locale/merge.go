package locale

import (
	"cmp"
	"slices"
	"strings"

	"tallow/core/locale/internal/po"
)

// carryOver moves the work in old to entries, and returns what is left as obsolete entries.
func carryOver(old, entries []*po.Entry) (obsolete []*po.Entry) {
	old, byKey := withoutRepeats(old)
	var fresh []*po.Entry
	for _, e := range entries {
		if same := byKey[e.Key]; same != nil {
			inherit(e, same)
			delete(byKey, e.Key)
		} else {
			fresh = append(fresh, e)
		}
	}
	dropped := slices.DeleteFunc(old, func(e *po.Entry) bool { return byKey[e.Key] == nil })
	index := newLikeness(dropped)
	for _, e := range fresh {
		if similar := index.nearest(e.Key); similar != nil {
			inherit(e, similar)
			delete(byKey, similar.Key)
		}
	}
	for _, e := range dropped {
		if byKey[e.Key] == nil || !e.Started() && len(e.Comments) == 0 {
			continue
		}
		e.Obsolete, e.Notes, e.Places = true, nil, nil
		obsolete = append(obsolete, e)
	}
	return obsolete
}

// withoutRepeats leaves out the header, and folds each obsolete entry into any other with its key.
func withoutRepeats(old []*po.Entry) (entries []*po.Entry, byKey map[po.Key]*po.Entry) {
	byKey = map[po.Key]*po.Entry{}
	for _, e := range old {
		if !e.Obsolete || byKey[e.Key] == nil {
			byKey[e.Key] = e
		}
	}
	for _, e := range old {
		kept := byKey[e.Key]
		switch {
		case e.Key == po.Key{}:
		case e == kept:
			entries = append(entries, e)
		default:
			kept.Comments = append(kept.Comments, e.Comments...)
			if e.Started() && !slices.Equal(e.Forms, kept.Forms) {
				kept.Comments = append(kept.Comments, "Earlier translation: "+strings.Join(e.Forms, " / "))
			}
		}
	}
	return entries, byKey
}

// inherit gives e the work done on from.
func inherit(e, from *po.Entry) {
	e.Forms, e.Comments, e.Flags = from.Forms, slices.Clone(from.Comments), from.Flags
	e.Fuzzy, e.Previous = from.Fuzzy, from.Previous
	switch {
	case e.Source == from.Source || !from.Started():
	case from.Fuzzy && e.Source == from.Previous && (from.Plural == "") == (e.Plural == ""):
		e.Fuzzy = false // the change was taken back
	case !from.Fuzzy:
		e.Fuzzy, e.Previous = true, from.Source
	}
}

// A likeness finds the translated entry whose text is most like another. Shared runs of three
// characters pick a few candidates, so that thousands of changed lines take no time.
type likeness struct {
	entries []*po.Entry
	texts   [][]rune
	holders map[[3]rune][]int
}

func newLikeness(entries []*po.Entry) *likeness {
	l := &likeness{holders: map[[3]rune][]int{}}
	for _, e := range entries {
		if !e.Started() {
			continue
		}
		text := comparableText(e.ID)
		for run := range runsOf(text) {
			l.holders[run] = append(l.holders[run], len(l.entries))
		}
		l.entries, l.texts = append(l.entries, e), append(l.texts, text)
	}
	return l
}

func comparableText(text string) []rune {
	const longest = 1000
	runes := []rune(strings.ToLower(text))
	return runes[:min(len(runes), longest)]
}

func runsOf(text []rune) map[[3]rune]bool {
	padded, runs := slices.Concat([]rune{0, 0}, text, []rune{0, 0}), map[[3]rune]bool{}
	for i := range len(padded) - 2 {
		runs[[3]rune(padded[i:])] = true
	}
	return runs
}

// nearest returns nil if no text is near enough.
func (l *likeness) nearest(to po.Key) *po.Entry {
	const shortlist, nearEnough = 8, 0.6
	text := comparableText(to.ID)
	shared := make([]float64, len(l.entries))
	for run := range runsOf(text) {
		for _, i := range l.holders[run] {
			shared[i] += 1 / float64(len(text)+len(l.texts[i]))
		}
	}
	var best *po.Entry
	bestScore := nearEnough
	for n := 0; n < shortlist && len(shared) > 0; n++ {
		i := slices.Index(shared, slices.Max(shared))
		if shared[i] == 0 {
			break
		}
		shared[i] = 0
		e := l.entries[i]
		score := 2 * float64(commonLength(text, l.texts[i])) / float64(len(text)+len(l.texts[i]))
		tieBreak := cmp.Or(favour(e.Previous.Key == to, 1), favour(e.Context == to.Context, 1e-4)+favour(!e.Obsolete, 1e-5))
		if score += tieBreak; score > bestScore {
			best, bestScore = e, score
		}
	}
	return best
}

func favour(deserved bool, amount float64) float64 {
	if deserved {
		return amount
	}
	return 0
}

// commonLength returns the length of the longest sequence that both texts have in order.
func commonLength(a, b []rune) int {
	row := make([]int, len(b)+1)
	for _, r := range a {
		diagonal := 0
		for j, s := range b {
			length := max(row[j], row[j+1])
			if r == s {
				length = diagonal + 1
			}
			diagonal, row[j+1] = row[j+1], length
		}
	}
	return row[len(b)]
}
