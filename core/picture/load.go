package picture

import (
	"path"
	"strings"

	"tallow/core/internal/asset"
	"tallow/core/scene"
)

var sprites asset.Cache[scene.Sprite]

// Load reads a still image, an animated GIF, or the .json file of a sheet exported by Aseprite.
// Each Aseprite tag is an animation; the default is "stand_down", else "idle", else the first tag.
// The sprite is shared between callers: clone it before adding to it.
func Load(read func(name string) ([]byte, error), name string) (scene.Sprite, error) {
	return sprites.Load(read, name, func(read asset.Read, data []byte) (scene.Sprite, error) {
		switch {
		case strings.EqualFold(path.Ext(name), ".json"):
			return decodeAseprite(read, name, data)
		case isGIF(data):
			frames, err := decodeGIF(name, data)
			if err != nil {
				return nil, err
			}
			return scene.Sprite{"": frames}, nil
		}
		img, err := Open(read, name)
		if err != nil {
			return nil, err
		}
		return scene.Sprite{"": {{Image: img, Source: img.Rect, Ticks: 1}}}, nil
	})
}

// Frames decodes a still image or an animated GIF. Unlike Load it remembers nothing.
func Frames(name string, data []byte) (scene.Animation, error) {
	if isGIF(data) {
		return decodeGIF(name, data)
	}
	img, err := Decode(name, data)
	if err != nil {
		return nil, err
	}
	return scene.Animation{{Image: img, Source: img.Rect, Ticks: 1}}, nil
}
