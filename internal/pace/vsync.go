package pace

import "time"

const (
	// A driver may take a few frames into its queue before it starts to block.
	vsyncWarmUp = 4
	vsyncFrames = 24
)

// vsyncMeter finds out whether vsync works. That it was switched on proves nothing: some drivers ignore the request, and SDL
// then imitates vsync with a coarse sleep, at 62.5 Hz.
type vsyncMeter struct {
	trusted     bool
	frames      int
	first, last time.Duration
}

// measure clears trusted once a run of frames has come faster than the display can show them. A slow frame starts a new run.
func (m *vsyncMeter) measure(now, period time.Duration) {
	if now-m.last > period*3/2 {
		m.frames = 0
	}
	m.last = now
	switch m.frames++; m.frames {
	case vsyncWarmUp:
		m.first = now
	case vsyncWarmUp + vsyncFrames:
		m.trusted = (now-m.first)/vsyncFrames > period-period/40
		m.frames, m.first = vsyncWarmUp, now
	}
}
