// Package session is one sitting at a game: a story, with its saves, options, reloads and recording.
// The window, the terminal and walkthroughs all play through a Session. It prints nothing: all that
// it has to say is an event.
package session

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"tallow/core/advice"
	"tallow/core/bundle"
	"tallow/core/save"
	"tallow/core/story"
)

// A Game is one loaded version of a game.
type Game interface {
	story.Rules
	// Holds evaluates a Lua expression that only reads.
	Holds(expression string) (bool, error)
	// SetLanguage picks the catalogue for all later text; "" is the game's own language.
	SetLanguage(code string) error
	// Translate returns one of the library's texts in that language.
	Translate(text string) string
}

// A Loader loads a game. library is nil for the built-in one. It may be called on any goroutine.
type Loader func(files, library *bundle.Files) (Game, error)

// Config says how to play.
type Config struct {
	Files, Library *bundle.Files
	Load           Loader
	// LoadQuietly, if set, loads the solver's copies of the game, whose prints are dropped. Hints need it.
	LoadQuietly Loader
	// Solve looks for dead ends in the background, after each reload.
	Solve bool
	// Searcher, if set, does that outside this process.
	Searcher advice.Searcher
	// Saves is the folder for saves and options; "" is the user's data folder for the game.
	Saves string
	// Language, if not "", overrides the player's option.
	Language string
	// Preferred are the languages of the player's system, the first choice first. Until the player
	// chooses one, the game is in the first of them that it has.
	Preferred []string
	// Seed, if not nil, is that of every new game; otherwise each gets its own.
	Seed *uint64
	// Date, if not "", is always today.
	Date string
	// Resume, if not "", is a save to start from.
	Resume string
	// Autosave saves on a change of room and on Close.
	Autosave bool
	// AutosaveBehind lets play go on while the autosave on a change of room reaches the disk.
	AutosaveBehind bool
	// Watch reloads edits.
	Watch bool
	// Packed turns faults into a polite message and a report for the author.
	Packed bool
	// Record is a file to keep a walkthrough of the sitting in, or "".
	Record string

	// Store, if set, returns the saves and options of the game with an id, in place of Saves.
	Store func(gameID string) *save.Store
	// Edits, if set, brings the edits to reload, in place of Watch. It must never be closed.
	Edits <-chan Edit
	// Adviser, if set, takes the place of LoadQuietly and Solve. The session closes it.
	Adviser advice.Adviser
}

// A Session belongs to one goroutine.
type Session struct {
	Story *story.Story
	Store *save.Store
	// Thumbnail, if set, returns a PNG of the present for a save.
	Thumbnail func() []byte
	// Try, if set, is shown a reloaded story before it replaces the old one, and may refuse it.
	Try func(*story.Story) error
	// Hint, if set, answers /hint.
	Hint func() string
	// Broken is why the latest edit did not load; nil once one has.
	Broken error

	config    Config
	game      Game
	options   save.Options
	language  string
	events    []story.Event
	quit      bool
	edits     <-chan Edit
	stopEdits func()
	// written has the digests of the last two saves that this sitting wrote under each name.
	written map[string][2]digest
	// unstored are the achievements that could not be written down.
	unstored map[string]bool
	behind   behind
	saving
	advising
	recording
}

// Open starts a new game, or goes on with config.Resume. game is what config.Load gave for config.Files; the session closes it.
func Open(config Config, game Game) (*Session, error) {
	s := &Session{config: config, game: game, Store: config.store(game.Stage().ID), written: map[string][2]digest{}, unstored: map[string]bool{}}
	s.adviser, s.version = config.adviser(), advice.Version{Files: config.Files, Library: config.Library}
	var err error
	if s.options, err = s.Store.ReadOptions(); err != nil {
		s.notify(err.Error())
	}
	if err := s.chooseLanguage(); err != nil {
		s.release()
		return nil, err
	}
	if err := s.startRecording(); err != nil {
		s.release()
		return nil, err
	}
	if s.edits, s.stopEdits, err = config.edits(); err != nil {
		s.notify("edits will not be reloaded: " + err.Error())
	}
	s.startAdvising()
	s.Story = story.New(game, story.Settings{
		Seed: s.newSeed(), Today: s.today, TextSpeed: s.options.TextSpeed, WaitForClick: s.options.WaitForClick,
	})
	s.begin()
	if config.Resume == "" {
		s.keepFromLatestSave()
	} else {
		s.Story.Drain() // the opening of the game that is not being played
		if err := s.Load(config.Resume); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

// Close ends the sitting, with an autosave, and returns the last events.
func (s *Session) Close() []story.Event {
	events := s.Drain()
	s.Autosave()
	s.record(true)
	s.stopEdits()
	s.Story.Close()
	s.release()
	return append(events, s.events...)
}

// release closes what Open was given.
func (s *Session) release() {
	if s.adviser != nil {
		s.adviser.Close()
	}
	s.game.Close()
}

// Game returns the version in play.
func (s *Session) Game() Game { return s.game }

// Config returns the session's settings, with the latest files, whether or not they loaded.
func (s *Session) Config() Config { return s.config }

// Quit reports whether the player has asked to leave.
func (s *Session) Quit() bool { return s.quit }

func (s *Session) newSeed() uint64 {
	if s.config.Seed != nil {
		return *s.config.Seed
	}
	return uint64(rand.Uint32())
}

func (s *Session) today() string {
	return cmp.Or(s.config.Date, time.Now().Format(time.DateOnly))
}

// Restart begins a new game.
func (s *Session) Restart() { s.restart(s.newSeed()) }

func (s *Session) restart(seed uint64) {
	s.restartKeeping(seed)
	s.begin()
}

// Do takes a command, an answer, or a command with a slash. An error is a refusal, in words for the player.
func (s *Session) Do(input string) error {
	input = strings.TrimSpace(input)
	if command, ok := strings.CutPrefix(input, "/"); ok {
		return s.slash(command)
	}
	if s.canRetry() && (input == "1" || strings.EqualFold(input, retry) || input == s.game.Translate(retry)) {
		return s.slash("undo")
	}
	return s.Story.Do(input)
}

const retry = "Retry"

func (s *Session) canRetry() bool {
	ending, won := s.Story.Ending()
	return ending != "" && !won
}

// Holds evaluates a Lua expression on the present world.
func (s *Session) Holds(expression string) (bool, error) { return s.game.Holds(expression) }

// Options returns the player's options, with the language in use.
func (s *Session) Options() save.Options {
	options := s.options
	options.Language = s.language
	return options
}

// SetOptions applies and stores the player's options.
func (s *Session) SetOptions(options save.Options) error {
	if options.Language == s.language {
		options.Language = s.options.Language // a language given for this sitting alone is not stored
	} else if err := s.setLanguage(options.Language); err != nil {
		return err
	} else if options.Language == "" && len(s.config.Preferred) > 0 {
		options.Language = ownLanguage
	}
	s.options = options
	s.Story.Settings.TextSpeed, s.Story.Settings.WaitForClick = options.TextSpeed, options.WaitForClick
	return s.Store.WriteOptions(options)
}

func (s *Session) emit(kind story.EventKind, text string) {
	s.collect()
	s.events = append(s.events, story.Event{Kind: kind, Text: text})
}

func (s *Session) notify(text string) { s.emit(story.EventNotice, text) }

// Fail reports a fault from outside the story, such as one in drawing, as the story's own are reported.
func (s *Session) Fail(err error) {
	s.collect()
	event := story.Event{Kind: story.EventFault, Err: err}
	if s.config.Packed {
		event.Text = s.apologise(err)
	}
	s.events = append(s.events, event)
}

func (s *Session) collect() {
	if s.Story == nil {
		return
	}
	for _, event := range s.Story.Drain() {
		if event.Refit && s.config.Packed {
			if event.Text = s.words(refitted); slices.Contains(s.events, event) {
				continue
			}
		}
		if event.Kind == story.EventFault && s.config.Packed {
			event.Text = s.apologise(event.Err)
		}
		s.events = append(s.events, s.honour(event)...)
	}
}

// Drain returns the events since the last call. A front end calls it after every command or tick,
// for it also autosaves and keeps the recording up to date.
func (s *Session) Drain() []story.Event {
	s.collect()
	s.autosaveOnArrival()
	s.record(false)
	events := s.events
	s.events = nil
	return events
}

// Settle lets time pass until the game waits for the player, and returns the events,
// ending with the lines of any open prompt.
func (s *Session) Settle() []story.Event {
	s.Story.Settle()
	s.Story.World().Show.Sounds = nil
	events := s.Drain()
	if prompt := s.Story.Prompt(); prompt != nil {
		for _, line := range prompt.Lines(s.arrived) {
			events = append(events, story.Event{Kind: story.EventNote, Text: line})
		}
	}
	if s.canRetry() && !s.Story.Acting() {
		events = append(events, story.Event{Kind: story.EventNote, Text: "1. " + s.game.Translate(retry)})
	}
	s.arrived = false
	return events
}
