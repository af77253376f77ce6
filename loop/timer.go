package loop

import "time"

// Time is either clock: a [*RealClock] or a [*GameClock].
type Time interface{ Now() time.Duration }

// Timer is a span of time on one clock. The zero value is done.
type Timer struct {
	clock         Time
	start, length time.Duration
}

// After returns a timer that starts now and runs for length.
func After(clock Time, length time.Duration) Timer { return Timer{clock, clock.Now(), length} }

// Left returns how much of the span remains.
func (t Timer) Left() time.Duration {
	if t.clock == nil {
		return 0
	}
	return max(t.start+t.length-t.clock.Now(), 0)
}

// Done reports whether the span is over.
func (t Timer) Done() bool { return t.Left() == 0 }

// Progress returns how much of the span has passed, from 0 to 1.
func (t Timer) Progress() float64 {
	if t.Done() {
		return 1
	}
	return 1 - float64(t.Left())/float64(t.length)
}

// Tween returns the value that goes from one number to another over the span.
// ease shapes its progress; nil is a straight line.
func (t Timer) Tween(from, to float64, ease func(progress float64) float64) float64 {
	progress := t.Progress()
	if ease != nil {
		progress = ease(progress)
	}
	return from + (to-from)*progress
}

// EaseIn starts slowly.
func EaseIn(p float64) float64 { return p * p * p }

// EaseOut ends slowly.
func EaseOut(p float64) float64 { return 1 - EaseIn(1-p) }

// EaseInOut starts and ends slowly.
func EaseInOut(p float64) float64 { return p * p * (3 - 2*p) }
