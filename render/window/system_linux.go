package window

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

static const char *gl_renderer(void *get_string) {
	return ((const char *(*)(unsigned))get_string)(0x1F01); // GL_RENDERER
}

// usable_sdl reports whether the library loads, can stand in for ours, is at least 2.0.22, and can show a window.
static int usable_sdl(const char *name) {
	void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
	if (!library) return 0;
	void (*get_version)(unsigned char *) = dlsym(library, "SDL_GetVersion");
	const char *(*get_driver)(int) = dlsym(library, "SDL_GetVideoDriver");
	if (!get_version || !get_driver || !dlsym(library, "SDL_DYNAPI_entry")) return 0;
	unsigned char version[3] = {0};
	get_version(version);
	if (version[0] != 2 || (version[1] == 0 && version[2] < 22)) return 0;
	for (int i = 0; get_driver(i); i++) {
		if (strcmp(get_driver(i), "x11") == 0) return 1;
	}
	return 0;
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
	"os"
	"path/filepath"
	"sync"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/sys/unix"
)

func declareDensityAware() {}

// preferSystemSDL has SDL hand every call to the system's copy, if that is a good one: ours is too old for
// Wayland, PipeWire and many pads. SDL decides at its first call, for the life of the process.
var preferSystemSDL = sync.OnceFunc(func() {
	const variable, library = "SDL_DYNAMIC_API", "libSDL2-2.0.so.0"
	if os.Getenv("TALLOW_SDL") == "builtin" || os.Getenv(variable) != "" {
		return
	}
	name := C.CString(library)
	defer C.free(unsafe.Pointer(name))
	if C.usable_sdl(name) != 0 && os.Setenv(variable, library) == nil {
		sdl.GetVersion(&sdl.Version{})
		_ = os.Unsetenv(variable) // It is not for the programs that this one starts.
	}
})

// claim asks for all of a new surface's memory at once, which is quicker than meeting it page by page.
func claim(pixels []byte) {
	_ = unix.Madvise(pixels, unix.MADV_POPULATE_WRITE) // It is only advice.
}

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

// quietALSA stops ALSA from printing a page of errors where there is no sound card.
func quietALSA() {
	C.quiet_alsa()
}
