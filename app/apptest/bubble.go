package apptest

import (
	"testing"
	"testing/synctest"
)

// A bubble runs funcs inside a testing/synctest bubble, for a test that is outside it. Between them the bubble's fake clock
// stands still, because synctest does not count waiting on an outside channel as idle.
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

// do runs a func in the bubble, and returns once every goroutine there is blocked.
func (b *bubble) do(call func()) {
	b.calls <- call
	<-b.done
}

// close panics, with their stacks, if goroutines are left inside.
func (b *bubble) close() {
	close(b.calls)
	<-b.done
}
