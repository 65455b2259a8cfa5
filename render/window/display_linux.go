package window

/*
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

extern void tallowDisplayLost(void);

typedef int (*io_handler)(void *);
static io_handler usual_handler;
static pthread_t watcher;

static int on_io_error(void *display) {
	if (pthread_equal(pthread_self(), watcher)) tallowDisplayLost();
	return usual_handler(display);
}

static void watch_display(int on) {
	void *x11 = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
	if (!x11) return;
	io_handler (*set_handler)(io_handler) = dlsym(x11, "XSetIOErrorHandler");
	watcher = pthread_self();
	if (set_handler) usual_handler = set_handler(on ? on_io_error : usual_handler);
	dlclose(x11);
}
*/
import "C"

// watchDisplay turns the loss of the X server into a panic with errDisplayLost, until stop is called.
// Xlib would end the process there and then, with no autosave, and does so if its handler returns.
func watchDisplay() (stop func()) {
	C.watch_display(1)
	return func() { C.watch_display(0) }
}
