package tiled_test

import (
	"cmp"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/tiled"
)

const corpus = "../../../shared/corpus/tiled"

// references replaces a wrong picture: Tiled 1.8.2 drops repeatx and repeaty when it reads JSON,
// and keeps them for the same map in XML.
var references = map[string]string{
	"pytiled_parser/layer_tests/all_layer_types/map.json": "pytiled_parser/layer_tests/all_layer_types/map.tmx",
}

// corpusFiles keeps what it reads, as a running game does.
func corpusFiles() func(string) ([]byte, error) {
	kept := map[string][]byte{}
	return func(name string) (data []byte, err error) {
		if kept[name] == nil {
			kept[name], err = os.ReadFile(filepath.Join(corpus, name))
		}
		return kept[name], err
	}
}

func corpusRows(t testing.TB) []string {
	t.Helper()
	table, err := os.ReadFile(filepath.Join(corpus, "maps.tsv"))
	if err != nil {
		t.Skipf("the corpus is absent: %v", err)
	}
	return strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
}

func TestCorpus(t *testing.T) {
	read := corpusFiles()
	for _, row := range corpusRows(t) {
		fields := strings.Split(row, "\t")
		name, expect := fields[0], fields[1]
		t.Run(name, func(t *testing.T) {
			m, err := tiled.Load(read, name)
			if expect == "refuse" {
				source, _ := read(name)
				_, rest, _ := strings.Cut(string(source), `orientation="`)
				if orientation, _, _ := strings.Cut(rest, `"`); err == nil || !strings.Contains(err.Error(), "is "+orientation) {
					t.Fatalf("got %v, want a refusal of %s", err, orientation)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if expect == "match" {
				want, err := picture.Open(read, cmp.Or(references[name], name)+".ref.png")
				if err != nil {
					t.Fatal(err)
				}
				compare(t, shot(t, m), want)
			}
		})
	}
}

// compare allows 0.1% of the pixels to be off by more than 3%.
func compare(t *testing.T, got *image.RGBA, want *image.NRGBA) {
	t.Helper()
	if got.Rect != want.Rect {
		t.Fatalf("the picture is %v, want %v", got.Rect, want.Rect)
	}
	off := 0
	for i := 0; i < len(got.Pix); i += 4 {
		for channel := range 4 {
			expected := int(want.Pix[i+channel])
			if channel < 3 {
				expected = expected * int(want.Pix[i+3]) / 255
			}
			if d := int(got.Pix[i+channel]) - expected; max(d, -d) > 255*3/100 {
				off++
				break
			}
		}
	}
	if total := len(got.Pix) / 4; off*1000 > total {
		t.Errorf("%d of %d pixels differ", off, total)
	} else if off > 0 {
		t.Logf("%d of %d pixels differ", off, total)
	}
}

func BenchmarkTown(b *testing.B) {
	const town = "game-tuxemon/maps/taba_town.tmx"
	corpusRows(b)
	load := func(read func(string) ([]byte, error)) *tiled.Map {
		m, err := tiled.Load(read, town)
		if err != nil {
			b.Fatal(err)
		}
		return m
	}
	read := corpusFiles()
	m := load(read)
	b.Run("first load", func(b *testing.B) {
		for b.Loop() {
			load(corpusFiles())
		}
	})
	b.Run("map saved", func(b *testing.B) {
		for b.Loop() {
			load(func(name string) ([]byte, error) {
				if name == town {
					return os.ReadFile(filepath.Join(corpus, name))
				}
				return read(name)
			})
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		for b.Loop() {
			load(read)
		}
	})
	b.Run("draw", func(b *testing.B) {
		var list scene.List
		for b.Loop() {
			list = list[:0]
			m.Below(&list, image.Rect(500, 600, 740, 760), 0)
			m.Above(&list, image.Rect(500, 600, 740, 760), 0)
		}
	})
}
