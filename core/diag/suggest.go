package diag

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const longestName = 200

// Nearest returns the candidate that word is most likely a misspelling of, or "" if none is close.
// The order of the candidates does not matter.
func Nearest(word string, candidates []string) string {
	if len(word) > longestName {
		return ""
	}
	lower := strings.ToLower(word)
	best, bestDistance := "", max(1, (utf8.RuneCountInString(word)+1)/3)
	for _, candidate := range candidates {
		if candidate == word || len(candidate) > longestName {
			continue
		}
		d := distance(lower, strings.ToLower(candidate))
		if d >= max(utf8.RuneCountInString(word), utf8.RuneCountInString(candidate)) {
			continue
		}
		if d < bestDistance || d == bestDistance && (best == "" || candidate < best) {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// distance counts two swapped letters, the commonest slip, as one edit.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}

// Suggest returns the hint `did you mean "x"?` for the Nearest candidate, or "".
func Suggest(word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return `did you mean "` + nearest + `"?`
	}
	return ""
}
