package save

import (
	"encoding/json"
	"errors"
	"io/fs"

	"tallow/core/diag"
)

// optionsFile holds JSON, but does not end as a save does.
const optionsFile = "tallow.options"

// Options are the player's settings. Values out of range are brought into it.
type Options struct {
	Fullscreen bool `json:"fullscreen"`
	// The volumes run from 0 to 1.
	MusicVolume  float64 `json:"music_volume"`
	EffectVolume float64 `json:"effect_volume"`
	// TextSpeed, from 0.25 to 4, divides the time for which a line stays.
	TextSpeed    float64 `json:"text_speed"`
	WaitForClick bool    `json:"wait_for_click"`
	// TextSize, from 0.5 to 3, multiplies the size of text.
	TextSize float64 `json:"text_size"`
	// Language is a code such as "fr", or "" if the player has not chosen.
	Language string `json:"language"`
	Captions bool   `json:"captions"`
	// VoiceVolume runs from 0 to 1. Voices is "voice" or "text" to have a recorded line only so, or "" for both.
	VoiceVolume float64 `json:"voice_volume"`
	Voices      string  `json:"voices"`
	// LetterByLetter types each line out.
	LetterByLetter bool `json:"letter_by_letter"`
	// WholeScale enlarges the picture only by a whole number.
	WholeScale bool `json:"whole_scale"`
	// The window's size is zero until the player changes it.
	WindowWidth  int `json:"window_width"`
	WindowHeight int `json:"window_height"`
}

var optionKeys = []string{
	"fullscreen", "music_volume", "effect_volume", "text_speed", "wait_for_click", "text_size", "language", "captions",
	"voice_volume", "voices", "letter_by_letter", "whole_scale", "window_width", "window_height",
}

// defaultOptions returns the settings of a player who has changed none.
func defaultOptions() Options {
	return Options{MusicVolume: 1, EffectVolume: 1, VoiceVolume: 1, TextSpeed: 1, TextSize: 1}
}

func (o Options) inRange() Options {
	o.MusicVolume = min(max(o.MusicVolume, 0), 1)
	o.EffectVolume = min(max(o.EffectVolume, 0), 1)
	o.VoiceVolume = min(max(o.VoiceVolume, 0), 1)
	if o.Voices != "voice" && o.Voices != "text" {
		o.Voices = ""
	}
	o.TextSpeed = min(max(o.TextSpeed, 0.25), 4)
	o.TextSize = min(max(o.TextSize, 0.5), 3)
	o.WindowWidth, o.WindowHeight = max(o.WindowWidth, 0), max(o.WindowHeight, 0)
	return o
}

// ReadOptions always returns usable options: what is missing or wrong takes its default.
// The error, if any, is for a notice.
func (s *Store) ReadOptions() (Options, error) {
	options, path := defaultOptions(), s.shelf.Place(optionsFile)
	data, err := s.shelf.Read(optionsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return options, nil
	} else if err != nil {
		return options, diag.At(path, 0, "the options cannot be read: %v", cause(err))
	}
	text, _, problem := decodeObject(path, data)
	if problem != nil {
		problem.Message = "the options are damaged: " + problem.Message
		return options, problem
	}
	if err := json.Unmarshal(text, &options); err != nil {
		return options.inRange(), diag.At(path, 0, "an option is damaged: %s", describeValueError(err))
	}
	return options.inRange(), nil
}

// WriteOptions stores options, and keeps the keys in the file that this release does not know.
func (s *Store) WriteOptions(options Options) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.writeOptions(options.inRange()); err != nil {
		return diag.At(s.shelf.Place(optionsFile), 0, "the options were not saved: %v", cause(err))
	}
	return nil
}

func (s *Store) writeOptions(options Options) error {
	previous, err := s.shelf.Read(optionsFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var items []Item
	_, keys, problem := decodeObject(optionsFile, previous)
	if problem != nil && len(previous) > 0 {
		items = s.aside(optionsFile, previous, false)
	}
	data, err := encode(options, unknownKeys(keys, optionKeys))
	if err != nil {
		return err
	}
	return s.shelf.Write(append(items, Item{optionsFile, data})...)
}
