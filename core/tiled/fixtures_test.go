package tiled_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"tallow/core/scene"
	"tallow/core/tiled"
)

type files map[string][]byte

func (f files) read(name string) ([]byte, error) {
	if data, ok := f[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

// letters returns a PNG in which a pixel's red is its character, so that pictures read as text.
func letters(rows ...string) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, char := range []byte(row) {
			img.SetNRGBA(x, y, color.NRGBA{R: char, A: 255})
		}
	}
	return encodePNG(img)
}

func encodePNG(img image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// spell is the inverse of letters, with "." for nothing and " " between rows.
func spell(width, height int, char func(x, y int) byte) string {
	var text []byte
	for y := range height {
		for x := range width {
			text = append(text, max(char(x, y), '.'))
		}
		text = append(text, ' ')
	}
	return strings.TrimSpace(string(text))
}

func drawn(m *tiled.Map, draw func(*scene.List, image.Rectangle, int), tick int) string {
	var list scene.List
	size := image.Pt(m.Width*m.TileWidth, m.Height*m.TileHeight)
	draw(&list, image.Rectangle{Max: size}, tick)
	img := compose(list, size)
	return spell(size.X, size.Y, func(x, y int) byte { return img.RGBAAt(x, y).R })
}

func solids(m *tiled.Map) string {
	return spell(m.Width, m.Height, func(x, y int) byte { return map[bool]byte{true: 'X'}[m.Solid(x, y)] })
}

// sheet has the tiles ab/cd and ef/gh. It is open, for more children.
const sheet = `<tileset firstgid="1" name="s" tilewidth="2" tileheight="2"><image source="../art/s.png"/>`

func game(text string) files {
	return files{
		"maps/m.tmx":  []byte(text),
		"art/s.png":   letters("abef", "cdgh"),
		"art/big.png": encodePNG(image.NewGray(image.Rect(0, 0, 48, 48))),
		"art/s.tsx":   []byte(`<tileset name="outer" tilewidth="2" tileheight="2"><image source=".\s.png"/></tileset>`),
		"art/t.tx": []byte(`<template><tileset firstgid="7" source="s.tsx"/><object name="chest" type="loot" gid="8">` +
			flag("solid", "true") + `</object></template>`),
	}
}

func tmx(width, height, tile int, body string) string {
	return fmt.Sprintf(`<map width="%d" height="%d" tilewidth="%d" tileheight="%[3]d">%s</map>`, width, height, tile, body)
}

func layer(attributes, csv string) string {
	return `<layer ` + attributes + `><data encoding="csv">` + csv + `</data></layer>`
}

func flag(name, value string) string {
	return `<properties><property name="` + name + `" value="` + value + `"/></properties>`
}

func packed(compression string, gids ...uint32) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	default:
		w, _ = zstd.NewWriter(&out)
	}
	if err := binary.Write(w, binary.LittleEndian, gids); err != nil || w.Close() != nil {
		panic(err)
	}
	return `<layer name="l"><data encoding="base64" compression="` + compression + `">` +
		base64.StdEncoding.EncodeToString(out.Bytes()) + `</data></layer>`
}

func load(t *testing.T, f files) *tiled.Map {
	t.Helper()
	m, err := tiled.Load(f.read, "maps/m.tmx")
	if err != nil {
		t.Fatal(err)
	}
	return m
}
