// Package play makes a session into a scene.Game: the picture of its world, with the game's own
// Interface over it.
package play

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"
	"time"

	"tallow/core/diag"
	"tallow/core/pen"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/view"
	"tallow/core/world"
)

// An Interface is the part of a loaded game that a screen needs. Its hooks only read the story;
// they act on it through Player.Later.
type Interface interface {
	// Sprite and Sound return nil for an unknown name.
	Sprite(name string) scene.Sprite
	Sound(name string) *scene.Sound
	Fonts() []*scene.Font
	Icon() image.Image
	// Attach comes before any hook. memory is what the last version's Memory gave, or nil.
	Attach(p *Player, memory world.Value)
	// Memory returns what the interface is in the middle of, as plain data.
	Memory() world.Value
	// Input is given each event, with its place in the pen's units.
	Input(event scene.Event) error
	// Update is called before each tick, paused or not.
	Update() error
	// Draw draws with the Player's Pen. It is called only when something has changed: see Player.Redraw.
	Draw() error
	// DrawMenus follows it, even if it failed, and shows the Player's Messages.
	DrawMenus() error
}

// Config is what a front end lends a Player.
type Config struct {
	Measurer scene.Measurer
	// Snapshot draws a frame at its own size, for the thumbnails of saves. It may be nil.
	Snapshot func(*scene.Frame) (*image.NRGBA, error)
	// Report is given every event of the session. It may be nil.
	Report func(story.Event)
	// Title opens on the title screen. Developing offers the author's console and overlays.
	Title, Developing bool
}

// A Player is a game on screen. Its exported fields are for the Interface to read.
type Player struct {
	Config  Config
	Session *session.Session
	// Story is the session's, except while a reload is being tried.
	Story *story.Story
	View  view.View
	Pen   pen.Pen
	// Ticks counts from the start of the sitting, through pauses too.
	Ticks int
	// Paused stops the story; the Interface sets it.
	Paused bool
	// Layout is set by the Interface when it is attached.
	Layout Layout
	// KeysOnly says that nothing can be typed now, and OwnCursor that the Interface draws the pointer.
	KeysOnly, OwnCursor bool
	// Music, if not "", plays in place of the room's music and ambience.
	Music string
	// Noises are for captions.
	Noises []Noise
	Devices
	Messages

	game    Interface
	sprites view.Sprites
	icon    image.Image
	later   []func() error
	closing bool
	timer   *time.Timer
	// keyedAt is the prompt that was open when a key last went down, at keyedTick.
	keyedAt   *story.Prompt
	keyedTick int
	finger    finger
	screening
	hearing
	drawing
	gallery
}

// New shows s, whose games must implement Interface.
func New(s *session.Session, config Config) *Player {
	p := &Player{Config: config, Session: s}
	p.PointerX, p.PointerY, p.keyedTick = -1, -1, -1
	p.attach(s.Story, nil)
	s.Try = p.try
	if config.Snapshot != nil {
		s.Thumbnail = p.thumbnail
	}
	p.drain()
	return p
}

func (p *Player) attach(s *story.Story, memory world.Value) {
	p.Story, p.game = s, s.Rules().(Interface)
	p.sprites, p.icon = p.game.Sprite, p.game.Icon()
	p.Pen.Measurer, p.Pen.Fonts = p.Config.Measurer, p.game.Fonts()
	p.drawing, p.keyedAt = drawing{}, nil
	p.begin()
	p.game.Attach(p, memory)
	p.begin() // with its Layout
	p.View.Update(s.World(), p.sprites)
}

// try draws a reloaded game once, so that a version that cannot be shown never replaces one that can.
func (p *Player) try(s *story.Story) error {
	trial := &Player{Config: p.Config, Session: p.Session, Ticks: p.Ticks, Devices: p.Devices, screening: p.screening}
	trial.attach(s, p.game.Memory())
	return cmp.Or(trial.game.Draw(), trial.game.DrawMenus())
}

// Reload puts an edit into play, keeping the interface where it is.
func (p *Player) Reload(edit session.Edit) {
	memory := p.game.Memory()
	if p.Session.Reload(edit) {
		p.Fault, p.reported = "", ""
		p.attach(p.Session.Story, memory)
	}
	p.drain()
}

// Later has act done once the running hook has returned. Its error is shown to the player.
func (p *Player) Later(act func() error) { p.later = append(p.later, act) }

// Do gives the session a command or an answer. With notes, what it would tell a terminal becomes notices.
func (p *Player) Do(input string, notes bool) error {
	p.drain()
	err := p.Session.Do(input)
	for _, event := range p.Session.Drain() {
		if event.Kind == story.EventNote && notes {
			p.Notify(event.Text, false)
		}
		p.tell(event)
	}
	return err
}

// hook finishes a call of the Interface.
func (p *Player) hook(err error) {
	if err != nil {
		p.later = nil
		p.Fail(err)
		return
	}
	if len(p.later) == 0 {
		return
	}
	for len(p.later) > 0 {
		act := p.later[0]
		p.later = slices.Delete(p.later, 0, 1)
		if err := act(); err != nil {
			p.Notify(diag.Detail(err), !errors.As(err, new(story.Refusal)))
		}
	}
	p.noteSounds()
	p.drain()
	p.View.Update(p.Story.World(), p.sprites)
	p.Redraw()
}

// Handle implements scene.Game.
func (p *Player) Handle(event scene.Event) {
	if event.Kind == scene.EventQuit {
		p.closing = true
		p.storeWindowSize()
		return
	}
	if event.Kind == scene.EventText && p.keyedTick == p.Ticks && p.Story.Prompt() != p.keyedAt {
		return // The key that typed it has already chosen something, and what that opened is not to be typed on.
	}
	if event.Kind == scene.EventKey {
		p.keyedAt, p.keyedTick = p.Story.Prompt(), p.Ticks
	}
	event.X, event.Y = p.Pen.Units(event.X), p.Pen.Units(event.Y)
	if event.Kind == scene.EventTouch {
		p.touch(event)
		return
	}
	p.deliver(event)
	if p.Touching && event.Kind == scene.EventMove && event.X >= 0 {
		p.Touching = false
	}
}

// deliver gives the Interface an event whose place is in units.
func (p *Player) deliver(event scene.Event) {
	p.refresh() // An event may follow another with no frame between, and must meet the areas as they are now.
	p.note(event)
	if event.Kind == scene.EventMove || event.Kind == scene.EventClick {
		p.Pointing, p.Pen.Focus = true, p.Pen.AreaAt(event.X, event.Y)
	}
	p.Redraw()
	p.hook(p.game.Input(event))
}

// Focus returns the id of the pen's area that has the focus, or "".
func (p *Player) Focus() string { return p.Pen.Focus }

// SetFocus gives an area the focus, or none for "", until the pointer moves.
func (p *Player) SetFocus(id string) { p.Pointing, p.Pen.Focus = false, id }

// Wait implements scene.Game.
func (p *Player) Wait(d time.Duration) {
	if p.timer == nil {
		p.timer = time.NewTimer(d)
	}
	p.timer.Reset(d)
	select {
	case edit := <-p.Session.Edits():
		p.Reload(edit)
	case <-p.timer.C:
	}
}

// Tick implements scene.Game.
func (p *Player) Tick() {
	select {
	case edit := <-p.Session.Edits(): // A machine that cannot keep up never waits.
		p.Reload(edit)
	case advice := <-p.Session.Advice():
		p.advise(advice)
	default:
	}
	p.Ticks++
	p.holdFinger()
	p.storeWindowSize()
	p.hook(p.game.Update())
	if !p.Paused {
		p.Story.Tick()
		p.View.Tick(p.Story.World(), p.sprites)
		p.noteSounds()
	}
	p.drain()
	if p.expire() {
		p.Redraw()
	}
}

// Replay plays commands at once, in silence, and stops at the first that is refused.
func (p *Player) Replay(commands []string) error {
	for _, command := range commands {
		p.Story.Settle()
		if err := p.Session.Do(command); err != nil {
			p.Notify(diag.Detail(err), true)
			return err
		}
		if !strings.HasPrefix(command, "/load") { // A save is resumed at its very moment.
			p.Story.Settle()
		}
		p.Story.World().Show.Sounds = nil
		p.drain()
	}
	return nil
}

// UntilShowing lets time pass until the room can be seen, with its first line of speech if it has one.
func (p *Player) UntilShowing() {
	show := func() *world.Show { return &p.Story.World().Show }
	speaking := func(c *world.Cue) bool { return c.Kind == world.CueSpeech }
	for !p.Story.Settled() && (show().Fade() > 0 || !slices.ContainsFunc(show().Cues, speaking)) {
		p.Story.Tick()
	}
	for range scene.TicksPerSecond {
		if show().Fade() > 0 {
			p.Story.Tick()
		}
	}
	p.drain()
}
