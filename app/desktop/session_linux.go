package desktop

/*
#cgo LDFLAGS: -ldl
#include <stdint.h>

void escapement_watch_display(uintptr_t callback);
*/
import "C"

import (
	"os"
	"runtime/cgo"
	"sync"
	"syscall"
	"time"
)

// watchSession saves when the X server goes away. Xlib then ends the process from
// inside whichever call notices, and SDL hears nothing. The loss of a Wayland
// compositor needs nothing here, since SDL reports it as a request to quit.
func (p *platform) watchSession() {
	C.escapement_watch_display(C.uintptr_t(cgo.NewHandle(sync.OnceFunc(func() {
		p.setup.Log.Error("the connection to the X server was lost")
		p.setup.Saver.SaveBeforeKill()
		os.Exit(1)
	}))))
}

//export escapementDisplayLost
func escapementDisplayLost(callback C.uintptr_t) {
	// The thread of a Wake may notice the loss first. It gives the main thread two seconds to notice too and save. After that
	// it saves here, since the main thread may be stuck on a lock that this thread holds inside SDL.
	if syscall.Gettid() != os.Getpid() {
		time.Sleep(2 * time.Second)
	}
	cgo.Handle(callback).Value().(func())()
}
