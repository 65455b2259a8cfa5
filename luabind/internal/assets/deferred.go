package assets

// Backgrounds and sounds are most of a large game, and few are wanted at any moment. So loading only
// makes sure that their files exist. Damage shows when one is used, or is found by Verify.

import (
	"image"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/luabind/internal/host"
)

// mostVerifiedEdits is how many bytes of edited files a reload reads to see that they are whole.
const mostVerifiedEdits = 32 << 20

var (
	cachedPictures = cache[scene.Animation]{room: 64 << 20, make: decodePicture}
	cachedSounds   = cache[*scene.Sound]{room: 32 << 20, make: readSound}
)

func decodePicture(file *bundle.File) (scene.Animation, int, error) {
	data, err := file.Fetch()
	if err != nil {
		return nil, 0, err
	}
	frames, err := picture.Frames(file.Name(), data)
	size := 0
	for _, cel := range frames {
		size += len(cel.Image.Pix)
	}
	return frames, size, err
}

func readSound(file *bundle.File) (*scene.Sound, int, error) {
	data, err := file.Fetch()
	sound := &scene.Sound{Name: file.Name(), Data: data}
	if err == nil {
		err = sound.Check()
	}
	if err != nil {
		return nil, 0, err
	}
	return sound, len(data), nil
}

// A Picture is a room's background, foreground or image layer, which is decoded only while it is wanted.
type Picture struct {
	store *Store
	file  *bundle.File
	// sheet is set in place of file for an Aseprite sheet, which is made of several.
	sheet scene.Animation
}

// Deferred returns the picture in the file that one of r's fields names.
func (s *Store) Deferred(r host.Record, field, name string) (*Picture, error) {
	if _, ending := splitName(name); ending == ".json" {
		sprite, err := picture.Load(s.readAsset, name)
		return &Picture{sheet: sprite[""]}, s.fileMistake(r, field, name, err)
	}
	file, err := s.Files.File(name)
	if err != nil {
		return nil, s.fileMistake(r, field, name, err)
	}
	return s.pictureOf(file)
}

// pictureOf fails only for a file that has just been saved, and is damaged.
func (s *Store) pictureOf(file *bundle.File) (_ *Picture, err error) {
	if s.pictures[file] == nil {
		s.pictures[file] = &Picture{store: s, file: file}
		if s.isFreshEdit(file) {
			_, err = cachedPictures.get(file)
		}
	}
	return s.pictures[file], err
}

// isFreshEdit tells a file that has just been saved, and that a reload has time to read.
func (s *Store) isFreshEdit(file *bundle.File) bool {
	if !s.Files.Edited(file) || s.verifiedEdits > mostVerifiedEdits {
		return false
	}
	s.verifiedEdits += file.Size()
	return true
}

// Frames returns the picture, decoding it if need be. One that is damaged is reported and gives nil,
// as a nil Picture does.
func (p *Picture) Frames() scene.Animation {
	if p == nil {
		return nil
	}
	if p.file == nil {
		return p.sheet
	}
	frames, err := cachedPictures.get(p.file)
	p.store.tellOf(err)
	return frames
}

// still returns the first of Frames, or nil.
func (p *Picture) still() *image.NRGBA {
	if frames := p.Frames(); len(frames) > 0 {
		return frames[0].Image
	}
	return nil
}

// prefetchDelay keeps decoding out of the way of the fade into the room that asked for it.
const prefetchDelay = 350 * time.Millisecond

// A prefetcher decodes pictures on another goroutine, so that Frames need not.
// It knows nothing of a Store, which it would keep alive after a reload.
type prefetcher struct {
	lock    sync.Mutex
	queue   []*bundle.File
	running bool
}

// start gives up on the pictures that an earlier call has not come to.
func (f *prefetcher) start(files []*bundle.File) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.queue = files; !f.running && len(files) > 0 {
		f.running = true
		time.AfterFunc(prefetchDelay, func() {
			for file := f.next(); file != nil; file = f.next() {
				_, _ = cachedPictures.get(file) // Frames reports it, if it is ever shown.
			}
		})
	}
}

func (f *prefetcher) next() (file *bundle.File) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.running = len(f.queue) > 0; f.running {
		file, f.queue = f.queue[0], f.queue[1:]
	}
	return file
}

// tellOf reports a damaged file that play has come upon, once. err may be nil.
func (s *Store) tellOf(err error) {
	if err == nil || s.told[err.Error()] {
		return
	}
	s.told[err.Error()] = true
	for _, tell := range []func(string){s.Print, s.Tell} {
		if tell != nil {
			tell(diag.Detail(err))
		}
	}
}

// Warn keeps warnings for Verify. They do not stop a game from loading.
func (s *Store) Warn(warnings diag.List) {
	for _, d := range warnings {
		s.warnings = append(s.warnings, new(*d))
	}
}

// Verify reads all that loading has left unread, and notes what is wrong with it and what is passed over.
func (s *Store) Verify() {
	s.makeRemainingSprites()
	jobs := make(chan func() error)
	go func() {
		defer close(jobs)
		for file := range s.pictures {
			jobs <- func() error { return errorOf(decodePicture(file)) }
		}
		for file := range s.hiddenLayers {
			jobs <- func() error { return passedOver(errorOf(decodePicture(file))) }
		}
		for _, file := range slices.AppendSeq(s.VoiceFiles(), maps.Values(s.soundFiles)) {
			jobs <- func() error { return errorOf(readSound(file)) }
		}
	}()
	var workers sync.WaitGroup
	var noting sync.Mutex
	const mostAtOnce = 4 // each may hold a whole picture
	for range min(runtime.GOMAXPROCS(0), mostAtOnce) {
		workers.Go(func() {
			for job := range jobs {
				err := job()
				noting.Lock()
				s.Note(err)
				noting.Unlock()
			}
		})
	}
	workers.Wait()
	s.warnOfUnreadFormats()
	s.Note(s.warnings)
}

// passedOver makes a warning of the damage in a hidden layer's file. err may be nil.
func passedOver(err error) error {
	if err == nil {
		return nil
	}
	d := *diag.From(err)[0]
	d.Warning, d.Code, d.Message = true, diag.CodeMissing, d.Message+"; the map shows nothing from it"
	return &d
}

func errorOf[T any](_ T, _ int, err error) error { return err }
