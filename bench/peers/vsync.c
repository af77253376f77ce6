// A stand-in for vsync under Xvfb: preloaded, it holds each GLX present until the next tick of a
// 60 Hz display, or of another given as -DHZ=144.
//
//     cc -shared -fPIC -o vsync.so vsync.c && LD_PRELOAD=$PWD/vsync.so ./mygame
//
// Mesa's EGL path presents another way and is not held, so OpenGL ES is hidden: Ebitengine then uses GLX.
#define _GNU_SOURCE
#include <X11/Xlib.h>
#include <dlfcn.h>
#include <stdint.h>
#include <string.h>
#include <time.h>

#ifndef HZ
#define HZ 60
#endif

enum { SECOND = 1000000000, PERIOD = SECOND / HZ };

static int waiting = 1;

#if HZ > 62
// Xvfb refuses a swap interval, and SDL would then sleep 16 ms a frame in its place.
int SDL_RenderSetVSync(void *renderer, int vsync) {
	waiting = vsync;
	return 0;
}
#endif

static void wait_for_tick(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	int64_t tick = (((int64_t)t.tv_sec * SECOND + t.tv_nsec) / PERIOD + 1) * PERIOD;
	t = (struct timespec){tick / SECOND, tick % SECOND};
	while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &t, NULL)) {
	}
}

int XShmPutImage(Display *display, Drawable target, GC gc, XImage *image, int src_x, int src_y, int x, int y,
                 unsigned width, unsigned height, Bool notify) {
	static __typeof__(XShmPutImage) *real;
	if (!real)
		real = dlsym(dlopen("libXext.so.6", RTLD_NOW), "XShmPutImage");
	if (waiting)
		wait_for_tick();
	return real(display, target, gc, image, src_x, src_y, x, y, width, height, notify);
}

void *dlopen(const char *name, int flags) {
	__typeof__(dlopen) *real = dlsym(RTLD_NEXT, "dlopen");
	return real(name && strstr(name, "libGLES") ? "hidden-by-vsync.so" : name, flags);
}
