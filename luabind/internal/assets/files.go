package assets

import (
	"image"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// maxGamePixels limits all of a game's pictures together; a pixel takes four bytes.
const maxGamePixels = 256 << 20

func (s *Store) spendPixels(file string, n int) error {
	if s.pixels += n; s.pixels > maxGamePixels {
		return diag.At(file, 0, "the game's pictures come to more than the limit of %d pixels", maxGamePixels)
	}
	return nil
}

// readAsset reads a file for a decoder, and refuses a picture that there is no more room for.
func (s *Store) readAsset(name string) ([]byte, error) {
	data, err := s.Files.Read(name)
	if err == nil && !s.counted[name] {
		if err = s.spendPixels(name, picture.Pixels(data)); err != nil {
			return nil, err
		}
		s.counted[name] = true
	}
	return data, err
}

// fileMistake reports a file that the game does not have at the field that names it.
// A fault inside a file stays there.
func (s *Store) fileMistake(r host.Record, field, name string, err error) error {
	if err == nil || s.Files.Has(name) {
		return err
	}
	d := diag.From(err)[0]
	return s.Mistake(r, field, "cannot read %q: %s", name, d.Message).WithHint(d.Hint)
}

var (
	imageEndings = []string{".png", ".gif", ".jpg", ".jpeg"}
	soundEndings = []string{".ogg", ".wav", ".mp3"}
)

// splitName returns a file's name without its folder, as its stem and its ending in lower case.
func splitName(name string) (stem, ending string) {
	return strings.TrimSuffix(path.Base(name), path.Ext(name)), strings.ToLower(path.Ext(name))
}

// findLooseFiles declares the files in sprites/ and sounds/ by their bare names.
func (s *Store) findLooseFiles() {
	var images, sheets, sounds []string
	for _, name := range s.Files.Names() {
		switch _, ending := splitName(name); {
		case path.Dir(name) == "sprites" && slices.Contains(imageEndings, ending):
			images = append(images, name)
		case path.Dir(name) == "sprites" && ending == ".json":
			sheets = append(sheets, name)
		case path.Dir(name) == "sounds" && slices.Contains(soundEndings, ending):
			sounds = append(sounds, name)
		}
	}
	for i, name := range images {
		stem, _ := splitName(name)
		if at := slices.Index(sheets, "sprites/"+stem+".json"); at >= 0 {
			images[i] = sheets[at]
		}
	}
	s.declareFiles("sprite", s.sprites, images)
	s.declareFiles("sound", s.sounds, sounds)
}

// declareFiles passes over a file if the game declares its name, or uses it under another.
func (s *Store) declareFiles(kind string, into map[string]host.Record, names []string) {
	used := map[string]bool{}
	for _, r := range into {
		if file, named := r.Field("file").(lua.LString); named {
			used[strings.TrimSuffix(path.Clean(string(file)), path.Ext(string(file)))] = true
		}
	}
	for _, name := range names {
		id, _ := splitName(name)
		r, declared := into[id]
		if used[path.Join(path.Dir(name), id)] {
			continue
		}
		if !declared || !s.isOwn(r) {
			r = s.assetRecord(kind, id, name, 0)
			into[id] = r
		}
		if r.Field("file") == lua.LNil && !hasRows(r) {
			r.Spec().RawSetString("file", lua.LString(name))
		}
	}
}

// A fileVersion is one reading of a file: an unchanged file keeps the address of its bytes.
type fileVersion struct {
	name  string
	first weak.Pointer[byte]
}

// A keeper gives every version of a game the same value for an unchanged file, while any holds it.
// Front ends know sounds and fonts by address, so music plays on through a reload.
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
	for key, value := range bind.Fields(game.Field("fonts")) {
		name, ok := value.(lua.LString)
		if !ok || key.Type() != lua.LTNumber {
			s.Note(s.Mistake(game, "fonts", "fonts must be a list of files").WithHint(`write fonts = { "fonts/story.ttf" }`))
			return
		}
		font, err := s.readFont(string(name))
		if s.Note(s.fileMistake(game, "fonts", string(name), err)); err == nil {
			s.fonts = append(s.fonts, font)
		}
	}
}

func (s *Store) readFont(name string) (*scene.Font, error) {
	data, err := s.Files.Read(name)
	if err != nil {
		return nil, err
	}
	font := &scene.Font{Name: name, Data: data}
	if s.options.CheckFont == nil {
		return font, nil
	}
	return keptFonts.get(name, data, func() (*scene.Font, error) { return font, s.options.CheckFont(font) })
}

// Fonts returns the game's own fonts, in the order in which they are tried.
func (s *Store) Fonts() []*scene.Font { return s.fonts }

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
