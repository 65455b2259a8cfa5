package cli

import (
	"cmp"

	"tallow/core/bundle"
	"tallow/core/locale"
	"tallow/core/session"
	"tallow/core/walkthrough"
	"tallow/render/terminal"
	"tallow/render/window"
)

// playFlags are those of every way of playing, a packed game's too.
type playFlags struct {
	Text  bool    `help:"Play in the terminal."`
	Saves string  `placeholder:"DIR" help:"Keep saves and options here, not in the user's data folder."`
	Lang  string  `placeholder:"CODE" help:"Play in the language of lang/CODE.po."`
	Seed  *uint64 `placeholder:"N" help:"Make every roll of math.random follow from this number."`

	Renderer string `enum:"auto,software,gpu" default:"auto" env:"TALLOW_RENDERER" help:"What draws the window: auto, software or gpu."`
}

// A sitting is a game about to be played.
type sitting struct {
	playFlags
	measureFlags
	config session.Config
	// find, if set, gives config.Files, while the window opens.
	find func() (*bundle.Files, error)
	// opening is played before the player takes over.
	opening []string
	// developing is set for `tallow run`, which starts at once and has the author's tools.
	developing bool
}

func (a *app) newSitting(flags playFlags, files *bundle.Files) sitting {
	return sitting{playFlags: flags, config: session.Config{
		Files: files, Load: a.load, LoadQuietly: a.loadQuietly, Saves: flags.Saves, Language: flags.Lang, Seed: flags.Seed, Autosave: true,
	}}
}

type demoCommand struct{ playFlags }

func (c *demoCommand) Run(a *app) error {
	files, err := bundle.FromFS(a.Demo)
	if err != nil {
		return err
	}
	return a.play(a.newSitting(c.playFlags, files))
}

type runCommand struct {
	gameArgument
	playFlags
	measureFlags
	webFlags
	Load    string `placeholder:"NAME" help:"Start from a save; autosave is where you last stopped."`
	Record  string `placeholder:"FILE" help:"Write what is played to FILE, as a walkthrough."`
	Play    string `placeholder:"FILE" help:"Replay a walkthrough, then hand over."`
	Library string `placeholder:"DIR" help:"Use this copy of Tallow's scripts folder, and reload it too."`
}

func (*runCommand) Help() string {
	return `Examples:

  tallow run mygame
  tallow run mygame --text --seed 7
  tallow run mygame --web
  tallow run mygame --record mygame/tests/opening.play`
}

func (c *runCommand) Run(a *app) error {
	if err := cmp.Or(c.checkWebFlags(), checkOutput(c.Record, ".play")); err != nil {
		return err
	}
	var err error
	s := a.newSitting(c.playFlags, nil)
	if !c.Web && !c.Text && window.Possible() {
		s.find = func() (*bundle.Files, error) { return a.openFiles(bundle.OpenQuickly, c.Game) }
	} else if s.config.Files, err = a.openFiles(bundle.Open, c.Game); err != nil {
		return err
	}
	s.developing, s.config.Watch, s.config.Record = true, true, c.Record
	s.config.Solve = c.Frames == 0 || c.Paced // a search would be counted among the cost of unpaced frames
	if s.measureFlags = c.measureFlags; a.Program != "" {
		s.config.Searcher = a.searchApart
	}
	if c.Library != "" {
		if s.config.Library, err = bundle.OpenFolder(c.Library); err != nil {
			return err
		}
	}
	s.config.Resume = c.Load
	if c.Play != "" {
		script, err := readWalkthrough(c.Play)
		if err != nil {
			return err
		}
		s.opening = script.Commands()
		if s.config.Seed == nil {
			s.config.Seed = new(uint64(walkthrough.Seed))
		}
	}
	if c.Web {
		return a.playWeb(s, c.webFlags)
	}
	return a.play(s)
}

func readWalkthrough(name string) (*walkthrough.Script, error) {
	data, err := readFile(name)
	if err != nil {
		return nil, err
	}
	return walkthrough.Parse(name, data)
}

func (a *app) play(s sitting) error {
	if !s.developing {
		s.config.Preferred = locale.Preferred()
	}
	if s.Text {
		return a.playText(s)
	}
	return a.playWindow(s)
}

func (a *app) playText(s sitting) error {
	game, err := s.config.Load(s.config.Files, s.config.Library)
	if err != nil {
		return err
	}
	return a.playTextOf(s, game)
}

func (a *app) playTextOf(s sitting, game session.Game) error {
	played, err := session.Open(s.config, game)
	if err != nil {
		return err
	}
	interrupted, stop := endings()
	defer stop()
	if _, err := played.Store.Read(session.AutosaveName); err == nil && !s.developing {
		a.notice("To continue your last game, type: /load " + session.AutosaveName)
	}
	t := terminal.Terminal{
		In: a.in, Out: a.out, Err: a.err, Interactive: isTerminal(a.in),
		Report: a.report, Opening: s.opening, Stop: interrupted.Done(),
	}
	t.Play(played)
	return nil
}
