package scripts_test

import (
	"strings"
	"testing"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/walkthrough"
)

const french = `
-- lang/fr.po --
msgid "Work"
msgstr "Travailler"

msgid "Work for {n}"
msgstr "Travailler pour {n}"

msgid "Stop"
msgstr "Arrêter"

msgid "ember"
msgstr "tison"
`

func mill(handler string) *bundle.Files {
	return filesOf(`state { coins = 0 } room "a" { map = "@m", thing "mill" { at = "m", use = function() ` + handler + ` end } }` + french)
}

func TestAnAnswerMeansTheSameInEveryLanguage(t *testing.T) {
	const earn = `== 1 do state.coins = state.coins + 1 end`
	for _, c := range []struct {
		handler string
		answers []string
		// shown is part of the prompt in French, and last the answer that then makes three coins.
		shown, last string
	}{
		{`while choose { tr "Work", "Stop" } ` + earn, []string{"1", "1"}, "Travailler", "1"},
		{`while choose { tr("Work for {n}", { n = state.coins }), "Stop" } ` + earn, []string{"1", "1"}, "Travailler pour 2", "1"},
		{`while choose { tr "Work" .. "!", tr "Stop" } ` + earn, []string{"1", "1"}, "Travailler!", "1"},
		{`while ask "?" == tr "ember" do state.coins = state.coins + 1 end`, []string{"ember", "ember"}, "?", "tison"},
		{`if wordle.play { answer = tr "ember" } then state.coins = 3 end`, []string{"flame"}, "FLAME BBBYY", "ember"},
	} {
		files := mill(c.handler)
		switched := play(t, files)
		switched.do(append([]string{"use mill"}, c.answers...)...)
		loaded := play(t, files)
		loaded.do("/lang fr")
		for p, command := range map[player]string{loaded: "/restore " + switched.moment(), switched: "/lang fr"} {
			p.do(command)
			said := p.do("/restore " + p.moment())
			if !strings.Contains(said, c.shown) || strings.Contains(said, "a little way back") {
				t.Errorf("%s: %s", c.handler, said)
			}
			p.do(c.last, "/lang")
			p.holds("state.coins == 3")

			again := play(t, files)
			text := must(walkthrough.Format("", p.Story.Journal(), p.Options().Language, false))
			if err := must(walkthrough.Parse("journal", []byte(text))).Run(again); err != nil {
				t.Fatalf("%s\n%s", diag.Detail(err), text)
			}
			again.holds("state.coins == 3")
		}
	}
}

func TestASaveThatHoldsATranslatedAnswerOpensInAnyLanguage(t *testing.T) {
	const moment = `{"version":1,"world":{"clock":0,"seed":"1","rolls":0,"variables":{},"places":{"hero":{"room":"a","x":1,"y":1}}},` +
		`"action":["verb","use","a.mill"],"answers":[{"text":"Travailler"},{"text":"Travailler"}],"asking":true}`
	for _, language := range []string{"/lang", "/lang fr"} {
		p := play(t, mill(`while choose { tr "Work", "Stop" } == 1 do state.coins = state.coins + 1 end`))
		p.do(language, "/restore "+moment)
		p.holds("state.coins == 2")
	}
}

func TestThePlayerIsToldOfAReplayThatStopsShort(t *testing.T) {
	before := play(t, mill(`choose { "Work" } state.coins = 1 choose { "Stop" }`))
	before.do("use mill", "1")
	for handler, short := range map[string]bool{
		`choose { "Toil" } choose { "Stop" }`: true,
		`say "Closed."`:                       true,
		``:                                    true,
		`choose { "Rest", "Work" } choose { "Leave" }`: false,
	} {
		if said := play(t, mill(handler)).do("/restore " + before.moment()); strings.Contains(said, "a little way back") != short {
			t.Errorf("%s: %s", handler, said)
		}
	}
}
