package locale

import (
	"cmp"
	"slices"
	"strings"

	"tallow/core/locale/internal/po"
)

// A likeness finds the translated entry whose text is most like another, in a time that does not
// grow with the catalogue. The rarest runs of characters that two texts share pick a few candidates.
type likeness struct {
	entries []*po.Entry
	texts   [][]rune
	holders map[run][]int32
}

// A run is the hash of some characters in a row.
type run uint64

// Short runs serve short texts. In a large catalogue they are all common, and only long ones tell.
var runLengths = []int{3, 9}

func newLikeness(entries []*po.Entry) *likeness {
	l := &likeness{holders: map[run][]int32{}}
	for _, e := range entries {
		if !e.Started() {
			continue
		}
		text := comparableText(e.ID)
		for _, run := range runsOf(text) {
			l.holders[run] = append(l.holders[run], int32(len(l.entries)))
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

func runsOf(text []rune) (runs []run) {
	const prime = 1099511628211
	padded := slices.Concat([]rune{0, 0}, text, []rune{0, 0})
	for _, length := range runLengths {
		for i := range len(padded) - length + 1 {
			hash := run(length)
			for _, r := range padded[i:][:length] {
				hash = hash*prime + run(r)
			}
			runs = append(runs, hash)
		}
	}
	slices.Sort(runs)
	return slices.Compact(runs)
}

// candidates returns the entries most worth comparing with text, the best first.
func (l *likeness) candidates(text []rune) []int32 {
	const shortlist, mostVisits = 8, 600
	var lists [][]int32
	for _, run := range runsOf(text) {
		lists = append(lists, l.holders[run])
	}
	slices.SortStableFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
	shared, visits := map[int32]float64{}, mostVisits
	for _, holders := range lists {
		holders = holders[:min(len(holders), visits)]
		for _, i := range holders {
			shared[i] += 1 / float64(len(text)+len(l.texts[i]))
		}
		visits -= len(holders)
	}
	var best []int32
	for len(best) < shortlist && len(shared) > 0 {
		top, most := int32(0), 0.0
		for i, amount := range shared {
			if amount > most || amount == most && i < top {
				top, most = i, amount
			}
		}
		best = append(best, top)
		delete(shared, top)
	}
	return best
}

// nearest returns nil if no text is near enough.
func (l *likeness) nearest(to po.Key) *po.Entry {
	const nearEnough = 0.6
	if len(l.entries) == 0 {
		return nil
	}
	text := comparableText(to.ID)
	var best *po.Entry
	bestScore := nearEnough
	for _, i := range l.candidates(text) {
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
