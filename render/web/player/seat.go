//go:build js

package player

import (
	"errors"
	"image"
	"math"
	"runtime/debug"
	"strconv"
	"sync"
	"syscall/js"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/phrase"
	"tallow/core/play"
	"tallow/core/save"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/render/internal/raster"
	"tallow/render/text"
	"tallow/render/web/internal/layout"
)

// saveEvery is the ticks between autosaves of a game that has moved on. A phone may drop a page with no warning.
const saveEvery = 30 * scene.TicksPerSecond

// An order is an Order in main.js.
type order struct {
	Kind string

	// These are for a "step".
	Ticks         int
	Events        []scene.Event
	Width, Height int
	Audible       bool

	Name, Text string
	Data       []byte
	On         bool
	Edit       layout.Edit
}

// An opening is an Opening in main.js.
type opening struct {
	layout.Setup
	Preferred []string
	// Again says that an author has loaded the page again, and is to be where they were.
	Again bool
}

// A state is a State in main.js.
type state struct {
	Title      string `json:"title"`
	Language   string `json:"language"`
	FullScreen bool   `json:"fullScreen"`
	Typing     bool   `json:"typing"`
	Touch      bool   `json:"touch"`
	HideCursor bool   `json:"hideCursor"`
	Paused     bool   `json:"paused"`
	Closed     bool   `json:"closed"`
}

// A seat is the game in a page. Its Player is nil until a version has loaded.
type seat struct {
	*play.Player
	opening
	load    Loader
	setter  *text.Setter
	game    remote
	workers *workers
	screen  screen
	reader  reader

	frame scene.Frame
	state state
	// savedAt and savedInputs are the ticks and the story's inputs at the last autosave.
	savedAt, savedInputs int
}

func playInPage(load Loader) {
	s := &seat{opening: decode[opening](host.Get("opening").String()), load: load, setter: text.New()}
	s.screen.painter = raster.New(s.setter)
	s.workers = newWorkers(s.Version, s.Sitting.Developing)
	send, orders := inbox[order]()
	host.Call("connect", send, js.FuncOf(s.game.sounds.mix))
	s.begin(s.Version)
	for o := range orders {
		switch {
		case o.Kind == "edit":
			s.edit(o.Edit)
		case s.Player != nil && !s.state.Closed:
			s.obey(o)
		}
	}
}

// collectGarbage undoes the page's setting for the start. Collection shares the one thread, so it is kept rare.
var collectGarbage = sync.OnceFunc(func() {
	debug.SetMemoryLimit(math.MaxInt64)
	debug.SetGCPercent(200)
})

func (s *seat) loadGame(files, _ *bundle.Files) (session.Game, error) {
	return s.load(files, !s.Sitting.Developing, &s.game.sounds, func(line string) { js.Global().Get("console").Call("log", line) })
}

func (s *seat) begin(version layout.Version) {
	s.workers.files = version
	played, err := s.open(version)
	if err != nil {
		host.Call("refuse", diag.Detail(err))
		return
	}
	resumed := s.Again && played.Load(session.AutosaveName) == nil
	s.Player = play.New(played, play.Config{
		Measurer: s.setter, Report: s.report, Title: !s.Sitting.Developing, Developing: s.Sitting.Developing,
		Snapshot: func(frame *scene.Frame) (*image.NRGBA, error) { return raster.Snapshot(frame, 1) },
	})
	if !resumed {
		_ = s.Replay(s.Sitting.Opening) // It shows its own error.
	}
	s.translatePage()
	host.Call("begin")
}

func (s *seat) translatePage() {
	words := map[phrase.Phrase]string{}
	for _, p := range phrase.Page {
		words[p] = p.In(s.Session.Translate)
	}
	host.Call("setWords", encode(words))
}

func (s *seat) open(version layout.Version) (*session.Session, error) {
	files, err := s.game.open(version)
	if err != nil {
		return nil, err
	}
	config := session.Config{
		Files: files, Load: s.loadGame, Adviser: s.workers, Autosave: true, Packed: !s.Sitting.Developing,
		Language: s.Sitting.Language, Preferred: s.Preferred, Resume: s.Sitting.Resume,
		Store: func(id string) *save.Store { return save.New(shelf(id), id) },
	}
	if seed, err := strconv.ParseUint(s.Sitting.Seed, 10, 64); err == nil {
		config.Seed = &seed
	}
	game, err := s.loadGame(files, nil)
	if err != nil {
		return nil, err
	}
	return session.Open(config, game)
}

func (s *seat) report(event story.Event) {
	if event.Kind == story.EventFault {
		js.Global().Get("console").Call("error", diag.Detail(event.Err))
	}
	s.reader.tell(event.String())
}

func (s *seat) edit(edit layout.Edit) {
	var change session.Edit
	switch {
	case s.state.Closed:
		return
	case s.Player == nil && edit.Error != "":
		host.Call("refuse", edit.Error)
		return
	case s.Player == nil:
		s.begin(edit.Version)
		return
	case edit.Error != "":
		change.Err = errors.New(edit.Error)
	default:
		change.Files, change.Err = s.game.open(edit.Version)
	}
	before := s.workers.files
	s.workers.files = edit.Version
	if s.Reload(change); s.Session.Broken != nil {
		s.workers.files = before
	}
}

func (s *seat) obey(o order) {
	switch o.Kind {
	case "step":
		s.step(o)
	case "save":
		s.autosave()
	case "fullScreen":
		options := s.Session.Options()
		options.Fullscreen = o.On
		s.complain(s.Session.SetOptions(options))
	case "command":
		s.command(o.Text)
	case "list":
		s.autosave()
		s.listExports("")
	case "import":
		s.listExports(s.importSave(o.Name, o.Data))
	}
}

func (s *seat) autosave() {
	s.savedAt, s.savedInputs = s.Ticks, s.Story.Inputs()
	s.Session.Autosave()
}

// complain shows err, unless it is nil.
func (s *seat) complain(err error) {
	if err != nil {
		s.Notify(diag.Detail(err), true)
	}
	s.Redraw()
}

// command takes a line as the terminal does, and so does not wait for the last one to be acted out.
func (s *seat) command(line string) {
	if s.Paused {
		s.reader.tell(phrase.MenuIsOpen.In(s.Session.Translate))
		return
	}
	s.Story.Settle()
	if err := s.Do(line, false); err != nil {
		s.reader.tell(diag.Detail(err))
	}
	s.Story.Settle()
	s.Redraw()
}

// step is one turn: input, then ticks, then sound and picture.
func (s *seat) step(o order) {
	if o.Width > 0 {
		s.screen.resize(image.Pt(o.Width, o.Height))
		if watcher, watches := any(s.Player).(scene.ScreenWatcher); watches {
			watcher.SetScreen(scene.Screen{Pixels: s.screen.size})
		}
	}
	if o.Ticks > 0 {
		collectGarbage()
	}
	keyed := false
	for _, event := range o.Events {
		keyed = keyed || event.Kind == scene.EventKey
		s.Handle(event)
	}
	for range o.Ticks {
		s.Tick()
	}
	if audio := s.Audio(); o.Audible {
		if err := s.game.sounds.play(audio); err != nil {
			s.complain(err)
		}
	}
	s.frame.Reset()
	s.Draw(&s.frame)
	window := s.Window()
	s.screen.show(&s.frame, window.WholeScale)
	s.reader.read(s.Player, &s.frame, keyed)
	if window.Closed {
		s.Session.Close()
	} else if s.Ticks-s.savedAt > saveEvery && s.Story.Inputs() != s.savedInputs && s.Story.Settled() {
		s.autosave()
	}
	now := state{
		Title: window.Title, Language: s.Session.Options().Language, FullScreen: window.FullScreen,
		Typing: !window.KeysOnly, Touch: window.Touch, HideCursor: window.HideCursor, Paused: s.Paused, Closed: window.Closed,
	}
	if now != s.state {
		s.state = now
		s.translatePage()
		host.Call("setState", encode(now))
	}
	host.Call("stepped")
}
