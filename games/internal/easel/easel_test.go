package main

import (
	"bytes"
	"image/color"
	"image/png"
	"io/fs"
	"testing"
	"testing/fstest"

	"tallow/games"
)

func TestTheDemoHasTheseSheetsAndNoOthers(t *testing.T) {
	sheets, err := paintAll(descriptions)
	if err != nil {
		t.Fatal(err)
	}
	if files, _ := fs.Glob(games.Demo(), "*/*.png"); len(files) != len(sheets) {
		t.Errorf("the demo has %d images, and %d are described", len(files), len(sheets))
	}
	for name, sheet := range sheets {
		file, _ := fs.ReadFile(games.Demo(), name)
		stored, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		differ := 0
		sheet.each(func(x, y int, here color.NRGBA) {
			if color.NRGBAModel.Convert(stored.At(x, y)) != here {
				differ++
			}
		})
		if differ > 0 {
			t.Errorf("%s differs in %d pixels: run go generate ./games", name, differ)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	for command, want := range map[string]string{
		"rect k 0 0 1":         "the command stops short",
		"rect k 0 0 1 x":       `"x" is not a number`,
		"rect ball:k! 0 0 1 1": `there is no colour '!'`,
		"rect fur:k 0 0 1 1":   `there is no paint "fur:k"`,
		"star k 0 0 1 1":       `there is no command "star"`,
		"put hat 0 0":          `there is no picture "hat"`,
		"part dot 1 1":         `there are two pictures called "dot"`,
	} {
		_, err := paintAll(fstest.MapFS{"pictures/a.txt": {Data: []byte("colours k #000000; part dot 1 1\n" + command)}})
		if want = "pictures/a.txt:2: " + want; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
