// Package luabind loads a game's Lua and binds it to the engine. It is the only importer of gopher-lua.
//
//	game, err := luabind.Load(files, luabind.Options{})
//	...
//	defer game.Close()
//	s := story.New(game, story.Settings{})
//
// Games see the public API. The library in scripts/tallow also sees the module "tallow.engine",
// whose functions convert their arguments and call core. This package loads, and binds the rules;
// assets, the interface, checking and solving each have a package under internal.
package luabind

import (
	"image"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/voice"
	"tallow/core/walkthrough"
	"tallow/core/world"
	"tallow/luabind/internal/host"
)

// Options are the optional parts of loading a game.
type Options struct {
	// Library, if not nil, is a folder like scripts/ to use in place of the built-in one.
	Library *bundle.Files
	// Print receives what scripts print.
	Print func(line string)
	// CheckFont, if not nil, says why a font cannot be used.
	CheckFont func(*scene.Font) error
	// Sounds, if not nil, is asked for sounds in place of reading them.
	Sounds play.SoundFetcher
	// Checked says that the game has passed Check, so that pictures and catalogues need be read only when used.
	Checked bool
	// Showing says that someone waits to see the game. What Prepare has made is then used, and the first room's
	// pictures are decoded meanwhile. Other pixels and large catalogues are read only when used or just edited.
	Showing bool
}

// A Game is one loaded version of a game. It implements story.Rules, and belongs to one goroutine.
type Game struct {
	_     [0]func() // not comparable
	bound *binding
}

var (
	_ session.Game   = (*Game)(nil)
	_ story.Planner  = (*Game)(nil)
	_ story.Polyglot = (*Game)(nil)
	_ story.Director = (*Game)(nil)
	_ play.Acted     = (*Game)(nil)
	_ play.Interface = (*Game)(nil)
	_ moves.Game     = (*Game)(nil)
)

// Load runs a game's files and checks what they declare. An error is a diag.List of every mistake found.
func Load(files *bundle.Files, options Options) (*Game, error) {
	g := load(files, options, false)
	if len(g.Problems) > 0 {
		g.VM.Close()
		return nil, g.Problems
	}
	return &Game{bound: g}, nil
}

// Check returns every mistake and warning that shows without playing, in the order of the files.
// lacking returns the characters of a text that neither the fonts nor the built-in font can draw.
func Check(files *bundle.Files, options Options, lacking func(fonts []*scene.Font, text string) []rune) diag.List {
	options.Checked = false
	g := load(files, options, true)
	defer g.VM.Close()
	if !g.Loading { // or the library itself failed
		g.checker().Check(lacking)
	}
	return g.Problems
}

// Close frees the game's goroutines.
func (g *Game) Close() { g.bound.VM.Close() }

// Stage returns what the game declares.
func (g *Game) Stage() *world.Stage { return g.bound.Stage }

// DeclaresID reports whether the game has an id of its own, and not one made from its title.
func (g *Game) DeclaresID() bool {
	return lua.LVAsString(host.AsRecord(g.bound.Registered("game")).Field("id")) != ""
}

// Use says which world scripts read and change.
func (g *Game) Use(w *world.World) { g.bound.World = w }

// Migrations returns the declared migrations, in rising order of version.
func (g *Game) Migrations() []story.Migration { return g.bound.migrations }

// Start prepares an action.
func (g *Game) Start(action world.Action) story.Task { return g.bound.start(action) }

// Languages returns the codes of the game's translations. Its own language, "", is not among them.
func (g *Game) Languages() []string { return g.bound.assets.Languages() }

// SetLanguage picks the catalogue that best fits code for all later text. "" is the game's own language.
func (g *Game) SetLanguage(code string) error { return g.bound.assets.SetLanguage(code) }

// Language returns the one of Languages that is in use, or "" for the game's own.
func (g *Game) Language() string { return g.bound.assets.Language() }

// Translate returns a text in the present language.
func (g *Game) Translate(text string) string { return g.bound.assets.Translate(text) }

// Texts returns each use of each text that a player can see: the game's own in the order of its
// files, then the library's. The warnings are of texts that cannot be translated.
func (g *Game) Texts() (messages []locale.Message, warnings diag.List) {
	return g.bound.checker().Texts()
}

// Cover starts recording which handlers run and which lines are said.
func (g *Game) Cover() { g.bound.coverage.Start() }

// Coverage returns what has been reached since Cover.
func (g *Game) Coverage() walkthrough.Coverage { return g.bound.checker().Report(&g.bound.coverage) }

// Sprite returns the sprite of that name, or nil.
func (g *Game) Sprite(name string) scene.Sprite { return g.bound.assets.Sprite(name) }

// Sound returns the sound of that id, or nil.
func (g *Game) Sound(id string) *scene.Sound { return g.bound.assets.Sound(id) }

// Volume returns a sound's own, from 0 to 1.
func (g *Game) Volume(id string) float64 { return g.bound.assets.Volume(id) }

// Recording returns that of a line in the present language, or nil.
func (g *Game) Recording(line world.Script) *scene.Sound { return g.bound.assets.Recording(line) }

// Lines returns each that can be said, in the present language, and that language's code.
func (g *Game) Lines() (lines []voice.Line, language string) {
	return g.bound.checker().Lines(), g.bound.assets.SpokenLanguage()
}

// Fonts returns the game's own fonts, in the order in which they are tried.
func (g *Game) Fonts() []*scene.Font { return g.bound.assets.Fonts() }

// Icon returns the game's icon, by default its hero. It may be of any size and shape.
func (g *Game) Icon() image.Image { return g.bound.assets.Icon() }

// Attach implements play.Interface.
func (g *Game) Attach(p *play.Player, memory world.Value) { g.bound.ui.Attach(p, memory) }

// Memory implements play.Interface.
func (g *Game) Memory() world.Value { return g.bound.ui.Memory() }

// Input implements play.Interface.
func (g *Game) Input(event scene.Event) error { return g.bound.ui.Input(event) }

// Update implements play.Interface.
func (g *Game) Update() error { return g.bound.ui.Update() }

// Draw implements play.Interface.
func (g *Game) Draw() error { return g.bound.ui.Draw() }

// DrawMenus implements play.Interface.
func (g *Game) DrawMenus() error { return g.bound.ui.DrawMenus() }
