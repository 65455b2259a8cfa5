// Package picture turns image files, sprite sheets and rows of characters into sprites.
//
// Files come through a read function that takes slash paths. What is decoded from a file is reused
// while read returns the same slice for it, so neither those bytes nor the results may be changed.
package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"path"
	"slices"
	"strings"

	"tallow/core/diag"
	"tallow/core/internal/asset"
)

var images asset.Cache[*image.NRGBA]

// Open reads and decodes the named image.
func Open(read func(name string) ([]byte, error), name string) (*image.NRGBA, error) {
	return images.Load(read, name, func(_ asset.Read, data []byte) (*image.NRGBA, error) {
		return Decode(name, data)
	})
}

// Decode reads a PNG, a JPEG or the first frame of a GIF, whatever the name ends in.
// The result starts at 0,0; an error is a *diag.Diagnostic.
func Decode(name string, data []byte) (*image.NRGBA, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		if plain := readPlainPNG(data); plain != nil {
			if img := plain.decode(); img != nil {
				return img, nil
			}
		}
		return decodeStill(name, "PNG", data, png.DecodeConfig, png.Decode)
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		img, err := decodeStill(name, "JPEG", data, jpeg.DecodeConfig, jpeg.Decode)
		if turn := exifFlip(data); err == nil && turn != 0 {
			img = turn.Apply(img, img.Rect)
		}
		return img, err
	case isGIF(data):
		frames, err := decodeGIF(name, data)
		if err != nil {
			return nil, err
		}
		return frames[0].Image, nil
	}
	return nil, notAnImage(name, data)
}

// Pixels returns how many pixels decoding data would make, from its header alone.
// It is 0 for what Decode would refuse at once.
func Pixels(data []byte) int {
	if size, isPNG := SizeOfPNG(data); isPNG {
		return size.X * size.Y
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || checkSize(config.Width, config.Height) != nil {
		return 0
	}
	pixels := config.Width * config.Height
	if isGIF(data) {
		pixels *= countGIFFrames(data)
	}
	if pixels > MaxPixels {
		return 0
	}
	return pixels
}

func decodeStill(name, format string, data []byte,
	measure func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error),
) (*image.NRGBA, error) {
	config, err := measure(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(name, format, err)
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, diag.At(name, 0, "%v", err)
	}
	img, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(name, format, err)
	}
	return toNRGBA(img), nil
}

func damaged(name, format string, err error) error {
	cause := err.Error()
	// The decoders flatten the end of input into messages of their own.
	for _, sign := range []string{"EOF", "not enough", "short Huffman data"} {
		if strings.Contains(cause, sign) {
			return diag.At(name, 0, "the %s is cut short", format).WithHint("save or copy it again")
		}
	}
	if _, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return diag.At(name, 0, "%s", cause).WithHint("save it as PNG")
	}
	return diag.At(name, 0, "the %s is damaged (%s)", format, cause).WithHint("save or copy it again")
}

func notAnImage(name string, data []byte) error {
	if len(data) == 0 {
		return diag.At(name, 0, "the file is empty")
	}
	for _, other := range []struct {
		at                int
		magic, kind, hint string
	}{
		{4, "\xe0\xa5", "Aseprite's own format", "use File > Export Sprite Sheet with JSON Data, and name the .json file"},
		{0, "version https://git-lfs", "a Git LFS pointer", "fetch the picture with git lfs pull"},
		{0, "BM", "a BMP", "save it as PNG"},
		{8, "WEBP", "a WebP", "save it as PNG"},
		{0, "II*\x00", "a TIFF", "save it as PNG"},
		{0, "MM\x00*", "a TIFF", "save it as PNG"},
		{4, "ftyp", "an AVIF, a HEIC or a video", "save it as PNG"},
		{0, "qoif", "a QOI", "save it as PNG"},
		{0, "gimp xcf", "a GIMP document", "export it as PNG"},
		{0, "8BPS", "a Photoshop document", "export it as PNG"},
	} {
		if len(data) > other.at && bytes.HasPrefix(data[other.at:], []byte(other.magic)) {
			return diag.At(name, 0, "the file is %s, not a PNG, JPEG or GIF", other.kind).WithHint(other.hint)
		}
	}
	if ending := strings.ToUpper(strings.TrimPrefix(path.Ext(name), ".")); slices.Contains([]string{"TGA", "SVG", "ICO", "PCX", "DDS", "KRA", "JXL"}, ending) {
		return diag.At(name, 0, "the file is %s, not a PNG, JPEG or GIF", ending).WithHint("save it as PNG")
	}
	return diag.At(name, 0, "the file is not a PNG, JPEG or GIF")
}

// toNRGBA avoids image/draw's general path, which is slow and rounds faint pixels' colours away.
func toNRGBA(img image.Image) *image.NRGBA {
	if ready, ok := img.(*image.NRGBA); ok {
		return ready
	}
	if opaque, ok := img.(*image.RGBA); ok { // The decoders give this kind only for pictures with no alpha.
		return &image.NRGBA{Pix: opaque.Pix, Stride: opaque.Stride, Rect: opaque.Rect}
	}
	out := image.NewNRGBA(img.Bounds())
	switch img := img.(type) {
	case *image.Paletted:
		paint(out, img)
	case *image.NRGBA64:
		for i := range out.Pix {
			out.Pix[i] = img.Pix[2*i]
		}
	default:
		// Every other kind that the decoders return is opaque, so premultiplying changes nothing.
		draw.Draw(&image.RGBA{Pix: out.Pix, Stride: out.Stride, Rect: out.Rect}, out.Rect, img, image.Point{}, draw.Src)
	}
	return out
}

// paint copies the pixels of src that are not wholly transparent.
func paint(dst *image.NRGBA, src *image.Paletted) {
	var palette [256]uint32
	for i, entry := range src.Palette {
		if c, _ := color.NRGBAModel.Convert(entry).(color.NRGBA); c.A != 0 {
			palette[i] = binary.LittleEndian.Uint32([]byte{c.R, c.G, c.B, c.A})
		}
	}
	area := src.Rect.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):]
		for x, index := range src.Pix[src.PixOffset(area.Min.X, y):][:area.Dx()] {
			if c := palette[index]; c != 0 {
				binary.LittleEndian.PutUint32(row[4*x:], c)
			}
		}
	}
}
