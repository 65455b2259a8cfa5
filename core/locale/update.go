package locale

import (
	"cmp"
	"slices"
	"strings"

	"tallow/core/diag"
	"tallow/core/locale/internal/plural"
	"tallow/core/locale/internal/po"
)

// A Message is one use of a text in a game.
type Message struct {
	// Context and Plural are usually "".
	Context, ID, Plural string
	// Places are "file:line". Notes tell the translator such things as who speaks.
	Places, Notes []string
	// Speakers are the ids of those who may say it here.
	Speakers []string
}

// A Summary counts the entries of an updated catalogue.
type Summary struct {
	// Every text of the game is in one of these three.
	Translated, Fuzzy, Untranslated int
	// Obsolete entries keep work on texts that the game no longer has.
	Obsolete int
	// GuessedPlurals says that the language is unknown, and was given the plural rule of English.
	GuessedPlurals bool
}

// Update returns the catalogue for a language with exactly the given messages, in their order;
// messages with the same context and ID are one entry. Existing is the file so far, if any, and
// name is its name, for errors.
//
// No translation or translator's comment is lost. That of a text which changed a little moves to
// the new text and is marked fuzzy; that of a text which is gone stays as an obsolete entry.
func Update(existing []byte, name, code string, messages []Message) ([]byte, Summary, error) {
	var summary Summary
	if err := CheckCode(code); err != nil {
		return nil, summary, err
	}
	file, err := po.Parse(name, existing)
	if err != nil {
		return nil, summary, err
	}
	entries, err := entriesFor(withSpeakers(messages, file.Entries))
	if err != nil {
		return nil, summary, err
	}
	header := cmp.Or(file.Header(), &po.Entry{Forms: []string{""}})
	summary.GuessedPlurals = completeHeader(header, code)
	rule, err := pluralRule(name, header)
	if err != nil {
		return nil, summary, err
	}
	obsolete := carryOver(file.Entries, entries)
	for _, e := range entries {
		if code == Pseudo && (e.Fuzzy || !e.Started()) && !slices.Contains(e.Notes, optionalNote) {
			fillWithPseudo(e)
		}
		fitForms(e, rule.Forms)
		switch {
		case !e.Started() && slices.Contains(e.Notes, optionalNote):
		case e.Fuzzy && e.Started():
			summary.Fuzzy++
		case slices.Contains(e.Forms, ""):
			summary.Untranslated++
		default:
			summary.Translated++
		}
	}
	summary.Obsolete = len(obsolete)
	file.Entries = slices.Concat([]*po.Entry{header}, entries, obsolete)
	return file.Bytes(), summary, nil
}

func entriesFor(messages []Message) ([]*po.Entry, error) {
	var entries []*po.Entry
	byKey := map[po.Key]*po.Entry{}
	for _, m := range messages {
		if m.ID == "" {
			continue
		}
		if !po.Storable(m.Context) || !po.Storable(m.ID) || !po.Storable(m.Plural) {
			return nil, diag.At(strings.Join(m.Places[:min(1, len(m.Places))], ""), 0,
				"%.60q cannot be translated: it has bytes that are not text", m.ID)
		}
		e := byKey[key(m.Context, m.ID)]
		if e == nil {
			e = &po.Entry{Source: po.Source{Key: key(m.Context, m.ID)}}
			byKey[e.Key], entries = e, append(entries, e)
		}
		e.Plural = cmp.Or(e.Plural, m.Plural)
		e.Notes = append(e.Notes, m.Notes...)
		for _, place := range m.Places {
			e.Places = append(e.Places, reference(place))
		}
	}
	for _, e := range entries {
		e.Notes, e.Places = distinct(e.Notes), distinct(e.Places)
	}
	return entries, nil
}

// reference brackets a file name that has spaces, as gettext does.
func reference(place string) string {
	if colon := strings.LastIndexByte(place, ':'); colon > 0 && strings.Contains(place[:colon], " ") {
		return "\u2068" + place[:colon] + "\u2069" + place[colon:]
	}
	return place
}

func distinct(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		again := seen[text]
		seen[text] = true
		return again
	})
}

// completeHeader adds the fields that gettext's checks want. It reports whether it guessed the plurals.
func completeHeader(header *po.Entry, code string) (guessed bool) {
	header.Fuzzy, header.Plural, header.Forms = false, "", header.Forms[:1]
	for _, field := range []string{"Project-Id-Version", "PO-Revision-Date", "Last-Translator", "Language-Team"} {
		header.SetField(field, header.Field(field))
	}
	header.SetField("Language", cmp.Or(header.Field("Language"), code))
	header.SetField("MIME-Version", "1.0")
	header.SetField("Content-Type", "text/plain; charset=UTF-8")
	header.SetField("Content-Transfer-Encoding", "8bit")
	if pluralForms(header) != "" {
		return false
	}
	field, known := plural.For(code)
	header.SetField("Plural-Forms", field)
	return !known && code != Pseudo
}

// fitForms gives e as many forms as it needs, and the line ends that gettext's checks demand.
func fitForms(e *po.Entry, pluralForms int) {
	count := 1
	if e.Plural != "" {
		count = pluralForms
	}
	forms := make([]string, count)
	for _, spare := range e.Forms[copy(forms, e.Forms):] {
		if spare != "" {
			e.Comments = append(e.Comments, "Unused plural form: "+spare)
		}
	}
	e.Forms = forms
	for i, form := range forms {
		if form != "" {
			forms[i] = withLineEndsOf(e.ID, form)
		}
	}
	if !e.Fuzzy {
		e.Previous = po.Source{}
	}
}

func withLineEndsOf(model, text string) string {
	if !strings.HasPrefix(model, "\n") {
		text = strings.TrimLeft(text, "\n")
	}
	if !strings.HasSuffix(model, "\n") {
		text = strings.TrimRight(text, "\n")
	}
	if text == "" {
		return ""
	}
	if strings.HasPrefix(model, "\n") && !strings.HasPrefix(text, "\n") {
		text = "\n" + text
	}
	if strings.HasSuffix(model, "\n") && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}
