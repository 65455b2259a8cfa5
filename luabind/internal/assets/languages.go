package assets

import (
	"cmp"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/luabind/internal/host"
)

const (
	languageFolder = "lang"
	// largeCatalog is the size from which one is not worth keeping a window waiting for.
	largeCatalog = 64 << 10
)

// CatalogFile returns the name of the catalogue for a language.
func CatalogFile(code string) string { return languageFolder + "/" + code + ".po" }

// readLanguages checks the catalogues, so that a broken one shows before a player picks it.
func (s *Store) readLanguages(game host.Record) {
	s.sourceLanguage = cmp.Or(lua.LVAsString(game.Field("language")), "en")
	if err := locale.CheckCode(s.sourceLanguage); err != nil {
		s.Note(s.Mistake(game, "language", "language: %v", err))
	}
	for _, code := range s.CatalogCodes() {
		file, _ := s.Files.File(CatalogFile(code)) // It is listed.
		waits := s.Options.Checked || s.Options.Showing && file.Size() > largeCatalog && !s.Files.Edited(file)
		if !waits && s.hasCatalog(code) {
			_, err := locale.Load(s.Files.Read, CatalogFile(code))
			s.Note(err)
		}
	}
	if len(s.Problems) == 0 {
		s.Note(s.SetLanguage(""))
	}
}

// hasCatalog passes over an empty file, which is waiting for `tallow translate`.
func (s *Store) hasCatalog(code string) bool {
	if !s.Files.Has(CatalogFile(code)) {
		return false
	}
	data, err := s.Files.Read(CatalogFile(code))
	return err != nil || len(data) > 0
}

// CatalogCodes returns the code of each catalogue that the game has.
func (s *Store) CatalogCodes() []string {
	var codes []string
	for _, name := range s.Files.Under(languageFolder) {
		if code, ok := strings.CutSuffix(path.Base(name), ".po"); ok && path.Dir(name) == languageFolder {
			codes = append(codes, code)
		}
	}
	return codes
}

// Languages returns the codes of the game's translations. Its own language, "", is not among them.
func (s *Store) Languages() []string {
	return slices.DeleteFunc(s.CatalogCodes(), func(code string) bool { return code == s.sourceLanguage })
}

// Language returns the one of Languages that is in use, or "" for the game's own.
func (s *Store) Language() string {
	if s.language == s.sourceLanguage {
		return ""
	}
	return s.language
}

// LanguageName returns what a language calls itself; "" is the game's own.
func (s *Store) LanguageName(code string) string { return locale.Name(cmp.Or(code, s.sourceLanguage)) }

// SetLanguage picks the catalogue that best fits code for all later text. "" is the game's own
// language, which needs a catalogue only to translate or reword the library's texts.
func (s *Store) SetLanguage(code string) error {
	codes := append(s.Languages(), s.sourceLanguage)
	found := locale.Match(cmp.Or(code, s.sourceLanguage), codes)
	if found == "" {
		return diag.At("", 0, "the game has no language %q", code).WithHint("it has " + strings.Join(codes, ", "))
	}
	if found == s.sourceLanguage && !s.hasCatalog(found) {
		s.Catalog, s.language, s.languageFonts = nil, found, s.FontsFor(found)
		return nil
	}
	catalog, err := locale.Load(s.Files.Read, CatalogFile(found))
	if err == nil {
		s.Catalog, s.language, s.languageFonts = catalog, found, s.FontsFor(found)
	}
	return err
}

// Translate returns a text in the present language.
func (s *Store) Translate(text string) string { return s.TranslateWords(lua.LString(text)) }

// TranslateWords is Translate for what host.Words takes.
func (s *Store) TranslateWords(v lua.LValue) string {
	text, context, _ := host.Words(v)
	return s.Rendered(s.Catalog.Text(context, cmp.Or(text, lua.LVAsString(v))), nil).Text
}

// LanguageCode returns the code of the language in play, even if that is the game's own.
func (s *Store) LanguageCode() string { return cmp.Or(s.language, s.sourceLanguage) }
