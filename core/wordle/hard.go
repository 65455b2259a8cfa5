package wordle

// A Hint is something that earlier guesses revealed about the answer.
type Hint struct {
	Letter string
	// Position is where Letter must stand, counting from 1, or 0 if it may be anywhere.
	Position int
	// Count is how often Letter must occur.
	Count int
}

// HardMode returns a hint from the earlier guesses that guess ignores, if there is one: a Right
// letter must stay in its place, and an Elsewhere letter must be used again. Places are checked
// first, left to right. Earlier guesses of the wrong length reveal nothing.
func HardMode(answer string, earlier []string, guess string) (hint Hint, ignored bool) {
	return Rules{}.HardMode(answer, earlier, guess)
}

// HardMode is the package's HardMode under these rules.
func (r Rules) HardMode(answer string, earlier []string, guess string) (hint Hint, ignored bool) {
	wanted, given := r.Letters(answer), r.Letters(guess)
	placed := make([]bool, len(wanted))
	var revealed []Hint
	for _, word := range earlier {
		letters := r.Letters(word)
		if len(letters) != len(wanted) {
			continue
		}
		seen := map[string]int{}
		for i, mark := range appendLetters(nil, wanted, letters) {
			placed[i] = placed[i] || mark == Right
			if mark != Absent {
				seen[letters[i]]++
				revealed = append(revealed, Hint{Letter: letters[i], Count: seen[letters[i]]})
			}
		}
	}
	for i, letter := range wanted {
		if placed[i] && (i >= len(given) || given[i] != letter) {
			return Hint{Letter: letter, Position: i + 1, Count: 1}, true
		}
	}
	used := map[string]int{}
	for _, letter := range given {
		used[letter]++
	}
	for _, hint := range revealed {
		if used[hint.Letter] < hint.Count {
			return hint, true
		}
	}
	return Hint{}, false
}
