package cli

import (
	"errors"
	"image"
	"io"
	"os"

	"tallow/core/diag"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/render/internal/raster"
	"tallow/render/text"
	"tallow/render/window"
)

// playWindow plays in a window, or in the terminal where there is no display.
func (a *app) playWindow(s sitting) error {
	if window.Possible() {
		s.config.Load = a.loaderToShow(s.config)
	}
	loaded, setter := s.loadMeanwhile(), text.New()
	var player *play.Player
	w, err := window.Open(window.Options{Renderer: window.Renderer(s.Renderer), Text: setter, Notice: func(message string) {
		a.notice(message)
		player.Notify(message, true)
		player.Redraw()
	}})
	game, loadErr := loaded()
	if err == nil {
		defer w.Close()
	}
	switch {
	case loadErr != nil:
		return loadErr
	case errors.Is(err, window.ErrNoDisplay) && s.config.Packed && !givesCommands(a.in):
		game.Close()
		return diag.At("", 0, "cannot open a window: %v", err).WithHint("start the game on a desktop, or from a terminal to play it as text")
	case errors.Is(err, window.ErrNoDisplay):
		a.notice("no display: playing in the terminal")
		return a.playTextOf(s, game)
	case err != nil:
		game.Close()
		return err
	}
	s.config.AutosaveBehind = true
	played, err := session.Open(s.config, game)
	if err != nil {
		return err
	}
	ended, stop := endings()
	defer stop()
	defer func() {
		for _, event := range played.Close() {
			a.tellAuthor(event)
		}
	}()
	player = play.New(played, play.Config{
		Measurer: setter, Report: a.tellAuthor, Title: !s.developing, Developing: s.developing,
		Snapshot: func(frame *scene.Frame) (*image.NRGBA, error) { return raster.Snapshot(frame, 1) },
	})
	if err := player.Replay(s.opening); err != nil {
		a.report(err)
	}
	shown := interruptible{player, ended.Done()}
	if s.Frames > 0 {
		return s.measure(a, w, shown, &player.Config.Report)
	}
	return w.Play(shown)
}

// givesCommands reports whether anything can come from in. A game started from an icon has nothing there.
func givesCommands(in io.Reader) bool {
	file, isFile := in.(*os.File)
	if !isFile || isTerminal(in) {
		return true
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeDevice == 0
}

// tellAuthor prints notices and faults, which the window shows too.
func (a *app) tellAuthor(event story.Event) {
	switch event.Kind {
	case story.EventFault:
		a.report(event.Err)
	case story.EventNotice:
		a.notice(event.Text)
	default:
	}
}

// An interruptible game takes a signal as the closing of its window, and so is saved.
type interruptible struct {
	*play.Player
	ended <-chan struct{}
}

func (g interruptible) Tick() {
	select {
	case <-g.ended:
		g.Handle(scene.Event{Kind: scene.EventQuit})
	default:
	}
	g.Player.Tick()
}
