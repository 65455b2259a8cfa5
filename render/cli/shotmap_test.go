package cli

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tallow/core/picture"
	"tallow/render/window"
)

// TestMapShotsMatchTiled draws the corpus through SDL, as `tallow shot` does.
func TestMapShotsMatchTiled(t *testing.T) {
	const corpus = "../../../shared/corpus/tiled"
	table, err := os.ReadFile(filepath.Join(corpus, "maps.tsv"))
	if err != nil {
		t.Skipf("the corpus is absent: %v", err)
	}
	for row := range strings.Lines(string(table)) {
		name, rest, _ := strings.Cut(row, "\t")
		if !strings.HasPrefix(rest, "match") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			frame, err := mapFrame(filepath.Join(corpus, name), func(err error) { t.Log(err) })
			if err != nil {
				t.Fatal(err)
			}
			got, err := window.Snapshot(frame, 1)
			if err != nil {
				t.Fatal(err)
			}
			// Tiled 1.8.2 drops repeatx and repeaty from JSON, so this map's XML twin has the right picture.
			reference := strings.Replace(name, "all_layer_types/map.json", "all_layer_types/map.tmx", 1) + ".ref.png"
			want, err := picture.Open(os.ReadFile, filepath.Join(corpus, reference))
			if err != nil || got.Rect != want.Rect {
				t.Fatalf("the picture is %v; %v", got.Rect, err)
			}
			if off, total := pixelsOff(got, want), len(got.Pix)/4; off*1000 > total {
				t.Errorf("%d of %d pixels differ", off, total)
			}
		})
	}
}

// pixelsOff counts those that differ by more than 3% in a channel.
func pixelsOff(a, b *image.NRGBA) (off int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for channel := i; channel < i+4 && a.Pix[i+3]|b.Pix[i+3] != 0; channel++ {
			if d := int(a.Pix[channel]) - int(b.Pix[channel]); max(d, -d) > 255*3/100 {
				off++
				break
			}
		}
	}
	return off
}
