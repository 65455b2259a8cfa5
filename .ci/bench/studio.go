package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// The studio game has the size of a commercial one.
const (
	studioRooms, thingsInARoom, linesToAThing = 200, 10, 10
	tunes, tuneSeconds                        = 20, 180
)

const studioScript = `game { id = "studio", start = "room0", view = { 16, 9 }, tile_size = 120 }
`

// The hero leaves each room two seconds after coming in, or stays.
const (
	touring = `timer "tour" { run = function() print "leaving" walk "n" go("room" .. hero.room:sub(5) + 1) end }` + "\n"
	staying = `timer "tour" { run = function() end }` + "\n"
)

// writeStudio writes the game. Each of its pictures and sounds is a hard link to one of its kind,
// which saves a gigabyte of disk and makes no difference to Tallow.
func (b *bench) writeStudio() (string, error) {
	scripts, copies := map[string]string{"game.lua": studioScript + staying}, map[string]string{}
	for r := range studioRooms {
		scripts[fmt.Sprintf("rooms/room%d.lua", r)] = studioRoom(r)
		copies[fmt.Sprintf("art/room%d.png", r)] = "painting.png"
		copies[fmt.Sprintf("sounds/tune%d.ogg", r%tunes)] = "tune.ogg"
	}
	dir, err := b.writeGame("studio", scripts)
	if err != nil {
		return "", err
	}
	_, tuneErr := output("sox", "-n", "-r", "44100", "-c", "2", filepath.Join(b.dir, "tune.ogg"), "synth", fmt.Sprint(tuneSeconds), "pinknoise", "vol", "0.1")
	_, lineErr := output("sox", "-n", "-r", "44100", "-c", "1", filepath.Join(b.dir, "line.ogg"), "synth", "3", "pinknoise", "vol", "0.1")
	if err := cmp.Or(tuneErr, lineErr, os.WriteFile(filepath.Join(b.dir, "painting.png"), painting(), 0o666)); err != nil {
		return "", err
	}
	if err := b.link(dir, copies); err != nil {
		return "", err
	}
	lines, err := b.voiceIDs(dir)
	clear(copies)
	for _, id := range lines {
		copies["voice/en/"+id+".ogg"] = "line.ogg"
	}
	return dir, cmp.Or(err, b.link(dir, copies))
}

// link gives a game files that are links to those in the scratch folder.
func (b *bench) link(game string, originals map[string]string) error {
	for name, original := range originals {
		path := filepath.Join(game, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.Link(filepath.Join(b.dir, original), path)); err != nil {
			return err
		}
	}
	return nil
}

// voiceIDs returns the ids in a game's recording script.
func (b *bench) voiceIDs(game string) (ids []string, err error) {
	name := filepath.Join(b.dir, "voice.csv")
	if _, err := output(b.tallow, "voice", game, "-o", name); err != nil {
		return nil, err
	}
	script, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(script)).ReadAll()
	if err != nil {
		return nil, err
	}
	for _, row := range rows[1:] {
		ids = append(ids, row[0])
	}
	return ids, nil
}

func studioRoom(r int) string {
	var room strings.Builder
	fmt.Fprintf(&room, "state { seen%d = false }\nroom \"room%[1]d\" {\n  background = \"art/room%[1]d.png\", music = \"tune%d\",\n", r, r%tunes)
	fmt.Fprintf(&room, "  map = [[\n%s    b@.n............]],\n  on_enter = function() timers.tour:start(2) end,\n", strings.Repeat("    ................\n", 8))
	for i := range thingsInARoom {
		fmt.Fprintf(&room, "  thing \"thing%d\" { at = { %d, 4 }, sprite = \"barrel\", use = function()\n", i, i+2)
		for line := range linesToAThing {
			fmt.Fprintf(&room, "    say \"This is line %d of all that can be said about barrel %d in room %d.\"\n", line, i, r)
		}
		fmt.Fprintf(&room, "    state.seen%d = not state.seen%[1]d\n  end },\n", r)
	}
	fmt.Fprintf(&room, "  exit \"on\" { at = \"n\", to = \"room%d\" },\n", (r+1)%studioRooms)
	fmt.Fprintf(&room, "  exit \"back\" { at = \"b\", to = \"room%d\" },\n}\n", (r+studioRooms-1)%studioRooms)
	return room.String()
}

// painting returns a PNG of 1920x1080 with enough grain to be as large and as slow as a painted one.
func painting() []byte {
	img, random := image.NewRGBA(image.Rect(0, 0, 1920, 1080)), rand.New(rand.NewPCG(1, 1))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			shade := func(period float64) uint8 {
				return uint8(110+80*math.Sin(float64(x)/period)*math.Cos(float64(y)/period)) + uint8(random.IntN(6))
			}
			img.SetRGBA(x, y, color.RGBA{R: shade(170), G: shade(230), B: shade(310), A: 255})
		}
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, img) // A buffer takes everything.
	return encoded.Bytes()
}

// studio measures that game: packing it, starting it either way, and walking from room to room.
func (b *bench) studio() error {
	game, err := b.writeStudio()
	if err != nil {
		return err
	}
	packed := filepath.Join(b.dir, "studio-linux")
	packer, err := start(b.env, b.tallow, "pack", game, "-o", packed)
	if err != nil {
		return err
	}
	wrote, err := packer.await("Wrote")
	if err != nil {
		return err
	}
	took := since(packer.started) / 1000
	limit("Packing the studio game, peak memory", "MB", packer.stop(), 300, fmt.Sprintf("%s in %s", wrote[strings.LastIndex(wrote, ", ")+2:len(wrote)-1], figure(took, "s")))

	syscall.Sync() // or writing the gigabyte out would take a processor from the starts
	demo, folder, archive := b.tallowTrial("games/castle", 1), b.tallowTrial(game, 1), b.tallowTrial(packed, 1)
	if err := inTurn(startRounds, []*trial{demo, folder, archive}); err != nil {
		return err
	}
	for _, way := range []struct {
		name string
		*trial
	}{{"from its folder", folder}, {"packed", archive}} {
		compare("Its first frame, "+way.name, "ms", median(way.first), "the demo", median(demo.first), 3)
		limit("Its peak memory by then, "+way.name, "MB", median(way.memory), 200, "")
	}
	if err := b.tour(game); err != nil {
		return err
	}
	took, err = b.reload(game)
	limit("Edit to new frame in it", "ms", took, -1, "")
	return err
}

// tour plays at the usual pace while the hero walks through a dozen rooms.
func (b *bench) tour(game string) error {
	const seconds = 30
	// Once the player has done something, each new room also brings an autosave.
	script, opening := filepath.Join(game, "game.lua"), filepath.Join(b.dir, "opening.play")
	if err := cmp.Or(os.WriteFile(script, []byte(studioScript+touring), 0o666), os.WriteFile(opening, []byte("> wait 0.1\n"), 0o666)); err != nil {
		return err
	}
	p, err := start(b.env, b.tallow, "run", game, "--play", opening, "--paced", "--frames", fmt.Sprint(seconds*60))
	if err != nil {
		return err
	}
	defer p.stop()
	text, err := p.await("LONGEST")
	if err != nil {
		return err
	}
	memory, entered := p.stop(), strings.Count(p.errors.String(), "leaving")
	longest, err := strconv.ParseFloat(text, 64)
	limit("The longest frame while walking from room to room", "ms", longest, 33, fmt.Sprintf("%d rooms, in %s", entered, figure(memory, "MB")))
	return cmp.Or(err, os.WriteFile(script, []byte(studioScript+staying), 0o666))
}
