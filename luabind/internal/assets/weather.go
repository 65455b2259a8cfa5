package assets

import (
	"cmp"
	"slices"

	"tallow/core/diag"
	"tallow/core/view"
)

// MissingWeather returns nil if name is a kind of weather that the engine draws, or a sprite.
func (s *Store) MissingWeather(name string) *diag.Diagnostic {
	kinds := []string{view.Rain, view.Snow}
	if slices.Contains(kinds, name) || s.HasSprite(name) {
		return nil
	}
	wrong := s.NoSprite(name)
	return wrong.WithHint(cmp.Or(diag.Suggest(name, kinds), wrong.Hint, `the weather is "rain", "snow" or a sprite of your own`))
}
