package diag

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Code says what kind of mistake a Diagnostic is. Programs go by it, as the wording may change.
type Code string

// The codes. docs/checking.md lists them for authors.
const (
	CodeInvalid        Code = "invalid"        // any mistake with no code below
	CodeSyntax         Code = "syntax"         // a script cannot be read
	CodeScript         Code = "script"         // a script failed as it ran
	CodeMissing        Code = "missing"        // nothing is called Subject
	CodeUnknownField   Code = "unknown-field"  // a table takes no field called Subject
	CodeWrongType      Code = "wrong-type"     // of a field or an argument
	CodeDuplicate      Code = "duplicate"      // two declarations have one name
	CodeUnattached     Code = "unattached"     // it needs a room or an actor to belong to
	CodeWrongTime      Code = "wrong-time"     // a declaration in play, or play while loading
	CodeReadOnly       Code = "read-only"      // a change in a function that may only read
	CodeUnused         Code = "unused"         // nothing reads or reaches it
	CodeMarkup         Code = "markup"         // a tag in a text is wrong
	CodeGlyph          Code = "glyph"          // no font can draw a text
	CodeUntranslatable Code = "untranslatable" // a text cannot get into a catalogue
	CodeDamagedSave    Code = "damaged-save"   // a save cannot be read
	CodeNewerSave      Code = "newer-save"     // a save is from a later release
	CodeForeignSave    Code = "foreign-save"   // a save is another game's
)

// WithCode sets the code and returns d.
func (d *Diagnostic) WithCode(code Code) *Diagnostic {
	d.Code = code
	return d
}

// Missing makes d the mistake of using a name that nothing has, and returns it.
func (d *Diagnostic) Missing(name string) *Diagnostic {
	d.Code, d.Subject = CodeMissing, name
	return d
}

// Within puts the name of a call or a declaration before the message, and returns d, which may be nil.
func (d *Diagnostic) Within(context string) *Diagnostic {
	if d != nil && context != "" {
		d.Message = context + ": " + d.Message
	}
	return d
}

// Classify gives a code to each diagnostic in err that has none.
func Classify(err error, code Code) {
	for _, d := range From(err) {
		d.Code = cmp.Or(d.Code, code)
	}
}

// Pinpoint gives a range to a diagnostic that has a Source and none yet: that of its Subject, if
// that is a word of the line, or else of all the line's text.
func (d *Diagnostic) Pinpoint() {
	text := strings.TrimSpace(d.Source)
	if d.Column > 0 || text == "" {
		return
	}
	start := indexWord(d.Source, d.Subject)
	if start >= 0 {
		text = d.Subject
	} else {
		start = strings.Index(d.Source, text)
	}
	d.Column = utf8.RuneCountInString(d.Source[:start]) + 1
	d.EndColumn = d.Column + utf8.RuneCountInString(text)
}

func indexWord(line, word string) int {
	inWord := func(r rune, _ int) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; word != ""; from++ {
		i := strings.Index(line[from:], word)
		if i < 0 {
			break
		}
		if from += i; !inWord(utf8.DecodeLastRuneInString(line[:from])) && !inWord(utf8.DecodeRuneInString(line[from+len(word):])) {
			return from
		}
	}
	return -1
}
