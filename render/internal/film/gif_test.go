package film_test

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"os"
	"slices"
)

// writeGIF writes frames in one palette. Each holds only the pixels that changed, to keep the file small.
func writeGIF(path string, frames []*image.NRGBA, hundredths int) error {
	palette, nearest := commonest(frames), map[color.NRGBA]uint8{}
	movie := &gif.GIF{Config: image.Config{ColorModel: palette, Width: frames[0].Rect.Dx(), Height: frames[0].Rect.Dy()}}
	shown := make([]uint8, len(frames[0].Pix)/4)
	for _, frame := range frames {
		changes := image.NewPaletted(frame.Rect, palette)
		for i := range shown {
			c := pixel(frame, i)
			if nearest[c] == 0 {
				nearest[c] = uint8(palette[1:].Index(c) + 1)
			}
			if shown[i] != nearest[c] {
				shown[i], changes.Pix[i] = nearest[c], nearest[c]
			}
		}
		movie.Image, movie.Delay = append(movie.Image, changes), append(movie.Delay, hundredths)
		movie.Disposal = append(movie.Disposal, gif.DisposalNone)
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, movie); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}

func pixel(frame *image.NRGBA, i int) color.NRGBA {
	return color.NRGBA{frame.Pix[4*i], frame.Pix[4*i+1], frame.Pix[4*i+2], 0xff}
}

// commonest returns a transparent colour, and then those most used that can be told apart.
func commonest(frames []*image.NRGBA) color.Palette {
	counts := map[color.NRGBA]int{}
	for _, frame := range frames {
		for i := 0; i < len(frame.Pix)/4; i += 7 {
			counts[pixel(frame, i)]++
		}
	}
	order := func(c color.NRGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }
	palette, taken := color.Palette{color.NRGBA{}}, map[color.NRGBA]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.NRGBA) int {
		return cmp.Or(counts[b]-counts[a], order(a)-order(b))
	}) {
		if coarse := (color.NRGBA{R: c.R / 12, G: c.G / 12, B: c.B / 12}); !taken[coarse] && len(palette) < 256 {
			taken[coarse], palette = true, append(palette, c)
		}
	}
	return palette
}
