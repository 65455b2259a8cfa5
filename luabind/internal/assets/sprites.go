package assets

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// HasSprite reports whether there is a sprite of that name.
func (s *Store) HasSprite(name string) bool {
	_, declared := s.sprites[name]
	return declared
}

// NoSprite returns the mistake of naming a sprite that there is not.
func (s *Store) NoSprite(name string) *diag.Diagnostic {
	hint := cmp.Or(s.hintFor(&spriteFolder, name), diag.Suggest(name, slices.Sorted(maps.Keys(s.sprites))))
	if stem, ending := splitName(name); ending != "" {
		hint = fmt.Sprintf("declare it, then use its id: sprite %q { file = %q }", stem, name)
		if s.HasSprite(stem) && path.Dir(name) == "sprites" {
			hint = fmt.Sprintf("use its id, %q", stem)
		}
	}
	return diag.At("", 0, "there is no sprite %q", name).WithHint(hint).Missing(name)
}

// Sprite returns the sprite of that name, or nil.
func (s *Store) Sprite(name string) scene.Sprite {
	sprite, made := s.drawn[name]
	if r, declared := s.sprites[name]; declared && !made {
		var err error
		s.drawn[name] = nil
		if sprite, err = s.drawSprite(r); err != nil {
			s.tellOf(err)
			sprite = s.Sprite("placeholder_thing")
		}
		s.drawn[name] = sprite
	}
	return sprite
}

// makeOrDefer leaves a sprite from a file until it is shown, if the game has many pixels already.
// If someone is waiting, a PNG that it does not leave is still not decoded, but only measured.
func (s *Store) makeOrDefer(id string, r host.Record) (err error) {
	if file := s.fileOf(r); file != nil && !s.isFreshEdit(file) {
		if s.Options.Checked || s.pixels+s.measured > eagerPixels {
			return s.checkFields(r, "", r.Spec(), "sprite", true)
		}
		if outline := s.outlineOf(file); outline != nil {
			s.measured += outline.Rect.Dx() * outline.Rect.Dy()
			_, err = (&drawing{Store: s, r: r, outline: outline}).draw()
			return err
		}
	}
	s.drawn[id], err = s.drawSprite(r)
	return err
}

// outlineOf returns an image that has a file's size and no pixels, or nil if the file is to be decoded.
func (s *Store) outlineOf(file *bundle.File) *image.NRGBA {
	if !s.Options.Showing {
		return nil
	}
	data, _ := s.Files.Read(file.Name()) // Decoding says what is wrong with it.
	if size, known := picture.SizeOfPNG(data); known {
		return &image.NRGBA{Rect: image.Rectangle{Max: size}}
	}
	return nil
}

// fileOf returns nil unless a declaration names a file that exists.
func (s *Store) fileOf(r host.Record) *bundle.File {
	name, named := r.Field("file").(lua.LString)
	if !named {
		return nil
	}
	file, _ := s.Files.File(string(name))
	return file
}

// makeRemainingSprites first adds up their sizes, so that too many are refused before any is decoded.
func (s *Store) makeRemainingSprites() {
	var remaining []string
	pixels, seen := s.pixels, map[*bundle.File]bool{nil: true}
	for _, id := range slices.Sorted(maps.Keys(s.sprites)) {
		if _, made := s.drawn[id]; made || !s.isOwn(s.sprites[id]) {
			continue
		}
		remaining = append(remaining, id)
		file := s.fileOf(s.sprites[id])
		if file != nil && path.Ext(file.Name()) == ".json" {
			file, _ = s.Files.File(withoutEnding(file.Name()) + ".png") // where its sheet most likely is
		}
		if !seen[file] && !s.counted[file.Name()] {
			data, _ := file.Fetch() // Making the sprite says what is wrong with it.
			pixels, seen[file] = pixels+picture.Pixels(data), true
		}
		if pixels > maxGamePixels {
			s.Note(tooManyPixels())
			return
		}
	}
	for _, id := range remaining {
		var err error
		s.drawn[id], err = s.drawSprite(s.sprites[id])
		s.Note(err)
	}
}

// SpriteOf binds the sprite field of a declaration.
func (s *Store) SpriteOf(r host.Record) world.Derived[string] {
	return host.Derive(s.Host, r, "sprite", r.Field("sprite"), func(v lua.LValue) (string, *diag.Diagnostic) {
		switch {
		case v == lua.LFalse:
			return "", nil
		case v == lua.LNil && s.HasSprite(r.Text("id")):
			return r.Text("id"), nil
		case v == lua.LNil:
			return "placeholder_" + r.Text("kind"), nil
		case v.Type() != lua.LTString:
			return "", diag.At("", 0, "sprite gave %s, not a sprite's id", sandbox.Describe(v))
		case s.HasSprite(v.String()):
			return v.String(), nil
		}
		return "", s.NoSprite(v.String())
	})
}

// heroSprite returns "" if the hero's sprite depends on state.
func (s *Store) heroSprite() string {
	if hero := s.Stage.Hero(); hero != nil {
		return hero.Sprite.Constant
	}
	return ""
}

func addColors(palette map[rune]color.NRGBA, colors lua.LValue) error {
	for key, value := range bind.Fields(colors) {
		letters := []rune(key.String())
		if len(letters) != 1 {
			return fmt.Errorf("palette: %q must be one character", key.String())
		}
		c, err := picture.ParseColor(value.String())
		if err != nil {
			return fmt.Errorf("palette: %w", err)
		}
		palette[letters[0]] = c
	}
	return nil
}

// hasRows reports whether a declaration draws any frame in rows of characters.
func hasRows(r host.Record) bool {
	first := func(v lua.LValue) bool {
		spec, ok := v.(*lua.LTable)
		return ok && spec.RawGetInt(1).Type() == lua.LTString
	}
	for _, animation := range bind.Fields(r.Field("animations")) {
		if first(animation) {
			return true
		}
	}
	return first(r.Spec())
}

var tagSpelling = strings.NewReplacer(" ", "_", "-", "_")

// engineName returns the name by which the engine asks for an Aseprite tag: "Idle Left" is "stand_left".
func engineName(tag string) string {
	name := tagSpelling.Replace(strings.ToLower(tag))
	if side, idle := strings.CutPrefix(name, "idle_"); idle {
		return "stand_" + side
	}
	return name
}

// DeclareImage makes a picture file into a sprite that has its path as its name. A mistake is noted at owner.
func (s *Store) DeclareImage(file string, owner host.Record) {
	r := s.assetRecord("sprite", file, owner.Text("file"), owner.Line())
	r.Spec().RawSetString("file", lua.LString(file))
	sprite, err := s.drawSprite(r)
	s.sprites[file], s.drawn[file] = r, sprite
	s.Note(err)
}
