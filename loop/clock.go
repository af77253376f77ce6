package loop

import (
	"math"
	"time"
)

// Never is the deadline of a wait that only a wake-up ends.
const Never time.Duration = math.MaxInt64

// Clock is the platform's monotonic time, counted from the app's start. Any
// goroutine may use it.
type Clock interface {
	Now() time.Duration
	// Sleep returns once Now has reached until, or wake has delivered.
	Sleep(until time.Duration, wake <-chan struct{})
}

// RealClock is real time: it never stops or changes speed. It advances once a frame, so all code in a frame reads the same
// time.
type RealClock struct{ now, delta time.Duration }

// Now returns the time of this frame.
func (c *RealClock) Now() time.Duration { return c.now }

// Delta returns the time since the last frame. That can be long, under a state that is drawn on demand.
func (c *RealClock) Delta() time.Duration { return c.delta }

// Advance begins a frame. The app calls it.
func (c *RealClock) Advance(delta time.Duration) { c.now, c.delta = c.now+delta, delta }
