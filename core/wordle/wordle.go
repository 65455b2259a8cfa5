// Package wordle scores guesses in any alphabet.
//
//	wordle.Score("babes", "abbby") // "YYGBB"
//
// A letter is what a reader sees as one: a character with its accents. Case does not matter.
package wordle

import (
	"encoding/binary"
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
func Exact(answer, guess string) (string, error) { return Rules{}.Exact(answer, guess) }

// Score is the package's Score under these rules.
func (r Rules) Score(answer, guess string) (string, error) {
	var buffer [shortWord]byte
	marks, err := r.appendScore(buffer[:0], answer, guess)
	return string(marks), err
}

// Exact is the package's Exact under these rules.
func (r Rules) Exact(answer, guess string) (string, error) {
	marks, err := r.appendScore(nil, answer, guess)
	for i, mark := range marks {
		if mark != Right {
			marks[i] = '_'
		}
	}
	return string(marks), err
}

// AppendScore appends the Score to marks. It does not allocate for words of 4 to 8 letters from
// A to Z, if marks has room.
func AppendScore(marks []byte, answer, guess string) ([]byte, error) {
	if scored, ok := appendLatin(marks, answer, guess); ok {
		return scored, nil
	}
	return Rules{}.appendAny(marks, answer, guess)
}

func (r Rules) appendScore(marks []byte, answer, guess string) ([]byte, error) {
	if !r.dotsI() {
		if scored, ok := appendLatin(marks, answer, guess); ok {
			return scored, nil
		}
	}
	return r.appendAny(marks, answer, guess)
}

func (r Rules) appendAny(marks []byte, answer, guess string) ([]byte, error) {
	if !utf8.ValidString(answer) || !utf8.ValidString(guess) {
		return marks, errors.New("a word is not valid UTF-8")
	}
	wanted, given := r.Letters(answer), r.Letters(guess)
	if len(wanted) != len(given) {
		return marks, fmt.Errorf("the words differ in length: the answer has %d letters and the guess %d", len(wanted), len(given))
	}
	return appendLetters(marks, wanted, given), nil
}

const (
	shortWord = 8
	ones      = 0x0101010101010101
	highs     = 0x80 * ones
)

// appendLatin scores short words of the letters A to Z, one to a byte of a machine word, and declines all others.
func appendLatin(marks []byte, answer, guess string) ([]byte, bool) {
	n := len(answer)
	if n != len(guess) || n < 4 || n > shortWord {
		return marks, false
	}
	const lower = ('a' - 'A') * ones
	tail := uint(n-4) * 8 & 63 // where the last four letters start
	a := four(answer) | four(answer[n-4:])<<tail | lower
	g := four(guess) | four(guess[n-4:])<<tail | lower
	used := uint64(highs>>32)<<tail | highs>>32
	if latin(a)&latin(g)&used != used {
		return marks, false
	}
	wrong := differing(a, g) & used
	scored := Right*ones - wrong>>7*(Right-Absent)
	// A guess's exact matches become bytes that equal no letter, so the loop can treat all alike.
	g = g & (used >> 7 * 0xff) &^ ((used &^ wrong) >> 1)
	for unused, change := wrong, uint64(Elsewhere-Absent); g != 0; g, change = g>>8, change<<8 {
		same := unused &^ differing(a, g&0xff*ones)
		unused &^= same & -same
		if same != 0 {
			scored += change
		}
	}
	marks = binary.LittleEndian.AppendUint32(marks, uint32(scored))
	return binary.LittleEndian.AppendUint32(marks[:len(marks)+n-8], uint32(scored>>tail)), true
}

func four(s string) uint64 { return uint64(binary.LittleEndian.Uint32([]byte(s[:4]))) }

// latin sets the high bit of each byte from 'a' to 'z'.
func latin(word uint64) uint64 {
	return (word + (0x80-'a')*ones) &^ (word + (0x7f-'z')*ones) &^ word
}

// differing sets the high bit of each byte that differs between two words of ASCII.
func differing(a, b uint64) uint64 { return (a ^ b) + 0x7f*ones }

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
