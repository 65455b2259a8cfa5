package luabind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/session"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/sandbox"
)

// A text is one use of something that the player can read.
type text struct {
	Context, ID, Plural string
	at                  analysis.Place
	note                string
	// spoken is true for a line of speech that an action gives.
	spoken bool
	// call is the call that shows it; otherwise owner and field are where it is declared.
	call  analysis.Place
	owner record
	field string
}

// translations returns the forms in which a catalogue may show t.
func (t text) translations(catalog *locale.Catalog) []string {
	if t.Plural == "" {
		return []string{catalog.Text(t.Context, t.ID)}
	}
	var forms []string
	for _, n := range []float64{0, 1, 2, 3, 5, 11, 100} { // enough to reach each form of any language
		forms = append(forms, catalog.Plural(t.Context, t.ID, t.Plural, n))
	}
	return forms
}

// Texts returns each use of each text that a player can see: the game's own in the order of its
// files, then the library's. The warnings are of texts joined with "..", which cannot be translated.
func (g *Game) Texts() (messages []locale.Message, warnings diag.List) {
	s := g.survey(false)
	for _, t := range slices.Concat(sortedTexts(s.texts), g.libraryTexts()) {
		message := locale.Message{Context: t.Context, ID: t.ID, Plural: t.Plural, Notes: []string{t.note}}
		if !g.isLibrary(t.at.File) {
			message.Places = []string{fmt.Sprintf("%s:%d", t.at.File, t.at.Line)}
		}
		messages = append(messages, message)
	}
	slices.SortFunc(s.joined, comparePlaces)
	for _, at := range slices.Compact(s.joined) {
		d := warning(at.File, at.Line, `write it whole, with its values after it: say("{n} coins", { n = n })`,
			"a text joined with .. cannot be translated")
		d.Source = g.vm.SourceLine(at.File, at.Line)
		warnings = append(warnings, d)
	}
	return messages, warnings
}

func comparePlaces(a, b analysis.Place) int {
	rank := func(p analysis.Place) string { return strings.TrimPrefix(p.File, entryFile) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Line, b.Line))
}

func sortedTexts(texts []text) []text {
	slices.SortStableFunc(texts, func(a, b text) int { return comparePlaces(a.at, b.at) })
	return texts
}

// libraryTexts returns what the library marks or translates, and what Go code shows.
func (g *Game) libraryTexts() []text {
	var chunks []*sandbox.Chunk
	for _, name := range sortedKeys(g.library) {
		if chunk := cmp.Or(g.scripts[name].chunk, g.library[name].chunk); chunk != nil && strings.HasPrefix(name, libraryFolder) {
			chunks = append(chunks, chunk)
		}
	}
	s := g.newSurvey(g.libraryGlobals, chunks)
	for _, chunk := range chunks {
		s.code.File(chunk)
	}
	for i := range s.texts {
		s.texts[i].note = "From the engine."
	}
	texts := sortedTexts(s.texts)
	for _, id := range []string{session.FaultApology, session.FaultRequest} {
		texts = append(texts, text{ID: id, note: "From the engine."})
	}
	return texts
}

// collect notes each text that v may be: a string, or { one, many, context = }.
func (s *survey) collect(v analysis.Value, near analysis.Place, t text) {
	if v.Joined {
		s.joined = append(s.joined, near)
	}
	if s.owner.exists() {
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

func (s *survey) saidBy(speaker record) text {
	switch {
	case !speaker.exists():
		return text{note: "Said by a character", spoken: true}
	case speaker.field("name").Type() == lua.LTString:
		return text{note: "Said by " + speaker.field("name").String(), spoken: true}
	case speaker.text("key") == "hero":
		return text{note: "Said by the hero", spoken: true}
	}
	return text{note: "Said by " + speaker.text("id"), spoken: true}
}

func (s *survey) hero() record { return asRecord(s.registered("hero")) }

func (s *survey) readCallTexts(name string, call analysis.Call) {
	t, shown := text{}, call.Arg(1)
	switch name {
	case "say", "remark":
		t = s.saidBy(s.hero())
	case ":say", ":remark":
		t, shown = s.saidBy(asRecord(call.Arg(1).Only())), call.Arg(2)
	case "card":
		t = text{note: "A narrator's card", spoken: true}
	case "choose":
		t.note, shown = "An option in a menu", shown.Items()
	case "ask":
		t.note = "A question to the player"
	case "tr", "mark":
		t.note = "Shown on screen"
	case "vary":
		if s.owner.exists() { // one made at load is read as a field's value, or where it is called
			s.collect(shown.Items(), call.Place, s.saidBy(s.hero()))
		}
		return
	default:
		if !s.isVary(call.Callee) {
			return
		}
		t, shown = s.saidBy(s.hero()), analysis.Known(call.Callee).Items()
	}
	t.call = call.Place
	s.collect(shown, call.Place, t)
}

func (s *survey) isVary(v lua.LValue) bool {
	table, ok := v.(*lua.LTable)
	return ok && table.Metatable == s.vm.Field(s.loaded[libraryFolder+"schema.lua"], lua.LString("vary"))
}

// readImpliedName notes an id that is shown for want of a name.
func (s *survey) readImpliedName(r record) {
	kind := r.text("kind")
	shown := slices.Contains([]string{"room", "thing", "item", "actor", "exit", "verb"}, kind) || kind == "topic" && r.field("ask") == lua.LNil
	if shown && r.field("name") == lua.LNil && r != s.hero() {
		id := analysis.Option{Lua: r.RawGetString("id"), At: r.place()}
		s.collect(analysis.Value{Options: []analysis.Option{id}}, r.place(), text{note: "A name"})
	}
}

// readTexts notes the texts in the value of one of r's fields.
func (s *survey) readTexts(r record, field string, v analysis.Value) {
	var t text
	switch {
	case field == "name":
		t.note = "A name"
	case field == "title":
		t.note = "The game's title"
	case field == "ask":
		t = s.saidBy(s.hero())
	case field == "remarks":
		t, v = text{note: s.saidBy(r).note}, v.Items()
	case field == "outcomes":
		t.note, v = "An option in a menu", v.Items()
	case field == "endings" || field == "hints":
		s.readNested(v.Only(), text{note: "One of the game's " + field}, 0)
		return
	case !s.isAction(field):
		return
	case field == "reply" && r.text("kind") == "topic":
		t = s.saidBy(actorOf(r))
	default:
		t = s.saidBy(s.hero())
	}
	if s.isVary(v.Only()) {
		v = v.Items()
	}
	s.collect(v, r.place(), t)
}

func (s *survey) readNested(v lua.LValue, t text, depth int) {
	if v.Type() == lua.LTString {
		s.collect(analysis.Known(v), s.owner.place(), t)
	}
	for _, inner := range fieldsOf(v) {
		if depth < 2 {
			s.readNested(inner, t, depth+1)
		}
	}
}

func (s *survey) readAssets() {
	for _, id := range sortedKeys(s.sounds) {
		if r := s.sounds[id]; !s.isLibrary(r.text("file")) {
			s.collect(analysis.Known(r.field("caption")), r.place(), text{note: fmt.Sprintf("The caption of sound %q", id)})
		}
	}
}
