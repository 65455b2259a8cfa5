package assets

import (
	"cmp"
	"image"
	"maps"
	"path"
	"runtime"
	"slices"
	"sync"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

const (
	// maxGamePixels limits a game's sprites and Tiled images together, which stay in memory once they
	// are made. A pixel takes four bytes.
	maxGamePixels = 256 << 20
	// eagerPixels is how much of them is made while loading. The other sprites wait until they are shown.
	eagerPixels = 256 << 10
)

// tooManyPixels is the same wherever the limit is met, so that it is told once.
func tooManyPixels() *diag.Diagnostic {
	return diag.At(host.EntryFile, 0, "the game's sprites and Tiled images come to more than the limit of %d pixels", maxGamePixels).
		WithHint("backgrounds, foregrounds and most image layers do not count towards it")
}

func (s *Store) spendPixels(n int) error {
	if s.pixels += n; s.pixels > maxGamePixels {
		return tooManyPixels()
	}
	return nil
}

// readAsset reads a file for a decoder, and refuses a picture that there is no more room for.
func (s *Store) readAsset(name string) ([]byte, error) {
	data, err := s.Files.Read(name)
	if err == nil && !s.counted[name] {
		if err = s.spendPixels(picture.Pixels(data)); err != nil {
			return nil, err
		}
		s.counted[name] = true
	}
	return data, err
}

// fileMistake reports a file that the game does not have at the field that names it.
// A fault inside a file stays there.
func (s *Store) fileMistake(r host.Record, field, name string, err error) error {
	if err != nil && s.pixels > maxGamePixels {
		return tooManyPixels()
	}
	if err == nil || s.Files.Has(name) {
		return err
	}
	d := diag.From(err)[0]
	return s.Mistake(r, field, "cannot read %q: %s", name, d.Message).WithHint(d.Hint)
}

// A fileVersion is one reading of a file: an unchanged file keeps the address of its bytes.
type fileVersion struct {
	name  string
	first weak.Pointer[byte]
}

// A keeper gives every version of a game the same value for an unchanged file, while any holds it.
// Front ends know fonts by address.
type keeper[T any] struct{ values sync.Map }

func (k *keeper[T]) get(name string, data []byte, check func() (*T, error)) (*T, error) {
	key := fileVersion{name: name}
	if len(data) > 0 {
		key.first = weak.Make(&data[0])
	}
	found, _ := k.values.Load(key)
	if kept, ok := found.(weak.Pointer[T]); ok {
		if value := kept.Value(); value != nil {
			return value, nil
		}
	}
	value, err := check()
	if err != nil {
		return nil, err
	}
	kept := weak.Make(value)
	k.values.Store(key, kept)
	runtime.AddCleanup(value, func(key fileVersion) { k.values.CompareAndDelete(key, kept) }, key)
	return value, nil
}

var keptFonts keeper[scene.Font]

func (s *Store) readFonts(game host.Record) {
	s.fonts = map[string][]*scene.Font{}
	add := func(code string, value lua.LValue) {
		name, ok := value.(lua.LString)
		if !ok || code != "" && locale.CheckCode(code) != nil {
			s.Note(s.Mistake(game, "fonts", "fonts must be a list of files").
				WithHint(`write fonts = { "fonts/story.ttf" }, and for one language ja = "fonts/kana.ttf"`))
			return
		}
		font, err := s.readFont(string(name))
		if s.Note(s.fileMistake(game, "fonts", string(name), err)); err == nil {
			s.fonts[code] = append(s.fonts[code], font)
		}
	}
	for key, value := range bind.Fields(game.Field("fonts")) {
		switch {
		case key.Type() == lua.LTNumber:
			add("", value)
		case value.Type() != lua.LTTable:
			add(key.String(), value)
		default:
			for _, name := range bind.Fields(value) {
				add(key.String(), name)
			}
		}
	}
}

func (s *Store) readFont(name string) (*scene.Font, error) {
	data, err := s.Files.Read(name)
	if err != nil {
		return nil, err
	}
	font := &scene.Font{Name: name, Data: data}
	if s.Options.CheckFont == nil {
		return font, nil
	}
	return keptFonts.get(name, data, func() (*scene.Font, error) { return font, s.Options.CheckFont(font) })
}

// Fonts returns the game's own fonts for the present language, in the order in which they are tried.
func (s *Store) Fonts() []*scene.Font { return s.languageFonts }

// FontsFor is Fonts for any language; "" is the game's own.
func (s *Store) FontsFor(code string) []*scene.Font {
	if own := locale.Match(cmp.Or(code, s.sourceLanguage), slices.Sorted(maps.Keys(s.fonts))); own != "" {
		return slices.Concat(s.fonts[own], s.fonts[""])
	}
	return s.fonts[""]
}

func (s *Store) readIcon(game host.Record) error {
	name, given := game.Field("icon").(lua.LString)
	sprite := s.Sprite(string(name))
	switch {
	case !given:
		return nil
	case s.HasSprite(string(name)):
	case path.Ext(string(name)) == "":
		return s.Blame(game, "icon", s.NoSprite(string(name)).Within("icon"))
	default:
		var err error
		if sprite, err = picture.Load(s.readAsset, string(name)); err != nil {
			return s.fileMistake(game, "icon", string(name), err)
		}
	}
	if sprite != nil {
		s.icon = sprite[""][0]
	}
	return nil
}

// Icon returns the game's icon, by default its hero. It may be of any size and shape.
func (s *Store) Icon() image.Image {
	cel := s.icon
	if cel.Image == nil {
		sprite := s.Sprite(s.heroSprite())
		if sprite == nil {
			sprite = s.Sprite("hero")
		}
		cel = sprite[""][0]
	}
	return picture.Enlarge(cel, 1).Image
}
