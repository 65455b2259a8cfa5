package web

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"sync"

	"tallow/core/bundle"
	"tallow/core/play"
	"tallow/core/save"
	"tallow/core/scene"
	"tallow/core/session"
	"tallow/core/story"
	"tallow/render/text"
)

// readBeforeTheTitle returns the files that a browser would otherwise fetch one after another before its first frame.
func readBeforeTheTitle(files *bundle.Files, load session.Loader) (map[string]bool, error) {
	var noting sync.Mutex
	read := map[string]bool{}
	var watched []*bundle.File
	for _, name := range files.Names() {
		file, err := files.File(name)
		if err != nil {
			return nil, err
		}
		watched = append(watched, bundle.NewFile(name, file.Size(), func() (io.ReadCloser, error) {
			noting.Lock()
			read[name] = true
			noting.Unlock()
			data, err := file.Fetch()
			return io.NopCloser(bytes.NewReader(data)), err
		}))
	}
	copied, err := bundle.Of(watched)
	if err != nil {
		return nil, err
	}
	game, err := load(copied, nil)
	if err != nil {
		return nil, err
	}
	defer game.Close()
	if _, drawn := game.(play.Interface); drawn {
		err = drawTitle(session.Config{Files: copied, Load: load}, game)
	}
	noting.Lock()
	defer noting.Unlock()
	return maps.Clone(read), err
}

func drawTitle(config session.Config, game session.Game) error {
	config.Seed, config.Date = new(uint64), story.DefaultDate
	config.Store = func(id string) *save.Store { return save.New(bareShelf{}, id) }
	s, err := session.Open(config, game)
	if err != nil {
		return err
	}
	defer s.Story.Close()
	play.New(s, play.Config{Measurer: text.New(), Title: true}).Draw(&scene.Frame{})
	return nil
}

// A bareShelf is that of a first visit, and keeps nothing.
type bareShelf struct{}

func (bareShelf) Read(string) ([]byte, error) { return nil, fs.ErrNotExist }
func (bareShelf) Write(...save.Item) error    { return nil }
func (bareShelf) Names() []string             { return nil }
func (bareShelf) Place(name string) string    { return name }
