// Package wallclock is the loop.Clock of every platform. Inside a testing/synctest bubble it follows the bubble's fake time,
// which is how apptest controls it.
package wallclock

import (
	"sync"
	"time"

	"github.com/escapement/escapement/loop"
)

// Clock counts monotonic time from its creation.
type Clock struct {
	start time.Time

	mu     sync.Mutex
	timers []*time.Timer // idle ones; a sync.Pool would lose them to the collector
}

// New returns a clock at zero.
func New() *Clock { return &Clock{start: time.Now()} }

// Now returns the time since New.
func (c *Clock) Now() time.Duration { return time.Since(c.start) }

// Sleep returns once Now has reached until, or wake has delivered.
func (c *Clock) Sleep(until time.Duration, wake <-chan struct{}) {
	if until == loop.Never {
		<-wake
		return
	}
	left := until - c.Now()
	if left <= 0 {
		return
	}
	timer := c.take(left)
	select {
	case <-timer.C:
	case <-wake:
		timer.Stop()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timers = append(c.timers, timer)
}

func (c *Clock) take(left time.Duration) *time.Timer {
	c.mu.Lock()
	defer c.mu.Unlock()
	last := len(c.timers) - 1
	if last < 0 {
		return time.NewTimer(left)
	}
	timer := c.timers[last]
	c.timers = c.timers[:last]
	timer.Reset(left)
	return timer
}
