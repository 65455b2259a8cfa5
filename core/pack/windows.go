package pack

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"image"
	"strconv"
	"strings"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
	"golang.org/x/image/draw"
)

const (
	// Where a PE file says that its header starts, and where in that header the subsystem is.
	headerPointer   = 0x3c
	subsystemOffset = 0x5c
	longestTitle    = 200
)

var iconSizes = []int{256, 64, 48, 32, 16}

// dressForWindows gives a player the game's icon, title and version, and no console window.
func (g Game) dressForWindows(player []byte) ([]byte, error) {
	var resources winres.ResourceSet
	resources.SetManifest(winres.AppManifest{Compatibility: winres.Win10AndAbove, DPIAwareness: winres.DPIPerMonitorV2})
	info, err := g.versionInfo()
	if err != nil {
		return nil, err
	}
	resources.SetVersionInfo(info)
	if g.Icon != nil && !g.Icon.Bounds().Empty() {
		icon, err := winres.NewIconFromImages(iconImages(g.Icon))
		if err != nil {
			return nil, err
		}
		if err := resources.SetIcon(winres.ID(1), icon); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	if err := resources.WriteToEXE(&out, bytes.NewReader(player), winres.WithAuthenticode(winres.RemoveSignature)); err != nil {
		return nil, err
	}
	// The player may be tallow.exe itself, which has a console.
	program := out.Bytes()
	header := binary.LittleEndian.Uint32(program[headerPointer:])
	binary.LittleEndian.PutUint16(program[header+subsystemOffset:], pe.IMAGE_SUBSYSTEM_WINDOWS_GUI)
	return program, nil
}

func (g Game) versionInfo() (version.Info, error) {
	title := []rune(strings.ReplaceAll(g.Title, "\x00", ""))
	title = title[:min(len(title), longestTitle)]
	var info version.Info
	for key, value := range map[string]string{
		version.ProductName: string(title), version.FileDescription: string(title), version.OriginalFilename: g.FileName(Windows),
	} {
		if err := info.Set(version.LangDefault, key, value); err != nil {
			return info, err
		}
	}
	number := strconv.FormatFloat(g.Version, 'f', -1, 64)
	info.SetFileVersion(number)
	info.SetProductVersion(number)
	return info, nil
}

// iconImages centres the icon in each size. It enlarges by whole numbers, to keep pixel art crisp.
func iconImages(icon image.Image) []image.Image {
	bounds := icon.Bounds()
	longest := max(bounds.Dx(), bounds.Dy())
	images := make([]image.Image, len(iconSizes))
	for i, side := range iconSizes {
		var scaler draw.Scaler = draw.NearestNeighbor
		size := bounds.Size().Mul(side / longest)
		if longest > side {
			scaler, size = draw.CatmullRom, bounds.Size().Mul(side).Div(longest)
		}
		square := image.NewNRGBA(image.Rect(0, 0, side, side))
		corner := image.Pt(side, side).Sub(size).Div(2)
		scaler.Scale(square, image.Rectangle{corner, corner.Add(size)}, icon, bounds, draw.Src, nil)
		images[i] = square
	}
	return images
}
