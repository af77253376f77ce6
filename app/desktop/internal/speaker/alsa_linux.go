package speaker

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stddef.h>

typedef void (*handler)(const char *, int, const char *, int, const char *, ...);

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}

static void silenceALSA(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
	int (*set)(handler) = alsa ? (int (*)(handler))dlsym(alsa, "snd_lib_error_set_handler") : NULL;
	if (set)
		set(ignore);
}
*/
import "C"

// silenceALSA stops ALSA from printing eight lines each time that it finds no sound card. We log SDL's error once instead.
func silenceALSA() { C.silenceALSA() }
