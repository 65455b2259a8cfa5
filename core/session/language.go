package session

// ownLanguage is the option of a player who chose the game's own language over their system's.
const ownLanguage = "original"

// chooseLanguage sets the one in which the sitting starts.
func (s *Session) chooseLanguage() error {
	if s.config.Language != "" {
		s.language = s.config.Language
		return s.game.SetLanguage(s.language)
	}
	wanted := s.config.Preferred
	if s.options.Language == ownLanguage {
		wanted = nil
	} else if s.options.Language != "" {
		wanted = append([]string{s.options.Language}, wanted...)
	}
	for _, code := range wanted {
		if s.game.SetLanguage(code) != nil {
			continue // This version has no such catalogue.
		}
		s.language = code
		if game, ok := s.game.(interface{ Language() string }); ok {
			s.language = game.Language()
		}
		return nil
	}
	_ = s.game.SetLanguage("") // A game that has loaded has its own.
	return nil
}

// setLanguage replays the present, so that the line or menu on screen changes too.
func (s *Session) setLanguage(code string) error {
	if err := s.game.SetLanguage(code); err != nil {
		return err
	}
	s.language = code
	s.startAdvising()
	return s.Story.Refresh()
}
