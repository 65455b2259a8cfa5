package assets

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// Volume returns a sound's own.
func (s *Store) Volume(id string) float64 {
	if r, declared := s.sounds[id]; declared && r.Field("volume") != lua.LNil {
		return float64(lua.LVAsNumber(r.Field("volume")))
	}
	return 1
}

// SoundList converts a field that names a sound, a list of them, or with false none.
func (s *Store) SoundList(v lua.LValue) (world.Sounds, *diag.Diagnostic) {
	var names []string
	for key, name := range bind.Fields(v) {
		if key.Type() != lua.LTNumber || name.Type() != lua.LTString {
			return "", diag.At("", 0, "a list of sounds cannot have %s", host.Describe(name)).WithCode(diag.CodeWrongType)
		}
		names = append(names, name.String())
	}
	if lua.LVAsBool(v) && v.Type() != lua.LTTable {
		names = []string{v.String()}
	}
	for _, name := range names {
		if wrong := s.MissingSound(name); wrong != nil {
			return "", wrong
		}
	}
	return world.SoundsOf(names...), nil
}

// footsteps returns the sounds of a step on each tile of a room: the tile's own, else the room's.
// own has those of the map's kinds of tile, of which cells holds one for each place.
func (s *Store) footsteps(r host.Record, width int, cells []uint16, own []world.Sounds) func(grid.Point) world.Sounds {
	usual := host.Derive(s.Host, r, "footsteps", s.Setting(r, "footsteps"), s.SoundList).Constant
	if !slices.ContainsFunc(own, func(sounds world.Sounds) bool { return sounds != "" }) {
		if cells = nil; usual == "" {
			return nil
		}
	}
	return func(p grid.Point) world.Sounds {
		if i := p.Y*width + p.X; i >= 0 && i < len(cells) {
			return cmp.Or(own[cells[i]], usual)
		}
		return usual
	}
}

// tileFootsteps returns those of a kind of tile. Declaring it has checked them.
func (s *Store) tileFootsteps(name string) world.Sounds {
	sounds, _ := s.SoundList(s.tiles[name].Field("footsteps"))
	return sounds
}
