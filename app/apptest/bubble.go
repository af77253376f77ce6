package apptest

import (
	"testing"
	"testing/synctest"
)

// A bubble is a testing/synctest bubble that takes orders from outside. While it
// waits for one its clock stands still, because a channel from outside does not
// count as idle.
type bubble struct {
	calls chan func()
	done  chan struct{}
}

func newBubble(t *testing.T) *bubble {
	b := &bubble{calls: make(chan func()), done: make(chan struct{})}
	begun := make(chan struct{})
	go func() {
		defer close(b.done)
		synctest.Test(t, func(*testing.T) {
			close(begun)
			for call := range b.calls {
				call()
				synctest.Wait()
				b.done <- struct{}{}
			}
		})
	}()
	<-begun
	return b
}

// do runs an order inside, and returns once everything there is waiting.
func (b *bubble) do(call func()) {
	b.calls <- call
	<-b.done
}

// close panics, with their stacks, if goroutines are left inside.
func (b *bubble) close() {
	close(b.calls)
	<-b.done
}
