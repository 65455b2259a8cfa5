package window

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stddef.h>

static const char *gl_renderer(void *get_string) {
	return ((const char *(*)(unsigned))get_string)(0x1F01); // GL_RENDERER
}

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}

static void quiet_alsa(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
	int (*set_handler)(void *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : NULL;
	if (set_handler) set_handler(ignore);
}
*/
import "C"

import (
	"path/filepath"

	"github.com/veandco/go-sdl2/sdl"
)

func declareDensityAware() {}

// mayHaveGPU looks for the device of any graphics driver, which is far quicker than starting OpenGL.
func mayHaveGPU() bool {
	for _, pattern := range []string{"/dev/dri/*", "/dev/nvidia*", "/dev/dxg", "/dev/mali*"} {
		if found, _ := filepath.Glob(pattern); len(found) > 0 {
			return true
		}
	}
	return false
}

// glRendererName names what runs the current OpenGL context.
func glRendererName() string {
	getString := sdl.GLGetProcAddress("glGetString")
	if getString == nil {
		return ""
	}
	return C.GoString(C.gl_renderer(getString))
}

// quietAudioDriver stops ALSA from printing a page of errors where there is no sound card.
func quietAudioDriver() {
	C.quiet_alsa()
}
