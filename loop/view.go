package loop

import (
	"time"

	"github.com/escapement/escapement/sim"
)

// View is the world as it should be drawn: the fraction Alpha of the way from
// Prev to Cur. In loops that do not blend, Prev is Cur. Both are copies, valid
// for one frame.
type View[W any] struct {
	Prev, Cur *W
	Alpha     float64
	// Time is the game time of what is shown. It is as smooth as the motion is,
	// stops in a pause and goes back in a rewind.
	Time time.Duration
	// Level is the run's level data. See [sim.Level.In] and [sim.Parts.In].
	Level sim.LevelData
}

// View returns what to draw in this frame.
func (r *Runner[W]) View() View[W] {
	if r.view.Cur != nil {
		return r.view
	}
	switch r.mode {
	case Interpolate, ThreadedInterpolate:
		r.view = r.blended()
	case Partial, ThreadedPartial:
		r.view = r.previewed()
	default:
		r.view = r.blend(r.shown.back(0), r.shown.back(0), 1)
	}
	return r.view
}

// blended picks the two copies that this frame's time falls between. In a threaded loop ticksAhead can be negative, when the
// goroutine has finished a tick that is later than the frame, and so it can online. A jump is shown at once all the same,
// because the scene is reset in this frame.
func (r *Runner[W]) blended() View[W] {
	ticksAhead := r.ticksAhead - r.lag*r.lagScale
	if ticksAhead < 0 && !r.shown.back(0).jumped {
		return r.blend(r.shown.back(2), r.shown.back(1), max(ticksAhead+1, 0))
	}
	return r.blend(r.shown.back(1), r.shown.back(0), min(max(ticksAhead, 0), 1))
}

func (r *Runner[W]) blend(prev, cur *tickCopy[W], alpha float64) View[W] {
	if cur.jumped {
		prev = cur
	}
	elapsed := time.Duration(float64(cur.Time()-prev.Time()) * alpha)
	return View[W]{prev.World(), cur.World(), alpha, prev.Time() + elapsed, cur.Level()}
}

// maxPartial is the longest partial step, in ticks. Over 1, it stands in for a tick that is running late.
const maxPartial = 2

func (r *Runner[W]) previewed() View[W] {
	from, ticksAhead := r.shown.back(0), r.ticksAhead
	if ticksAhead < 0 && !from.jumped {
		from, ticksAhead = r.shown.back(1), ticksAhead+1
	}
	ticksAhead = min(max(ticksAhead, 0), maxPartial)
	world := r.preview.Step(&from.Snapshot, &r.newest, ticksAhead)
	return View[W]{world, world, 1, from.Time() + time.Duration(ticksAhead*float64(time.Second)/float64(r.hz)), from.Level()}
}
