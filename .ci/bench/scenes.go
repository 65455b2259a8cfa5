package main

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zlib"
)

// What moves in a scene, as Lua among the fields of its room.
const (
	walkers = `on_enter = function() timers.chat:start(0.02) end,
  timer "chat" { run = function()
    state.turn = state.turn + 1
    remark("This is line number {n}, and it is long enough to wrap around.", { n = state.turn })
    timers.chat:start(2)
  end },
  crowd(1),`
	scrolling = `on_enter = function() walk { 300, 300 } end,`
)

const sceneScript = `game { id = "bench", start = "scene", start_at = { 8, 5 }, diagonal = true }
state { turn = 0 }
local function crowd(i)
  if i > 20 then return end
  local y = (i - 1) %% 10 + 1
  local near, far = { 1 + i %% 4, y }, { 15 - i %% 3, y }
  local fields = { sprite = "monk", at = i > 10 and far or near, patrol = { near, far }, rest = 0 }
  return actor("walker" .. i)(fields), crowd(i + 1)
end
room "scene" {
  map = "scene.tmj",
  fog = 6,
  %s
}
`

func (b *bench) writeGame(name string, files map[string]string) (string, error) {
	dir := filepath.Join(b.dir, "games", name)
	for file, text := range files {
		path := filepath.Join(dir, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return "", err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// writeScene writes a game of one room with the five full layers and the tiles of LÖVE's scene.
func (b *bench) writeScene(name string, width, height int, motion string) (string, error) {
	var layers []string
	for layer := range 5 {
		var cells []byte
		for i := range width * height {
			x, y := i%width, i/width
			id := 8 + (x*7+y*5+layer*11)%48
			if layer == 0 {
				id = (x + y*3) % 8
			}
			cells = binary.LittleEndian.AppendUint32(cells, uint32(id+1))
		}
		var packed bytes.Buffer
		packer := zlib.NewWriter(&packed)
		_, _ = packer.Write(cells) // A buffer takes everything.
		_ = packer.Close()
		layers = append(layers, fmt.Sprintf(`{"type":"tilelayer","name":"layer %d","width":%d,"height":%d,"opacity":1,"visible":true,
			"encoding":"base64","compression":"zlib","data":%q}`, layer, width, height, base64.StdEncoding.EncodeToString(packed.Bytes())))
	}
	tiles, err := atlas()
	if err != nil {
		return "", err
	}
	return b.writeGame(name, map[string]string{
		"game.lua": fmt.Sprintf(sceneScript, motion), "tiles.png": tiles,
		"scene.tmj": fmt.Sprintf(`{"type":"map","orientation":"orthogonal","width":%d,"height":%d,"tilewidth":16,"tileheight":16,
			"tilesets":[{"firstgid":1,"name":"tiles","image":"tiles.png","imagewidth":128,"imageheight":128,
			"tilewidth":16,"tileheight":16,"tilecount":64,"columns":8}],"layers":[%s]}`, width, height, strings.Join(layers, ",")),
	})
}

// atlas returns a PNG of 64 tiles: eight opaque squares, then discs.
func atlas() (string, error) {
	const size = 16
	img := image.NewNRGBA(image.Rect(0, 0, 8*size, 8*size))
	for y := range 8 * size {
		for x := range 8 * size {
			id, dx, dy := y/size*8+x/size, 2*(x%size)-size+1, 2*(y%size)-size+1
			if id < 8 || dx*dx+dy*dy <= size*size*6/10 {
				img.SetNRGBA(x, y, color.NRGBA{R: uint8(id*37 + x%size*4), G: uint8(id*91 + y%size*4), B: uint8(id * 53), A: 255})
			}
		}
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, img)
	return encoded.String(), err
}

// writeRooms writes a chain of rooms, one to a file, with fifteen objects in each.
func (b *bench) writeRooms(count int) (string, error) {
	files := map[string]string{"game.lua": `game { id = "rooms", start = "room0" }` + "\n"}
	for r := range count {
		var room strings.Builder
		fmt.Fprintf(&room, "state { seen%d = 0 }\nroom \"room%d\" {\n  map = [[\n    ###############\n%s    ###############]],\n",
			r, r, strings.Repeat("    #.............#\n", 8))
		for i := range 12 {
			fmt.Fprintf(&room, "  thing \"thing%d\" { at = { %d, 2 }, sprite = \"barrel\", look = \"Barrel %d of room %d.\",\n", i, i+2, i, r)
			fmt.Fprintf(&room, "    use = function() state.seen%d = %d; say \"It rattles.\" end },\n", r, i)
		}
		fmt.Fprintf(&room, "  item \"coin%d\" { at = { 4, 6 }, sprite = \"coin\", look = \"A coin.\" },\n", r)
		fmt.Fprintf(&room, "  exit \"on\" { at = { 14, 9 }, to = \"room%d\" },\n", (r+1)%count)
		fmt.Fprintf(&room, "  exit \"back\" { at = { 2, 9 }, to = \"room%d\" },\n}\n", (r+count-1)%count)
		files[fmt.Sprintf("rooms/room%d.lua", r)] = room.String()
	}
	return b.writeGame(fmt.Sprint("rooms", count), files)
}
