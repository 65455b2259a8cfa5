package luabind

import (
	"fmt"
	"image/color"
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/world"
	"tallow/luabind/internal/sandbox"
)

func (g *Game) hasSprite(name string) bool {
	_, declared := g.sprites[name]
	return declared
}

func (g *Game) noSprite(name string) *diag.Diagnostic {
	hint := diag.Suggest(name, sortedKeys(g.sprites))
	if stem, ending := splitName(name); ending != "" {
		hint = fmt.Sprintf("declare it, then use its id: sprite %q { file = %q }", stem, name)
		if g.hasSprite(stem) && path.Dir(name) == "sprites" {
			hint = fmt.Sprintf("use its id, %q", stem)
		}
	}
	return diag.At("", 0, "there is no sprite %q", name).WithHint(hint)
}

// Sprite returns the sprite of that name, or nil.
func (g *Game) Sprite(name string) scene.Sprite {
	sprite, made := g.drawn[name]
	if r, declared := g.sprites[name]; declared && !made {
		sprite, _ = g.drawSprite(r) // built in, and drawn by a test
		g.drawn[name] = sprite
	}
	return sprite
}

func (g *Game) spriteOf(r record) world.Derived[string] {
	return derive(g, r, "sprite", r.field("sprite"), func(v lua.LValue) (string, *diag.Diagnostic) {
		switch {
		case v == lua.LFalse:
			return "", nil
		case v == lua.LNil && g.hasSprite(r.text("id")):
			return r.text("id"), nil
		case v == lua.LNil:
			return "placeholder_" + r.text("kind"), nil
		case v.Type() != lua.LTString:
			return "", diag.At("", 0, "sprite gave %s, not a sprite's id", sandbox.Describe(v))
		case g.hasSprite(v.String()):
			return v.String(), nil
		}
		return "", g.noSprite(v.String())
	})
}

// heroSprite returns "" if the hero's sprite depends on state.
func (g *Game) heroSprite() string {
	if hero := g.stage.Body(world.HeroID); hero != nil {
		return hero.Sprite.Constant
	}
	return ""
}

func addColors(palette map[rune]color.NRGBA, colors lua.LValue) error {
	for key, value := range fieldsOf(colors) {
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
func hasRows(r record) bool {
	first := func(v lua.LValue) bool {
		spec, ok := v.(*lua.LTable)
		return ok && spec.RawGetInt(1).Type() == lua.LTString
	}
	for _, animation := range fieldsOf(r.field("animations")) {
		if first(animation) {
			return true
		}
	}
	return first(r.spec())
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
