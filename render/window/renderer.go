package window

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A Renderer says what enlarges the picture and draws the overlay.
type Renderer string

// The renderers. Any other value, such as "auto", picks the GPU only if there is a real one:
// emulated OpenGL costs several times what plain software does, and is slow to start.
const (
	RendererSoftware Renderer = "software"
	RendererGPU      Renderer = "gpu"
)

// A finding that there is no GPU is trusted this long, since a driver may be installed.
const noGPULifetime = 7 * 24 * time.Hour

func wantsGPU(choice Renderer) bool {
	if choice == RendererSoftware || choice == RendererGPU {
		return choice == RendererGPU
	}
	return mayHaveGPU() && !rememberedNoGPU()
}

// emulated reports whether an OpenGL renderer of that name runs on the processor.
func emulated(name string) bool {
	name = strings.ToLower(name)
	for _, known := range []string{"llvmpipe", "softpipe", "swrast", "swiftshader", "software rasterizer"} {
		if strings.Contains(name, known) {
			return true
		}
	}
	return false
}

// noGPUFile holds the name of the display that was found to have no GPU.
func noGPUFile() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "tallow", "no-gpu"), err
}

func rememberedNoGPU() bool {
	path, err := noGPUFile()
	if err != nil {
		return false
	}
	info, err := os.Stat(path)
	if err != nil || time.Since(info.ModTime()) > noGPULifetime {
		return false
	}
	display, err := os.ReadFile(path)
	return err == nil && string(display) == os.Getenv("DISPLAY")
}

// rememberNoGPU may fail: the only cost is that the next start tries again.
func rememberNoGPU() {
	if path, err := noGPUFile(); err == nil && os.MkdirAll(filepath.Dir(path), 0o750) == nil {
		_ = os.WriteFile(path, []byte(os.Getenv("DISPLAY")), 0o600)
	}
}
