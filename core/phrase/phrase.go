// Package phrase lists the texts that Go code shows to a player, so that they get into catalogues.
package phrase

import (
	"slices"
	"strings"
)

// A Phrase is a text in English, in which {name} stands for a value.
type Phrase string

var all []string

// New adds a text to All. It is for the variables of a package.
func New(text string) Phrase {
	all = append(all, text)
	return Phrase(text)
}

// All returns the text of every Phrase, sorted.
func All() []string { return slices.Sorted(slices.Values(all)) }

// In returns the phrase translated and filled in. values are pairs such as "{name}", "Odo".
func (p Phrase) In(translate func(string) string, values ...string) string {
	return strings.NewReplacer(values...).Replace(translate(string(p)))
}
