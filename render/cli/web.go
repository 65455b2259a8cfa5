//go:build !player

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/pack"
	"tallow/core/watch"
	"tallow/render/web"
	"tallow/scripts"
)

// usualPort is tried first, because a browser keeps saves by address and port.
const usualPort = 7411

// webFlags are those of `tallow run` for a browser.
type webFlags struct {
	Web  bool    `help:"Serve the game to a browser on this machine, and print its address."`
	Port *uint16 `placeholder:"N" help:"The port for --web (default: 7411 if it is free; 0 is any)."`
}

func newSite(title string, icon image.Image) (web.Site, error) {
	self, err := os.Executable()
	if err != nil {
		self = os.Args[0]
	}
	player, err := pack.FindWebPlayer(self)
	return web.Site{Player: player, Library: scripts.Files, Title: title, Icon: icon}, err
}

func (c *packCommand) packForWeb(a *app, game pack.Game) error {
	site, err := newSite(game.Title, game.Icon)
	if err != nil {
		return err
	}
	files, err := site.Files(game.Files, a.loadQuietly)
	if err != nil {
		return err
	}
	path := c.outputPath(game, pack.Web, true)
	size, warnings, err := game.WriteWeb(path, files)
	if err != nil {
		return err
	}
	a.report(warnings)
	fmt.Fprintf(a.out, "Wrote %s for web: %s, %.1f MB.\n", path, ownFiles(game), float64(size)/1e6)
	return nil
}

// checkWebFlags refuses what a browser cannot do, which would otherwise be passed over in silence.
func (c *runCommand) checkWebFlags() error {
	if !c.Web && c.Port != nil {
		return usageError("--port is for --web")
	}
	if c.Web && (c.Text || c.Frames > 0 || cmp.Or(c.Saves, c.Record, c.Library) != "") {
		return usageError("--web cannot be used with --text, --saves, --record, --library or --frames")
	}
	return nil
}

func (f webFlags) listen() (net.Listener, error) {
	on := func(port uint16) (net.Listener, error) {
		return net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	}
	if f.Port == nil {
		if listener, err := on(usualPort); err == nil {
			return listener, nil
		}
		return on(0)
	}
	listener, err := on(*f.Port)
	if failed, ok := errors.AsType[*os.SyscallError](err); ok {
		return nil, diag.At("", 0, "cannot serve on port %d: %v", *f.Port, failed.Err).WithHint("choose another with --port, or leave it out")
	}
	return listener, err
}

// playWeb serves a sitting until it is interrupted. A game that does not load is served too, so that
// the page shows why until an edit mends it.
func (a *app) playWeb(s sitting, flags webFlags) error {
	files := s.config.Files
	site, err := newSite(a.tryLoading(files), nil)
	if err != nil {
		return err
	}
	server, err := site.Server(files, web.Sitting{Language: s.Lang, Resume: s.config.Resume, Seed: s.config.Seed, Opening: s.opening})
	if err != nil {
		return err
	}
	var edits <-chan *bundle.Files
	var troubles <-chan error
	if watcher, err := watch.Watch(files); err != nil {
		a.notice("edits will not be reloaded: " + err.Error())
	} else {
		defer watcher.Close()
		edits, troubles = watcher.Changes(), watcher.Errors()
	}
	listener, err := flags.listen()
	if err != nil {
		return err
	}
	interrupted, stop := endings()
	defer stop()
	host := &http.Server{Handler: server, ReadHeaderTimeout: 10 * time.Second}
	defer host.Close()
	failed, fail := context.WithCancelCause(context.Background())
	go func() { fail(host.Serve(listener)) }()
	fmt.Fprintf(a.out, "Play at http://%s/\n", listener.Addr())
	for {
		select {
		case files := <-edits:
			server.Edit(files)
			a.tryLoading(files)
		case err := <-troubles:
			server.Fail(err)
			a.report(err)
		case <-failed.Done():
			return context.Cause(failed)
		case <-interrupted.Done():
			return nil
		}
	}
}

// tryLoading prints why a game does not load, as the page will show it, and returns its title.
func (a *app) tryLoading(files *bundle.Files) string {
	game, err := a.loadQuietly(files, nil)
	if err != nil {
		a.report(err)
		return "Tallow"
	}
	defer game.Close()
	return game.Stage().Title
}

// playerOnly is true of the build that games are packed into: see player.go.
const playerOnly = false
