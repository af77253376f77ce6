package lowpriority

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// Enter lowers the priority of the calling goroutine for the rest of its life.
func Enter() {
	// The thread stays locked, so that it ends with the goroutine: its priority could not be raised again for another one.
	runtime.LockOSThread()
	thread := unix.Gettid()
	if thread == unix.Getpid() { // the main thread never ends
		runtime.UnlockOSThread()
		return
	}
	_ = unix.Setpriority(unix.PRIO_PROCESS, thread, 19) // if refused, the work runs at normal priority
}
