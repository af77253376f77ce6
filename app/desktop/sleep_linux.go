package desktop

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Without timer slack Linux wakes so evenly that a spin would buy nothing.
const spinMargin = 0

// yieldLead is how long before the end of a sleep the goroutine yields.
const yieldLead = time.Millisecond

// disableTimerSlack stops the kernel from delaying this thread's timers to batch them with others.
func disableTimerSlack() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 1, 0, 0, 0) }

// sleep may return early. Go's own timers wake over half a millisecond late.
//
// The runtime's monitor wakes some 60 times after it has taken a processor from a
// system call, which in the pace scene of bench/peers is a sixth of all the work.
// So where goroutines have another processor, it is not told of the sleep, which a
// collection can still interrupt. And it leaves a present alone if the goroutine
// has only just been scheduled, so a long sleep yields near its end.
func sleep(length time.Duration) {
	switch {
	case runtime.GOMAXPROCS(0) == 1:
		span := unix.NsecToTimespec(length.Nanoseconds())
		_ = unix.Nanosleep(&span, nil)
	case length < 2*yieldLead:
		rawSleep(length)
	case rawSleep(length - yieldLead):
		runtime.Gosched()
	}
}

func rawSleep(length time.Duration) (whole bool) {
	span := unix.NsecToTimespec(length.Nanoseconds())
	_, _, interrupted := unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&span)), 0, 0)
	return interrupted == 0
}
