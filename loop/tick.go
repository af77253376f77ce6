package loop

import (
	"github.com/escapement/escapement/internal/crash"
	"github.com/escapement/escapement/sim"
)

// A result is what came of trying to run a tick.
type result[W any] struct {
	outcome  sim.Outcome
	tickCopy *tickCopy[W] // nil if the tick did not run
	err      error
	panicked *crash.Panic
}

// tick runs the next tick and publishes it. It is the same in every loop. It is
// entered and left with the lock, but does not hold it while the rules run.
func (r *Runner[W]) tick() {
	s := &r.shared
	for i := range r.tickInput.Players {
		r.tickInput.Players[i].Extend(&s.pending.Players[i])
	}
	r.tickInput.Take(&s.pending.Commands)
	r.tickInput.DT = s.stepper.length
	s.pending.Settle()
	if r.source == nil && r.replay == nil {
		s.previewInput = r.tickInput.Players
	}

	s.busy = true
	r.mu.Unlock()
	result := r.step()
	r.mu.Lock()
	s.busy = false
	r.idle.Broadcast()

	switch {
	case result.panicked != nil:
		s.panicked, s.halted = result.panicked, true
	case result.tickCopy == nil:
		s.stepper.wait()
	default:
		r.publish(result)
	}
}

func (r *Runner[W]) step() (result result[W]) {
	defer crash.Catch(&result.panicked)
	switch {
	case r.replay != nil:
		result.outcome, result.err = r.replay.Step()
		result.outcome.Signal = sim.Envelope{}
	case r.source != nil && !r.source.Next(r.run.Tick()+1, &r.tickInput):
		return result
	default:
		result.outcome = r.run.Step(&r.tickInput)
	}
	r.tickInput.Settle()
	result.tickCopy = r.copyWorld(result.outcome.Jumped)
	return result
}

// copyWorld copies the world into a spare shot. It is called without the lock.
func (r *Runner[W]) copyWorld(jumped bool) *tickCopy[W] {
	var taken *tickCopy[W]
	r.mu.Lock()
	if last := len(r.shared.spare) - 1; last >= 0 {
		taken, r.shared.spare = r.shared.spare[last], r.shared.spare[:last]
	}
	r.mu.Unlock()
	if taken == nil {
		taken = new(tickCopy[W])
	}
	r.run.Snapshot(&taken.Snapshot)
	taken.jumped = jumped
	return taken
}

func (r *Runner[W]) publish(result result[W]) {
	s, outcome := &r.shared, result.outcome
	s.stepper.done()
	s.recycle(s.uncollected.push(result.tickCopy))
	s.events.Append(outcome.Events)
	s.rulesSpeed, s.err, s.previewInput = outcome.Speed.Float(), result.err, r.tickInput.Players

	s.progress.Ticks++
	s.progress.Signal = outcome.Signal
	s.progress.Jumped = s.progress.Jumped || outcome.Jumped
	if r.replay != nil {
		s.progress.Done, s.previewInput = r.replay.Done(), r.replay.Input().Players
	}
	s.halted = outcome.Signal.Signal != "" || s.progress.Done || s.err != nil
}
