package desktop

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// With timer slack off, Linux wakes so punctually that busy-waiting for the last moment would gain nothing.
const spinMargin = 0

// yieldLead is how long before the end of a sleep the goroutine yields.
const yieldLead = time.Millisecond

// uninterrupted is how long sysmon leaves a goroutine alone after it has interrupted it, less the time for a light frame.
const uninterrupted = 18 * time.Millisecond

// disableTimerSlack stops the kernel from delaying this thread's timers to batch them with others.
func disableTimerSlack() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 1, 0, 0, 0) }

type sleeper struct {
	scheduled time.Time // when the goroutine last went through Go's scheduler, as far as is known
}

// sleep may return early. Go's own timers wake over half a millisecond late.
//
// Go's monitor thread (sysmon) wakes some 60 times each time that it takes a processor away from a blocked system call. In the
// pace scene of bench/peers, that is a sixth of all the work. So if GOMAXPROCS is above 1, the sleep is a raw system call,
// which the runtime does not see but can still interrupt. If sysmon's next interruption would fall in the next blocking call,
// Present, the sleep yields near its end, which puts that off.
func (s *sleeper) sleep(length time.Duration) {
	switch {
	case runtime.GOMAXPROCS(0) == 1:
		span := unix.NsecToTimespec(length.Nanoseconds())
		_ = unix.Nanosleep(&span, nil)
		return
	case length < 2*yieldLead || time.Since(s.scheduled)+length < uninterrupted:
		if rawSleep(length) {
			return
		}
	case rawSleep(length - yieldLead):
		runtime.Gosched()
	}
	s.scheduled = time.Now()
}

func rawSleep(length time.Duration) (whole bool) {
	span := unix.NsecToTimespec(length.Nanoseconds())
	_, _, interrupted := unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&span)), 0, 0)
	return interrupted == 0
}
