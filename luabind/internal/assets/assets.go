// Package assets makes what a game declares to be seen and heard: sprites, tiles, maps, sounds,
// fonts and catalogues.
package assets

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/terrain"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// The sizes of a tile, in pixels. The built-in art is drawn for the default.
const (
	DefaultTileSize = 16
	LargestTile     = 256
)

// A Store holds the assets of one version of a game.
type Store struct {
	*host.Host
	// Options may be set until the game's scripts run.
	Options Options
	// Catalog is that of the present language; nil leaves every text as it is.
	Catalog *locale.Catalog
	// Markup says whether texts have tags.
	Markup bool
	// Tell, if set, shows the player that a file is damaged. That is printed in any case.
	Tell func(text string)

	palette map[rune]color.NRGBA
	// A game's declarations replace the built-in ones of the same name.
	sprites, tiles, sounds map[string]host.Record
	drawn                  map[string]scene.Sprite
	// soundFiles has the file of each of the game's own sounds, declared or not.
	soundFiles map[string]*bundle.File
	pictures   map[*bundle.File]*Picture
	// fonts are by language, and under "" for all. languageFonts are those in use.
	fonts         map[string][]*scene.Font
	languageFonts []*scene.Font
	icon          scene.Cel
	// pixels counts the game's pictures, and counted names the files among them.
	pixels  int
	counted map[string]bool
	// measured counts the pixels of the files that were checked by their size alone.
	measured int
	// roomPictures has each room's image layers, background and foreground, and shown is the backdrop last drawn.
	roomPictures map[string][]world.Derived[*Picture]
	shown        *painted
	// hiddenLayers are the files of the image layers that are never drawn.
	hiddenLayers map[*bundle.File]bool
	ahead        *prefetcher
	// verifiedEdits counts the bytes of edited files that loading has read.
	verifiedEdits int64
	told          map[string]bool
	warnings      diag.List
	// voices has the file of each recording in voicesLanguage, by id.
	voices         map[string]string
	voicesLanguage string
	// sourceLanguage is the code of the language that the game is written in, and language that in use.
	sourceLanguage, language string
}

// Options are the optional parts of a Store.
type Options struct {
	// Eager makes the built-in art at once too, as it is being edited.
	Eager bool
	// Checked leaves the files of sprites and catalogues unread until they are used.
	Checked bool
	// Showing does the same with the pixels of sprites, and with large catalogues that have not just been edited.
	Showing bool
	// CheckFont, if not nil, says why a font cannot be used.
	CheckFont func(*scene.Font) error
	// Sounds, if not nil, is asked for sounds in place of reading them.
	Sounds play.SoundFetcher
}

// New gives a game's scripts the calls that declare assets.
func New(h *host.Host) *Store {
	s := &Store{
		Host:    h,
		sprites: map[string]host.Record{}, tiles: map[string]host.Record{}, sounds: map[string]host.Record{},
		drawn: map[string]scene.Sprite{}, soundFiles: map[string]*bundle.File{}, pictures: map[*bundle.File]*Picture{}, told: map[string]bool{},
		hiddenLayers: map[*bundle.File]bool{},
		ahead:        &prefetcher{},
		roomPictures: map[string][]world.Derived[*Picture]{},
		palette:      map[rune]color.NRGBA{}, counted: map[string]bool{},
	}
	bind.Functions{
		"sprite": s.assetDeclaration("sprite", s.sprites),
		"tile":   s.assetDeclaration("tile", s.tiles),
		"sound":  s.assetDeclaration("sound", s.sounds),
	}.AddTo(s.VM, s.API)
	return s
}

func (s *Store) assetDeclaration(kind string, into map[string]host.Record) lua.LGFunction {
	return func(L *lua.LState) int {
		s.MustLoad(L, kind)
		id := sandbox.String(L, 1, kind)
		file, line := sandbox.Where(L)
		r := s.assetRecord(kind, id, file, line)
		if earlier, found := into[id]; found && s.isOwn(earlier) {
			s.Note(s.Mistake(r, "", "duplicate id; the first is at %s:%d", earlier.Text("file"), earlier.Line()).WithCode(diag.CodeDuplicate))
		}
		into[id] = r
		return bind.Push(L, L.NewFunction(func(L *lua.LState) int {
			s.MustLoad(L, kind)
			if L.Get(1).Type() != lua.LTTable {
				sandbox.Table(L, 1, fmt.Sprintf("%s %q", kind, id)) // says what is wrong
			}
			r.RawSetString("spec", L.Get(1))
			return bind.Push(L, lua.LString(id))
		}))
	}
}

func (s *Store) assetRecord(kind, id, file string, line int) host.Record {
	return s.NewRecord(kind, id, s.VM.State().CreateTable(0, 1), file, line) // With no size, a first field would make room for 32.
}

// isOwn tells a game's declaration from a built-in one.
func (s *Store) isOwn(r host.Record) bool { return !host.IsLibrary(r.Text("file")) }

// LoadArt runs the scripts that declare the built-in art.
func (s *Store) LoadArt() {
	for _, name := range slices.Sorted(maps.Keys(s.Library)) {
		if !strings.HasPrefix(name, "art/") {
			continue
		}
		value, err := s.Run(host.BuiltIn+name, s.Library[name], s.LibraryGlobals)
		s.Note(err)
		if name == "art/palette.lua" {
			s.Note(addColors(s.palette, value))
		}
	}
}

// Make makes the game's own assets now, so that their mistakes stop a reload, except for those that
// would make a large game slow to start. The built-in ones are made when first used, unless they
// are being edited.
func (s *Store) Make(game host.Record) {
	s.findLooseSprites()
	s.findLooseSounds()
	due := func(r host.Record) bool { return s.isOwn(r) || s.Options.Eager }
	for _, id := range slices.Sorted(maps.Keys(s.sprites)) {
		if r := s.sprites[id]; due(r) {
			s.Note(s.makeOrDefer(id, r))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.tiles)) {
		if r := s.tiles[id]; due(r) {
			s.Note(s.checkTile(r))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.sounds)) {
		s.Note(s.declareSound(id, s.sounds[id]))
	}
	s.readFonts(game)
	s.Note(s.readIcon(game))
	s.readLanguages(game)
}

// checkFields is CheckFields for the kind of table that the schema names. A list may have no gap.
func (s *Store) checkFields(r host.Record, path string, spec *lua.LTable, kind string, list bool) error {
	entries := 0
	for key := range bind.Fields(spec) {
		if list && key.Type() == lua.LTNumber {
			if entries++; key != lua.LNumber(entries) {
				return s.Mistake(r, strings.TrimSuffix(path, "."), "entry %d of the list is nil", entries)
			}
		}
	}
	return s.CheckFields(r, path, spec, s.FieldsOf(kind), list)
}

func (s *Store) checkTile(r host.Record) error {
	if err := s.checkFields(r, "", r.Spec(), "tile", false); err != nil {
		return err
	}
	if name, given := r.Field("sprite").(lua.LString); given && !s.HasSprite(string(name)) {
		return s.Blame(r, "sprite", s.NoSprite(string(name)))
	}
	if _, wrong := s.SoundList(r.Field("footsteps")); wrong != nil {
		return s.Blame(r, "footsteps", wrong.Within("footsteps"))
	}
	return nil
}

// PaletteColor returns the built-in colour that a character stands for.
func (s *Store) PaletteColor(r rune) (color.NRGBA, bool) {
	c, known := s.palette[r]
	return c, known
}

func (s *Store) tile(name string) (terrain.Tile, bool) {
	r, declared := s.tiles[name]
	if !declared {
		return terrain.Tile{}, false
	}
	t := terrain.Tile{Sprite: s.Sprite(cmp.Or(lua.LVAsString(r.Field("sprite")), name)), Solid: lua.LVAsBool(r.Field("solid"))}
	t.Opaque = lua.LVAsBool(r.Field("opaque")) || t.Solid && r.Field("opaque") == lua.LNil
	return t, true
}
