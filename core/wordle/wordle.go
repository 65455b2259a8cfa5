// Package wordle scores guesses in any alphabet.
//
//	wordle.Score("babes", "abbby") // "YYGBB"
//
// A letter is what a reader sees as one: a character with its accents. Case does not matter.
package wordle

import (
	"errors"
	"fmt"
	"unicode/utf8"
)

// The marks of a score.
const (
	Right     = 'G' // in the right place
	Elsewhere = 'Y' // in the answer, in another place
	Absent    = 'B' // not in what is left of the answer
)

// Score returns one mark for each letter of guess. Exact matches are taken out first; each remaining
// letter of the answer is then used once, left to right. Words of unequal length are an error.
func Score(answer, guess string) (string, error) {
	var buffer [shortWord]byte
	marks, err := AppendScore(buffer[:0], answer, guess)
	return string(marks), err
}

// Exact is Score with '_' for every mark but Right.
func Exact(answer, guess string) (string, error) {
	marks, err := AppendScore(nil, answer, guess)
	for i, mark := range marks {
		if mark != Right {
			marks[i] = '_'
		}
	}
	return string(marks), err
}

// AppendScore appends the Score to marks. It does not allocate for words of up to 32 letters from
// A to Z, if marks has room.
func AppendScore(marks []byte, answer, guess string) ([]byte, error) {
	if scored, ok := appendLatin(marks, answer, guess); ok {
		return scored, nil
	}
	if !utf8.ValidString(answer) || !utf8.ValidString(guess) {
		return marks, errors.New("a word is not valid UTF-8")
	}
	wanted, given := Letters(answer), Letters(guess)
	if len(wanted) != len(given) {
		return marks, fmt.Errorf("the words differ in length: the answer has %d letters and the guess %d", len(wanted), len(given))
	}
	return appendLetters(marks, wanted, given), nil
}

const shortWord = 32

// appendLatin scores short words of the letters A to Z, and declines all others.
func appendLatin(marks []byte, answer, guess string) ([]byte, bool) {
	if len(answer) != len(guess) || len(answer) > shortWord {
		return marks, false
	}
	const lower = 'a' - 'A'
	var unused [32]uint8
	for i := range len(answer) {
		a, g := (answer[i]|lower)-'a', (guess[i]|lower)-'a'
		if a >= 26 || g >= 26 {
			return marks, false
		}
		unused[a] += one(a != g)
	}
	// Arithmetic in place of branches, which would be mispredicted on every other letter.
	for i := range len(answer) {
		a, g := (answer[i]|lower)-'a', (guess[i]|lower)-'a'
		elsewhere := one(a != g) & one(unused[g&31] > 0)
		unused[g&31] -= elsewhere
		marks = append(marks, Absent+elsewhere*(Elsewhere-Absent)+one(a == g)*(Right-Absent))
	}
	return marks, true
}

func one(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

func appendLetters(marks []byte, answer, guess []string) []byte {
	unused := map[string]int{}
	for i, letter := range answer {
		if letter != guess[i] {
			unused[letter]++
		}
	}
	for i, letter := range guess {
		switch {
		case letter == answer[i]:
			marks = append(marks, Right)
		case unused[letter] > 0:
			unused[letter]--
			marks = append(marks, Elsewhere)
		default:
			marks = append(marks, Absent)
		}
	}
	return marks
}
