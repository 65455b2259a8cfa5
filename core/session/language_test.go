package session_test

import (
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/session"
)

func TestTheSystemsLanguageServesUntilThePlayerChooses(t *testing.T) {
	shelf, files := newMemory(), must(bundle.FromFS(fstest.MapFS{
		"game.lua":   {Data: []byte(twoRooms)},
		"lang/de.po": {Data: []byte(`msgid "Ding." msgstr "Bim."`)},
		"lang/fr.po": {Data: []byte(`msgid "Ding." msgstr "Drelin."`)},
	}))
	for _, c := range []struct {
		preferred  []string
		want, then string
	}{
		{[]string{"ja", "de_AT.UTF-8", "fr"}, "Bim.", "/saves"},
		{[]string{"en_US", "de"}, "Ding.", "/saves"},
		{[]string{"ja"}, "Ding.", "/saves"},
		{[]string{"de"}, "Bim.", "/lang"},
		{[]string{"de"}, "Ding.", "/lang fr"},
		{[]string{"de"}, "Drelin.", "/saves"},
	} {
		s := open(t, twoRooms, shelf, func(config *session.Config) { config.Files, config.Preferred = files, c.preferred })
		if got := s.Game().Translate("Ding."); got != c.want {
			t.Errorf("with %q the bell said %s, want %s", c.preferred, got, c.want)
		}
		s.play(c.then)
		s.Close()
	}
}
