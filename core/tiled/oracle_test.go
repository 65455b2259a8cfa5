package tiled_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"tallow/core/picture"
)

func noise(r *rand.Rand, width, height int) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		if img.Pix[i] = uint8(r.IntN(2) * 255); i%4 != 3 && r.IntN(2) == 0 {
			img.Pix[i] = uint8(r.IntN(256))
		}
	}
	return encodePNG(img)
}

func randomMap(r *rand.Rand) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	// No offsets add up to half a pixel, which Qt rounds one way for flipped tiles and another for the rest.
	style := func() string {
		return fmt.Sprintf(`offsetx="%d" offsety="%d%s" %s`, r.IntN(21)-10, r.IntN(21)-10, pick("", ".2", ".9"),
			pick("", "", `opacity="0.6"`, `tintcolor="#40c0ff"`, `tintcolor="#a0ff8040"`, `visible="0"`))
	}
	gids := func() string {
		list := make([]string, 20)
		for i := range list {
			list[i] = strconv.Itoa([]int{0, 1, 2, 4, 50, 53}[r.IntN(6)] | r.IntN(8)<<29)
		}
		return strings.Join(list, ",")
	}
	infinite := r.IntN(2)
	tileLayer := func() string {
		data := gids()
		if infinite == 1 {
			data = fmt.Sprintf(`<chunk x="%d" y="%d" width="5" height="4">%s</chunk>`, r.IntN(40)-20, r.IntN(40)-20, data)
		}
		return layer(`width="5" height="4" `+style(), data)
	}
	return fmt.Sprintf(`<map orientation="orthogonal" renderorder="%s" infinite="%d" width="5" height="4" tilewidth="8" tileheight="6">
		<tileset firstgid="1" name="a" tilewidth="%d" tileheight="%d" margin="%d" spacing="%d"><tileoffset x="%d" y="%d"/>
		<image source="a.png" %s/></tileset>
		<tileset firstgid="50" name="b" tilewidth="1" tileheight="1"><tile id="0"><image source="b.png"/></tile><tile id="3"><image source="b.png"/></tile></tileset>
		%s<group %s>%s<imagelayer %s %s><image source="b.png"/></imagelayer></group>%s</map>`,
		pick("right-down", "right-up", "left-down", "left-up"), infinite,
		6+r.IntN(6), 6+r.IntN(6), r.IntN(3), r.IntN(3), r.IntN(9)-4, r.IntN(9)-4, pick("", `trans="ff00ff"`),
		tileLayer(), style(), tileLayer(), style(), pick("", `repeatx="1"`, `repeaty="1"`), tileLayer())
}

func TestRandomMapsMatchTiled(t *testing.T) {
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("Tiled is not installed: `make test` installs it")
	}
	for seed := range uint64(40) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			r, dir := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
			f := files{"maps/m.tmx": []byte(randomMap(r)), "maps/a.png": noise(r, 32, 32), "maps/b.png": noise(r, 9, 14)}
			for name, data := range f {
				if err := os.WriteFile(filepath.Join(dir, filepath.Base(name)), data, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			command := exec.CommandContext(t.Context(), "tmxrasterizer", "--no-smoothing", "m.tmx", "want.png")
			command.Dir, command.Env = dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
			if output, err := command.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			want, err := picture.Open(os.ReadFile, filepath.Join(dir, "want.png"))
			if err != nil {
				t.Fatal(err)
			}
			compare(t, shot(t, load(t, f)), want)
		})
	}
}
