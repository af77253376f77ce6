package pace

import (
	"slices"
	"time"
)

const (
	// No display is faster than this, so faster frames mean that vsync is not working.
	shortestRefresh = time.Second / 600
	// Frames slower than this are taken for slow frames, and not for a slow display.
	longestRefresh = time.Second / 45
	// imitatedRefresh is the sleep that SDL puts in place of vsync when it knows no rate.
	imitatedRefresh = 16 * time.Millisecond
	// A frame that begins this much later than it could have follows an idle time, and is not measured.
	shortestIdle = 2 * time.Millisecond
	// A guessed period is tested by starting frames late by 1/testDelayDivisor of it.
	testDelayDivisor = 8
	// A busy machine spoils a test now and then, so vsync is given up only after this many failures in a row.
	mostFailures = 3
)

// refreshMeter measures the refresh period of a display that reports none.
//
// The usual time between frames is only a guess, since frames without vsync can be steady too. To test it, the next run of
// frames starts a little late. With vsync, the time between frames stays the same; without, it grows by the delay.
type refreshMeter struct {
	period    time.Duration // the last that passed the test, or 0
	confirmed bool          // the latest run of frames agreed with it
	guess     time.Duration // the period under test, or 0
	failures  int           // since the last run that agreed

	intervals [vsyncFrames]time.Duration
	count     int
}

// delay returns how long the next frame should wait before it starts.
func (m *refreshMeter) delay() time.Duration { return m.guess / testDelayDivisor }

// measure takes the time between two presents and the period in use, and returns
// false once vsync is found not to work. Slow frames say nothing either way.
func (m *refreshMeter) measure(interval, period time.Duration) (works bool) {
	m.intervals[m.count] = interval
	if m.count++; m.count < len(m.intervals) {
		return true
	}
	usual, guess, wasConfirmed := m.usualInterval(), m.guess, m.confirmed
	*m = refreshMeter{period: m.period, failures: m.failures}
	switch imitated := (usual - imitatedRefresh).Abs() < imitatedRefresh/64; {
	case usual < shortestRefresh, imitated && !wasConfirmed && m.period == 0:
		return false
	case imitated: // vsync has worked, so this may be chance
		m.failures++
	case guess > 0 && isMultiple(usual, guess):
		m.period, m.confirmed = guess, true
	case guess > 0:
		if guess < period {
			m.failures++
		}
	case isMultiple(usual, period):
		m.confirmed = true
	case !wasConfirmed && usual < longestRefresh: // frames that started late make no guess
		m.guess = usual
	}
	if m.confirmed {
		m.failures = 0
	}
	return m.failures < mostFailures
}

// usualInterval returns the mean of the intervals near the median. That leaves out
// missed refreshes, and the first frames, which a driver queues without waiting.
func (m *refreshMeter) usualInterval() time.Duration {
	slices.Sort(m.intervals[:])
	median := m.intervals[len(m.intervals)/2]
	var sum, count time.Duration
	for _, interval := range m.intervals {
		if (interval - median).Abs() <= median/4 {
			sum += interval
			count++
		}
	}
	return sum / count
}

// isMultiple allows an error of half of the delay that a guess is tested with.
func isMultiple(interval, period time.Duration) bool {
	whole := interval.Round(period)
	return whole > 0 && (interval-whole).Abs() < period/testDelayDivisor/2
}
