// Package locale translates a game's text with gettext catalogues, and keeps those up to date.
//
//	catalog, err := locale.Parse("lang/pl.po", data)
//	...
//	line := locale.Fill(catalog.Plural("", "{n} coin", "{n} coins", 5), lookup)
package locale

import (
	"cmp"
	"math"
	"strings"

	"tallow/core/diag"
	"tallow/core/internal/asset"
	"tallow/core/locale/internal/plural"
	"tallow/core/locale/internal/po"
)

// A Catalog holds one language's translations and never changes. A nil *Catalog is the language
// that the game is written in.
type Catalog struct {
	forms map[po.Key][]string
	rule  plural.Rule
}

// Parse reads a PO file. As in GNU gettext, fuzzy and obsolete entries are not used.
// An error is a *diag.Diagnostic.
func Parse(name string, data []byte) (*Catalog, error) {
	file, err := po.Parse(name, data)
	if err != nil {
		return nil, err
	}
	if len(file.Entries) == 0 {
		return nil, diag.At(name, 0, "the catalogue is empty").WithHint("tallow translate fills it")
	}
	c := &Catalog{forms: make(map[po.Key][]string, len(file.Entries))}
	if c.rule, err = pluralRule(name, file.Header()); err != nil {
		return nil, err
	}
	for _, e := range file.Entries {
		if !e.Fuzzy && !e.Obsolete && e.Key != (po.Key{}) && e.Started() {
			c.forms[e.Key] = e.Forms
		}
	}
	return c, nil
}

var catalogs asset.Cache[*Catalog]

// Load reads and parses the named file, or reuses the result if read returns the same slice as before.
func Load(read func(name string) ([]byte, error), name string) (*Catalog, error) {
	return catalogs.Load(read, name, func(_ asset.Read, data []byte) (*Catalog, error) { return Parse(name, data) })
}

// pluralForms returns "" if the header has none, or only a template's blank.
func pluralForms(header *po.Entry) string {
	if field := header.Field("Plural-Forms"); !strings.Contains(field, "INTEGER") {
		return field
	}
	return ""
}

func pluralRule(name string, header *po.Entry) (plural.Rule, error) {
	rule, err := plural.Parse(cmp.Or(pluralForms(header), plural.Default))
	if err != nil {
		return rule, diag.At(name, header.Line, "the header's Plural-Forms is wrong: %v", err).
			WithHint("delete that field, and tallow translate writes it anew")
	}
	return rule, nil
}

func key(context, id string) po.Key {
	return po.Key{Context: context, ID: id, HasContext: context != ""}
}

// speakerContext begins the context of an entry that holds one speaker's own translation.
const speakerContext = "said by "

// ContextFor returns the context under which id has a translation for this speaker alone, or "".
func (c *Catalog) ContextFor(speaker, id string) string {
	if c != nil && speaker != "" && c.forms[key(speakerContext+speaker, id)] != nil {
		return speakerContext + speaker
	}
	return ""
}

// Text returns the translation of id, or id if there is none. The context is usually "".
func (c *Catalog) Text(context, id string) string {
	if c != nil {
		if forms := c.forms[key(context, id)]; forms != nil {
			return cmp.Or(forms[0], id)
		}
	}
	return id
}

// Plural returns the translated form for the count n. If that form is missing or empty it
// returns one when n is 1 or -1, and many otherwise.
func (c *Catalog) Plural(context, one, many string, n float64) string {
	source := many
	if n = math.Abs(n); n == 1 {
		source = one
	}
	if c == nil {
		return source
	}
	forms := c.forms[key(context, one)]
	if form := c.rule.Form(wholeCount(n)); form < len(forms) {
		return cmp.Or(forms[form], source)
	}
	return source
}

// wholeCount returns a number that takes the same plural form as n, which is not negative.
func wholeCount(n float64) uint64 {
	// Gettext's rules have no fractions. These take a plural that is neither a dual nor, in
	// Slavic languages, the form for 5: that of 22.
	const likeFractions, huge = 22, 1e15
	switch {
	case n != math.Floor(n):
		return likeFractions
	case n > huge:
		return huge
	}
	return uint64(n)
}

// Fill replaces each {name} that lookup knows. All else stays as it is, and values are not searched for names.
func Fill(text string, lookup func(name string) (string, bool)) string {
	var filled strings.Builder
	copied, open := 0, -1
	for i := range len(text) {
		switch {
		case text[i] == '{':
			open = i
		case text[i] == '}' && open >= 0:
			if value, ok := lookup(text[open+1 : i]); ok {
				filled.WriteString(text[copied:open])
				filled.WriteString(value)
				copied = i + 1
			}
			open = -1
		}
	}
	if copied == 0 {
		return text
	}
	return filled.String() + text[copied:]
}
