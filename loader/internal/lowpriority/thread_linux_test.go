package lowpriority

import (
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

// init keeps the tests' goroutines off the main thread, as a desktop app does.
func init() { runtime.LockOSThread() }

func niceness() int {
	priority, _ := unix.Getpriority(unix.PRIO_PROCESS, unix.Gettid())
	return 20 - priority
}

func TestOnlyTheCallerGivesWay(t *testing.T) {
	before, result := niceness(), make(chan int)
	go func() {
		Enter()
		result <- niceness()
	}()
	if got := <-result; got != 19 {
		t.Errorf("the caller's niceness is %d, want 19", got)
	}
	for range 20 {
		go func() { result <- niceness() }()
		if got := <-result; got != before {
			t.Fatalf("a later goroutine's niceness is %d, want %d", got, before)
		}
	}
}
