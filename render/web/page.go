package web

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"image"
	"image/png"
	"regexp"
	"strings"

	"golang.org/x/image/draw"

	"tallow/render/web/internal/layout"
)

//go:embed page/*.js page/*.css page/*.html
var pageFiles embed.FS

var (
	importLine = regexp.MustCompile(`(?m)^import \{[^}]*\} from "\./(\w+\.js)";\r?\n`)
	exportWord = regexp.MustCompile(`(?m)^export `)
)

func pageFile(name string) string {
	data, _ := pageFiles.ReadFile("page/" + name) // tsc has checked that each import exists.
	return string(data)
}

// script joins a module and those that it imports into one scope, so their top-level names must differ.
// As files of their own they would need a media type from the host, and could be cached apart.
func script(module string, joined map[string]bool) string {
	if joined[module] {
		return ""
	}
	joined[module] = true
	var out strings.Builder
	source := pageFile(module)
	for _, found := range importLine.FindAllStringSubmatch(source, -1) {
		out.WriteString(script(found[1], joined))
	}
	return out.String() + exportWord.ReplaceAllString(importLine.ReplaceAllString(source, ""), "")
}

// page returns index.html. runtime is the script that Go's WebAssembly needs, and icon may be nil.
func page(title string, icon image.Image, runtime []byte, setup layout.Setup) ([]byte, error) {
	settings, err := json.Marshal(setup) // It escapes "<", so no text in it can end its element.
	if err != nil {
		return nil, err
	}
	iconURL, err := dataURL(icon)
	return []byte(strings.NewReplacer(
		"{{title}}", html.EscapeString(strings.ToValidUTF8(title, "\ufffd")),
		"{{icon}}", iconURL,
		"{{setup}}", string(settings),
		"/* style */", pageFile("style.css"),
		"/* runtime */", string(runtime),
		"/* worker */", script("worker.js", map[string]bool{}),
		"/* main */", script("main.js", map[string]bool{}),
	).Replace(pageFile("index.html"))), err
}

// dataURL fits an icon into a small square. With none, the browser is still kept from asking the host for one.
func dataURL(icon image.Image) (string, error) {
	const side = 96
	if icon == nil || icon.Bounds().Empty() {
		return "data:,", nil
	}
	size := icon.Bounds().Size()
	longest, scaler := max(size.X, size.Y), draw.NearestNeighbor
	if longest > side {
		scaler = draw.CatmullRom
	}
	size = size.Mul(side).Div(longest)
	square, corner := image.NewNRGBA(image.Rect(0, 0, side, side)), image.Pt(side, side).Sub(size).Div(2)
	scaler.Scale(square, image.Rectangle{Min: corner, Max: corner.Add(size)}, icon, icon.Bounds(), draw.Src, nil)
	var encoded bytes.Buffer
	err := png.Encode(&encoded, square)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes()), err
}
