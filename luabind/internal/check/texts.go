package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/phrase"
	"tallow/core/voice"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// A text is one use of something that the player can read.
type text struct {
	Context, ID, Plural string
	at                  analysis.Place
	note                string
	// spoken is true for a line of speech that an action gives.
	spoken bool
	// speakers are the ids of those who may say it, even outside an action; see world.Script.
	speakers []string
	// valued is true if it is given values to fill in.
	valued bool
	// call is the call that shows it; otherwise owner and field are where it is declared.
	call  analysis.Place
	owner host.Record
	field string
}

// named returns those of the speakers who are characters of the game.
func (t text) named() []string {
	return slices.DeleteFunc(slices.Clone(t.speakers), func(id string) bool { return id == "" || id == voice.Anyone })
}

// translations returns the forms in which a catalogue may show t.
func (t text) translations(catalog *locale.Catalog) []string {
	forms := t.saidIn(catalog, "")
	for _, speaker := range t.named() {
		forms = append(forms, t.saidIn(catalog, speaker)...)
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

// saidIn is translations for one speaker.
func (t text) saidIn(catalog *locale.Catalog, speaker string) []string {
	context := cmp.Or(t.Context, catalog.ContextFor(speaker, t.ID))
	if t.Plural == "" {
		return []string{catalog.Text(context, t.ID)}
	}
	var forms []string
	for _, n := range []float64{0, 1, 2, 3, 5, 11, 100} { // enough to reach each form of any language
		forms = append(forms, catalog.Plural(context, t.ID, t.Plural, n))
	}
	return forms
}

// Texts returns each use of each text that a player can see: the game's own in the order of its
// files, then the library's. The warnings are of texts that cannot be translated.
func (g *Checker) Texts() (messages []locale.Message, warnings diag.List) {
	s := g.inspect(false)
	for _, t := range slices.Concat(sortedTexts(s.texts), g.libraryTexts()) {
		message := locale.Message{Context: t.Context, ID: t.ID, Plural: t.Plural, Notes: []string{t.note}, Speakers: t.named()}
		if !host.IsLibrary(t.at.File) {
			message.Places = []string{fmt.Sprintf("%s:%d", t.at.File, t.at.Line)}
		}
		messages = append(messages, message)
	}
	return messages, s.untranslatableTexts()
}

func comparePlaces(a, b analysis.Place) int {
	rank := func(p analysis.Place) string { return strings.TrimPrefix(p.File, host.EntryFile) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Line, b.Line))
}

func sortedTexts(texts []text) []text {
	slices.SortStableFunc(texts, func(a, b text) int { return comparePlaces(a.at, b.at) })
	return texts
}

// libraryTexts returns what the library marks or translates, and what Go code shows.
func (g *Checker) libraryTexts() []text {
	var chunks []*sandbox.Chunk
	for _, name := range slices.Sorted(maps.Keys(g.Library)) {
		if chunk := cmp.Or(g.Scripts[name].Chunk, g.Library[name].Chunk); chunk != nil && strings.HasPrefix(name, host.LibraryFolder) {
			chunks = append(chunks, chunk)
		}
	}
	s := g.newInspection(g.LibraryGlobals, chunks)
	for _, chunk := range chunks {
		s.code.File(chunk)
	}
	for i := range s.texts {
		s.texts[i].note = "From the engine."
	}
	texts := sortedTexts(s.texts)
	for _, id := range phrase.All() {
		texts = append(texts, text{ID: id, note: "From the engine."})
	}
	return texts
}

// collect notes each text that v may be: a string, or { one, many, context = }.
func (s *inspection) collect(v analysis.Value, near analysis.Place, t text) {
	if v.Joined {
		s.cannotTranslate(near, "a text joined with .. cannot be translated", writeItWhole)
	}
	if s.owner.Exists() {
		t.note += fmt.Sprintf(" (%v, %s)", s.owner, s.field)
		t.owner, t.field = s.owner, s.field
	}
	t.note += "."
	for _, o := range v.Options {
		t.Context, t.Plural = "", ""
		if _, plain := o.Text(); !plain {
			if o.Item(3).Only() != nil && o.Item(3).Only() != lua.LNil || len(o.Item(1).Options) != 1 {
				continue
			}
			t.Context, t.Plural = onlyText(o.Field("context")), onlyText(o.Item(2))
			o = o.Item(1).Options[0]
		}
		if t.ID, _ = o.Text(); strings.TrimSpace(t.ID) != "" {
			t.at = s.written(o, near)
			s.texts = append(s.texts, t)
		}
	}
}

func onlyText(v analysis.Value) string {
	text, _ := v.Only().(lua.LString)
	return string(text)
}

func (s *inspection) saidBy(speaker host.Record) text {
	t := text{note: "Said by a character", spoken: true, speakers: []string{voice.Anyone}}
	if !speaker.Exists() {
		return t
	}
	switch name, _, _ := host.Words(speaker.Field("name")); {
	case speaker == s.hero() && s.ensemble(): // this may be `hero`, who is any of them
		t.note, t.speakers = "Said by the hero", nil
		for _, b := range s.Stage.Cast() {
			t.speakers = append(t.speakers, b.ID)
		}
		return t
	case name != "":
		t.note = "Said by " + name
	case speaker == s.hero():
		t.note = "Said by the hero"
	default:
		t.note = "Said by " + speaker.Text("id")
	}
	t.speakers = []string{speaker.Text("key")}
	return t
}

func (s *inspection) hero() host.Record { return host.AsRecord(s.Registered("hero")) }

// textIn describes a text of that shape. self is the object whose field or method it is, if known.
func (s *inspection) textIn(shape host.Shape, self host.Record) (t text) {
	switch shape.Text("speaker") {
	case "hero":
		t = s.saidBy(s.hero())
	case "self":
		t = s.saidBy(self)
	case "narrator":
		t = text{spoken: true, speakers: []string{""}}
	}
	t.note, t.spoken = cmp.Or(shape.Text("note"), t.note), t.spoken && !shape.Bool("idle")
	return t
}

func (t text) calledAt(call analysis.Place) text {
	t.call = call
	return t
}

func (s *inspection) readArgumentTexts(call string, at analysis.Place, a argument, self host.Record, values analysis.Value) {
	t := s.textIn(a.shape, self)
	if t.valued = values.Only() != lua.LNil; len(t.speakers) == 1 && !strings.Contains(onlyText(a.value), "{mood}") {
		s.checkMood(at, s.Stage.Body(t.speakers[0]), values)
	}
	if call != "vary" {
		t = t.calledAt(at)
	} else if !s.owner.Exists() {
		return // one made at load is read as a field's value, or where it is called
	}
	s.mustBeKnown(spread(a.shape, a.value), at)
	s.collect(spread(a.shape, a.value), at, t)
}

func (s *inspection) isVary(v lua.LValue) bool {
	table, ok := v.(*lua.LTable)
	return ok && table.Metatable == s.library("vary")
}

// readImpliedName notes an id that is shown for want of a name.
func (s *inspection) readImpliedName(r host.Record) {
	shape := s.schemaOf(r).Shape("name")
	if shape.Exists() && shape.Bool("implied") && r.Field("name") == lua.LNil && r.Field(shape.Text("implied")) == lua.LNil {
		id := analysis.Option{Lua: r.RawGetString("id"), At: placeOf(r)}
		s.collect(analysis.Value{Options: []analysis.Option{id}}, placeOf(r), s.textIn(shape, r))
	}
}
