package app

import (
	"context"
	"runtime/trace"
	"time"
)

// A phase is a part of the frame that is timed.
type phase uint8

const (
	waiting phase = iota
	reading
	loading
	updating
	drawing
	presenting
	phases
)

func (p phase) String() string {
	return [phases]string{"wait", "input", "load", "update", "draw", "present"}[p]
}

// A lap is how long each phase of one frame took.
type lap [phases]time.Duration

// stopwatch times the phases for the frame graph, and marks them in an execution trace.
type stopwatch struct {
	laps   [180]lap // a ring
	newest int      // the one in progress
	phase  phase
	since  time.Duration
	region *trace.Region
}

// begin ends one phase and begins the next.
func (a *app) begin(next phase) {
	w := &a.stopwatch
	if a.overlay.shown {
		now := a.Clock.Now()
		w.laps[w.newest][w.phase], w.since = now-w.since, now
		if next == waiting {
			w.newest = (w.newest + 1) % len(w.laps)
			w.laps[w.newest] = lap{}
		}
	}
	if w.phase = next; w.region != nil {
		w.region.End()
	}
	w.region = trace.StartRegion(context.Background(), next.String())
}

// back returns the lap of so many frames ago.
func (w *stopwatch) back(frames int) *lap {
	return &w.laps[(w.newest-frames+len(w.laps))%len(w.laps)]
}
