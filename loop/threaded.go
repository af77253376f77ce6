package loop

import "time"

// lagDecay is how many ticks of lag are given back in each frame: too little to see.
const lagDecay = 0.002

// threadState is how the frames steer the simulation goroutine.
type threadState struct {
	running bool // the goroutine may run ticks
	busy    bool // a tick is in progress
	closing bool
	resumed bool // running since this frame only

	policy      Policy
	speed       float64
	counted     time.Duration // the time up to which the stepper has been advanced
	owedAtFrame int64         // what was owed at the time of the last frame
}

// runThread is the goroutine. It keeps its own time, so ticks go on while the
// main thread is stalled.
func (r *Runner[W]) runThread() {
	defer close(r.ended)
	r.mu.Lock()
	defer r.mu.Unlock()
	for s := &r.shared; !s.closing; {
		until := Never
		if s.running && !s.halted {
			s.count(r.clock.Now())
			if s.stepper.due() {
				if r.tick(); !s.stepper.waiting {
					continue
				}
				until = r.clock.Now() + time.Second/time.Duration(4*r.hz)
			} else {
				until = s.counted + s.stepper.untilDue(s.rate(s.speed))
			}
		}
		r.mu.Unlock()
		r.clock.Sleep(until, r.wake)
		r.mu.Lock()
	}
}

func (s *sharedState[W]) count(now time.Duration) {
	s.stepper.advance(s.policy, max(now-s.counted, 0), s.rate(s.speed))
	s.counted = max(now, s.counted)
}

func (r *Runner[W]) wakeThread() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// configureThread starts the goroutine, or tells it of a new policy or speed.
func (r *Runner[W]) configureThread(p Policy, elapsed *RealClock, speed float64) {
	s := &r.shared
	s.resumed = !s.running
	switch {
	case !s.running:
		s.running, s.counted = true, elapsed.Now()-elapsed.Delta()
	case p != s.policy || speed != s.speed:
		s.count(elapsed.Now())
	default:
		return
	}
	s.policy, s.speed = p, speed
	r.wakeThread()
}

// pauseThread stops the goroutine between ticks. Game time goes back to that of the
// last frame, so that nothing jumps on resuming; ticks past it were merely early.
func (r *Runner[W]) pauseThread() {
	s := &r.shared
	if !s.running {
		return
	}
	s.running = false
	for s.busy {
		r.idle.Wait()
	}
	s.stepper.owed = max(s.owedAtFrame-int64(s.progress.Ticks)*oneTick, -oneTick)
}

// locateFrame works out where this frame is on the goroutine's timeline. When
// a frame overtakes a tick that is still running, later frames hold back by as much.
func (r *Runner[W]) locateFrame(now time.Duration) {
	s := &r.shared
	s.owedAtFrame = s.stepper.owed
	if s.running {
		s.owedAtFrame += int64(float64(now-s.counted)*s.rate(s.speed)) * int64(r.hz)
	}
	r.ticksAhead = float64(s.owedAtFrame) / float64(oneTick)
	if s.running && !s.resumed {
		r.lag = min(max(r.lag-lagDecay, r.ticksAhead-1, 0), 1)
	}
}
