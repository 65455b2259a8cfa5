package assets

import (
	"image"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/terrain"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// mostPrefetched keeps the pictures of the next rooms from crowding out those of this one.
const mostPrefetched = 5

// paint adds a room's background and foreground. A background takes the place of tiles drawn in
// characters, which then only say where to walk; a Tiled map's visible layers lie over it.
func (s *Store) paint(r host.Record, room *world.Room) {
	background, foreground := s.pictureIn(r, "background"), s.pictureIn(r, "foreground")
	s.roomPictures[room.ID] = append(s.roomPictures[room.ID], background, foreground)
	bare := painted{store: s, room: r, tiles: room.Backdrop, size: image.Pt(room.Floor.Size()).Mul(s.Stage.TileSize)}
	if room.Backdrop = bare.with(background.Constant, foreground.Constant); background.Func == nil && foreground.Func == nil {
		return
	}
	made := map[[2]*Picture]scene.Backdrop{}
	room.Painted.Func = func() (scene.Backdrop, error) {
		pair := [2]*Picture{background.In(s.World), foreground.In(s.World)}
		if made[pair] == nil {
			made[pair] = bare.with(pair[0], pair[1])
		}
		return made[pair], nil
	}
}

// pictureIn binds a field that names an image, or with false none.
func (s *Store) pictureIn(r host.Record, field string) world.Derived[*Picture] {
	read := func(v lua.LValue) (p *Picture, err error) {
		if v != nil && lua.LVAsBool(v) {
			p, err = s.Deferred(r, field, v.String())
		}
		return p, err
	}
	if r.Field(field).Type() != lua.LTFunction {
		p, err := read(r.Field(field))
		s.Note(err)
		return world.Derived[*Picture]{Constant: p}
	}
	name := host.Derive(s.Host, r, field, r.Field(field), func(v lua.LValue) (lua.LValue, *diag.Diagnostic) { return v, nil })
	return world.Derived[*Picture]{Func: func() (*Picture, error) {
		v, err := name.Func()
		if err != nil {
			return nil, err
		}
		return read(v)
	}}
}

// A painted backdrop decodes its background and foreground, if it has any, only to draw them.
// When it is first drawn, it has the next rooms' pictures decoded.
type painted struct {
	store                  *Store
	room                   host.Record
	background, foreground *Picture
	// tiles, if not nil, are drawn between the two.
	tiles scene.Backdrop
	size  image.Point
}

// paintedTerrain still tells how things fit its walls.
type paintedTerrain struct {
	*painted
	walls *terrain.Map
}

func (p paintedTerrain) Doorway(x, y int) string { return p.walls.Doorway(x, y) }

// with returns the room's backdrop for two pictures, either of which may be nil.
func (p *painted) with(background, foreground *Picture) scene.Backdrop {
	whole := *p
	whole.background, whole.foreground = background, foreground
	if walls, isTerrain := p.tiles.(*terrain.Map); isTerrain && background == nil {
		return paintedTerrain{&whole, walls}
	} else if isTerrain {
		whole.tiles = nil
	}
	return &whole
}

func (p *painted) Below(list *scene.List, view image.Rectangle, tick int) {
	if p.store.shown != p {
		p.store.show(p)
	}
	(&picture.Painting{Background: p.background.Frames(), Tiles: p.tiles, Size: p.size}).Below(list, view, tick)
}

// show decodes a backdrop's own pictures, and only then starts on those of the next rooms, so that nothing competes with them.
func (s *Store) show(p *painted) {
	own := s.addPictureFiles(nil, p.room.RawGetString("id"))
	cachedPictures.pin(own)
	for _, file := range own {
		_, _ = cachedPictures.get(file) // Frames reports it.
	}
	s.shown = p
	s.prefetchAround(p.room)
}

func (p *painted) Above(list *scene.List, view image.Rectangle, tick int) {
	(&picture.Painting{Foreground: p.foreground.Frames(), Tiles: p.tiles, Size: p.size}).Above(list, view, tick)
}

func (p *painted) Standing(list *scene.List, view image.Rectangle, tick int, each func(foot int)) {
	(&picture.Painting{Tiles: p.tiles}).Standing(list, view, tick, each)
}

// PrefetchStart returns a function to call after each script. Once the room in which the game seems to start
// has been declared, that begins to decode its pictures. The declarations need not have been checked.
func (s *Store) PrefetchStart() func() {
	rooms, _ := s.DeclaredAs("room").(*lua.LTable)
	passed, done := 0, rooms == nil
	return func() {
		for !done && passed < rooms.Len() {
			passed++
			if room := host.AsRecord(rooms.RawGetInt(passed)); s.mayStartIn(room) {
				s.prefetchNow(room)
				done = true
			}
		}
	}
}

func (s *Store) mayStartIn(room host.Record) bool {
	game := host.AsRecord(s.Registered("game"))
	return !game.Exists() || game.Field("start") == lua.LNil || game.Field("start") == room.RawGetString("id")
}

func (s *Store) prefetchNow(room host.Record) {
	decode := func(file *bundle.File) *Picture {
		go cachedPictures.get(file) //nolint:errcheck // Frames reports it.
		return nil
	}
	for _, field := range []string{"background", "foreground"} {
		if file := pictureFile(s.Files, lua.LVAsString(room.Field(field))); file != nil {
			decode(file)
		}
	}
	if name := s.mapFile(room); name != "" {
		_, _ = s.loadTiled(name, decode) // Its room reports it.
	}
}

// pictureFile returns nil for a file that is missing, and for an Aseprite sheet, which is not decoded ahead.
func pictureFile(files *bundle.Files, name string) (file *bundle.File) {
	if _, ending := splitName(name); ending != ".json" && files.Has(name) {
		file, _ = files.File(name)
	}
	return file
}

// prefetchAround decodes the pictures of the rooms that a room's exits and edges lead to.
func (s *Store) prefetchAround(room host.Record) {
	var files []*bundle.File
	for member := range host.Records(room.RawGetString("members")) {
		files = s.addPictureFiles(files, member.Field("to"))
	}
	for _, beyond := range bind.Fields(room.Field("edges")) {
		files = s.addPictureFiles(files, beyond)
	}
	s.ahead.start(files[:min(len(files), mostPrefetched)])
}

// addPictureFiles appends those that a room would show now, and that files lacks.
func (s *Store) addPictureFiles(files []*bundle.File, room lua.LValue) []*bundle.File {
	for _, derived := range s.roomPictures[room.String()] {
		p := derived.Constant
		if derived.Func != nil && s.World != nil {
			p, _ = derived.Func() // Painted reports it, once the hero is there.
		}
		if p != nil && p.file != nil && !slices.Contains(files, p.file) {
			files = append(files, p.file)
		}
	}
	return files
}
