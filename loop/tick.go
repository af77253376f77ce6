package loop

import "github.com/escapement/escapement/internal/crash"

// Every loop runs a tick in the same way. It claims the tick under the lock, runs the
// rules without the lock, and then takes the lock again to publish the result.

// claimTick moves the pending input to the tick, if one is due. The caller holds the lock.
func (r *Runner[W]) claimTick() (claimed bool) {
	s := &r.shared
	if !s.stepper.due() || s.halted {
		return false
	}
	r.driver.addLocal(&s.previewInput, &s.pending.Players)
	for i := range r.tickInput.Players {
		r.tickInput.Players[i].Extend(&s.pending.Players[i])
	}
	r.tickInput.Take(&s.pending.Commands)
	r.tickInput.DT = s.stepper.length
	s.pending.Settle()
	s.busy = true
	return true
}

// runDueTick runs one tick on the main thread, and reports whether one was due.
func (r *Runner[W]) runDueTick() (due bool) {
	r.mu.Lock()
	due = r.claimTick()
	r.mu.Unlock()
	if due {
		r.runClaimedTick()
	}
	return due
}

// runClaimedTick reports whether the tick has to wait for its input.
func (r *Runner[W]) runClaimedTick() (waiting bool) {
	result, copied, panicked := r.step()
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.shared
	s.busy = false
	r.tickEnded.Broadcast()
	switch {
	case panicked != nil:
		s.panicked, s.halted = panicked, true
	case result.waiting:
		s.stepper.wait()
	default:
		s.stepper.done()
		s.progress.Ticks++
		s.publish(result, copied)
	}
	return result.waiting
}

func (r *Runner[W]) step() (result stepResult, copied *tickCopy[W], panicked *crash.Panic) {
	defer crash.Catch(&panicked)
	if result = r.driver.step(&r.tickInput); !result.waiting {
		copied = r.copyWorld(result.Jumped)
	}
	return result, copied, nil
}

func (s *sharedState[W]) publish(result stepResult, copied *tickCopy[W]) {
	s.recycle(s.uncollected.push(copied))
	s.events.Append(result.Events)
	s.rulesSpeed = result.Speed.Float()
	s.previewInput = result.next
	s.err = result.err
	s.progress.Signal = result.Signal
	s.progress.Jumped = s.progress.Jumped || result.Jumped
	s.progress.Done = result.finished
	s.halted = result.Signal.Signal != "" || result.finished || result.err != nil
}
