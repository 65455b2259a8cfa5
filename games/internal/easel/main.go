// Command easel paints the demo's rooms, props, cast and portraits from the descriptions in pictures/.
// README.md explains how those are written.
//
//	go run ./games/internal/easel games/castle
package main

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
)

//go:embed pictures
var descriptions embed.FS

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: easel GAME")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func write(game string) error {
	sheets, err := paintAll(descriptions)
	if err != nil {
		return err
	}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for name, sheet := range sheets {
		var file bytes.Buffer
		if err := encoder.Encode(&file, indexed(sheet)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(game, name), file.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// sheet lays frames out in rows.
func sheet(frames []canvas, columns int) canvas {
	size := frames[0].Rect.Size()
	all := newCanvas(size.X*columns, size.Y*((len(frames)+columns-1)/columns))
	for i, frame := range frames {
		all.put(frame, i%columns*size.X, i/columns*size.Y)
	}
	return all
}

// indexed returns the same picture with a palette, which makes a smaller file, if it has few enough colours.
func indexed(c canvas) image.Image {
	var palette color.Palette
	seen := map[color.NRGBA]bool{}
	c.each(func(_, _ int, here color.NRGBA) {
		if !seen[here] {
			seen[here], palette = true, append(palette, here)
		}
	})
	if len(palette) > 256 {
		return c.NRGBA
	}
	out := image.NewPaletted(c.Rect, palette)
	draw.Draw(out, c.Rect, c, image.Point{}, draw.Src)
	return out
}
