package app

import (
	"context"
	"runtime/trace"
	"time"
)

// A frameStep is a part of the frame that is timed.
type frameStep uint8

const (
	waiting frameStep = iota
	reading
	loading
	updating
	drawing
	presenting
	stepCount
)

func (p frameStep) String() string {
	return [stepCount]string{"wait", "input", "load", "update", "draw", "present"}[p]
}

// frameTimes is how long each step of one frame took.
type frameTimes [stepCount]time.Duration

// stopwatch times the steps for the F3 graph, and marks them in an execution trace.
type stopwatch struct {
	frames    [180]frameTimes // a ring
	newest    int             // the one in progress
	frameStep frameStep
	since     time.Duration
	region    *trace.Region
}

// beginStep ends the current step and begins the next.
func (a *app) beginStep(next frameStep) {
	w := &a.stopwatch
	if a.debug.shown {
		now := a.Clock.Now()
		w.frames[w.newest][w.frameStep], w.since = now-w.since, now
		if next == waiting {
			w.newest = (w.newest + 1) % len(w.frames)
			w.frames[w.newest] = frameTimes{}
		}
	}
	if w.frameStep = next; w.region != nil {
		w.region.End()
	}
	w.region = trace.StartRegion(context.Background(), next.String())
}

// back returns the times of an earlier frame: 1 is the last finished one.
func (w *stopwatch) back(frames int) *frameTimes {
	return &w.frames[(w.newest-frames+len(w.frames))%len(w.frames)]
}
