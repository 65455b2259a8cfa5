package save

import (
	"encoding/json"
	"errors"
	"io/fs"

	"tallow/core/diag"
)

// profileFile holds JSON, but does not end as a save does.
const profileFile = "tallow.profile"

// Profile returns what is kept for the player beside any one game, such as achievements and chosen
// keys, by name. A file that cannot be read gives none.
func (s *Store) Profile() map[string]string {
	data, _ := s.shelf.Read(profileFile)
	_, entries, _ := decodeObject(profileFile, data)
	profile := map[string]string{}
	for name, entry := range entries {
		var value string
		if json.Unmarshal(entry, &value) == nil {
			profile[name] = value
		}
	}
	return profile
}

// ChangeProfile stores some entries of the Profile, removes those that are "", and keeps the rest.
// A damaged file is put aside first.
func (s *Store) ChangeProfile(changes map[string]string) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.changeProfile(changes); err != nil {
		return diag.At(s.shelf.Place(profileFile), 0, "the profile was not saved: %v", cause(err))
	}
	return nil
}

func (s *Store) changeProfile(changes map[string]string) error {
	previous, err := s.shelf.Read(profileFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var items []Item
	_, known, problem := decodeObject(profileFile, previous)
	if problem != nil && len(previous) > 0 {
		items = s.aside(profileFile, previous, false)
	}
	entries := map[string]any{}
	for name, entry := range known {
		entries[name] = entry
	}
	for name, value := range changes {
		if entries[name] = value; value == "" {
			delete(entries, name)
		}
	}
	data, err := json.MarshalIndent(entries, "", "  ")
	if err != nil {
		return err
	}
	return s.shelf.Write(append(items, Item{profileFile, append(data, '\n')})...)
}
