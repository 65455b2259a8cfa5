package cli

import (
	"bytes"
	"image/png"

	"tallow/core/diag"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/render/internal/raster"
	"tallow/render/text"
)

type shotCommand struct {
	Game   string `arg:"" optional:"" default:"." help:"The game (default: the current folder), or a Tiled map."`
	Output string `short:"o" required:"" placeholder:"X.png" help:"The picture to write."`
	Room   string `placeholder:"ID" help:"Put the hero in this room. No handler runs."`
	Play   string `placeholder:"FILE" help:"Show the end of this walkthrough."`
	Lang   string `placeholder:"CODE" help:"Show the language of lang/CODE.po."`
	Scale  int    `placeholder:"N" help:"Pixels to each of the game's (default: about 720 high; 1 for a map)."`
	Title  bool   `help:"Show the title screen."`
}

func (*shotCommand) Help() string {
	return `Examples:

  tallow shot mygame -o start.png
  tallow shot mygame --room hall -o hall.png
  tallow shot mygame --play mygame/tests/win.play -o end.png
  tallow shot town.tmx -o town.png`
}

func (c *shotCommand) Run(a *app) error {
	const largestScale, usualHeight = 32, 720
	if c.Scale < 0 || c.Scale > largestScale {
		return usageError("--scale must be from 1 to 32")
	}
	if err := checkOutput(c.Output, ".png"); err != nil {
		return err
	}
	var frame *scene.Frame
	var err error
	scale := c.Scale
	if isMap(c.Game) {
		if c.Room != "" || c.Play != "" || c.Lang != "" || c.Title {
			return usageError("--room, --play, --lang and --title are for a game, not a map")
		}
		frame, err = mapFrame(c.Game, a.report)
	} else if frame, err = c.gameFrame(a); err == nil && scale == 0 {
		scale = (usualHeight + frame.Height/3) / frame.Height
	}
	if err != nil {
		return err
	}
	img, err := raster.Snapshot(frame, max(scale, 1))
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		return err
	}
	return writeOutput(c.Output, encoded.Bytes())
}

func (c *shotCommand) gameFrame(a *app) (*scene.Frame, error) {
	files, game, err := a.open(c.Game)
	if err != nil {
		return nil, err
	}
	defer game.Close()
	frame := &scene.Frame{}
	return frame, a.rehearse(files, game, func(s *session.Session) error {
		if err := c.stage(s); err != nil {
			return err
		}
		var fault error
		player := play.New(s, play.Config{Measurer: text.New(), Title: c.Title, Report: func(event story.Event) {
			if event.Kind == story.EventFault && fault == nil {
				fault = event.Err
			}
		}})
		if !c.Title {
			player.UntilShowing()
		}
		player.Draw(frame)
		return fault
	})
}

// stage brings the game to the moment that the flags ask for.
func (c *shotCommand) stage(s *session.Session) error {
	if c.Play != "" {
		script, err := readWalkthrough(c.Play)
		if err == nil {
			err = script.Run(s)
		}
		if err != nil {
			return err
		}
	}
	if c.Lang != "" {
		if err := s.Do("/lang " + c.Lang); err != nil {
			return err
		}
	}
	if c.Room == "" {
		return nil
	}
	return visit(s.Story, c.Room)
}

// visit puts the hero at a room's entrance, with no action or conversation left to hide it.
func visit(s *story.Story, id string) error {
	stage := s.World().Stage
	room := stage.Room(id)
	if room == nil {
		var ids []string
		for _, known := range stage.Rooms {
			ids = append(ids, known.ID)
		}
		return diag.At("", 0, "there is no room %q", id).WithHint(diag.Suggest(id, ids))
	}
	s.Settle()
	snapshot := s.Snapshot()
	w := snapshot.World.Clone()
	w.Stage = stage
	for _, key := range []world.Key{world.Talk, world.Ending} {
		w.Set(key, nil)
	}
	if s.Rules().Use(w); w.Room() != room {
		w.Put(stage.Hero(), world.Spot{Room: id, Tile: w.NearestFree(room, room.Entrance)})
	}
	return s.Restore(&story.Snapshot{Version: snapshot.Version, Declared: snapshot.Declared, World: w})
}
