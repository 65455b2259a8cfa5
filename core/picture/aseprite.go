package picture

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"tallow/core/diag"
	"tallow/core/internal/asset"
	"tallow/core/scene"
	"tallow/core/textfile"
)

const maxSheetJSON = 16 << 20

type sheetFile struct {
	Frames sheetFrames
	Meta   struct {
		Image     string
		FrameTags []sheetTag
	}
}

type sheetBox struct{ X, Y, W, H int32 }

type sheetFrame struct {
	// Frame is where the pixels are in the sheet; SpriteSourceSize is where they go in SourceSize.
	Frame, SpriteSourceSize, SourceSize sheetBox
	Rotated                             bool
	Duration                            int32
}

type sheetTag struct {
	Name, Direction string
	From, To        int
	// Repeat is a number, which Aseprite writes in quotes. Without one the tag plays once.
	Repeat json.RawMessage
}

type sheetFrames []sheetFrame

// UnmarshalJSON reads the array form and the hash form, whose keys are in playing order.
func (f *sheetFrames) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	open, err := decoder.Token()
	for err == nil && decoder.More() && len(*f) <= MaxFrames {
		if open == json.Delim('{') {
			if _, err = decoder.Token(); err != nil {
				break
			}
		}
		var frame sheetFrame
		err = decoder.Decode(&frame)
		*f = append(*f, frame)
	}
	return err
}

func decodeAseprite(read asset.Read, name string, data []byte) (scene.Sprite, error) {
	if len(data) > maxSheetJSON {
		return nil, diag.At(name, 0, "the file has %d bytes; the limit is %d", len(data), maxSheetJSON)
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	var file sheetFile
	if err := json.Unmarshal(withoutRawControls(text), &file); err != nil {
		return nil, asset.JSONError(name, text, err)
	}
	if len(file.Frames) == 0 {
		return nil, diag.At(name, 0, `the file has no "frames"`).
			WithHint("in Aseprite, use File > Export Sprite Sheet with JSON Data")
	}
	if len(file.Frames) > MaxFrames {
		return nil, diag.At(name, 0, "the sheet has more than %d frames", MaxFrames)
	}
	sheet, err := openSheet(read, name, file.Meta.Image)
	if err != nil {
		return nil, asset.NamedAt(name, 0, "image", err)
	}
	cels := make([]scene.Cel, len(file.Frames))
	pixelsLeft := MaxPixels
	for i, frame := range file.Frames {
		if cels[i], err = frame.cel(sheet, &pixelsLeft); err != nil {
			return nil, diag.At(name, 0, "frame %d: %v", i+1, err).WithHint("export the sheet and its JSON again")
		}
	}
	return file.animations(name, cels)
}

// withoutRawControls mends the line breaks and tabs that Aseprite leaves unescaped in the strings of
// user data. Each becomes a space, so that every offset stays as it was.
func withoutRawControls(text string) []byte {
	data, inString := []byte(text), false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inString = !inString
		case inString && c < ' ':
			data[i] = ' '
		case inString && c == '\\' && i+1 < len(data) && strings.IndexByte(`"\/bfnrtu`, data[i+1]) >= 0:
			i++
		case inString && c == '\\': // Old versions leave those of a Windows path single.
			data[i] = '/'
		}
	}
	return data
}

// openSheet also looks beside the JSON file, as older versions of Aseprite write a full path.
func openSheet(read asset.Read, name, ref string) (*image.NRGBA, error) {
	ref = cmp.Or(ref, strings.TrimSuffix(path.Base(name), path.Ext(name))+".png")
	named := asset.Resolve(name, ref)
	sheet, err := Open(read, named)
	if _, unreadable := errors.AsType[*asset.UnreadableError](err); unreadable {
		return Open(read, asset.Resolve(name, path.Base(named)))
	}
	return sheet, err
}

// cel gives a trimmed or rotated frame its full, upright canvas back, so that frames line up.
func (f sheetFrame) cel(sheet *image.NRGBA, pixelsLeft *int) (scene.Cel, error) {
	corner, size := image.Pt(int(f.Frame.X), int(f.Frame.Y)), image.Pt(int(f.Frame.W), int(f.Frame.H))
	source := image.Rectangle{Min: corner, Max: corner.Add(size)}
	if f.Rotated {
		source.Max = corner.Add(image.Pt(size.Y, size.X))
	}
	if size.X < 0 || size.Y < 0 || !source.In(sheet.Rect) {
		return scene.Cel{}, fmt.Errorf("%dx%d at %d,%d is outside the %dx%d image",
			size.X, size.Y, corner.X, corner.Y, sheet.Rect.Dx(), sheet.Rect.Dy())
	}
	kept := f.SpriteSourceSize
	if padding := size.X - int(kept.W); kept.W > 0 && padding > 0 && padding == size.Y-int(kept.H) {
		source, size = source.Inset(padding/2), size.Sub(image.Pt(padding, padding))
	}
	canvas := image.Pt(cmp.Or(int(f.SourceSize.W), size.X), cmp.Or(int(f.SourceSize.H), size.Y))
	if err := checkSize(canvas.X, canvas.Y); err != nil {
		return scene.Cel{}, err
	}
	if canvas == size && !f.Rotated {
		return scene.Cel{Image: sheet, Source: source}, nil
	}
	if *pixelsLeft -= max(canvas.X*canvas.Y, source.Dx()*source.Dy()); *pixelsLeft < 0 {
		return scene.Cel{}, fmt.Errorf("the frames pass the limit of %d pixels in all", MaxPixels)
	}
	if f.Rotated {
		sheet = (FlipDiagonal | FlipY).Apply(sheet, source)
		source = sheet.Rect
	}
	img := image.NewNRGBA(image.Rectangle{Max: canvas})
	for y := range source.Dy() {
		for x := range source.Dx() {
			img.SetNRGBA(int(kept.X)+x, int(kept.Y)+y, sheet.NRGBAAt(source.Min.X+x, source.Min.Y+y))
		}
	}
	return scene.Cel{Image: img, Source: img.Rect}, nil
}

func (f *sheetFile) animations(name string, cels []scene.Cel) (scene.Sprite, error) {
	tags := f.Meta.FrameTags
	if len(tags) == 0 {
		tags = []sheetTag{{To: len(cels) - 1}}
	}
	sprite, total := scene.Sprite{}, 0
	for _, tag := range tags {
		if _, taken := sprite[tag.Name]; taken {
			continue // Aseprite allows it, and finds the first by that name too.
		}
		if tag.From < 0 || tag.From > tag.To || tag.To >= len(cels) {
			return nil, diag.At(name, 0, "tag %q runs from frame %d to %d, but the sheet has %d", tag.Name, tag.From+1, tag.To+1, len(cels)).
				WithHint(`export all frames, with "Ignore Empty" off`)
		}
		if total += tag.To - tag.From + 1; total > MaxFrames {
			return nil, diag.At(name, 0, "the tags have more than %d frames in all", MaxFrames)
		}
		order, ok := tag.order(MaxFrames / len(tags))
		if !ok {
			return nil, diag.At(name, 0, "tag %q has the direction %q", tag.Name, tag.Direction).
				WithHint("the directions are forward, reverse, pingpong and pingpong_reverse")
		}
		var clock frameClock
		for _, i := range order {
			cel := cels[i]
			cel.Ticks = clock.ticks(cmp.Or(int(f.Frames[i].Duration), defaultMilliseconds))
			sprite[tag.Name] = append(sprite[tag.Name], cel)
		}
	}
	for _, fallback := range []string{"stand_down", "idle", tags[0].Name} {
		if sprite[""] == nil {
			sprite[""] = sprite[fallback]
		}
	}
	return sprite, nil
}

// order returns the frames of one playing, leaving out repeats that would take it past most frames.
// Ping-pong does not repeat the frames at which it turns, and each of its repeats is one way.
func (t sheetTag) order(most int) (frames []int, ok bool) {
	if !slices.Contains([]string{"", "forward", "reverse", "pingpong", "pingpong_reverse"}, t.Direction) {
		return nil, false
	}
	var pass []int
	for i := t.From; i <= t.To; i++ {
		pass = append(pass, i)
	}
	if strings.HasSuffix(t.Direction, "reverse") {
		slices.Reverse(pass)
	}
	repeats, _ := strconv.Atoi(strings.Trim(string(t.Repeat), `"`))
	repeats = min(repeats, max(most/len(pass), 1))
	if !strings.HasPrefix(t.Direction, "pingpong") || len(pass) == 1 {
		return slices.Repeat(pass, max(repeats, 1)), true
	}
	frames = slices.Clone(pass)
	for range cmp.Or(max(repeats, 0), 2) - 1 {
		slices.Reverse(pass)
		frames = append(frames, pass[1:]...)
	}
	if repeats <= 0 { // It loops, and so goes on to its first frame.
		frames = frames[:len(frames)-1]
	}
	return frames, true
}
