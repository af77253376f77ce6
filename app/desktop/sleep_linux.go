package desktop

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Without timer slack Linux wakes so evenly that a spin would buy nothing.
const spinMargin = 0

// sharpenSleep stops the kernel from delaying this thread's timers to batch them with others.
func sharpenSleep() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 1, 0, 0, 0) }

// sleep may return early. Go's own timers wake over half a millisecond late.
//
// Told of a system call, the runtime's monitor polls it some 30 times, which in the
// pace scene of bench/peers costs 1% of a core. So where there is another processor
// for goroutines to use, it is not told. A collection still interrupts the sleep.
func sleep(length time.Duration) {
	span := unix.NsecToTimespec(length.Nanoseconds())
	if runtime.GOMAXPROCS(0) == 1 {
		_ = unix.Nanosleep(&span, nil)
		return
	}
	_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&span)), 0, 0)
}
