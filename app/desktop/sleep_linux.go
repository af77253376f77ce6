package desktop

import (
	"time"

	"golang.org/x/sys/unix"
)

// Without timer slack Linux wakes so evenly that a spin would buy nothing.
const spinMargin = 0

// sharpenSleep stops the kernel from delaying this thread's timers to batch them with others.
func sharpenSleep() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 1, 0, 0, 0) }

// sleep may return early. Go's own timers wake over half a millisecond late.
func sleep(length time.Duration) {
	span := unix.NsecToTimespec(length.Nanoseconds())
	_ = unix.Nanosleep(&span, nil)
}
