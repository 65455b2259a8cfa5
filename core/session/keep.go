package session

import "tallow/core/world"

// kept returns the names in state that the game carries over into a new one.
func (s *Session) kept() []string {
	if game, ok := s.game.(interface{ Kept() []string }); ok {
		return game.Kept()
	}
	return nil
}

// restartKeeping begins the story again with the kept values as they are. The new game starts as if
// from a save, so a recording of it holds them.
func (s *Session) restartKeeping(seed uint64) {
	before, kept := s.Story.World().Written(), map[string]world.Value{}
	for _, name := range s.kept() {
		if value, written := before[name]; written {
			kept[name] = value
		}
	}
	if len(kept) == 0 {
		s.Story.Restart(seed)
		return
	}
	w := world.New(s.game.Stage(), seed)
	for name, value := range kept {
		w.Set(world.Key{Space: world.SpaceState, Name: name}, value)
	}
	s.Story.RestartIn(w, seed)
}

// keepFromLatestSave gives a sitting's first game the kept values of the last sitting.
func (s *Session) keepFromLatestSave() {
	if !s.config.Autosave || len(s.kept()) == 0 {
		return
	}
	if saves := s.Saves(); len(saves) > 0 && s.Load(saves[0].Name) == nil {
		s.Story.Drain() // the opening, and the save's arrival
		s.Restart()
	}
}
