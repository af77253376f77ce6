package lowpriority

import (
	"runtime"

	"golang.org/x/sys/windows"
)

// Enter lowers the priority of the calling goroutine for the rest of its life.
func Enter() {
	runtime.LockOSThread() // for good, so that the thread ends with the goroutine
	lowest := -2           // THREAD_PRIORITY_LOWEST
	setPriority := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadPriority")
	_, _, _ = setPriority.Call(uintptr(windows.CurrentThread()), uintptr(lowest)) // if refused, the work runs at normal priority
}
