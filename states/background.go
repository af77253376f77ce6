package states

import (
	"time"

	"github.com/escapement/escapement/internal/crash"
)

// backgroundWait is how long a frame waits for a read that it has just begun. Most finish sooner, and are used in the same
// frame.
const backgroundWait = 4 * time.Millisecond

// A backgroundRead is a read of the store, on a goroutine of its own.
type backgroundRead[T any] struct {
	done     chan struct{}
	value    T
	panicked *crash.Panic
}

func readInBackground[T any](m *machine, read func() T) *backgroundRead[T] {
	r := &backgroundRead[T]{done: make(chan struct{})}
	m.readers.Go(func() {
		defer m.host.Wake()
		defer close(r.done)
		defer crash.Catch(&r.panicked)
		r.value = read()
	})
	m.waitInFrame(backgroundWait, r.done)
	return r
}

func (m *machine) waitInFrame(length time.Duration, done <-chan struct{}) {
	m.host.WaitingInFrame.Store(true)
	defer m.host.WaitingInFrame.Store(false)
	m.host.Clock.Sleep(m.host.Clock.Now()+length, done)
}

func (r *backgroundRead[T]) isDone() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// result returns the value once it is there. A panic of the read is raised here.
func (r *backgroundRead[T]) result() (value T, done bool) {
	if !r.isDone() {
		return value, false
	}
	if r.panicked != nil {
		panic(r.panicked)
	}
	return r.value, true
}
