#include <dlfcn.h>

#include "_cgo_export.h"

typedef int (*io_error_handler)(void *display);

static uintptr_t handle;

static int on_io_error(void *display) {
	escapementDisplayLost(handle);
	return 0;
}

// SDL has loaded Xlib by now. We do not link it, since a machine need not have it.
void escapement_watch_display(uintptr_t callback) {
	handle = callback;
	void *xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD);
	if (xlib)
		((io_error_handler(*)(io_error_handler))dlsym(xlib, "XSetIOErrorHandler"))(on_io_error);
}
