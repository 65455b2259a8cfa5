package luabind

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
)

// maxGamePixels limits all of a game's pictures together; a pixel takes four bytes.
const maxGamePixels = 256 << 20

func (g *Game) spendPixels(file string, n int) error {
	if g.pixels += n; g.pixels > maxGamePixels {
		return diag.At(file, 0, "the game's pictures come to more than the limit of %d pixels", maxGamePixels)
	}
	return nil
}

// readAsset reads a file for a decoder, and refuses a picture that there is no more room for.
func (g *Game) readAsset(name string) ([]byte, error) {
	data, err := g.files.Read(name)
	if err == nil && !g.counted[name] {
		if err = g.spendPixels(name, picture.Pixels(data)); err != nil {
			return nil, err
		}
		g.counted[name] = true
	}
	return data, err
}

// fileMistake reports a file that the game does not have at the field that names it.
// A fault inside a file stays there.
func (g *Game) fileMistake(r record, field, name string, err error) error {
	if err == nil || g.files.Has(name) {
		return err
	}
	d := diag.From(err)[0]
	return g.mistake(r, field, "cannot read %q: %s", name, d.Message).WithHint(d.Hint)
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
func (g *Game) findLooseFiles() {
	var images, sheets, sounds []string
	for _, name := range g.files.Names() {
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
	g.declareFiles("sprite", g.sprites, images)
	g.declareFiles("sound", g.sounds, sounds)
}

// declareFiles passes over a file if the game declares its name, or uses it under another.
func (g *Game) declareFiles(kind string, into map[string]record, names []string) {
	used := map[string]bool{}
	for _, r := range into {
		if file, named := r.field("file").(lua.LString); named {
			used[strings.TrimSuffix(path.Clean(string(file)), path.Ext(string(file)))] = true
		}
	}
	for _, name := range names {
		id, _ := splitName(name)
		r, declared := into[id]
		if used[path.Join(path.Dir(name), id)] {
			continue
		}
		if !declared || !g.isOwn(r) {
			r = g.assetRecord(kind, id, name, 0)
			into[id] = r
		}
		if r.field("file") == lua.LNil && !hasRows(r) {
			r.spec().RawSetString("file", lua.LString(name))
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

func (g *Game) readFonts(game record) {
	for key, value := range fieldsOf(game.field("fonts")) {
		name, ok := value.(lua.LString)
		if !ok || key.Type() != lua.LTNumber {
			g.note(g.mistake(game, "fonts", "fonts must be a list of files").WithHint(`write fonts = { "fonts/story.ttf" }`))
			return
		}
		font, err := g.readFont(string(name))
		if g.note(g.fileMistake(game, "fonts", string(name), err)); err == nil {
			g.fonts = append(g.fonts, font)
		}
	}
}

func (g *Game) readFont(name string) (*scene.Font, error) {
	data, err := g.files.Read(name)
	if err != nil {
		return nil, err
	}
	font := &scene.Font{Name: name, Data: data}
	if g.options.CheckFont == nil {
		return font, nil
	}
	return keptFonts.get(name, data, func() (*scene.Font, error) { return font, g.options.CheckFont(font) })
}

// Fonts returns the game's own fonts, in the order in which they are tried.
func (g *Game) Fonts() []*scene.Font { return g.fonts }

func (g *Game) readIcon(game record) error {
	name, given := game.field("icon").(lua.LString)
	sprite := g.Sprite(string(name))
	switch {
	case !given:
		return nil
	case g.hasSprite(string(name)):
	case path.Ext(string(name)) == "":
		wrong := g.noSprite(string(name))
		return g.mistake(game, "icon", "icon: %s", wrong.Message).WithHint(wrong.Hint)
	default:
		var err error
		if sprite, err = picture.Load(g.readAsset, string(name)); err != nil {
			return g.fileMistake(game, "icon", string(name), err)
		}
	}
	if sprite != nil {
		g.icon = sprite[""][0]
	}
	return nil
}

// Icon returns the game's icon, by default its hero. It may be of any size and shape.
func (g *Game) Icon() image.Image {
	cel := g.icon
	if cel.Image == nil {
		sprite := g.Sprite(g.heroSprite())
		if sprite == nil {
			sprite = g.Sprite("hero")
		}
		cel = sprite[""][0]
	}
	return picture.Enlarge(cel, 1).Image
}
